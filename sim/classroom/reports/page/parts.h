/* The parts of report.html, for this folder. What concerns the whole class is written as HTML. The
 * students are written as data, of which report.js draws only what is looked at. */
#ifndef PHOBOS_CLASSROOM_REPORTS_PAGE_PARTS_H
#define PHOBOS_CLASSROOM_REPORTS_PAGE_PARTS_H

#include "classroom/reports/reports.h"

void page_add_tests(struct buffer *out, const struct results *results);

/* The data of the table of students, and a plain table for where no script runs. */
void page_add_class_data(struct buffer *out, const struct results *results);

/* The data that is shown when a student is opened, each in an element of its own. */
void page_add_student_data(struct buffer *out, const struct results *results);

/* A link that opens the student. */
void page_add_student_link(struct buffer *out, const struct results *results,
                           const struct graded *graded);

/* Appends the option that opens this test in the debugger, as plain text. */
void page_add_debug_option(struct buffer *out, const struct graded *graded,
                           const struct graded_test *test);

static inline const char *page_section_title(const char *name)
{
    return *name ? name : "Tests";
}

#endif
