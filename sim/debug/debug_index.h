/* What the debugger needs to know of a Program beyond its own tables: the way from lines and names
 * to addresses, where its syscalls are, and how it uses the registers. */
#ifndef PHOBOS_DEBUG_DEBUG_INDEX_H
#define PHOBOS_DEBUG_DEBUG_INDEX_H

#include "debug/value.h"

/* An address at which a line begins. A line of a macro has one for each use. */
struct line_entry {
    const struct source_file *file;
    uint32_t line, address;
};

struct debug_index {
    const struct program *program;
    VEC(struct line_entry) lines;      /* by path, line and address */
    VEC(const struct symbol *) labels; /* by name */
    VEC(struct constant) constants;    /* by name and module */
    VEC(uint32_t) syscalls;
    bool used[REG_COUNT];                            /* by some instruction */
    bool as_single[REG_COUNT], as_double[REG_COUNT]; /* a double marks its even register */
};

/* False when out of memory. Either way, close it. */
bool debug_index_open(struct debug_index *index, const struct program *program);
void debug_index_close(struct debug_index *index);

/* Whether a line begins at `address`. With `whole_macros`, the use of a macro is one line. An
 * instruction that has no line counts as one. */
bool debug_index_starts_line(const struct program *program, uint32_t address, bool whole_macros);

/* Whether the instruction at `address`, which comes from a use of a macro, is its first. */
bool debug_index_starts_macro(const struct program *program, uint32_t address,
                              const struct expansion *use);

/* The entries of the first line that has code, at or after `line` of `file`. Returns how many. */
size_t debug_index_find_line(const struct debug_index *index, const struct source_file *file,
                             uint32_t line, const struct line_entry **first);

/* The file whose path is `name` or ends in it, with or without its extension; else NULL. */
const struct source_file *debug_index_find_file(const struct debug_index *index, struct text name);

/* The label as code in `file` would see it, else any of that name, else NULL. */
const struct symbol *debug_index_find_label(const struct debug_index *index, struct text name,
                                            const struct source_file *file);

/* The .eqv that code in `file` would see as `name`; else any of that name, unless that is a label's
 * too; else NULL. */
const struct constant *debug_index_find_constant(const struct debug_index *index, struct text name,
                                                 const struct source_file *file);

/* The label of the function at `address`, or NULL. Of several there it is a global one, else the
 * first, since a loop's label often follows at once. */
const struct symbol *debug_index_function_at(const struct program *program, uint32_t address);

/* Appends that there is no label `name`, and the likely label or constant. */
void debug_index_refuse_label(struct buffer *error, const struct debug_index *index,
                              struct text name);

/* A register as a place. A floating-point one is a double if the program uses it only so. */
struct place debug_index_register(const struct debug_index *index, enum reg reg);

#endif
