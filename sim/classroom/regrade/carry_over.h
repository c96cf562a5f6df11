/* Which adjustments a run's results get, so that none is ever lost unnoticed. They are those of the
 * sheets; with no sheets, those that merged results came with; and failing that, those of the
 * results that are being replaced. */
#ifndef PHOBOS_CLASSROOM_REGRADE_CARRY_OVER_H
#define PHOBOS_CLASSROOM_REGRADE_CARRY_OVER_H

#include "classroom/adjust/adjustment_sheets.h"

struct carry_over {
    const char *folder;
    const struct results *earlier; /* zeroed if there are none */
    const struct adjustment_sheets *sheets;
    const struct roster *only; /* those to whom a regrade is limited, or NULL */
};

/* False, with the cause appended to `error`, if the folder holds adjustments to an assignment of
 * another name, which can be neither kept nor dropped without the teacher's word. */
bool carry_over_check(const struct carry_over *from, const char *assignment, struct buffer *error);

/* Adjusts the results, which then borrow from the sheets and the earlier results. News is appended
 * to `notices` as lines. */
void carry_over_apply(const struct carry_over *from, struct results *results,
                      struct buffer *notices);

#endif
