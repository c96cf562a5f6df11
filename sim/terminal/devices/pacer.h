/* Holding a run to a speed. It changes nothing that the program can see but the clock. */
#ifndef PHOBOS_TERMINAL_DEVICES_PACER_H
#define PHOBOS_TERMINAL_DEVICES_PACER_H

#include "machine/machine.h"

struct pace {
    uint64_t speed; /* in steps a second, or 0 for any */
    uint64_t steps; /* these were due at `due_us` */
    int64_t due_us;
};

/* When the run should have made `steps`. A run that is far behind does not hurry to catch up. */
int64_t pace_due_us(struct pace *pace, uint64_t steps, int64_t now_us);

/* The program has been asleep, or waiting, until now. */
void pace_resume(struct pace *pace, uint64_t steps, int64_t now_us);

/* Makes a machine call on its Host a hundred times a second, where a pace can be kept. Zeroed, it
 * has not started. */
struct pacer {
    struct observer observer;
    struct machine *machine;
    struct pace pace;
};

/* Attaches it to `machine`, which is between runs. */
void pacer_attach(struct pacer *pacer, struct machine *machine);
void pacer_start(struct pacer *pacer, uint64_t speed);

static inline bool pacer_has_started(const struct pacer *pacer)
{
    return pacer->pace.due_us != 0;
}

/* As the pace's own, for the steps made so far. */
int64_t pacer_due_us(struct pacer *pacer);
void pacer_resume(struct pacer *pacer);

#endif
