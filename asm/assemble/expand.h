/* Turns a form and its operands into machine words, the same ones as the dialect's simulator.
 * How many there are never depends on a label's address, so an instruction can be measured before
 * it is linked. */
#ifndef PHOBOS_ASSEMBLE_EXPAND_H
#define PHOBOS_ASSEMBLE_EXPAND_H

#include "assemble/forms.h"

enum expansion_problem {
    PROBLEM_NONE,
    PROBLEM_BRANCH_TOO_FAR,
    PROBLEM_JUMP_TOO_FAR,
    PROBLEM_NOT_COMPACT,      /* a label's address needs more than a compact map's 15 bits */
    PROBLEM_NO_NEXT_REGISTER, /* a pair starts at the last register */
};

enum {
    MOST_WORDS = 14
};

struct expander {
    const struct args *args; /* with a label's address added to its operand */
    uint32_t address;
    const struct dialect *dialect;
    bool delay_slots, compact;

    const struct form *form;
    enum insn insn; /* the form's */
    uint32_t words[MOST_WORDS];
    uint32_t count;
    enum expansion_problem problem;
};

/* Fills in the second group of members from the first. */
void expand(struct expander *expander, const struct form *form);

/* The rules that pseudo.def names. */
#define PSEUDO(mnemonic, dialects, slots, rule, ...) void expand_##rule(struct expander *out);
// NOLINTBEGIN(readability-redundant-declaration): rows share rules
#include "assemble/pseudo.def"
// NOLINTEND(readability-redundant-declaration)
#undef PSEUDO

#endif
