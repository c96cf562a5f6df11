/* What the summary and the HTML report both say about a class. */
#ifndef PHOBOS_GRADE_STATISTICS_H
#define PHOBOS_GRADE_STATISTICS_H

#include "grade/results/results.h"

enum {
    HISTOGRAM_BARS = 11 /* each tenth of the points, then full marks */
};

/* The figures leave out those who handed in nothing, or could not be graded. */
struct statistics {
    size_t graded;
    double mean, median;
    size_t histogram[HISTOGRAM_BARS];
    size_t verdicts[VERDICT_COUNT]; /* of all tests of all students */
};

struct statistics statistics_of(const struct results *results);

/* The students that a teacher should look at before uploading grades. */
enum concern {
    CONCERN_INCOMPLETE,
    CONCERN_MARKED_LATE,
    CONCERN_NO_TIME,
    CONCERN_NOTHING_TO_GRADE,
    CONCERN_MISSING_FILE,
    CONCERN_NO_MAIN_FILE,
    CONCERN_FILE_LEFT_OUT,
    CONCERN_COUNT
};

bool has_concern(const struct graded *graded, enum concern concern);
size_t count_concern(const struct results *results, enum concern concern);

/* What more there is to say of a student who has the concern, in one line; it may be empty. */
struct text concern_cause(const struct graded *graded, enum concern concern);

/* A phrase to follow a count of students. */
const char *concern_text(enum concern concern);

#endif
