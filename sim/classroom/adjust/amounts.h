/* Points as people and spreadsheets write them. */
#ifndef PHOBOS_CLASSROOM_ADJUST_AMOUNTS_H
#define PHOBOS_CLASSROOM_ADJUST_AMOUNTS_H

#include "support/text.h"

/* Reads a cell such as 2, +1.5, -0,5 or -10%, which is a share of `full_marks`, to two decimals.
 * Returns NULL, or what is wrong with it in words that can follow it. */
const char *amount_read(struct text cell, double full_marks, double *points);

#endif
