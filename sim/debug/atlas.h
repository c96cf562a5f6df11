/* What the debugger needs to know of a Program beyond its own tables: the way from lines and names
 * to addresses, where its syscalls are, and how it uses the registers. */
#ifndef PHOBOS_DEBUG_ATLAS_H
#define PHOBOS_DEBUG_ATLAS_H

#include "debug/value.h"

/* An address at which a line begins. A line of a macro has one for each use. */
struct line_entry {
    const struct source_file *file;
    uint32_t line, address;
};

struct atlas {
    const struct program *program;
    VEC(struct line_entry) lines;      /* by path, line and address */
    VEC(const struct symbol *) labels; /* by name */
    VEC(struct constant) constants;    /* by name and module */
    VEC(uint32_t) syscalls;
    bool used[REG_COUNT];                            /* by some instruction */
    bool as_single[REG_COUNT], as_double[REG_COUNT]; /* a double marks its even register */
};

/* False when out of memory. Either way, close it. */
bool atlas_open(struct atlas *atlas, const struct program *program);
void atlas_close(struct atlas *atlas);

/* Whether a line begins at `address`. With `whole_macros`, the use of a macro is one line. An
 * instruction that has no line counts as one. */
bool atlas_starts_line(const struct program *program, uint32_t address, bool whole_macros);

/* The entries of the first line that has code, at or after `line` of `file`. Returns how many. */
size_t atlas_find_line(const struct atlas *atlas, const struct source_file *file, uint32_t line,
                       const struct line_entry **first);

/* The file whose path is `name` or ends in it, with or without its extension; else NULL. */
const struct source_file *atlas_find_file(const struct atlas *atlas, struct text name);

/* The label as code in `file` would see it, else any of that name, else NULL. */
const struct symbol *atlas_find_label(const struct atlas *atlas, struct text name,
                                      const struct source_file *file);

/* The .eqv that code in `file` would see as `name`; else any of that name, unless that is a label's
 * too; else NULL. */
const struct constant *atlas_find_constant(const struct atlas *atlas, struct text name,
                                           const struct source_file *file);

/* The label of the function at `address`, or NULL. Of several there it is a global one, else the
 * first, since a loop's label often follows at once. */
const struct symbol *atlas_function_at(const struct program *program, uint32_t address);

/* Appends that there is no label `name`, and the likely label or constant. */
void atlas_refuse_label(struct buffer *error, const struct atlas *atlas, struct text name);

/* A register as a place. A floating-point one is a double if the program uses it only so. */
struct place atlas_register(const struct atlas *atlas, enum reg reg);

#endif
