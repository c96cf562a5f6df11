/* What each student's file of feedback is called. */
#ifndef PHOBOS_CLASSROOM_REPORTS_FEEDBACK_NAMES_H
#define PHOBOS_CLASSROOM_REPORTS_FEEDBACK_NAMES_H

#include "classroom/results/results.h"
#include "support/map.h"

/* The ids of a class, since one's name depends on the others. Zeroed, it has none. */
struct feedback_names {
    struct map by_folded_id; /* how many fold to each; the owner frees it with map_free */
};

/* `pool` must outlive `names`. Running out of memory sets `pool->failed`. */
void feedback_names_add(struct feedback_names *names, const char *id, struct pool *pool);

/* A student's file within the results. Its name is safe on this system, and its disks tell it from
 * that of any other id in `names`. */
const char *feedback_path(const struct feedback_names *names, const char *id, struct pool *pool);

#endif
