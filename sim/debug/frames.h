/* The calls in progress, as records. Frame 0 is where the program is, and each after it is the
 * function that called the one before. Of an outer frame's registers only $sp and pc are known. */
#ifndef PHOBOS_DEBUG_FRAMES_H
#define PHOBOS_DEBUG_FRAMES_H

#include "debug/debugger.h"

struct debug_frame {
    uint64_t number;
    uint64_t depth;    /* how many calls led to it */
    uint32_t function; /* the address that was called, or the program's entry */

    uint32_t pc;        /* in an outer frame, the call that it is waiting on */
    uint32_t resume_pc; /* in an outer frame, where that call returns to */
    struct span span;   /* of pc; may be nowhere */

    /* Its words of the stack lie from `sp` up to `entry_sp`, the $sp that it was called with. */
    uint32_t sp, entry_sp;

    bool has_caller;
    uint32_t return_address;

    /* An exception has taken the function to the handler, where pc now is. */
    bool in_handler;
    bool has_exception_pc;
    uint32_t exception_pc;
};

/* At least 1. The machine may have forgotten further frames, if there were a million. */
uint64_t frames_count(const struct debugger *debugger);

/* `number` is below the count. */
struct debug_frame frames_get(const struct debugger *debugger, uint64_t number);

/* The frame that pushed the word of the stack at `address`. */
struct debug_frame frames_owning(const struct debugger *debugger, uint32_t address);

/* The selected frame decides whose labels a name means, and which call a move out leaves. Every
 * move selects frame 0. Selecting is false, and changes nothing, if there is no such frame. */
struct debug_frame frames_selected(const struct debugger *debugger);
bool frames_select(struct debugger *debugger, uint64_t number);

/* Whether the function that `depth` calls led to has been taken to the exception handler. */
bool frames_in_handler(const struct debugger *debugger, uint64_t depth);

/* Appends the name of the function at `address`, safe for a terminal. */
void frames_add_function(struct buffer *out, const struct program *program, uint32_t address);

/* Appends the name of what is running in a frame: its function, or the exception handler. */
void frames_add_name(struct buffer *out, const struct program *program, struct debug_frame frame);

#endif
