/* The debugger's command language, with gdb's names: lines of text in, lines of text out. */
#ifndef PHOBOS_DEBUG_COMMANDS_COMMANDS_H
#define PHOBOS_DEBUG_COMMANDS_COMMANDS_H

#include "debug/moves.h"

/* Zero it and set `debugger`, which it borrows. */
struct interpreter {
    struct debugger *debugger;

    /* The front end shows the source and the displays all the time, so stops leave them out, and
     * `list` only sets `listed`. */
    bool has_screen;

    /* Appends what `help` says of a topic of the language, such as "addi" or "syscalls". False if
     * it is none. May be NULL. */
    bool (*look_up)(struct buffer *out, const struct dialect *dialect, const char *topic);

    /* Results, for the front end to take and clear. `out` is whole lines, safe for a terminal. */
    struct buffer out;
    bool refused; /* the latest command was wrong, and changed nothing */
    bool quit;
    struct span listed; /* the line last asked for; nowhere after a move */
    struct range page;  /* the lines that were shown for it */
    bool expanded;      /* the latest move was by machine instructions */
    bool has_examined;
    uint32_t examined; /* the address last given to `x` */

    struct buffer again; /* the command that an empty line stands for */
    struct buffer error;
    bool moving; /* the latest command began `move`, which has yet to be reported */
    struct move move;
};

void interpreter_close(struct interpreter *interpreter);

/* Says where the program is, as after a move. */
void interpreter_show_position(struct interpreter *interpreter);

/* Runs one command, except that a move is only begun. An empty line repeats the last command, if
 * that was a move or a listing. It cancels and reports a move that has not stopped. */
void interpreter_begin(struct interpreter *interpreter, struct text line);

/* As debugger_advance, and reports the move once it has stopped or been cancelled. */
struct session_status interpreter_advance(struct interpreter *interpreter, uint64_t budget);

/* Begins a command and advances it to its end. It is for a Host that does its own waiting. */
void interpreter_execute(struct interpreter *interpreter, struct text line);

/* Sets a breakpoint on a line, or deletes those that are on it. */
void interpreter_toggle_breakpoint(struct interpreter *interpreter, struct text location);

/* The ways to finish the last word of a line. Zeroed, it is empty; free `words`. */
struct completion {
    size_t typed;        /* how many bytes of that word there are */
    struct buffer words; /* each followed by a newline */
    size_t count;
    size_t shared; /* how many bytes all of them start with */
    bool names_file;
};

struct completion interpreter_complete(const struct interpreter *interpreter, struct text line);

/* Appends what can be added to the word whichever is meant. False if that is nothing. */
bool completion_extend(const struct completion *completion, struct buffer *out);

/* Appends the words as whole lines, safe for a terminal. */
void completion_list(const struct completion *completion, struct buffer *out);

#endif
