/* How a command fails: with one line on standard error, and an exit status. */
#ifndef PHOBOS_TERMINAL_COMPLAIN_H
#define PHOBOS_TERMINAL_COMPLAIN_H

#include "support/compiler.h"

enum exit_status {
    EXIT_OK = 0,
    EXIT_USAGE = 64,
    EXIT_ASSEMBLY = 65,
    EXIT_CANNOT_READ = 66,
    EXIT_FAULT = 70,
    EXIT_NO_MEMORY = 71,
    EXIT_CANNOT_WRITE = 74,
    EXIT_LIMIT = 124,
    EXIT_INTERRUPTED = 130,
};

/* Prints "phobos: TEXT" as one line on standard error, and returns `status`. */
int complain(int status, const char *format, ...) PRINTF_LIKE(2, 3);
int complain_no_memory(void);

/* Complains that writing `what` failed with the errno `error`, and returns the exit status. */
int complain_cannot_write(const char *what, int error);

#endif
