/* Which files of a folder phobos wrote, and may therefore replace or delete. results.json lists
 * them with their checksums, so one that has been edited or replaced since is the teacher's. */
#ifndef PHOBOS_CLASSROOM_PUBLISH_OWNERSHIP_H
#define PHOBOS_CLASSROOM_PUBLISH_OWNERSHIP_H

#include "classroom/results/results.h"
#include "support/map.h"

/* Zeroed apart from its folder, it holds no file. Running out of memory sets `pool.failed`. */
struct ownership {
    const char *folder;
    VEC(const char *) names; /* paths within the folder */
    struct map set;          /* of the same */
    struct pool pool;
};

/* Adds the folder's files that the results.json in `witness` vouches for. That is the folder
 * itself, or the draft of a run that ended while it moved its files in. */
void ownership_learn(struct ownership *ownership, const char *witness);

bool ownership_covers(const struct ownership *ownership, const char *name);
void ownership_free(struct ownership *ownership);

#endif
