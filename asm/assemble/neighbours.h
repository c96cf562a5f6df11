/* What the source files beside the program's own define. They are read only to explain a name that
 * is missing, and only so many of them. */
#ifndef PHOBOS_ASSEMBLE_NEIGHBOURS_H
#define PHOBOS_ASSEMBLE_NEIGHBOURS_H

#include "assemble/assembler.h"

enum definition_kind {
    DEFINES_LABEL,
    DEFINES_MACRO,
    DEFINES_EQV,
    DEFINITION_KINDS
};

struct neighbour_file {
    struct text bytes;
    bool only_defines; /* it has nothing but macros and .eqv lines, so any file may include it */
    bool in_macro;     /* while it is read */
    bool has_main;
    const struct neighbour_export *exports;
};

struct definition {
    const char *path;
    uint32_t line;
    struct neighbour_file *file;
    bool in_macro;
    bool exported;
};

/* Where a file in the first module's folder defines `name`, or NULL. Labels are looked for only in
 * files that the program does not use. The result lasts as long as the assembler. */
const struct definition *neighbours_find(struct assembler *as, enum definition_kind kind,
                                         struct text name);

/* Whether an editor would link the file that has a label to the program, were the label .globl. */
bool neighbours_can_link(const struct assembler *as, const struct definition *label);

void neighbours_free(struct neighbours *neighbours);

#endif
