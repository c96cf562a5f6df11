/* The explanation of each kind of stop. Each sets the message's code and perhaps its place, says
 * what happened, and adds the notes and the likely fix. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_CAUSES_H
#define PHOBOS_ANALYSIS_EXPLAIN_CAUSES_H

#include "analysis/explain/evidence.h"
#include "analysis/explain/words.h"

/* addresses.c: a load or store, by an instruction or a syscall, that could not be made. */
void explain_access(struct message *message, const struct evidence *evidence);

/* faults.c: any other fault. `phrase` is the machine's own description of it. */
void explain_fault(struct message *message, const struct evidence *evidence, const char *phrase);

/* loops.c: a program that was stopped from outside. */
void explain_unfinished(struct message *message, const struct evidence *evidence, enum stop stop);

/* origins.c: notes where the value of `reg` came from, if that is known. */
void note_origin(struct message *message, const struct evidence *evidence, unsigned reg);

/* Whether `reg` is known to have been left as it started. */
bool was_never_set(const struct evidence *evidence, unsigned reg);

/* The function that the program started in for want of a jump to its main part, or NULL. */
const struct symbol *wrong_start(const struct evidence *evidence, uint32_t pc);

#endif
