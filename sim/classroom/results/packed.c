#include "classroom/results/packed.h"

#include "classroom/results/stored.h"
#include "support/utf8.h"

static void write_string(struct buffer *out, const char *string)
{
    struct text rest = text_of(string ? string : "");
    if (utf8_is_valid(rest)) {
        buffer_add_text(out, rest);
    } else {
        while (rest.size > 0)
            utf8_add(out, utf8_next(&rest));
    }
    buffer_add_char(out, '\0');
}

static void write_list(struct buffer *out, const struct field *field, const void *at)
{
    struct any_list list;
    memcpy(&list, at, sizeof list);
    buffer_add(out, &list.count, sizeof list.count);
    for (size_t i = 0; i < list.count; i++)
        packed_write(out, field->item_fields, list.items + i * field->item_size);
}

void packed_write(struct buffer *out, const struct field *fields, const void *record)
{
    for (const struct field *field = fields; field->key; field++) {
        const void *at = (const char *)record + field->offset;
        if (field->type == FIELD_STRING)
            write_string(out, *(const char *const *)at);
        else if (field->type == FIELD_LIST)
            write_list(out, field, at);
        else if (field->type == FIELD_FLAG)
            buffer_add(out, at, sizeof(bool));
        else if (field->type == FIELD_CHOICE)
            buffer_add(out, at, sizeof(unsigned));
        else
            buffer_add(out, &(double){stored_precision(*(const double *)at)}, sizeof(double));
    }
}

static bool take(struct text *bytes, void *to, size_t size)
{
    if (bytes->size < size)
        return false;
    memcpy(to, bytes->data, size);
    *bytes = text_from(*bytes, size);
    return true;
}

static bool read_list(struct text *bytes, const struct field *field, void *at, struct pool *pool)
{
    struct any_list list = {0};
    if (!take(bytes, &list.count, sizeof list.count))
        return false;
    if (list.count > 0)
        list.items = pool_array(pool, list.count, field->item_size);
    for (size_t i = 0; i < list.count; i++) {
        if (!list.items ||
            !packed_read(bytes, field->item_fields, list.items + i * field->item_size, pool))
            return false;
    }
    memcpy(at, &list, sizeof list);
    return true;
}

static bool read_value(struct text *bytes, const struct field *field, void *at, struct pool *pool)
{
    switch (field->type) {
    case FIELD_STRING: {
        struct text string = text_split(bytes, '\0');
        *(const char **)at = string.size > 0 ? pool_string(pool, string) : "";
        return true;
    }
    case FIELD_LIST:
        return read_list(bytes, field, at, pool);
    case FIELD_FLAG:
        return take(bytes, at, sizeof(bool));
    case FIELD_CHOICE:
        return take(bytes, at, sizeof(unsigned));
    default:
        return take(bytes, at, sizeof(double));
    }
}

bool packed_read(struct text *bytes, const struct field *fields, void *record, struct pool *pool)
{
    for (const struct field *field = fields; field->key; field++) {
        if (!read_value(bytes, field, (char *)record + field->offset, pool))
            return false;
    }
    return !pool->failed;
}
