/* A student's source for the teacher's report, with the lines that failures point to. */
#ifndef PHOBOS_CLASSROOM_RESULTS_MARKED_SOURCE_H
#define PHOBOS_CLASSROOM_RESULTS_MARKED_SOURCE_H

#include "judge/grading.h"

/* As grading_run, and also fills in the record's `sources`, `marks` and `files_checksum`. */
struct graded marked_source_grade(const struct assignment *assignment,
                                  struct submission *submission, struct hand_in hand_in,
                                  struct review *review, struct pool *pool);

#endif
