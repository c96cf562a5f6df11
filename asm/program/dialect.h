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

/* The code that a simulator loads before the program, to call `main` and exit when it returns.
 * phobos loads none: it starts at `main` as that code would have left things, and leaves room for
 * it so that the program's addresses are the same. */
struct start_up {
    uint32_t address;        /* 0 if there is no such code */
    uint32_t return_address; /* that it gives `main`, if there are no delay slots */
    uint32_t text_bytes, kernel_text_bytes, kernel_data_bytes;
    bool exits_with_result; /* what `main` returns is the exit status */
    bool sets_fp;           /* to where $sp is */
    bool unix_arguments;    /* the program's name is the first, and an environment follows them */
};

/* How the syscalls that read divide up the input. */
enum input_style {
    INPUT_CHECKED_LINES, /* a line for each; a bad one, or none, is a fault */
    INPUT_C_LINES,       /* as fgets and atol do; a bad line, or none, is 0 */
    INPUT_WORDS,         /* a word for a number or a character; bad ones are passed over */
};

struct dialect {
    const char *name;       /* as the setting spells it */
    const char *title;      /* as a sentence spells it */
    unsigned bit;           /* its member of a set of dialects */
    unsigned further_insns; /* the flag of the NOT_IN_MARS instructions that it has */

    /* How source is written. */
    bool expressions;        /* NAME = value, and arithmetic wherever a constant goes */
    bool signs_part_values;  /* yet in a list of values, 5 -1 and 5-1 are two of them */
    bool semicolons;         /* they part statements */
    bool glued_registers;    /* one may touch the mnemonic, as in jr$ra */
    bool several_labels;     /* on one line */
    bool shares_names;       /* every file sees the labels and constants of the others */
    bool idle_exports;       /* .globl may name a label that the file lacks */
    bool idle_references;    /* a label that nothing defines is a fault only if its use is run */
    bool no_octal;           /* 010 is ten */
    bool radix_prefixes;     /* 0b101 and 0o17 */
    bool no_named_reals;     /* NaN and Infinity are names like any other */
    const char *escapes;     /* what may follow a backslash in a string; before anything else it is
                              * kept. NULL for MARS's, which drops it. */
    bool numeric_escapes;    /* \033 and \X1b */
    bool long_strings;       /* a string may run over several lines */
    bool repeats_anywhere;   /* any value of a list may have a :count */
    bool words_in_text;      /* .word, .space and .align may stand among instructions */
    bool data_in_text;       /* and so may all other data */
    bool aligns_data_always; /* an .align among instructions moves the data on too */
    bool small_externs;      /* an .extern of more than 8 bytes is only a .globl */
    bool pseudo_by_name;     /* switching pseudo-instructions off refuses mnemonics, not forms */
    bool takes_set;          /* .set gets no warning */

    /* How pseudo-instructions are expanded, beyond the rules that pseudo.def names. */
    bool loads_by_halves;    /* a constant takes an ori, a lui, or both, and 0 is $zero */
    bool pairs_wrap;         /* the register after $31 is $0 */
    bool offsets_stay_short; /* an offset needs $at only if it does not fit in the instruction */

    /* How a program runs. */
    struct start_up start_up;
    uint32_t sp, heap_base; /* in place of the default memory map's, unless they are 0 */
    uint32_t status;        /* of coprocessor 0 at the start; likewise */
    bool data_ends_at_heap; /* memory that sbrk has not given cannot be used */
    bool open_text;         /* loads and stores may reach the code */
    bool loose_doubles;     /* a double may lie at any multiple of 4 */
    bool true_links;        /* an untaken bgezal sets $ra too, and jalr jumps before it links */
    bool x86_floats;        /* a new NaN is negative, and conversions are C's casts on x86 */
    bool bus_errors;        /* a bad address has exception code 7, not that of a misaligned one */
    bool fatal_services;    /* no handler hears of a failed syscall */
    bool default_handler;   /* without the program's own, an exception is printed and ignored */
    uint32_t keyboard_cause, display_cause; /* their interrupts' bits, unless they are 0 */
    enum input_style input_style;
    bool raw_bytes;         /* text passes between the console and memory as it is */
    bool printf_floats;     /* they are printed as by %.8f, and doubles as by %.18g */
    bool posix_files;       /* open takes Linux's flags and a mode, and close has a result */
    bool one_memory_map;    /* so no advice is to choose another */
    bool no_bitmap_display; /* likewise */
    bool exact_sbrk;        /* it rounds nothing up, and takes memory back */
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
