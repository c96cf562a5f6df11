/* People's names, which one site's download and another's sheet seldom write alike. */
#ifndef PHOBOS_GRADE_NAMES_H
#define PHOBOS_GRADE_NAMES_H

#include "support/buffer.h"

/* Appends what is left of a name without spaces, punctuation, Latin accents and the case of Latin
 * letters. "Last, First" gives the same as "First Last". */
void name_add_key(struct buffer *out, struct text name);

/* Whether two names have the same key, and it is not empty. */
bool names_agree(struct text a, struct text b);

#endif
