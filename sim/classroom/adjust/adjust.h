/* What adjustments do to a score. They come after the tests, the rules and lateness, each in its
 * turn. Only the end result is kept from going below 0, and nothing keeps it within full marks. */
#ifndef PHOBOS_CLASSROOM_ADJUST_ADJUST_H
#define PHOBOS_CLASSROOM_ADJUST_ADJUST_H

#include "judge/records/graded.h"
#include "judge/records/review.h"

/* Gives a student these adjustments, which are borrowed, in place of any that they had. A score
 * that is set is a grade even after an internal error. */
void adjust_student(struct graded *graded, struct adjustment_list adjustments);

/* Adds what is worth a second look in a student's adjustments. */
void adjust_review(const struct graded *graded, struct review *review);

/* The score after one more adjustment. It may be negative. */
double adjustment_apply(const struct adjustment *adjustment, double score);

/* Appends one line with no end, such as "+2 (good names)" or "set to 9". */
void adjustment_describe(struct buffer *out, const struct adjustment *adjustment);

bool adjustments_equal(struct adjustment_list a, struct adjustment_list b);

/* Whether the adjustment at `index` has no equal among `others`. Repeats need one each. */
bool adjustment_is_missing(struct adjustment_list list, size_t index,
                           struct adjustment_list others);

#endif
