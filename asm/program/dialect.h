/* The simulators whose programs phobos runs, each as a row of traits.
 *
 * Code tests a trait, or a table's column of dialects, and never which dialect it has. Every trait
 * is zero for MARS. */
#ifndef PHOBOS_PROGRAM_DIALECT_H
#define PHOBOS_PROGRAM_DIALECT_H

#include "isa/isa.h"

enum {
    DIALECT_MARS,
    DIALECT_SPIM,
    DIALECT_MIPSY,
    DIALECT_COUNT
};

/* A set of dialects: the column by which a table's row says which of them have it. */
enum {
    IN_MARS = 1 << DIALECT_MARS,
    IN_SPIM = 1 << DIALECT_SPIM,
    IN_MIPSY = 1 << DIALECT_MIPSY,
    IN_ALL = IN_MARS | IN_SPIM | IN_MIPSY,
};

struct dialect {
    const char *name;       /* as the setting spells it */
    const char *title;      /* as a sentence spells it */
    unsigned bit;           /* its member of a set of dialects */
    unsigned further_insns; /* the flag of the NOT_IN_MARS instructions that it has */

    /* How source is written. */
    bool expressions;       /* NAME = value, and arithmetic wherever a constant goes */
    bool signs_part_values; /* yet in a list of values, 5 -1 and 5-1 are two of them */
    bool semicolons;        /* they part statements */
    bool several_labels;    /* on one line */
    bool shares_names;      /* every file sees the labels and constants of the others */
    bool idle_exports;      /* .globl may name a label that the file lacks */
    bool idle_references;   /* a label that nothing defines is a fault only if its use is run */
    bool no_octal;          /* 010 is ten */
    bool radix_prefixes;    /* 0b101 and 0o17 */
    bool no_named_reals;    /* NaN and Infinity are names like any other */
    const char *escapes;    /* what may follow a backslash in a string; before anything else it is
                             * kept. NULL for MARS's, which drops it. */
    bool numeric_escapes;   /* \033 and \X1b */
    bool long_strings;      /* a string may run over several lines */
    bool repeats_anywhere;  /* any value of a list may have a :count */
    bool words_in_text;     /* .word, .space and .align may stand among instructions */
    bool data_in_text;      /* and so may all other data */
    bool takes_set;         /* .set gets no warning */

    /* How pseudo-instructions are expanded, beyond the rules that pseudo.def names. */
    bool loads_by_halves;    /* a constant takes an ori, a lui, or both, and 0 is $zero */
    bool pairs_wrap;         /* the register after $31 is $0 */
    bool offsets_stay_short; /* an offset needs $at only if it does not fit in the instruction */

    /* How a program runs. */
};

extern const struct dialect dialects[DIALECT_COUNT];

/* The dialect of that name, in any letter case, or NULL. */
const struct dialect *dialect_find(struct text name);

/* Whether it is one of `set`. */
static inline bool dialect_in(const struct dialect *dialect, unsigned set)
{
    return (dialect->bit & set) != 0;
}

static inline bool dialect_has_insn(const struct dialect *dialect, enum insn insn)
{
    unsigned flags = isa_insns[insn].flags;
    return !(flags & NOT_IN_MARS) || flags & dialect->further_insns;
}

#endif
