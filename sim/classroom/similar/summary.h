/* What `phobos similar` says on the terminal. */
#ifndef PHOBOS_CLASSROOM_SIMILAR_SUMMARY_H
#define PHOBOS_CLASSROOM_SIMILAR_SUMMARY_H

#include "classroom/similar/study.h"

/* Appends lines that are safe to print. */
void similarity_summary_add(struct buffer *out, const struct study *study);

#endif
