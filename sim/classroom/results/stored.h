/* Records as JSON objects, by one table of fields that serves for writing and for reading. */
#ifndef PHOBOS_CLASSROOM_RESULTS_STORED_H
#define PHOBOS_CLASSROOM_RESULTS_STORED_H

#include "classroom/results/results.h"

#include <jansson.h>

/* A JSON string of any bytes, and a number that is written without needless digits. */
json_t *stored_text(const char *text);
json_t *stored_number(double number);

/* Appends `json` and releases it. If it is NULL, `out` is marked as failed. */
void stored_add_and_release(struct buffer *out, json_t *json, size_t flags);

/* A sorted list as an array with an object for each code and detail; NULL when out of memory. */
json_t *review_to_json(const struct review *review);

/* Adds those of the array's items that were found in grading. False if it is no such array. */
bool review_from_json(struct review *review, json_t *json);

/* Reads one results.json into `part`, but with its strings in `pool`. False if it is not one. */
bool results_from_json(struct results *part, json_t *json, struct pool *pool);

#endif
