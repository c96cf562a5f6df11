#include "classroom/reports/reports.h"

static int compare_scores(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

struct class_statistics statistics_of(const struct results *results)
{
    struct class_statistics all = {0};
    double *scores = calloc(results->submissions.count + 1, sizeof *scores), total = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        VEC_EACH(const struct graded_test, test, &graded->tests)
            all.verdicts[test->verdict]++;
        all.incomplete += graded->incomplete;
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
