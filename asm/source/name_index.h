/* Where each name of a program is defined and used, for editors. An assembly fills an index if its
 * options point to one.
 *
 * The index is about the text as it is written. A name in a macro's body, in an argument or in the
 * text of an .eqv is listed once, at its own place, however often it is expanded, and so is one in
 * a file that several modules include. No span here has an expansion.
 *
 * Errors lose little: names on lines that fail, and in macros and .eqv texts that nothing uses,
 * are looked up as the assembler would have. Spans and texts borrow from the Program. */
#ifndef PHOBOS_SOURCE_NAME_INDEX_H
#define PHOBOS_SOURCE_NAME_INDEX_H

#include "program/program.h"

enum name_kind {
    NAME_LABEL,
    NAME_MACRO,     /* each overload has a definition of its own */
    NAME_PARAMETER, /* its name has the % or $ */
    NAME_EQV,       /* or NAME = value */
};

struct name_definition {
    enum name_kind kind;
    struct span span;                    /* of the name; span_text gives it */
    const struct name_definition *macro; /* that a parameter or a local label is of; else NULL */

    /* A label's address, and whether it is code or global. NULL if the label is local to a macro.
     * If several modules include the definition, it is the first one's. */
    const struct symbol *symbol;

    uint32_t parameters; /* of a macro */
    uint32_t last_line;  /* of a macro, in the file of its span: that of its .end_macro */

    /* Definitions have the same group if one written name stands for both, as when a shared macro
     * uses a label that each module defines. A rename changes all of a group's occurrences. */
    uint32_t group;
};

/* A name as it is written. Mnemonics, registers and directives are none. */
struct name_occurrence {
    struct span span;
    const struct name_definition *definition; /* NULL if it stands for nothing */
    bool defines;                             /* it is the span of its definition */
};

/* These two serve name_index_each_visible. An order counts the lines of the whole assembly as they
 * are read, with those of an included file in the place of its .include. */

/* A module makes a definition. */
struct name_binding {
    const struct name_definition *definition;
    uint32_t module, order;
};

/* Lines of one file that are read one after another. */
struct name_stretch {
    const struct source_file *file;
    uint32_t first_line, module, order;
};

/* A zeroed index is empty and ready. Both lists are in order of place: by file as the Program lists
 * them, then by line and offset. A name that stands for several definitions has an occurrence for
 * each, side by side. */
struct name_index {
    VEC(struct name_definition *) definitions;
    VEC(struct name_occurrence) occurrences;

    VEC(struct name_binding) bindings;
    VEC(struct name_stretch) stretches;
    struct arena arena;
};

/* Frees the index, leaving it empty and ready. */
void name_index_free(struct name_index *index);

/* The first occurrence that covers the byte `offset` of a line, or ends there; NULL if none does.
 * Takes time in proportion to the number of occurrences. */
const struct name_occurrence *name_index_at(const struct name_index *index,
                                            const struct source_file *file, uint32_t line,
                                            uint32_t offset);

/* Calls `visit` with each definition that a name on that line could stand for: the module's labels
 * and the global ones, the macros and .eqv names above the line, and in a macro's body also its
 * parameters, its labels and what is defined below. An included file counts as part of the first
 * module that includes it. The line need not exist. */
void name_index_each_visible(const struct name_index *index, const struct source_file *file,
                             uint32_t line,
                             void (*visit)(void *context, const struct name_definition *definition),
                             void *context);

/* Whether two indexes have the same occurrences standing for the same definitions, whatever they
 * are called. A sound rename keeps this true. Unlike program_same_code, it sees into programs with
 * errors and into macros that nothing uses, so check both. */
bool name_index_same_meaning(const struct name_index *a, const struct name_index *b);

#endif
