/* Records as JSON objects, by one table of fields that serves for writing and for reading. */
#ifndef PHOBOS_CLASSROOM_RESULTS_STORED_H
#define PHOBOS_CLASSROOM_RESULTS_STORED_H

#include "classroom/results/results.h"

#include <jansson.h>

/* A JSON string of any bytes, and a number that is written without needless digits. */
json_t *stored_text(const char *text);
json_t *stored_number(double number);

/* Returns the array with the item at its end, taking both. NULL if either is, or when out of
 * memory. */
json_t *stored_append(json_t *array, json_t *item);

/* Appends `json` and releases it. If it is NULL, `out` is marked as failed. */
void stored_add_and_release(struct buffer *out, json_t *json, size_t flags);

/* Reads one results.json into `part`, but with its strings in `pool`. False if it is not one. */
bool results_from_json(struct results *part, json_t *json, struct pool *pool);

#endif
