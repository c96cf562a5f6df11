/* What the files of this folder share: the two loops that run the semantics. */
#ifndef PHOBOS_MACHINE_LOOPS_H
#define PHOBOS_MACHINE_LOOPS_H

#include "machine/machine.h"

/* The observed loop can run anything. It takes steps until `last_step`, the machine's pause step or
 * a stop, telling the observers. */
enum stop observed_run(struct machine *machine, uint64_t last_step);

/* The fast loop runs user text for as long as nothing unusual happens, and leaves the instruction
 * that traps, misses the translation cache or has a breakpoint untouched for the observed loop. It
 * stops at the first jump that comes to `wanted_step`, never passes `last_step`, and may do
 * nothing. False if the observed loop must take the next step. */
bool fast_run(struct machine *machine, uint64_t wanted_step, uint64_t last_step);

/* Takes a few steps of the observed loop, if no observer wants them. If they bring the machine back
 * to where it was, it skips as many more such rounds as come before its pause step. */
enum stop idle_run(struct machine *machine);

/* The words of user text, from the first that the program fills to the last. */
struct word_span {
    uint32_t first; /* its address */
    uint32_t count;
};

struct word_span text_words(const struct program *program);

/* The fast loop's translation of user text. NULL when out of memory. */
struct threaded_code *threaded_code_new(const struct program *program);
void threaded_code_free(struct threaded_code *code);

/* Drops the translation of the word at `address`, or of all words. */
void threaded_code_forget(struct threaded_code *code, uint32_t address);
void threaded_code_forget_all(struct threaded_code *code);

/* The word at `address` has changed, or a breakpoint there has. */
void machine_forget_code(struct machine *machine, uint32_t address);

/* Whether all of `range`, which is data or stack, can be read, unwatched, and is zero where it has
 * not been written. */
bool machine_reads_are_plain(const struct machine *machine, struct range range);

/* Whether instructions may be fetched at `address`, filled or not. */
bool machine_is_runnable(const struct machine *machine, uint32_t address);

#endif
