/* The results that a folder holds before a run replaces them. */
#ifndef PHOBOS_CLASSROOM_REGRADE_EARLIER_H
#define PHOBOS_CLASSROOM_REGRADE_EARLIER_H

#include "classroom/results/results.h"

/* Fills in zeroed `earlier` from the folder's results.json, and leaves it so if there is none of
 * phobos's. One that cannot be read may hold adjustments, so then the cause is appended to `error`.
 * Either way, free `earlier`. */
bool earlier_load(struct results *earlier, const char *folder, struct buffer *error);

/* Whether they are results of the assignment with this name. */
bool earlier_is_of(const struct results *earlier, const char *assignment);

#endif
