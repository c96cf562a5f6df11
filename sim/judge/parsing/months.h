/* The names of the months, in the languages that course sites commonly write dates in. */
#ifndef PHOBOS_JUDGE_PARSING_MONTHS_H
#define PHOBOS_JUDGE_PARSING_MONTHS_H

#include "support/text.h"

/* The month, from 1, that `word` names or abbreviates; 0 if none does, or if it could be two. The
 * whole `date` may settle which language it is. */
int month_find(struct text word, struct text date);

#endif
