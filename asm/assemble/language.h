/* The assembly language as a reference, for help pages and for rules about what a program may use.
 * Directives are listed in directive_infos and found with directive_find. */
#ifndef PHOBOS_ASSEMBLE_LANGUAGE_H
#define PHOBOS_ASSEMBLE_LANGUAGE_H

#include "source/name_index.h"
#include "source/token.h"

/* The mnemonic that `name` spells in any letter case, as a statement has it; NULL if it is none. */
const char *language_mnemonic(const struct dialect *dialect, struct text name);

/* Calls `visit` with every mnemonic once, those of machine instructions first. */
void language_each_mnemonic(const struct dialect *dialect,
                            void (*visit)(void *context, const char *mnemonic), void *context);

/* What an operand may be, or start with. */
enum language_takes {
    LANGUAGE_GENERAL = 1 << 0,
    LANGUAGE_FLOAT = 1 << 1,
    LANGUAGE_COPROCESSOR0 = 1 << 2,
    LANGUAGE_CONSTANT = 1 << 3,
    LANGUAGE_LABEL = 1 << 4,
};

enum {
    LANGUAGE_MOST_FORMS = 6,
    LANGUAGE_MOST_OPERANDS = 3,
};

struct language_form {
    char syntax[40]; /* such as "addi rt, rs, imm16" */
    const char *description;
    const struct dialect *dialect;
    bool pseudo;

    size_t operand_count;
    struct {
        const char *name; /* as the syntax has it */
        unsigned takes;   /* enum language_takes */
    } operands[LANGUAGE_MOST_OPERANDS];
};

/* Fills in the forms of a mnemonic in the order that they are tried, and returns how many there
 * are: 0 if `name` is no mnemonic. */
size_t language_forms(const struct dialect *dialect, struct text name,
                      struct language_form forms[LANGUAGE_MOST_FORMS]);

/* What a word of a form's syntax stands for, such as "a constant from 0 to 31" for "shamt"; NULL if
 * it is no such word. */
const char *language_operand(struct text word);

/* Why `name` cannot be given to that kind of thing, as a phrase such as "it is an instruction";
 * NULL if it can. Whether it is taken already is not looked at. */
const char *language_name_problem(const struct dialect *dialect, enum name_kind kind,
                                  struct text name);

#endif
