/* What `phobos help` and the debugger's `help` say of the language. It comes from the tables that
 * the assembler and the simulator work from. */
#ifndef PHOBOS_CLI_REFERENCE_H
#define PHOBOS_CLI_REFERENCE_H

#include "program/dialect.h"
#include "support/buffer.h"
#include "support/suggest.h"

/* Appends whole lines about an instruction, directive, register, syscall or code, or the list of
 * one of those kinds. False, appending nothing, if `topic` is none of them. */
bool reference_add(struct buffer *out, const struct dialect *dialect, const char *topic);

/* Offers every topic to a suggestion. */
void reference_suggest(const struct dialect *dialect, struct suggestion *suggestion);

#endif
