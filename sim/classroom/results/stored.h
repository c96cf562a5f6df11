/* Making JSON of any bytes and of scores, in a way that needs one check for memory at the end. */
#ifndef PHOBOS_CLASSROOM_RESULTS_STORED_H
#define PHOBOS_CLASSROOM_RESULTS_STORED_H

#include "support/buffer.h"

#include <jansson.h>

/* A JSON string of any bytes, and a number that is written without needless digits. */
json_t *stored_text(const char *text);
json_t *stored_number(double number);

/* What a number becomes once it has been stored and read again. */
double stored_precision(double number);

/* These return the array with the item at its end, or the object with the member set, taking both.
 * NULL if either is, or when out of memory. */
json_t *stored_append(json_t *array, json_t *item);
json_t *stored_with(json_t *object, const char *key, json_t *value);

/* Appends `json` and releases it. If it is NULL, `out` is marked as failed. */
void stored_add_and_release(struct buffer *out, json_t *json, size_t flags);

#endif
