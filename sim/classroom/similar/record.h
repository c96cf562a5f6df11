/* A study as JSON, which docs/similarity.md describes. */
#ifndef PHOBOS_CLASSROOM_SIMILAR_RECORD_H
#define PHOBOS_CLASSROOM_SIMILAR_RECORD_H

#include "classroom/similar/study.h"

/* Appends the opening brace and all the members but the pairs, with a comma after the last. */
void record_add_class(struct buffer *out, const struct study *study);

/* Appends the members of a pair, without braces. */
void record_add_pair(struct buffer *out, const struct study *study, const struct likeness *pair);

/* Appends similarity.json, up to its seal. */
void record_add_study(struct buffer *out, const struct study *study);

#endif
