/* A place in the code as the user names it: a label, LINE, FILE:LINE or an address. */
#ifndef PHOBOS_DEBUG_LOCATION_H
#define PHOBOS_DEBUG_LOCATION_H

#include "debug/expression.h"

/* Zeroed, it is nowhere. It borrows from its Program. */
struct location {
    VEC(uint32_t) addresses;    /* a line of a macro has several */
    struct span line;           /* may be nowhere */
    const struct symbol *label; /* if it was named by one */
};

void location_free(struct location *location);

/* Reads LINE or FILE:LINE, where a LINE alone is in the scope's file. False if `text` is neither.
 * Otherwise `line->file` is NULL, with the reason appended to `error`, if there is no such line. */
bool location_parse_line(struct text text, struct scope scope, struct span *line,
                         struct buffer *error);

/* Each finds code, or is false with the reason appended to `error`. A line without code stands for
 * the next one that has some. */
bool location_parse(struct location *location, struct text text, struct scope scope,
                    const struct machine *machine, struct buffer *error);
bool location_of_line(struct location *location, const struct debug_index *index, struct span line,
                      struct buffer *error);
bool location_of_syscalls(struct location *location, const struct debug_index *index,
                          struct buffer *error);
bool location_of_address(struct location *location, const struct machine *machine, uint32_t address,
                         struct buffer *error);

/* Finds `old` in a new version of its program, following its line if that has moved. */
bool location_follow(struct location *location, const struct location *old,
                     const struct debug_index *index, const struct machine *machine,
                     struct buffer *error);

/* The file of the index's program that has the same path as `file`, which may be NULL; or NULL. */
const struct source_file *location_follow_file(const struct debug_index *index,
                                               const struct source_file *file);

#endif
