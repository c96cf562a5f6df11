/* A unit is what is compiled at once: the instructions near a hot one that it leads to without a
 * call or a return. Most often that is a function. */
#ifndef PHOBOS_MACHINE_JIT_UNIT_H
#define PHOBOS_MACHINE_JIT_UNIT_H

#include "machine/jit/holding.h"

enum {
    UNIT_WORDS = 2048 /* the stretch of text that it may lie in */
};

/* One instruction. */
struct item {
    struct decoded insn; /* in its plainest form: `beq $0, $0` is a j */
    struct decoded slot; /* valid if it has a delay slot */
    bool is_label;       /* it can be reached other than from the item before */
    size_t loop_end;     /* if items jump back to it, the index after the last of them; else 0 */

    /* Chosen by holding.c. */
    unsigned loop_depth;
    struct holding holding;

    /* For a label, made by translate.c. */
    struct label entry; /* for other units, and for C */
    struct label label; /* for this unit */
    int32_t unspent;    /* steps that have run on arrival, and have not been counted yet */
    bool unspent_is_fixed;
};

/* What is known of each word of text. */
struct text_marks {
    uint32_t first, count; /* the address of the first word, and the number of words */
    uint8_t *marks;
};

enum text_mark {
    WORD_SEEN = 1 << 0,     /* compiled code depends on it */
    WORD_COMPILED = 1 << 1, /* it is an item of some unit */
};

/* The number of the word at `address`; `count` or more if it is none of them. */
static inline uint32_t text_marks_index(const struct text_marks *text, uint32_t address)
{
    return address % 4 == 0 ? (address - text->first) / 4 : UINT32_MAX;
}

struct jit_unit {
    struct machine *machine;
    struct text_marks *text;
    VEC(struct item) items;       /* by address */
    uint32_t first;               /* the address of its stretch of text */
    uint16_t numbers[UNIT_WORDS]; /* for each word, its item's counted from 1, or 0 */
};

/* Fills in a unit that has only its first two members, and marks the words. It has no items if the
 * instruction at `start` cannot be compiled. False when out of memory. Either way, free its items.
 */
bool unit_find(struct jit_unit *unit, uint32_t start);

/* NULL if the instruction at `address` is not in the unit. */
struct item *unit_item_at(const struct jit_unit *unit, uint32_t address);

/* Whether compiled code must leave the instruction at `address` to the observed loop. */
bool unit_cannot_compile(struct jit_unit *unit, uint32_t address);

static inline bool item_jumps(const struct item *item)
{
    return item->insn.flags & (BRANCHES | JUMPS);
}

/* Whether it jumps to its label operand, and not to call it. */
static inline bool item_goes_to_label(const struct item *item)
{
    return item->insn.flags & BRANCHES || item->insn.insn == INSN_J;
}

#endif
