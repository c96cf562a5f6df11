/* similarity.html: one page that holds its data, and the script that shows them. */
#ifndef PHOBOS_CLASSROOM_SIMILAR_PAGE_H
#define PHOBOS_CLASSROOM_SIMILAR_PAGE_H

#include "classroom/similar/study.h"

/* Appends the page, up to its seal. It reads again the submissions whose code it shows. */
void similarity_page_add(struct buffer *out, const struct study *study);

#endif
