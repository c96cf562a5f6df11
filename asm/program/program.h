/* A Program is what the assembler or the ELF reader makes and a machine runs: bytes at addresses,
 * the symbols and source lines that explain them, and how they are to be run.
 *
 * Its maker fills it in and calls program_finish. After that it never changes, so any number of
 * machines may share it. */
#ifndef PHOBOS_PROGRAM_PROGRAM_H
#define PHOBOS_PROGRAM_PROGRAM_H

#include "diagnostics/span.h"
#include "program/dialect.h"
#include "program/memory_map.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/vec.h"

/* A run of stored bytes within one region. Gaps, such as .space, belong to no segment. In text, a
 * word outside every segment is empty, which is not the same as a nop. */
struct segment {
    uint32_t address;
    VEC(uint8_t) bytes;
};

struct symbol {
    const char *name;
    uint32_t address;
    uint32_t size;   /* if declared, by .extern or in an ELF file; else 0 */
    uint32_t module; /* index into the program's modules */
    bool global;
    bool code; /* defined in text or kernel text */
    struct span span;
};

/* A name that .eqv defines. */
struct constant {
    const char *name;
    const char *text; /* what it stands for, with octal and escaped characters in decimal */
    uint32_t module;
    struct span span;
};

/* One instruction or pseudo-instruction of the source, and the words it became. */
struct statement {
    uint32_t address, words;
    struct span span;           /* from the mnemonic to the last operand */
    const char *mnemonic;       /* in lower case; NULL if it comes from an ELF line table */
    const struct symbol *label; /* the label among its operands, or NULL */
    bool pseudo;
};

/* A branch whose label is further off than its 16 bits of offset can say. MARS keeps the whole
 * offset beside the word, so the branch runs as it was written and only a dump shows it cut. */
struct far_branch {
    uint32_t address, word, target;
};

enum datum_type {
    DATUM_SPACE,
    DATUM_BYTE,
    DATUM_HALF,
    DATUM_WORD,
    DATUM_FLOAT,
    DATUM_DOUBLE,
    DATUM_ASCII,
    DATUM_ASCIIZ,
};

/* One line of a data directive, and the bytes it filled or reserved, padding aside. */
struct datum {
    uint32_t address, size;
    enum datum_type type;
    struct span span;
};

struct program {
    const struct dialect *dialect;
    struct memory_map map;
    uint32_t entry;
    uint32_t entry_link;       /* where the entry returns to if it is a function; else 0 */
    const char *missing_entry; /* the label that it should start at, if it has none such */
    bool default_handler;      /* it has its dialect's */
    bool delay_slots;
    bool writable_text; /* text may be read and written, and data run: MARS's smc */
    bool from_elf;
    bool compiled; /* made by another toolchain: NOT_IN_MARS instructions run */

    VEC(struct segment) segments; /* where they overlap, the later wins */
    VEC(struct symbol *) symbols;
    VEC(struct constant) constants;
    VEC(struct statement) statements;
    VEC(struct far_branch) far_branches;
    VEC(struct datum) data;
    VEC(const struct source_file *) modules;  /* the files named, in the order placed */
    VEC(const struct source_file *) files;    /* the modules and all that they include */
    const struct source_file *exception_file; /* the module that is a course's runtime, or NULL */

    VEC(const char *) undefined; /* for each mention of a label that nothing defines, its name */

    struct arena arena; /* holds the symbols, files and their text, and expansions */
    struct map names;   /* name to the symbol that program_find_symbol gives */
};

/* An empty program in MARS's dialect whose entry is the start of text; NULL when out of memory. */
struct program *program_new(const struct memory_map *map);
void program_free(struct program *program);

/* Stores bytes at `address`, extending the last segment if they follow on from it. Returns false
 * when out of memory. */
bool program_store(struct program *program, uint32_t address, const void *bytes, size_t size);

/* Sorts symbols, statements, far branches and data by address, keeping the order of equals, and
 * indexes the names. The look-ups below need it. Returns false when out of memory. */
bool program_finish(struct program *program);

/* Whether two programs store the same bytes at the same addresses, and start at the same one. A
 * program with errors lacks some or all of its code, so this says less about it. */
bool program_same_code(const struct program *a, const struct program *b);

/* The global of that name, else the local one of the earliest module, else NULL. */
const struct symbol *program_find_symbol(const struct program *program, struct text name);

/* The closest symbol at or below `address` in the same region, or NULL. Of several at one address
 * it is the last defined. */
const struct symbol *program_symbol_before(const struct program *program, uint32_t address);

/* The statement or datum that covers `address`, or NULL. */
const struct statement *program_statement_at(const struct program *program, uint32_t address);
const struct datum *program_datum_at(const struct program *program, uint32_t address);

/* The source of the instruction at `address`; nowhere if it has none. */
struct span program_span_at(const struct program *program, uint32_t address);

/* Reads the word that was assembled at `address`. False if there is none. Takes time in proportion
 * to the number of segments. */
bool program_word_at(const struct program *program, uint32_t address, uint32_t *word);

/* Where the branch or jump `word` at `address` leads: as isa_target, but it knows the program's far
 * branches. False if the word has no label operand. */
bool program_target(const struct program *program, uint32_t word, uint32_t address,
                    uint32_t *target);

/* Appends `word`, which is at `address`, as source code that shows where it really leads. */
void program_disassemble(struct buffer *out, const struct program *program, uint32_t word,
                         uint32_t address);

/* Appends `address` as "label" or "label+8" if it lies in something labelled, else in hex. */
void program_name_address(struct buffer *out, const struct program *program, uint32_t address);

#endif
