/* A regrade of some students, in which everybody else's results stay as they are. */
#ifndef PHOBOS_CLASSROOM_REGRADE_LIMITED_H
#define PHOBOS_CLASSROOM_REGRADE_LIMITED_H

#include "classroom/download/roster.h"

/* Zeroed apart from its first three members, it is ready. */
struct limited_regrade {
    const char *folder;
    const struct results *earlier;
    const struct roster *download;
    struct roster chosen;    /* it borrows the download's files, and is only good for grading */
    struct roster everybody; /* who will be in the results: the earlier students and the chosen */
};

/* False, with the cause appended to `error`, unless the earlier results are of a whole class and
 * have the assignment's tests and points. */
bool limited_check(const struct limited_regrade *regrade, const struct assignment *assignment,
                   struct buffer *error);

/* Chooses the students whom `lists` name, with commas between them. False, with the cause appended
 * to `error`, if it is not clear who one is. */
bool limited_choose(struct limited_regrade *regrade, const char *const lists[], size_t count,
                    struct buffer *error);

/* Adds everybody else to the results of the chosen, which then borrow from the earlier ones. */
void limited_complete(const struct limited_regrade *regrade, struct results *results);

void limited_free(struct limited_regrade *regrade);

#endif
