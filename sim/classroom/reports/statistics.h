/* What the summary and the HTML report both say about a class. */
#ifndef PHOBOS_CLASSROOM_REPORTS_STATISTICS_H
#define PHOBOS_CLASSROOM_REPORTS_STATISTICS_H

#include "classroom/results/results.h"

enum {
    HISTOGRAM_BARS = 11 /* each tenth of the points, then full marks */
};

/* The figures leave out those who handed in nothing, or could not be graded. */
struct class_statistics {
    size_t graded, incomplete;
    double mean, median;
    size_t histogram[HISTOGRAM_BARS];
    size_t verdicts[VERDICT_COUNT]; /* of all tests of all students */
};

struct class_statistics statistics_of(const struct results *results);

#endif
