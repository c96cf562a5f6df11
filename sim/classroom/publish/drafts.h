/* The hidden folders in which results are written before they take the place of earlier ones. */
#ifndef PHOBOS_CLASSROOM_PUBLISH_DRAFTS_H
#define PHOBOS_CLASSROOM_PUBLISH_DRAFTS_H

#include "support/pool.h"

/* Makes a draft in `folder` and returns its path; NULL, with errno set, if it cannot. It is known
 * to be in use until the descriptor `*lock` is closed, or the process dies. */
const char *drafts_make(const char *folder, int *lock, struct pool *pool);

/* Appends the path of each draft in `folder` that is not in use, followed by a NUL. */
void drafts_find_dead(const char *folder, struct buffer *paths);

/* Deletes the results in a draft, and the draft itself unless something else is in it. */
void drafts_remove(const char *draft, struct pool *pool);

#endif
