#include "judge/do_nothing.h"

#include "judge/skeleton.h"
#include "judge/verdict/assessment.h"

/* Returns whether its judge stalled. */
static bool try_test(const struct build *build, const struct test *test, struct review *review)
{
    struct rule_monitor monitor = {build};
    struct assessment assessment;
    if (assessment_run(&assessment, test, &monitor))
        assessment_compare(&assessment);
    const struct test_outcome *outcome = &assessment.outcome;
    if (outcome->verdict == VERDICT_PASS && test->points > assessment.deduction)
        review_add(review, REVIEW_PASSED_BY_NOTHING, "", "%s", test->title);
    if (outcome->verdict == VERDICT_INTERNAL_ERROR && test->judge)
        review_add(review, REVIEW_JUDGE_FAILED, "", "%s: %s", test->title,
                   buffer_string(&outcome->summary));
    bool stalled = outcome->judge_stalled;
    assessment_free(&assessment);
    return stalled;
}

void do_nothing_review(const struct assignment *assignment, struct review *review)
{
    bool judge_stalled = false; /* which takes too long to wait for twice */
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        struct submission submission = {0};
        struct named_file skeleton = skeleton_make(assignment, section->recipe, &submission.pool);
        struct handed_file file = {skeleton.name, .bytes = skeleton.bytes, .source = true};
        submission.pool.failed |= !VEC_PUSH(&submission.files, file);
        struct build build = build_make(assignment, section->recipe, &submission);
        VEC_EACH(const struct test, test, &section->tests) {
            if (build.verdict == VERDICT_PASS && !(test->judge && judge_stalled))
                judge_stalled |= try_test(&build, test, review);
        }
        review->pool.failed |= submission.pool.failed;
        build_free(&build);
        submission_free(&submission);
    }
}
