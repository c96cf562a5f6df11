/* What a test leaves where the program should expect nothing: in registers, in fresh memory, and as
 * guards around what it is given. All of it follows from the test's seed. */
#ifndef PHOBOS_JUDGE_RUN_JUNK_H
#define PHOBOS_JUDGE_RUN_JUNK_H

#include "judge/run/test_run.h"

enum {
    GUARD_BYTES = 32
};

/* Spoils the registers as a caller may have. After the first call, those that a function must keep
 * stay as they are. */
void junk_spread(const struct test_run *run, struct machine *machine, struct run_start *start);

/* Whether `word` is what a call found in that register. */
bool junk_is_in(const struct test_run *run, enum reg reg, uint32_t word);

/* The same for any register. */
bool junk_is_of_registers(const struct test_run *run, uint32_t word);

/* These two are false if the memory cannot be written. */
bool junk_lay_guard(const struct test_run *run, struct machine *machine, uint32_t address);

/* Fills all that lies between the heap's end and $sp. */
bool junk_fill_memory(struct test_run *run, struct process *process);

/* Whether `size` bytes from `address` are in that memory, and `bytes` are what it first held. */
bool junk_is_fresh(const struct test_run *run, uint32_t address, const void *bytes, size_t size);

/* Whether `word` is one of those that it holds. */
bool junk_has_word(const struct test_run *run, uint32_t word);

/* If the program has written over a guard, these append where, as "it writes past the end of
 * argument 1", and set `*address`. The first looks around the test's blocks, and the second above
 * the frame of the latest call. */
bool junk_find_overrun(const struct test_run *run, struct buffer *where, uint32_t *address);
bool junk_find_stack_overrun(const struct test_run *run, struct buffer *where, uint32_t *address);

#endif
