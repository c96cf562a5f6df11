#include "classroom/results/stored.h"

#include "support/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REAL_DIGITS = 12
};

json_t *stored_text(const char *text)
{
    struct text rest = text_of(text);
    if (utf8_is_valid(rest))
        return json_stringn_nocheck(rest.data, rest.size);
    struct buffer valid = {0};
    while (rest.size > 0)
        utf8_add(&valid, utf8_next(&rest));
    json_t *json = valid.failed ? NULL : json_string(buffer_string(&valid));
    buffer_free(&valid);
    return json;
}

static bool is_whole(double number)
{
    return number == floor(number) && fabs(number) < 1e15;
}

json_t *stored_number(double number)
{
    return is_whole(number) ? json_integer((json_int_t)number) : json_real(number);
}

double stored_precision(double number)
{
    if (is_whole(number))
        return number + 0.0; /* which makes -0 into 0 */
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", REAL_DIGITS, number);
    return strtod(digits, NULL);
}

static int add_bytes(const char *bytes, size_t size, void *out)
{
    buffer_add(out, bytes, size);
    return 0;
}

void stored_add_and_release(struct buffer *out, json_t *json, size_t flags)
{
    if (!json ||
        json_dump_callback(json, add_bytes, out, flags | JSON_REAL_PRECISION(REAL_DIGITS)) != 0)
        out->failed = true;
    json_decref(json);
}

json_t *stored_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *stored_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}
