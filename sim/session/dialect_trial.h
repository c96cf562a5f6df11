/* Finds the dialect that a program was written for, if it assembles but then goes wrong in a way
 * that the dialect would explain. The program is assembled in the others and run for a while, with
 * no effect on the world. If that goes well, the error gets a note that says so. */
#ifndef PHOBOS_SESSION_DIALECT_TRIAL_H
#define PHOBOS_SESSION_DIALECT_TRIAL_H

#include "session/setup.h"

/* For a run that ended in the fault that `error` explains. `input` starts with what it read
 * from the console. */
void dialect_trial_after_fault(const struct session_setup *setup, const struct process *process,
                               struct text input, struct diagnostics *messages,
                               struct diagnostic *error);

/* For a program that lacks the label at which its dialect starts. */
void dialect_trial_without_entry(const struct program *program, const struct settings *settings,
                                 struct diagnostics *messages, struct diagnostic *error);

#endif
