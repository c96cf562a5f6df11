/* Run-time checks: an observer that finds mistakes which the machine lets pass, such as using a
 * register that was never set or returning with $s0 changed.
 *
 * Each is reported once per place. All that the checks know goes into the machine's snapshots, what
 * has been reported included, so a stretch that is run again gives its findings again. */
#ifndef PHOBOS_ANALYSIS_CHECKS_CHECKS_H
#define PHOBOS_ANALYSIS_CHECKS_CHECKS_H

#include "diagnostics/diagnostic.h"
#include "system/process.h"

enum check {
    CHECK_UNINIT_REGISTER,
    CHECK_UNINIT_MEMORY,
    CHECK_SAVED_REGISTER,
    CHECK_STACK_POINTER,
    CHECK_RETURN_ADDRESS,
    CHECK_STALE_REGISTER,
    CHECK_OVERRUN,
    CHECK_FALL_THROUGH,
    CHECK_DIVIDE_BY_ZERO,
    CHECK_MISSING_CONVERSION,
    CHECK_WRONG_SERVICE,
    CHECK_FAILED_OPEN,
    CHECK_COUNT
};

/* A set of checks has the bit 1 << check for each. */
enum {
    EVERY_CHECK = (1 << CHECK_COUNT) - 1
};

/* The code that a check reports, whose name is the check's too. */
enum code check_code(enum check check);

/* The check called `name`, or CHECK_COUNT. */
enum check check_find(struct text name);

struct check_options {
    unsigned enabled; /* the set to report */

    /* The set whose findings are errors, not warnings. An error stops the run with STOP_REQUESTED
     * after the instruction. A wrong return address is always one. */
    unsigned fatal;

    bool stop_at_warnings; /* they stop the run in the same way, as a debugger wants */
    bool strict; /* every call spoils the temporary registers, even those that it leaves alone */
};

/* Attaches checks to `process`, which must not have run yet. Registers that are not zero count as
 * set, and what has been pushed and the heap so far as written. Findings are appended to
 * `findings`, which is borrowed and may be emptied at any time; running out of memory later is
 * noted there too. NULL when out of memory. */
struct checks *checks_new(struct process *process, const struct check_options *options,
                          struct diagnostics *findings);

/* Detaches and frees. Call it after discarding the snapshots and before freeing the process. */
void checks_free(struct checks *checks);

/* Call with the stop that ended the run, since some mistakes show only then. */
void checks_finish(struct checks *checks, enum stop stop);

/* For a tool that changes the machine itself: the register or the memory now holds a value. */
void checks_assume_set(struct checks *checks, enum reg reg);
void checks_assume_written(struct checks *checks, uint32_t address, uint32_t size);

/* For a tool that calls a function itself: pc is its first instruction and $ra its way back, so
 * its return is checked like any other. */
void checks_assume_call(struct checks *checks);

/* For one that has set the registers for another such call: forgets what the last left in them. */
void checks_forget_call(struct checks *checks);

#endif
