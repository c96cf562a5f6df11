/* The JIT: a faster way to the state that the interpreter would reach. docs/jit.md says how
 * the files of this folder fit together.
 *
 * Like the fast loop, compiled code does only what is usual. It leaves any other instruction
 * untouched for the observed loop. */
#ifndef PHOBOS_MACHINE_JIT_JIT_H
#define PHOBOS_MACHINE_JIT_JIT_H

#include "machine/machine.h"

/* Whether there is an emitter for the processor, and the calling convention, of this build. */
#if defined(__x86_64__) && defined(__LP64__) && !defined(__CYGWIN__)
#define HAVE_JIT 1
#else
#define HAVE_JIT 0
#endif

/* It asks nothing of the system until the machine has run for a while. NULL when out of memory. */
struct jit *jit_new(struct machine *machine, struct jit_options options);

/* The machine's memory may lie in the JIT's pages, so free it first. */
void jit_free(struct jit *jit);

/* As fast_run with no earlier step wanted. It uses that for what is not compiled. */
void jit_run(struct jit *jit, uint64_t last_step);

/* Drops all compiled code if any of it depends on the word at `address`, or on a breakpoint there.
 */
void jit_forget(struct jit *jit, uint32_t address);

void jit_forget_all(struct jit *jit);

/* Drops it if it takes for granted what the machine's observers have just changed. */
void jit_check_assumptions(struct jit *jit);

/* How many steps compiled code has run. */
uint64_t jit_steps(const struct jit *jit);

#endif
