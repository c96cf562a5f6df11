/* Says which dialect a program that fails was written for, by trying the others. */
#ifndef PHOBOS_ASSEMBLE_OTHER_DIALECTS_H
#define PHOBOS_ASSEMBLE_OTHER_DIALECTS_H

#include "assemble/attempt.h"

/* If the attempt's errors are none in another dialect, says so in a note on the first. That takes
 * the place of the others if they are many. A program for Pitt's fork of MARS gets one error in
 * place of its many. */
void other_dialects_suggest(const struct attempt *attempt, struct diagnostics *messages);

/* Makes `error` name the `other` dialect, and adds how to choose that. The caller has just added
 * the note that says why. */
void other_dialects_offer(struct diagnostics *messages, struct diagnostic *error,
                          const struct dialect *other, enum settings_place place);

#endif
