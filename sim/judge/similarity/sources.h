/* The code in a submission: its source files and the files that they include, as text. Their lines
 * are numbered from 0, and on from one file to the next. */
#ifndef PHOBOS_JUDGE_SIMILARITY_SOURCES_H
#define PHOBOS_JUDGE_SIMILARITY_SOURCES_H

#include "diagnostics/span.h"
#include "judge/assignment/assignment.h"
#include "judge/submission/submission.h"

enum {
    MOST_COMPARED_LINES = 200000 /* as docs/similarity.md says */
};

struct own_file {
    const struct source_file *source;
    uint32_t first_line;
    bool included; /* another file seems to include it */
    bool cut;      /* `source` is only its first lines */
};

struct sources {
    LIST(struct own_file) files;
    uint32_t line_count;
    bool overflowed;              /* some files were cut */
    bool has_others;              /* files were handed in that are not among these */
    struct file_list visible;     /* all that an .include can find */
    LIST(const char *) libraries; /* supplied sources among those that nothing includes */
    struct map by_path;           /* to struct own_file */
};

/* Finds the code of a finished submission, whose pool holds the result and is marked if memory runs
 * out. It may include the `supplied` files, which must outlive it, where it has none of the name.
 * Its notes get the names of the files that are not code. */
struct sources sources_gather(struct submission *submission, struct file_list supplied);
void sources_free(struct sources *sources);

/* The line of a span in a Program that was made from these; NO_INDEX if it is in no own file. */
uint32_t sources_line_of(const struct sources *sources, struct span span);

/* The file that has this line, which must be one of theirs. */
const struct own_file *sources_file_at(const struct sources *sources, uint32_t line);

#endif
