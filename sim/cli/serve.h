/* What `lsp` and `dap` share: driving a server over standard input and output. */
#ifndef PHOBOS_CLI_SERVE_H
#define PHOBOS_CLI_SERVE_H

#include "cli/command.h"
#include "protocol/server.h"

/* Runs the server that `make` gives, until it or its input ends. Returns the exit status. */
int serve_main(const struct command *command, char **arguments,
               struct server *(*make)(const struct surroundings *surroundings));

#endif
