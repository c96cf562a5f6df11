/* The state of one assembly, shared by the files of this folder.
 *
 * Every module is first turned into lines of tokens (source/preprocess.h). One pass over those
 * lines then expands macros, defines labels, stores data and encodes instructions (statement.h).
 * Last, the words that name a label are made again with its address (link.h). */
#ifndef PHOBOS_ASSEMBLE_ASSEMBLER_H
#define PHOBOS_ASSEMBLE_ASSEMBLER_H

#include "assemble/assemble.h"
#include "assemble/forms.h"
#include "source/macro.h"

enum section {
    SECTION_TEXT,
    SECTION_KERNEL_TEXT,
    SECTION_DATA,
    SECTION_KERNEL_DATA,
    SECTION_COUNT
};

/* A name that .globl lists. */
struct export
{
    struct text name;
    struct span span;
    size_t position;
};

struct module {
    struct source_unit unit;
    struct macros macros;
    struct map labels;    /* name to struct symbol, exported or not */
    struct map constants; /* name to struct named_value */
    struct map excused;   /* names whose absence an error has already accounted for */
    VEC(struct export) exports;
};

/* A label that an instruction or a value names. */
struct reference {
    struct text name;
    struct span span;
    uint32_t module, position;
};

struct code_fixup {
    struct reference label;
    struct form form;
    struct args args;
    uint32_t statement, word; /* indexes of the statement and of its first word */
    uint8_t operand;          /* that names the label */
    bool more;                /* the next fixup is of the same instruction */
};

struct data_fixup {
    struct reference label;
    uint32_t segment, offset, size;
    uint32_t addend;
};

/* Instructions at consecutive addresses. */
struct run {
    uint32_t address;
    uint32_t first_word, words, first_statement;
    size_t position;
};

struct assembler {
    const struct assemble_options *options;
    struct program *program;
    struct reporter reporter;
    struct source source;
    struct mnemonic_index mnemonics;

    struct module *modules;
    size_t module_count;
    struct map globals;    /* name to struct symbol */
    struct map unexported; /* names that a .globl lists in vain, which has had its error */
    struct map shared_labels, shared_constants; /* the first of each name, if files share them */
    VEC(struct named_value *) constants;
    struct neighbours *neighbours;

    uint32_t counters[SECTION_COUNT], extern_counter;
    VEC(uint32_t) words;
    VEC(struct run) runs;
    VEC(struct code_fixup) code_fixups;
    VEC(struct data_fixup) data_fixups;
    size_t statements_used, data_bytes_used, stray_backslashes;
    bool overflowed; /* data has been refused for want of room, and so will be what follows it */

    /* What each module starts afresh. */
    struct module *module;
    enum section section;
    const struct expansion *section_expansion; /* the macro call that switched to it, or NULL */
    enum directive value_type;                 /* what a line of bare values continues */
    bool packed;                               /* .align 0 is in force */
    bool misplaced;                            /* this stretch of the section has had its message */
    VEC(struct symbol *) placed[SECTION_COUNT]; /* the labels of each section, in order */
    struct map late_eqvs;                       /* defined by macro calls */
    token_vec late_tokens;
    token_vec folded; /* the current statement, with its expressions worked out */
};

/* Readies a zeroed assembler for `count` modules. It must not move afterwards. False when out of
 * memory; call assembler_finish either way. */
bool assembler_start(struct assembler *as, size_t count, const struct assemble_options *options,
                     const struct file_reader *reader, struct diagnostics *messages);

/* Frees the assembler and returns its program, or NULL if memory ran out. */
struct program *assembler_finish(struct assembler *as);

static inline bool in_data(const struct assembler *as)
{
    return as->section >= SECTION_DATA;
}

static inline uint32_t module_index(const struct assembler *as)
{
    return (uint32_t)(as->module - as->modules);
}

/* The label that the token at `index` names. */
static inline struct reference reference_to(const struct assembler *as, struct line line,
                                            size_t index)
{
    return (struct reference){token_text(&line.tokens[index]), token_span(line, index),
                              module_index(as), (uint32_t)as->reporter.position};
}

bool is_mnemonic(const struct assembler *as, struct text name);

/* Counts a statement against the limit. False if the assembly must stop. */
bool count_statement(struct assembler *as, struct span span);

/* Warns if the integer at `index` has lost bits. */
void check_integer(struct assembler *as, struct line line, size_t index);

#endif
