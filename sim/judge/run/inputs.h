/* Putting what a test gives into a process: its values, and the state in which each call begins.
 * These are false, with the run's obstacle set, if they cannot. */
#ifndef PHOBOS_JUDGE_RUN_INPUTS_H
#define PHOBOS_JUDGE_RUN_INPUTS_H

#include "judge/run/test_run.h"

/* For a new process. It makes the first call too, if there is one. */
bool inputs_give_first(struct test_run *run, struct process *process, struct run_start *start);

/* Makes the call that `start` has the index of, once the one before has returned. */
bool inputs_give_next(struct test_run *run, struct process *process, struct run_start *start);

#endif
