/* Writing a handout as a folder or a ZIP. Only what phobos wrote, and nobody has changed since, is
 * ever replaced or deleted. */
#ifndef PHOBOS_CLASSROOM_HANDOUT_FILES_H
#define PHOBOS_CLASSROOM_HANDOUT_FILES_H

#include "judge/handout/handout.h"

/* A path that ends in .zip is made a ZIP. On failure it appends the cause to `error`. */
bool handout_write(struct handout *handout, const char *path, struct buffer *error);

#endif
