/* User text as the fast loop runs it: an op for each word, which names the function that runs it.
 * Such a handler ends by calling the handler of the next op.
 *
 * Compilers turn those calls into jumps, but nothing depends on it: handlers return after a short
 * burst of steps, which bounds the stack in any build.
 *
 * A guest's call is a real call, and `jr $ra` returns from it. The processor then predicts where a
 * guest returns to, and runs on from there without waiting for $ra to be loaded. */
#ifndef PHOBOS_MACHINE_FAST_THREADED_H
#define PHOBOS_MACHINE_FAST_THREADED_H

#include "machine/fast/fusion.h"
#include "machine/loops.h"

struct op;

/* Steps are not counted one by one. `deadline` is the address of the op at which the burst would
 * end if control went straight on, so only a jump moves it, by the same distance as it moves `op`.
 * It is tested at jumps and at checkpoints, so a burst overruns by less than CHECKPOINT_SPACING.
 *
 * Returns a burst_end, or else the slack of a `jr $ra` that has run but for its jump: the distance
 * to the deadline from the op after it, which is left in the machine's `returner`. */
#define HANDLER(name) \
    intptr_t name(struct machine *machine, uintptr_t deadline, const struct op *op)
typedef HANDLER(handler);

enum burst_end {
    BURST_GAVE_UP = INT32_MIN, /* the observed loop must take over */
    BURST_RAN_OUT,
};

enum {
    CHECKPOINT_SPACING = 512
};

struct op {
    handler *run;
    struct operands operands; /* a label's `imm` is the distance to it from the next op, in bytes */
};

struct threaded_code {
    uint32_t first, count; /* the address of the first word, and the number of words */
    handler **checkpoints; /* for each op that is one, the handler that runs its instruction */
    handler **slots;       /* with delay slots, for each branch the handler of its slot */
    struct op ops[];       /* one more than there are words */
};

/* Chooses the handler and fills in the operands of an op. Every op starts with `handle_unlinked`,
 * which calls this. */
void threaded_code_link(struct machine *machine, size_t index);

/* Handlers that run no instruction. */
handler handle_unlinked, handle_checkpoint, handle_give_up;

/* The handler of one unit. */
extern handler *const unit_handlers[UNIT_COUNT];

/* With delay slots: a branch's handler that goes on to its slot, and any other instruction's for
 * when it is that slot. */
extern handler *const delayed_handlers[INSN_COUNT];

#endif
