/* Source files and places in them. */
#ifndef PHOBOS_DIAGNOSTICS_SPAN_H
#define PHOBOS_DIAGNOSTICS_SPAN_H

#include "support/arena.h"

#include <stdint.h>

struct source_file {
    const char *path; /* as the user would name it */
    struct text text; /* UTF-8; empty if only the file's name is known */
    const uint32_t *line_starts;
    uint32_t line_count;
    bool windows_1252; /* which it was decoded from */
};

/* A stretch of one line. With no file it is nowhere; with line 0 it is the file as a whole.
 *
 * It counts the bytes of the file's `text`, which is what an editor shows: the file decoded to
 * UTF-8, less a byte-order mark. Nothing else is changed or dropped, not even the odd spaces that
 * the assembler forgives. Only for plain UTF-8 are these also the bytes on disk. */
struct span {
    const struct source_file *file;
    const struct expansion *expansion; /* how the text came to be used, or NULL */
    uint32_t line;                     /* from 1 */
    uint32_t offset, size;             /* in bytes, within the line */
};

/* One use of a macro. The site may itself lie in an expansion. */
struct expansion {
    struct text name;
    struct span site;
};

/* Makes a file in `arena` and indexes its lines, which end in LF, CR LF or CR. `path` is copied;
 * `text`, under 4 GiB, is borrowed and must outlive the file. NULL when out of memory. */
struct source_file *source_file_new(struct arena *arena, const char *path, struct text text);

/* Line `number` without its ending; empty if there is no such line. */
struct text source_line(const struct source_file *file, uint32_t number);

/* The text that a span covers. */
struct text span_text(struct span span);

/* The span of `part`, which lies in the text of the same line as `span`. */
struct span span_of_part(struct span span, struct text part);

/* Empty spans: where `span` ends, and where its line's indentation does. */
struct span span_end(struct span span);
struct span span_line_start(struct span span);

/* The column, counted in characters from 1. */
uint32_t span_column(struct span span);

/* The place the user wrote outside any macro: the outermost site, or `span` itself. */
struct span span_outermost(struct span span);

#endif
