/* Records as JSON objects, by one table of fields that serves for writing and for reading. For this
 * folder. */
#ifndef PHOBOS_CLASSROOM_RESULTS_FIELDS_H
#define PHOBOS_CLASSROOM_RESULTS_FIELDS_H

#include "support/pool.h"

#include <jansson.h>

/* A field that is not `always` there is left out when it is empty, zero or false. A reader ignores
 * fields that it does not know, so later releases may add some without a new version. A table ends
 * in a zeroed field. */
struct field {
    const char *key;
    enum {
        FIELD_STRING,
        FIELD_NUMBER, /* a double that is not negative */
        FIELD_SIGNED, /* any double */
        FIELD_FLAG,
        FIELD_CHOICE, /* an enum */
        FIELD_LIST,   /* a LIST of records */
    } type;
    bool always;
    size_t offset;
    const char *const *choices;
    const struct field *item_fields;
    size_t item_size;
};

/* Every LIST is laid out like this. */
struct any_list {
    char *items;
    size_t count;
};

// clang-format off
#define PLAIN_FIELD(record, member, type, always) \
    {#member, FIELD_##type, always, offsetof(struct record, member)}
#define CHOICE_FIELD(record, member, names) \
    {#member, FIELD_CHOICE, true, offsetof(struct record, member), names}
#define LIST_FIELD(key, record, member, fields, always) \
    {key, FIELD_LIST, always, offsetof(struct record, member), NULL, fields, \
     sizeof *(struct record){0}.member.items}
// clang-format on

/* Returns the object with the record's fields added, taking it. NULL if it is, or when out of
 * memory. */
json_t *fields_write(json_t *object, const struct field *fields, const void *record);

/* Sets the record's fields, with their strings and lists in `pool`. False if `object` is not such a
 * record. */
bool fields_read(json_t *object, const struct field *fields, void *record, struct pool *pool);

#endif
