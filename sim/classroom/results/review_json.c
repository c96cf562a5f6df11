/* The list to review, as results.json and the workers hold it. */
#include "classroom/results/stored.h"

/* The items from `first` up to `end`, which share a code and a detail. */
static json_t *entry_to_json(const struct review_item *first, const struct review_item *end)
{
    json_t *students = json_array();
    for (const struct review_item *item = first; item < end; item++) {
        if (*item->student && json_array_append_new(students, stored_text(item->student)) != 0) {
            json_decref(students);
            return NULL;
        }
    }
    const struct review_kind *kind = &review_kinds[first->code];
    return json_pack("{s:s, s:s, s:o, s:o, s:s}", "code", kind->name, "title", kind->title,
                     "detail", stored_text(first->detail), "students", students, "cure",
                     kind->cure);
}

json_t *review_to_json(const struct review *review)
{
    json_t *array = review->pool.failed ? NULL : json_array();
    for (size_t i = 0; array && i < review->items.count;) {
        const struct review_item *first = &review->items.items[i];
        const struct review_item *end = review_end_of_detail(review, first);
        if (json_array_append_new(array, entry_to_json(first, end)) != 0) {
            json_decref(array);
            return NULL;
        }
        i += (size_t)(end - first);
    }
    return array;
}

static bool entry_from_json(struct review *review, json_t *entry)
{
    const char *name = json_string_value(json_object_get(entry, "code"));
    const char *detail = json_string_value(json_object_get(entry, "detail"));
    json_t *students = json_object_get(entry, "students");
    if (!name || !detail || !json_is_array(students))
        return false;
    enum review_code code = review_code_find(name); /* a later release may have more */
    if (code == REVIEW_CODE_COUNT || review_kinds[code].stage != FOUND_IN_GRADING)
        return true;
    if (json_array_size(students) == 0)
        review_add(review, code, "", "%s", detail);
    for (size_t i = 0; i < json_array_size(students); i++) {
        const char *student = json_string_value(json_array_get(students, i));
        if (!student)
            return false;
        review_add(review, code, student, "%s", detail);
    }
    return true;
}

bool review_from_json(struct review *review, json_t *json)
{
    bool ok = json_is_array(json);
    for (size_t i = 0; ok && i < json_array_size(json); i++)
        ok = entry_from_json(review, json_array_get(json, i));
    return ok && !review->pool.failed;
}
