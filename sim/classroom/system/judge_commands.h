/* Judges that are commands, each run as a child process. */
#ifndef PHOBOS_CLASSROOM_SYSTEM_JUDGE_COMMANDS_H
#define PHOBOS_CLASSROOM_SYSTEM_JUDGE_COMMANDS_H

#include "judge/system.h"

extern const struct judge_commands judge_commands_of_system;

#endif
