#include "classroom/reports/reports.h"

static int compare_scores(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static size_t bar_of(double score, double max_score)
{
    if (score > max_score)
        return BAR_ABOVE_FULL_MARKS;
    if (score == max_score)
        return BAR_OF_FULL_MARKS;
    return (size_t)(score / max_score * (double)BAR_OF_FULL_MARKS + 1e-9);
}

struct class_statistics statistics_of(const struct results *results)
{
    struct class_statistics all = {0};
    double *scores = calloc(results->submissions.count + 1, sizeof *scores), total = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        VEC_EACH(const struct graded_test, test, &graded->tests)
            all.verdicts[test->verdict]++;
        all.incomplete += graded->incomplete;
        if (graded->incomplete || (*graded->problem && !graded_is_set_by_hand(graded)))
            continue;
        if (scores)
            scores[all.graded] = graded->score;
        all.graded++;
        total += graded->score;
        all.histogram[bar_of(graded->score, results->max_score)]++;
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
