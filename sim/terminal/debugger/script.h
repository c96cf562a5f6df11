/* The debugger's commands from a file or a pipe, decoded as source files are. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_SCRIPT_H
#define PHOBOS_TERMINAL_DEBUGGER_SCRIPT_H

#include "support/buffer.h"

#include <stdio.h>

enum {
    MAX_COMMAND_BYTES = 1 << 16,
};

/* Appends the text of the file at `path`. Complains of a failure, and returns the exit status. */
int script_read_file(const char *path, struct buffer *text);

/* Sets `text` to the next line or lines of a pipe, without waiting for any more than it must. A
 * line that is longer than MAX_COMMAND_BYTES may be cut, but stays longer. False at the end. */
bool script_read_pipe(FILE *pipe, struct buffer *text);

/* Removes and returns the first line of `*text`, without its LF, CR LF or CR. */
struct text script_take_line(struct text *text);

#endif
