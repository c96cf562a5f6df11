/* Says which dialect a program that fails was written for, by trying the others. */
#ifndef PHOBOS_ASSEMBLE_OTHER_DIALECTS_H
#define PHOBOS_ASSEMBLE_OTHER_DIALECTS_H

#include "assemble/attempt.h"

/* If the attempt's errors are none in another dialect, adds a note that says so. It takes the place
 * of all but the first if they are many. A program for Pitt's fork of MARS gets one error in place
 * of its many. */
void other_dialects_suggest(const struct attempt *attempt, struct diagnostics *messages);

/* Makes `note`, which may be NULL, name the `other` dialect, and adds how to choose that. */
void other_dialects_offer(struct diagnostics *messages, struct diagnostic *note,
                          const struct dialect *other, enum settings_place place);

#endif
