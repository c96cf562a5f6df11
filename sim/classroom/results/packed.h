/* Records as bytes, by the same table of fields as their JSON and to the same effect, but several
 * times as quickly. The bytes are only for another process of the same program. For this folder. */
#ifndef PHOBOS_CLASSROOM_RESULTS_PACKED_H
#define PHOBOS_CLASSROOM_RESULTS_PACKED_H

#include "classroom/results/fields.h"

void packed_write(struct buffer *out, const struct field *fields, const void *record);

/* Takes a record from the start of `bytes`, with its strings and lists in `pool`. False if there
 * are too few bytes, or when out of memory. */
bool packed_read(struct text *bytes, const struct field *fields, void *record, struct pool *pool);

#endif
