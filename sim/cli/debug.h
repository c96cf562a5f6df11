/* What `debug` shares with any other command that opens the debugger. */
#ifndef PHOBOS_CLI_DEBUG_H
#define PHOBOS_CLI_DEBUG_H

#include "cli/options.h"
#include "terminal/debugger/front_end.h"

/* Gives a zeroed front end the language's reference, and adds --plain and -x. */
void debug_add_options(struct option_list *list, struct front_end *front_end);

#endif
