/* What a folder of results holds, by name. */
#ifndef PHOBOS_CLASSROOM_RESULTS_FILE_NAMES_H
#define PHOBOS_CLASSROOM_RESULTS_FILE_NAMES_H

#include "support/buffer.h"

#define RESULTS_FILE "results.json"
#define GRADES_FILE "grades.csv"
#define JUNIT_FILE "junit.xml"
#define REPORT_FILE "report.html"
#define FEEDBACK_FOLDER "feedback"

/* What `phobos similar` writes, there or in a folder of its own. */
#define SIMILARITY_FILE "similarity.json"
#define SIMILARITY_PAGE "similarity.html"
#define SIMILARITY_FORMAT "phobos-similarity"

/* Whether grading could write a file at this path within a folder of results. */
bool results_may_hold(struct text path);

/* Whether these are the first bytes of a results.json. */
bool results_open_with(struct text bytes);

/* Makes `bytes` the contents of a file among results. False if it cannot be read, or is a link. */
bool results_read_file(const char *path, struct buffer *bytes);

#endif
