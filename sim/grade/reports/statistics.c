#include "grade/reports/statistics.h"

#include "diagnostics/codes.h"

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
        [CONCERN_NO_MAIN_FILE] = "whose main file is not clear (name it with 'sources' or 'main')",
    };
    return texts[concern];
}
