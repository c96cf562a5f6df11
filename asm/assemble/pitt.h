/* Recognises a program for the fork of MARS that the University of Pittsburgh teaches with. It has
 * registers without their '$', push and pop, binary literals and a display of its own. It is no
 * dialect of phobos, so it cannot be tried, and is known by its looks. */
#ifndef PHOBOS_ASSEMBLE_PITT_H
#define PHOBOS_ASSEMBLE_PITT_H

#include "diagnostics/diagnostic.h"
#include "program/program.h"

/* The first register without a '$', if the program is written that way. Otherwise nowhere. */
struct span pitt_recognise(const struct program *program);

/* Adds the one error that such a program gets, with a fix that gives every register its '$'. */
void pitt_report(struct diagnostics *messages, const struct program *program,
                 struct span bare_register);

#endif
