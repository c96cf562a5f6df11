/* People's names, which one site's download and another's sheet seldom write alike. */
#ifndef PHOBOS_CLASSROOM_SHEETS_PERSON_NAMES_H
#define PHOBOS_CLASSROOM_SHEETS_PERSON_NAMES_H

#include "support/buffer.h"

/* Appends what is left of a name without spaces, punctuation, accents and case. "Last, First" gives
 * the same as "First Last". */
void person_name_add_key(struct buffer *out, struct text name);

/* Whether two names have the same key, and it is not empty. */
bool person_names_agree(struct text a, struct text b);

/* Whether a word of either name is in the other, as it is when two pages of a site show more or
 * less of one person's name. */
bool person_names_overlap(struct text a, struct text b);

/* Appends all of `text` without spaces, punctuation, accents and case. */
void person_name_add_letters(struct buffer *out, struct text text);

/* Whether what is left of `part` in that way has `least` bytes or more, and is within `whole`. */
bool person_name_holds(struct text whole, struct text part, size_t least);

#endif
