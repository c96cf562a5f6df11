/* What there is to review in finished results. */
#include "classroom/adjust/adjust.h"
#include "classroom/results/results.h"
#include "diagnostics/codes.h"
#include "support/find.h"

static void review_student(struct review *review, const struct graded *graded)
{
    const char *id = graded->id;
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR && graded->incomplete)
            review_add(review, REVIEW_INTERNAL_ERROR, id, "%s", test->summary);
    }
    adjust_review(graded, review);
    if (*graded->earlier_assignment)
        review_add(review, REVIEW_EARLIER_ASSIGNMENT, id, "%s", "");
    if (*graded->problem && !graded->incomplete && !graded_is_set_by_hand(graded))
        review_add(review, REVIEW_NOTHING_TO_GRADE, id, "%s", graded->problem);
    if (graded->lateness == LATENESS_MARKED_LATE)
        review_add(review, REVIEW_MARKED_LATE, id, "%s", "");
    if (graded->lateness == LATENESS_NO_TIME)
        review_add(review, REVIEW_NO_TIME, id, "%s", "");
    if (strstr(graded->messages, code_infos[CODE_NO_MAIN_FILE].name))
        review_add(review, REVIEW_NO_MAIN_FILE, id, "%s", "");
    if (graded->raw_score >= graded->max_score)
        return;
    for (struct text notes = text_of(graded->notes); notes.size > 0;) {
        struct text line = text_split(&notes, '\n');
        if (text_has(line, LEFT_OUT))
            review_add(review, REVIEW_FILE_LEFT_OUT, id, "%.*s", TEXT_ARG(line));
    }
}

/* Those who handed in nothing, or met an internal error, say nothing about the test. */
static bool has_tried(const struct graded *graded, size_t index)
{
    return !*graded->problem && graded->tests.items[index].verdict != VERDICT_INTERNAL_ERROR;
}

static void review_test(struct results *results, size_t index)
{
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (graded->tests.items[index].verdict == VERDICT_PASS)
            return;
    }
    const struct graded_test *test = &results->submissions.items->tests.items[index];
    struct buffer text = {0};
    graded_test_add_title(&text, test->name, test->hidden_number);
    const char *title = pool_take(&results->review.pool, &text).data;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (has_tried(graded, index))
            review_add(&results->review, REVIEW_NOBODY_PASSES, graded->id, "%s", title);
    }
}

void results_review_class(struct results *results)
{
    VEC_EACH(const struct graded, graded, &results->submissions)
        review_student(&results->review, graded);
    VEC_EACH(const struct stray_file, stray, &results->strays)
        review_add(&results->review, REVIEW_UNMATCHED_FILE, "", "%s: %s", stray->path,
                   stray->reason);
    VEC_EACH(const struct student_adjustments, unused, &results->unused_adjustments) {
        if (results->shard_count == 1)
            review_add(&results->review, REVIEW_ADJUSTMENT_UNUSED, unused->id, "%s", "");
    }

    /* In one shard of a class, a test that nobody passes may be chance. */
    for (size_t i = 0; results->shard_count == 1 && i < results_test_count(results); i++)
        review_test(results, i);
}
