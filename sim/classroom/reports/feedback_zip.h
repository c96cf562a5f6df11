/* All the feedback as one ZIP, named inside as Canvas or Moodle needs to hand each file to its
 * student. */
#ifndef PHOBOS_CLASSROOM_REPORTS_FEEDBACK_ZIP_H
#define PHOBOS_CLASSROOM_REPORTS_FEEDBACK_ZIP_H

#include "classroom/download/roster.h"

/* What the ZIP is called for a download from `site`; NULL if that takes none back. */
const char *feedback_zip_name(enum course_site site);

/* Appends the ZIP and returns its name, or NULL if there is none or nobody can receive a file.
 * Those who cannot go on the review, which must already have what the sheet to upload put there.
 * `sheet_site` is that sheet's site. */
const char *feedback_zip_write(struct buffer *out, struct results *results,
                               enum course_site sheet_site);

#endif
