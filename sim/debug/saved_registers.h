/* Which registers a call has saved on the stack. MIPS code does not say, so this reads the
 * function: a word counts only if every path from its entry to where it now is stores the same
 * register there. What cannot be followed, such as a jump table, gives no answer rather than a
 * wrong one. */
#ifndef PHOBOS_DEBUG_SAVED_REGISTERS_H
#define PHOBOS_DEBUG_SAVED_REGISTERS_H

#include "debug/frames.h"

enum {
    MAX_SAVED_REGISTERS = 48
};

struct saved_registers {
    struct saved_register {
        uint32_t address;
        enum reg reg;
    } items[MAX_SAVED_REGISTERS];
    size_t count;
};

/* Reads the frames of one stop. Those of a recursion share one reading of their function. */
struct frame_reader {
    const struct debugger *debugger; /* the rest starts as zero */
    struct arena arena;
    struct map readings;
};

void frame_reader_free(struct frame_reader *reader);

/* Takes a bounded time. It finds none when out of memory. */
struct saved_registers saved_registers_of(struct frame_reader *reader, struct debug_frame frame);

/* The register that was saved at `address`, or REG_NONE. */
enum reg saved_registers_find(const struct saved_registers *saved, uint32_t address);

#endif
