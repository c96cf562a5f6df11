/* User text as the fast loop runs it: one op for each word, naming the handler that runs it. Ops
 * are linked when first reached. */
#ifndef PHOBOS_MACHINE_THREADED_H
#define PHOBOS_MACHINE_THREADED_H

#include "machine/loops.h"

/* The handlers. Each instruction has a plain one, and one for delay slots: a branch's runs its slot
 * before it jumps, and any other instruction's runs in a slot and jumps afterwards. */
enum handler {
    HANDLER_LINK,    /* not linked yet */
    HANDLER_GIVE_UP, /* left to the observed loop */
#define INSN(id, ...) HANDLER_##id, HANDLER_DELAYED_##id,
#include "isa/instructions.def"
#undef INSN
    HANDLER_COUNT
};

struct op {
    uintptr_t handler;        /* what the fast loop dispatches on */
    struct operands operands; /* a label's `imm` is the distance to it from the next op, in bytes */
};

struct threaded_code {
    uint32_t first, count; /* the address of the first word, and the number of words */

    /* What to dispatch on for each `enum handler`; NULL until the fast loop first runs. */
    const uintptr_t *handlers;
    uint16_t *slot_handlers; /* with delay slots, the handler of the word after each op */
    struct op ops[];         /* one more than there are words */
};

/* Chooses the handler and fills in the operands of an op. */
void threaded_code_link(struct machine *machine, size_t index);

#endif
