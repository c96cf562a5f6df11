#include "grade/reports/statistics.h"

#include "diagnostics/codes.h"
#include "grade/common/words.h"

static int compare_scores(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

struct statistics statistics_of(const struct results *results)
{
    struct statistics all = {0};
    double *scores = calloc(results->submissions.count + 1, sizeof *scores), total = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        VEC_EACH(const struct test_result, test, &graded->tests)
            all.verdicts[test->verdict]++;
        if (graded->incomplete || *graded->problem)
            continue;
        if (scores)
            scores[all.graded] = graded->score;
        all.graded++;
        total += graded->score;
        double share = graded->score < results->max_score ? graded->score / results->max_score : 1;
        all.histogram[(size_t)(share * (HISTOGRAM_BARS - 1) + 1e-9)]++;
    }
    if (all.graded > 0)
        all.mean = all.median = total / (double)all.graded;
    if (all.graded > 0 && scores) {
        qsort(scores, all.graded, sizeof *scores, compare_scores);
        all.median = (scores[(all.graded - 1) / 2] + scores[all.graded / 2]) / 2;
    }
    free(scores);
    return all;
}

static const char *summary_of_first(const struct graded *graded, enum verdict verdict)
{
    VEC_EACH(const struct test_result, test, &graded->tests) {
        if (test->verdict == verdict)
            return test->summary;
    }
    return "";
}

static struct text first_left_out(const struct graded *graded)
{
    for (struct text rest = text_of(graded->notes); rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        if (text_has(line, LEFT_OUT))
            return line;
    }
    return text_of("");
}

struct text concern_cause(const struct graded *graded, enum concern concern)
{
    switch (concern) {
    case CONCERN_INCOMPLETE:
        return text_of(summary_of_first(graded, VERDICT_INTERNAL_ERROR));
    case CONCERN_MISSING_FILE:
        return text_of(summary_of_first(graded, VERDICT_NO_SUBMISSION));
    case CONCERN_FILE_LEFT_OUT:
        return first_left_out(graded);
    default:
        return text_of(graded->problem);
    }
}

bool has_concern(const struct graded *graded, enum concern concern)
{
    switch (concern) {
    case CONCERN_INCOMPLETE:
        return graded->incomplete;
    case CONCERN_MARKED_LATE:
        return graded->lateness == LATENESS_MARKED_LATE;
    case CONCERN_NO_TIME:
        return graded->lateness == LATENESS_NO_TIME;
    case CONCERN_NOTHING_TO_GRADE:
        return *graded->problem && !graded->incomplete;
    case CONCERN_MISSING_FILE:
        return !*graded->problem && concern_cause(graded, concern).size > 0;
    case CONCERN_FILE_LEFT_OUT:
        return graded->raw_score < graded->max_score && concern_cause(graded, concern).size > 0;
    default:
        return strstr(graded->messages, code_infos[CODE_NO_MAIN_FILE].name) != NULL;
    }
}

size_t count_concern(const struct results *results, enum concern concern)
{
    size_t count = 0;
    VEC_EACH(const struct graded, graded, &results->submissions)
        count += has_concern(graded, concern);
    return count;
}

const char *concern_text(enum concern concern)
{
    static const char *const texts[] = {
        [CONCERN_INCOMPLETE] = "left without a grade by an internal error",
        [CONCERN_MARKED_LATE] =
            "marked late by an unknown time, so nothing was deducted (see --times)",
        [CONCERN_NO_TIME] = "with no known submission time, so nothing was deducted (see --times)",
        [CONCERN_NOTHING_TO_GRADE] = "with nothing to grade",
        [CONCERN_MISSING_FILE] = "without a file that is tested",
        [CONCERN_FILE_LEFT_OUT] = "who lost points, and had a file that was not graded",
        [CONCERN_NO_MAIN_FILE] = "whose main file is not clear (name it with 'sources' or 'main')",
    };
    return texts[concern];
}
