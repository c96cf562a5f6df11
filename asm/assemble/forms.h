/* The forms that each mnemonic can be written in: those of its machine instruction, which come from
 * the instruction table, and then those of pseudo.def. */
#ifndef PHOBOS_ASSEMBLE_FORMS_H
#define PHOBOS_ASSEMBLE_FORMS_H

#include "assemble/args.h"
#include "isa/isa.h"

enum slot {
    NO_SLOT,
#define SLOT(id, ...) SLOT_##id,
#include "assemble/slots.def"
#undef SLOT
    SLOT_COUNT
};

struct expander;

struct form {
    const char *mnemonic;
    uint8_t slots[MOST_ARGS + 1]; /* enum slot, then NO_SLOT */
    enum insn insn;
    void (*rule)(struct expander *expander); /* NULL for a machine instruction */
    const char *description;                 /* NULL if it is that of `insn` */
};

enum {
    MOST_FORMS = 6,
    MOST_PSEUDO_ROWS = 384,
    MNEMONIC_BUCKETS = 512,
};

struct forms {
    struct form items[MOST_FORMS];
    size_t count;
};

/* Finds the mnemonics of a dialect by hash. It takes a few microseconds to fill. */
struct mnemonic_index {
    const struct dialect *dialect;

    /* Each number is one more than a row, or 0 if there is none. */
    struct mnemonic_bucket {
        uint8_t insn;
        uint16_t pseudo;
    } buckets[MNEMONIC_BUCKETS];
    uint16_t next_pseudo[MOST_PSEUDO_ROWS]; /* of the same mnemonic */
};

void forms_index(struct mnemonic_index *index, const struct dialect *dialect);

/* Gets the forms of the mnemonic `name`, in any letter case. False if it is no mnemonic. */
bool forms_find(const struct mnemonic_index *index, struct text name, struct forms *forms);

/* Steps through the mnemonics, from a zero `*cursor`. NULL after the last. */
const char *forms_next_mnemonic(const struct mnemonic_index *index, size_t *cursor);

/* The first form that takes these operands, or NULL. */
const struct form *forms_match(const struct forms *forms, const struct args *args);

/* Whether a processor has an instruction of their mnemonic, even if only a rule can encode it. */
bool forms_name_real_instruction(const struct forms *forms);

size_t form_slot_count(const struct form *form);

/* Writes a form as a string, such as "addi rt, rs, imm16", cut to `size` bytes. */
void form_describe(const struct form *form, char *out, size_t size);

const char *form_description(const struct form *form);

bool slot_takes(enum slot slot, const struct arg *arg);

/* What a form calls the slot, such as "shamt", and what belongs there: "a constant from 0 to 31".
 */
const char *slot_name(enum slot slot);
const char *slot_wanted(enum slot slot);

#endif
