/* User text as the fast loop runs it: an op for each word, which names the unit that runs it.
 *
 * Ops run in short bursts. A burst goes from op to op by calls between handlers where compilers
 * turn such calls into jumps, and by a switch everywhere else. */
#ifndef PHOBOS_MACHINE_FAST_THREADED_H
#define PHOBOS_MACHINE_FAST_THREADED_H

#include "machine/fast/fusion.h"
#include "machine/loops.h"

struct op;

enum burst_end {
    BURST_GAVE_UP = INT32_MIN, /* the observed loop must take over */
    BURST_RAN_OUT,
};

enum {
    CHECKPOINT_SPACING = 512
};

/* Steps are not counted one by one. `deadline` is the address of the op at which the burst would
 * end if control went straight on, so only a jump moves it, by the same distance as it moves `op`.
 * It is tested at jumps and at checkpoints, so a burst overruns by less than CHECKPOINT_SPACING.
 * Both return a burst_end. */
intptr_t burst_by_handlers(struct machine *machine, uintptr_t deadline, const struct op *op);
intptr_t burst_by_switch(struct machine *machine, uintptr_t deadline, const struct op *op);

/* Returns a burst_end, or else the slack of a `jr $ra` that has run but for its jump: the distance
 * to the deadline from the op after it, which is left in the machine's `returner`. */
#define HANDLER(name) \
    intptr_t name(struct machine *machine, uintptr_t deadline, const struct op *op)
typedef HANDLER(handler);

extern handler *const unit_handlers[UNIT_COUNT];

struct op {
    union {
        handler *run;  /* if TAIL_CALLS_JUMP */
        uint32_t unit; /* if not */
    };
    struct operands operands; /* a label's `imm` is the distance to it from the next op, in bytes */
};

struct threaded_code {
    uint32_t first, count; /* the address of the first word, and the number of words */
    uint16_t *checkpoints; /* for each op that is one, the unit that runs its instruction */
    uint16_t *slots;       /* with delay slots, for each branch the unit of its slot */
    struct op ops[];       /* one more than there are words */
};

/* Chooses the unit and fills in the operands of an op. Every op starts as UNIT_UNLINKED. */
void threaded_code_link(struct machine *machine, size_t index);

#endif
