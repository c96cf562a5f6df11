/* What every help page says of the language beyond its tables: examples, what they become, and a
 * few short guides. */
#ifndef PHOBOS_ASSEMBLE_MANUAL_H
#define PHOBOS_ASSEMBLE_MANUAL_H

#include "assemble/language.h"
#include "isa/registers.h"
#include "support/buffer.h"

enum {
    MANUAL_MOST_TERMS = LANGUAGE_MOST_FORMS * LANGUAGE_MOST_OPERANDS
};

/* Appends what a mnemonic stands for, such as "load word" for lw. */
void manual_add_full_name(struct buffer *out, const char *mnemonic);

/* A word of a form's syntax, and what it stands for. */
struct manual_term {
    struct text name;
    const char *meaning;
};

/* Fills in each operand name of the forms once, and returns how many there are. The names point
 * into the forms. */
size_t manual_terms(const struct language_form forms[], size_t count,
                    struct manual_term terms[MANUAL_MOST_TERMS]);

/* Appends a form with something concrete in the place of each operand. */
void manual_add_example(struct buffer *out, const struct language_form *form);

/* Appends the machine instructions that the assembler makes of that example, a line each. */
void manual_add_expansion(struct buffer *out, const struct language_form *form);

/* Appends the registers of a group by name and number, as in "$t0-$t7 ($8-$15)". */
void manual_add_registers(struct buffer *out, const struct reg_group *group);

/* Of an explanation, to stand for it in a list. */
struct text manual_first_sentence(const char *explanation);

/* The example is a whole program. */
struct manual_guide {
    const char *name, *text, *example;
};

/* The last has no name. */
extern const struct manual_guide manual_guides[];

#endif
