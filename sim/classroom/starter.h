/* A small assignment for a teacher to start from, with a solution and sample submissions. */
#ifndef PHOBOS_CLASSROOM_STARTER_H
#define PHOBOS_CLASSROOM_STARTER_H

/* `grade init` writes the JSON Schema beside the assignment, for editors. */
#define SCHEMA_FILE "assignment.schema.json"

enum {
    STARTER_FILE_COUNT = 4
};

struct starter_file {
    const char *name, *contents;
};

/* The assignment comes first. */
extern const struct starter_file starter_files[STARTER_FILE_COUNT];

#endif
