/* What a student's code was seen to do while its tests ran, for the rules that ask. Breakpoints do
 * the watching, so that the runs stay fast and other assignments pay nothing. */
#ifndef PHOBOS_GRADE_CONDUCT_H
#define PHOBOS_GRADE_CONDUCT_H

#include "grade/judging/build.h"
#include "system/syscalls.h"

typedef VEC(uint32_t) address_vec;

/* While a function ran, the program went to `target` through a register. */
struct excursion {
    uint32_t function, target;
};

/* Zeroed apart from its build, it watches nothing. */
struct conduct {
    const struct build *build;

    /* The addresses to watch, ascending. `returns` are where calls that may be recursive go back.
     */
    address_vec syscalls, functions, returns;

    /* For a rule that is kept to some functions: those, and every jump through a register. */
    address_vec covered, jumps;
    VEC(struct excursion) excursions;
    const struct test *test; /* that is running */
    uint32_t start;          /* of that run */

    /* Where each service was first asked for: in the student's own text or, failing that, in a
     * macro of the teacher's that the student used. */
    struct span made[SYSCALL_END];

    address_vec recursive; /* the functions that were entered while they were running */
    bool patient;          /* no long run has been repeated yet; see evidence_of_stop */
    bool failed;           /* out of memory */
};

/* Adds whatever `rules` need to what is watched. */
void conduct_watch_for(struct conduct *conduct, struct rules rules);
void conduct_free(struct conduct *conduct);

/* Call before a run, and whenever it stops at a breakpoint. */
void conduct_attach(struct conduct *conduct, const struct test *test, struct machine *machine);
void conduct_observe(struct conduct *conduct, struct machine *machine);

bool conduct_saw_recursion(const struct conduct *conduct, uint32_t function);

#endif
