/* The explanation of each kind of stop. Each sets the message's code and perhaps its place, says
 * what happened, and adds the notes and the likely fix. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_CAUSES_H
#define PHOBOS_ANALYSIS_EXPLAIN_CAUSES_H

#include "analysis/explain/evidence.h"
#include "analysis/explain/message.h"
#include "system/syscalls.h"

/* The service that the instruction at pc asks for, or NULL. */
static inline const struct syscall_info *current_service(const struct evidence *evidence)
{
    return evidence->insn.insn == INSN_SYSCALL ? syscall_find(evidence->reg[REG_V0]) : NULL;
}

/* The call half way down a deep stack, which belongs to the recursion and not to a helper of it. */
static inline const struct frame *middle_call(const struct evidence *evidence)
{
    return &evidence->calls.frames.items[evidence->calls.frames.count / 2];
}

/* addresses.c: a load or store, by an instruction or a syscall, that could not be made. */
void explain_access(struct message *message, const struct evidence *evidence);

/* faults.c: any other fault. `phrase` is the machine's own description of it. */
void explain_fault(struct message *message, const struct evidence *evidence, const char *phrase);

/* loops.c: a program that was stopped from outside. */
void explain_unfinished(struct message *message, const struct evidence *evidence, enum stop stop);

/* origins.c: notes where the value of `reg` came from, if that is known. */
void origins_note(struct message *message, const struct evidence *evidence, unsigned reg);

/* Notes the store that put the value of `reg` in memory, if it came from there. */
void origins_note_store(struct message *message, const struct evidence *evidence, unsigned reg);

/* Whether `reg` is known to have been left as it started. */
bool origins_never_set(const struct evidence *evidence, unsigned reg);

/* The function that the program started in for want of a jump to its main part, or NULL. */
const struct symbol *origins_wrong_start(const struct program *program,
                                         const struct call_stack *calls, uint32_t pc);

#endif
