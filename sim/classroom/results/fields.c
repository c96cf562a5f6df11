#include "classroom/results/fields.h"

#include "classroom/results/stored.h"

#include <math.h>

static json_t *write_list(const struct field *field, const void *at)
{
    struct any_list list;
    memcpy(&list, at, sizeof list);
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++)
        array = stored_append(array, fields_write(json_object(), field->item_fields,
                                                  list.items + i * field->item_size));
    return array;
}

static bool is_empty(const struct field *field, const void *at)
{
    struct any_list list;
    switch (field->type) {
    case FIELD_STRING:
        return !*(const char *const *)at || !**(const char *const *)at;
    case FIELD_NUMBER:
    case FIELD_SIGNED:
        return *(const double *)at == 0;
    case FIELD_FLAG:
        return !*(const bool *)at;
    case FIELD_LIST:
        memcpy(&list, at, sizeof list);
        return list.count == 0;
    default:
        return false;
    }
}

static json_t *write_value(const struct field *field, const void *at)
{
    switch (field->type) {
    case FIELD_STRING:
        return stored_text(*(const char *const *)at);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)at);
    case FIELD_CHOICE:
        return json_string(field->choices[*(const unsigned *)at]);
    case FIELD_LIST:
        return write_list(field, at);
    default:
        return stored_number(*(const double *)at);
    }
}

json_t *fields_write(json_t *object, const struct field *fields, const void *record)
{
    for (const struct field *field = fields; field->key; field++) {
        const void *at = (const char *)record + field->offset;
        if (field->always || !is_empty(field, at))
            object = stored_with(object, field->key, write_value(field, at));
    }
    return object;
}

static bool read_choice(const char *const *choices, const char *name, unsigned *index)
{
    for (*index = 0; name && choices[*index]; ++*index) {
        if (strcmp(choices[*index], name) == 0)
            return true;
    }
    return false;
}

static bool read_list(json_t *array, const struct field *field, void *at, struct pool *pool)
{
    struct any_list list = {NULL, json_array_size(array)};
    if (list.count > 0)
        list.items = pool_array(pool, list.count, field->item_size);
    for (size_t i = 0; i < list.count; i++) {
        if (!list.items || !fields_read(json_array_get(array, i), field->item_fields,
                                        list.items + i * field->item_size, pool))
            return false;
    }
    memcpy(at, &list, sizeof list);
    return true;
}

/* `value` is NULL for a field that was left out. */
static bool read_value(json_t *value, const struct field *field, void *at, struct pool *pool)
{
    double number = json_number_value(value);
    switch (field->type) {
    case FIELD_STRING:
        *(const char **)at = "";
        if (json_is_string(value))
            *(const char **)at = pool_string(pool, text_of(json_string_value(value)));
        return !value || json_is_string(value);
    case FIELD_FLAG:
        *(bool *)at = json_is_true(value);
        return true;
    case FIELD_CHOICE:
        return read_choice(field->choices, json_string_value(value), at);
    case FIELD_LIST:
        return (!value || json_is_array(value)) && read_list(value, field, at, pool);
    default:
        *(double *)at = number;
        return (!value || json_is_number(value)) && fabs(number) < 1e15 &&
               (number >= 0 || field->type == FIELD_SIGNED);
    }
}

bool fields_read(json_t *object, const struct field *fields, void *record, struct pool *pool)
{
    bool ok = json_is_object(object);
    for (const struct field *field = fields; ok && field->key; field++) {
        json_t *value = json_object_get(object, field->key);
        ok = (value || !field->always) &&
             read_value(value, field, (char *)record + field->offset, pool);
    }
    return ok;
}
