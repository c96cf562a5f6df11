/* Choosing where a program starts. */
#ifndef PHOBOS_PROGRAM_ENTRY_H
#define PHOBOS_PROGRAM_ENTRY_H

#include "program/program.h"

enum entry_rule {
    ENTRY_FIRST, /* the start of text, as in MARS */
    ENTRY_MAIN,  /* the global `main` if there is one, as with MARS's sm */
    ENTRY_SMART, /* the start of text, unless that opens a labelled routine which never leads to
                    the global `main`: then `main` */
};

/* The entry of a finished program under `rule`. In a dialect with start-up code the entry stays
 * as it is, except that ENTRY_FIRST prefers the main file's `main` to any other. */
uint32_t entry_choose(const struct program *program, enum entry_rule rule);

#endif
