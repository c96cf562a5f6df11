/* Holding a run to a speed. The pacer makes the machine call on its Host a hundred times a second,
 * and says how long to wait there; it changes nothing that the program can see but the clock. */
#ifndef PHOBOS_CLI_DEVICES_PACER_H
#define PHOBOS_CLI_DEVICES_PACER_H

#include "machine/machine.h"

/* Zeroed, it has not started. */
struct pacer {
    struct observer observer;
    struct machine *machine;
    uint64_t speed; /* in steps a second, or 0 for any */

    uint64_t steps; /* these were due at `due_us` */
    int64_t due_us;
    uint64_t keyboard_reads; /* since then */
};

/* A monotonic clock. */
int64_t pacer_now_us(void);

/* Attaches it to `machine`, which is between runs. */
void pacer_attach(struct pacer *pacer, struct machine *machine);
void pacer_start(struct pacer *pacer, uint64_t speed);

static inline bool pacer_has_started(const struct pacer *pacer)
{
    return pacer->due_us != 0;
}

/* When the steps made so far should be over. Time spent asleep or waiting is not made up for. With
 * no limit, a program that has done little but read the keyboard is held back a moment. */
int64_t pacer_due_us(struct pacer *pacer, int64_t now_us);

/* The program has been waiting until now. */
void pacer_resume(struct pacer *pacer, int64_t now_us);

#endif
