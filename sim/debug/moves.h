/* The ways to move through a run. Breakpoints, findings and the program's end cut any of them
 * short. After one, see whether the debugger is `broken`. */
#ifndef PHOBOS_DEBUG_MOVES_H
#define PHOBOS_DEBUG_MOVES_H

#include "debug/search.h"

enum direction {
    FORWARD,
    BACKWARD
};

enum stride {
    STRIDE_INSTRUCTION,
    STRIDE_INSTRUCTION_OVER, /* taking a call for one instruction */
    STRIDE_LINE,
    STRIDE_LINE_OVER, /* taking a call, or the use of a macro, for one line */
    STRIDE_OUT,       /* to just after the present call, or just before it; there must be one */
    STRIDE_ALL,
};

struct outcome move_by(struct debugger *debugger, enum stride stride, enum direction direction);

/* Whether STRIDE_OUT would leave the exception handler, which it takes for a call. */
bool move_out_leaves_handler(const struct debugger *debugger);

/* As `count` moves by one instruction, but at full speed. */
struct outcome move_instructions(struct debugger *debugger, uint64_t count,
                                 enum direction direction);

/* Runs to `location`, but not within a deeper call of the present function, or until that returns.
 * With no location: to the next line further down, and so out of a loop. */
struct outcome move_until(struct debugger *debugger, const struct location *location);

/* Goes back to just before the instruction that last wrote `place`. If none did, it stays where it
 * is, with REASON_NO_HISTORY. */
struct outcome move_to_origin(struct debugger *debugger, struct place place);

/* Goes to a step, passing over breakpoints on the way back but not on the way forward. */
struct outcome move_to_step(struct debugger *debugger, uint64_t step);

#endif
