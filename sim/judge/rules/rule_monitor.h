/* What a student's code was seen to do while its tests ran, for the rules that ask. Breakpoints and
 * a listener for syscalls do the watching, so that the runs stay fast and other assignments pay
 * nothing. */
#ifndef PHOBOS_JUDGE_RULES_RULE_MONITOR_H
#define PHOBOS_JUDGE_RULES_RULE_MONITOR_H

#include "judge/submission/build.h"
#include "system/process.h"
#include "system/syscalls.h"

typedef VEC(uint32_t) monitor_addresses;

/* While a function ran, the program went to `target` through a register. */
struct register_jump {
    uint32_t function, target;
};

/* Whether a statement belongs to a function; see reach.h. */
enum reach {
    REACH_NONE,
    REACH_WRITTEN, /* the source shows the way */
    REACH_JUMPED,  /* only a run did */
};

/* A rule wants `callee` to be called: while one of the functions `within` runs, if there are any.
 */
struct wanted_call {
    const struct rule *rule;
    uint32_t callee;
    enum reach *within; /* the statements that those functions lead to, or NULL */
    bool seen;
};

/* Zeroed apart from its build, it watches nothing. */
struct rule_monitor {
    const struct build *build;

    /* The addresses to watch, ascending. `returns` are where calls that may be recursive go back.
     */
    monitor_addresses syscalls, functions, returns;

    /* For a rule that is kept to some functions: those, and every jump through a register. */
    monitor_addresses covered, jumps;
    VEC(struct register_jump) register_jumps;
    VEC(struct wanted_call) wanted_calls;
    const struct test *test; /* that is running */
    uint32_t start;          /* of that run */

    /* Where each service was first asked for: in the student's own text or, failing that, in a
     * macro of the teacher's that the student used. */
    struct span made[SYSCALL_END];
    bool made_by_student[SYSCALL_END];

    monitor_addresses recursive; /* the functions that were entered while they were running */
    bool patient;                /* no long run has been repeated yet; see detail_of_stop */
    bool failed;                 /* out of memory */
};

/* Adds whatever `rules` need to what is watched. */
void rule_monitor_watch_for(struct rule_monitor *monitor, struct rule_list rules);
void rule_monitor_free(struct rule_monitor *monitor);

/* Call before a run, and whenever it stops at a breakpoint. */
void rule_monitor_attach(struct rule_monitor *monitor, const struct test *test,
                         struct process *process);
void rule_monitor_observe(struct rule_monitor *monitor, struct machine *machine);

bool rule_monitor_saw_recursion(const struct rule_monitor *monitor, uint32_t function);
bool rule_monitor_saw_call(const struct rule_monitor *monitor, const struct rule *rule,
                           uint32_t callee);

#endif
