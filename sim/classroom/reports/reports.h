/* The reports that are made from results. Each function appends one file's contents. */
#ifndef PHOBOS_CLASSROOM_REPORTS_REPORTS_H
#define PHOBOS_CLASSROOM_REPORTS_REPORTS_H

#include "classroom/results/results.h"

enum {
    /* A histogram has a bar for each tenth of the points, and then these two. */
    BAR_OF_FULL_MARKS = 10,
    BAR_ABOVE_FULL_MARKS,
    HISTOGRAM_BARS
};

/* What the summary and the page both say about a class. The figures leave out those who handed in
 * nothing, unless their score is set, and those who could not be graded. */
struct class_statistics {
    size_t graded, incomplete;
    double mean, median;
    size_t histogram[HISTOGRAM_BARS];
    size_t verdicts[VERDICT_COUNT]; /* of all tests of all students */
};

struct class_statistics statistics_of(const struct results *results);

/* grades.csv: a row for each student and a column for each test. */
void report_grades(struct buffer *out, const struct results *results);

/* A JUnit suite for each student. */
void report_junit(struct buffer *out, const struct results *results);

/* One page that needs no other file. */
void report_html(struct buffer *out, const struct results *results);

/* A few lines for the terminal, with whatever the teacher must look into. */
void report_summary(struct buffer *out, const struct results *results);

/* The part of that which lists the review. */
void report_review_text(struct buffer *out, const struct results *results);

/* The part of that which says what a regrade changed. */
void report_changes_text(struct buffer *out, const struct results *results);

/* Appends "from 6 to 8", or the like. */
void report_add_change(struct buffer *out, const struct grade_change *change);

/* Gradescope's results.json. */
void report_gradescope(struct buffer *out, const struct graded *graded);

/* What a student is told. Of a hidden test it gives only the score. */
void report_feedback(struct buffer *out, const char *assignment, const struct graded *graded);

enum feedback_part {
    FEEDBACK_TESTS = 1 << 0,
    FEEDBACK_DETAILS = 1 << 1, /* of each of those that failed */
    FEEDBACK_SUMS = 1 << 2,
};

/* The same with only some `parts` after the score, the overview and the comments. */
void feedback_add_parts(struct buffer *out, const char *assignment, const struct graded *graded,
                        unsigned parts);

/* The part of that which comes before the tests. Gradescope shows it while the scores of hidden
 * tests are still kept back, so it gives no total. */
void feedback_add_overview(struct buffer *out, const struct graded *graded);

/* A student's score, which is blank if it is no grade. */
struct score_text report_grade(const struct graded *graded);

/* Why a score is not simply the sum of the tests, or may be wrong, as phrases between semicolons.
 */
void feedback_add_remarks(struct buffer *out, const struct graded *graded);

#endif
