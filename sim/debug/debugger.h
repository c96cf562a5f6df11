/* One debugging session: a run that can go both ways, and what the user has asked to stop at and to
 * see. Drive it with moves.h, or with lines of text through commands/commands.h. A front end may
 * read every field. */
#ifndef PHOBOS_DEBUG_DEBUGGER_H
#define PHOBOS_DEBUG_DEBUGGER_H

#include "debug/breakpoints.h"
#include "debug/changes.h"
#include "debug/format.h"
#include "debug/target.h"

/* An expression to show at every stop. */
struct display {
    size_t number;
    struct expression *expression;
    enum format format;
};

/* A change that the user has made to the run. */
struct edit {
    uint64_t step;
    struct place place;
    const char *command; /* the name of the one that made it; static */
};

struct debugger {
    struct debug_target target;
    struct program *reloaded; /* the target's program, once it is the debugger's own */
    struct atlas atlas;

    struct session *session;
    struct timeline *timeline;    /* the session's */
    struct diagnostics *findings; /* the session's */
    VEC(struct edit) edits;       /* in order */

    struct breakpoints breakpoints;
    VEC(struct display) displays;
    size_t displays_made;
    struct changes changes; /* by the latest move or edit */

    /* The run got to where there is no code. The machine does not count that as having ended. */
    struct stranding {
        enum stop stop; /* STOP_NONE if it has not */
        uint64_t step;
        uint32_t last_pc; /* the instruction that led there */
    } stranding;

    bool broken; /* memory ran out; it is fit only to be freed */
};

/* Stops before the target's first instruction. NULL when out of memory. */
struct debugger *debugger_new(const struct debug_target *target);
void debugger_free(struct debugger *debugger);

static inline struct machine *debugger_machine(const struct debugger *debugger)
{
    return debugger->timeline->machine;
}

/* NULL if none is connected. */
static inline struct devices *debugger_devices(const struct debugger *debugger)
{
    return debugger->timeline->process->devices;
}

/* How the run has ended at this step, or STOP_NONE. */
enum stop debugger_ended(const struct debugger *debugger);

/* The address of the instruction that the run is at: the next one, or the one that ended it. */
uint32_t debugger_pc(const struct debugger *debugger);

/* The address of the function that `depth` calls are in progress in; for 0, the entry. */
uint32_t debugger_callee(const struct debugger *debugger, uint64_t depth);

/* Where that function has got to: the call that it is waiting on, or else pc. */
uint32_t debugger_position(const struct debugger *debugger, uint64_t depth);

/* Whether an exception has taken that function to the handler, which has yet to return. */
bool debugger_in_handler(const struct debugger *debugger, uint64_t depth);

/* Names as the code at pc sees them, or else the first module. */
struct scope debugger_scope(const struct debugger *debugger);

/* The breakpoint to mark a line or an instruction with, an enabled one if there is one; or NULL. */
const struct breakpoint *debugger_breakpoint_on(const struct debugger *debugger,
                                                const struct source_file *file, uint32_t line);
const struct breakpoint *debugger_breakpoint_at(const struct debugger *debugger, uint32_t address);

/* Notes that memory ran out unless `whole`, and returns `whole`. */
bool debugger_require(struct debugger *debugger, bool whole);

/* Whether the user wants to interrupt, for work that runs too little of the program to hear it. */
bool debugger_is_interrupted(const struct debugger *debugger);

/* Whether a register is worth the user's eye. Coprocessor 0's are only with a handler. */
bool debugger_register_matters(const struct debugger *debugger, enum reg reg);

/* Begins a new run with no history. */
void debugger_restart(struct debugger *debugger);

/* Restarts with a new version of the program, which it takes, carrying the breakpoints and displays
 * over. Appends a line to `out` for each that has to go. */
void debugger_replace_program(struct debugger *debugger, struct program *program,
                              struct buffer *out);

/* Changes a register or memory, which starts a new future. The run must not have ended. */
void debugger_set(struct debugger *debugger, struct place place, struct value value);

/* Makes a change to `place` that `command` has already made part of the present step. */
void debugger_note_edit(struct debugger *debugger, struct place place, const char *command);

/* Appends the explanation of the stop that the run is at, which is one that explain_stop takes. */
void debugger_explain(struct debugger *debugger, enum stop stop, struct diagnostics *messages);

#endif
