/* Telling when a run only goes round and round: it comes back to the same instruction with the same
 * registers and memory, as `end: j end` does, or a loop that draws one picture again and again.
 * Such a run can be slowed down at no loss, and one that is getting somewhere is never taken for
 * it.
 */
#ifndef PHOBOS_TERMINAL_IDLE_DETECTOR_H
#define PHOBOS_TERMINAL_IDLE_DETECTOR_H

#include "machine/machine.h"

struct idle_detector {
    struct observer observer;
    struct machine *machine;

    /* The moment that the run may come back to. */
    uint64_t start;
    uint32_t pc, reg[REG_COUNT];
    struct snapshot *memory; /* taken only once the registers have come back */

    uint64_t search_end;  /* the step at which to give up on it */
    uint64_t long_search; /* the step from which the next search is a long one */
    uint64_t idle_steps;
};

/* Both are for a machine between runs. */
void idle_detector_attach(struct idle_detector *detector, struct machine *machine);
void idle_detector_detach(struct idle_detector *detector);

/* Call it at every tick. Returns how many steps have been seen to go nowhere since the last. */
uint64_t idle_detector_check(struct idle_detector *detector);

/* The program has dealt with the world, so it may not be as idle as it looks. */
void idle_detector_reset(struct idle_detector *detector);

#endif
