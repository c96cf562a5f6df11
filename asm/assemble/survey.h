/* What one module offers to others and lacks itself, for telling which files belong together. */
#ifndef PHOBOS_ASSEMBLE_SURVEY_H
#define PHOBOS_ASSEMBLE_SURVEY_H

#include "source/preprocess.h"

/* The signs that a file is the main one, strongest first. */
enum sign {
    SIGN_GLOBAL_MAIN,
    SIGN_LOCAL_MAIN,
    SIGN_OPENS_WITH_CODE,
    SIGN_NAMED, /* by the user, which overrides the others */
    SIGN_COUNT
};

/* Looks through a unit's lines outside macros, and sets the signs that they show. */
void survey_signs(const struct source *source, const struct source_unit *unit,
                  bool signs[SIGN_COUNT]);

/* An exception handler is exported under this name, which no label can have, since a program has
 * room for only one. */
#define SURVEY_HANDLER "an exception handler"

typedef VEC(const char *) survey_names;

/* Zeroed, it is that of an empty file. */
struct survey {
    bool signs[SIGN_COUNT];
    bool has_code;         /* outside kernel text */
    survey_names exports;  /* which no other module may export too */
    survey_names externs;  /* which any number may */
    survey_names needs;    /* labels that it uses and does not define */
    survey_names includes; /* the paths of all that it includes, however indirectly */
    size_t work;           /* about the number of bytes read and made */
    struct arena arena;
};

/* Fills an empty survey by assembling the file on the side. What is wrong with it is not said, and
 * loses only the lines that are wrong. False when out of memory; free the survey either way. */
bool survey_module(struct survey *survey, const char *path, const struct dialect *dialect,
                   const struct file_reader *reader);

/* Frees the survey, leaving it empty. */
void survey_free(struct survey *survey);

#endif
