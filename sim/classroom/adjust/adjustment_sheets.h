/* The teacher's sheets of style marks, penalties, appeals and comments. */
#ifndef PHOBOS_CLASSROOM_ADJUST_ADJUSTMENT_SHEETS_H
#define PHOBOS_CLASSROOM_ADJUST_ADJUSTMENT_SHEETS_H

#include "classroom/download/roster.h"
#include "support/map.h"

/* Zeroed, no sheet was given. */
struct adjustment_sheets {
    size_t count;
    VEC(struct adjusted_student *) students;
    struct map by_id;     /* the same */
    uint64_t hash;        /* of what the rows mean */
    struct review review; /* of how they were read */
    struct pool pool;
};

/* Reads the sheets at `paths` for the students of `roster`. Every row that has points, a score or a
 * comment must be clear. If any is not, the causes are appended to `error` as lines. Either way,
 * free the sheets. */
bool adjustment_sheets_load(struct adjustment_sheets *sheets, const char *const paths[],
                            size_t count, const struct roster *roster, double full_marks,
                            struct buffer *error);
void adjustment_sheets_free(struct adjustment_sheets *sheets);

/* A student's rows in their order, borrowed from the sheets. */
struct adjustment_list adjustment_sheets_find(const struct adjustment_sheets *sheets,
                                              const char *id);

#endif
