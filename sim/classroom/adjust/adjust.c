#include "classroom/adjust/adjust.h"

#include <math.h>

double adjustment_apply(const struct adjustment *adjustment, double score)
{
    if (adjustment->sets_score)
        return adjustment->score;
    return score_round(score + adjustment->points);
}

void adjust_student(struct graded *graded, struct adjustment_list adjustments)
{
    if (graded->adjustments.count == 0 && adjustments.count == 0)
        return;
    double score = graded_unadjusted_score(graded);
    graded->adjustments = adjustments;
    graded->unadjusted_score = adjustments.count > 0 ? score : 0;
    VEC_EACH(const struct adjustment, adjustment, &adjustments)
        score = adjustment_apply(adjustment, score);
    graded->score = fmax(0, score);
    graded->incomplete = graded_has_internal_error(graded) && !graded_is_set_by_hand(graded);
}

void adjustment_describe(struct buffer *out, const struct adjustment *adjustment)
{
    if (adjustment->sets_score)
        buffer_printf(out, "set to %s", score_text(adjustment->score).digits);
    else if (adjustment->points != 0)
        buffer_add_string(out, score_change_text(adjustment->points).digits);
    else
        buffer_add_string(out, "comment");
    if (!*adjustment->comment)
        return;
    buffer_add_string(out, " (");
    for (const char *c = adjustment->comment; *c; c++)
        buffer_add_char(out, (char)(*c == '\n' ? ' ' : *c));
    buffer_add_char(out, ')');
}

static bool is_equal(const struct adjustment *a, const struct adjustment *b)
{
    return a->points == b->points && a->sets_score == b->sets_score && a->score == b->score &&
           strcmp(a->comment, b->comment) == 0;
}

bool adjustments_equal(struct adjustment_list a, struct adjustment_list b)
{
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        if (!is_equal(&a.items[i], &b.items[i]))
            return false;
    }
    return a.count == b.count;
}

static size_t count_equals(const struct adjustment *wanted, const struct adjustment items[],
                           size_t count)
{
    size_t equals = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_equal(wanted, &items[i]))
            equals++;
    }
    return equals;
}

bool adjustment_is_missing(struct adjustment_list list, size_t index, struct adjustment_list others)
{
    const struct adjustment *wanted = &list.items[index];
    return count_equals(wanted, list.items, index + 1) >
           count_equals(wanted, others.items, others.count);
}

static void review_rows(const struct graded *graded, struct review *review)
{
    struct adjustment_list list = graded->adjustments;
    struct buffer counted = {0};
    size_t counting = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct adjustment *adjustment = &list.items[i];
        if (!adjustment_counts(adjustment))
            continue;
        counting++;
        buffer_separate(&counted, ", then ");
        size_t start = counted.size;
        adjustment_describe(&counted, adjustment);
        if (!adjustment->sets_score && count_equals(adjustment, list.items, i) > 0)
            review_add(review, REVIEW_ADJUSTMENT_REPEATED, graded->id, "%.*s",
                       TEXT_ARG(text_from(buffer_text(&counted), start)));
    }
    if (counting > 1 && graded_is_set_by_hand(graded))
        review_add(review, REVIEW_ADJUSTMENT_ORDER, graded->id, "%s, which gives %s",
                   buffer_string(&counted), score_text(graded->score).digits);
    buffer_free(&counted);
}

void adjust_review(const struct graded *graded, struct review *review)
{
    if (graded->adjustments.count == 0)
        return;
    review_rows(graded, review);
    double before = graded->unadjusted_score, after = graded->score;
    if (graded->incomplete)
        return;
    if (after > graded->max_score && after > before)
        review_add(review, REVIEW_ADJUSTED_ABOVE, graded->id, "from %s to %s of %s",
                   score_text(before).digits, score_text(after).digits,
                   score_text(graded->max_score).digits);
    if (graded_is_set_by_hand(graded) && before > after)
        review_add(review, REVIEW_SET_LOWER, graded->id, "%s, where the work earns %s",
                   score_text(after).digits, score_text(before).digits);
}
