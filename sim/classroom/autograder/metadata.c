#include "classroom/autograder/metadata.h"

#include "classroom/download/intake.h"
#include "platform/disk.h"

#include <jansson.h>

/* The metadata quotes earlier results, where a student's output may have left a NUL. Jansson has no
 * way to allow that in a key, so each becomes U+FFFD. Only dates are read, and they have none. */
static void replace_nuls(struct buffer *json)
{
    const struct text nul = text_of("\\u0000");
    for (size_t i = 0; i < json->size; i++) {
        if (text_starts_with(text_from(buffer_text(json), i), nul.data))
            memcpy(json->data + i, "\\ufffd", nul.size);
    }
}

/* Returns NULL after an error. */
static json_t *load_metadata(const char *path, struct buffer *error)
{
    struct buffer json = {0};
    json_t *metadata = NULL;
    if (disk_load(path, MOST_METADATA_BYTES, &json, error)) {
        replace_nuls(&json);
        json_error_t problem;
        metadata = json_loadb(buffer_text(&json).data, json.size, 0, &problem);
        if (!metadata)
            buffer_fail(error, "cannot read %s: %s, on line %d", path, problem.text, problem.line);
    }
    buffer_free(&json);
    return metadata;
}

static bool read_moment(const json_t *value, const struct time_zone *zone, int64_t *moment)
{
    const char *date = json_string_value(value);
    return date && !time_parse(text_of(date), zone, TIME_OF_EVENT, moment);
}

/* Each member of a group has a due date on Gradescope, and one that is later than the assignment's
 * is an extension. They share one score, so the latest holds for all. */
static bool read_deadline(const json_t *users, const struct assignment *assignment, int64_t *latest)
{
    *latest = assignment->due;
    for (size_t i = 0; i < json_array_size(users); i++) {
        const json_t *dates = json_object_get(json_array_get(users, i), "assignment");
        const json_t *date = json_object_get(dates, "due_date");
        int64_t due = *latest;
        if (date && !json_is_null(date) && !read_moment(date, assignment->zone, &due))
            return false;
        if (due > *latest)
            *latest = due;
    }
    return true;
}

bool autograder_read_times(const char *path, const struct assignment *assignment,
                           struct student *student, struct buffer *error)
{
    json_t *metadata = load_metadata(path, error);
    if (!metadata)
        return false;
    bool has_deadline =
        read_deadline(json_object_get(metadata, "users"), assignment, &student->due);
    bool dated =
        read_moment(json_object_get(metadata, "created_at"), assignment->zone, &student->submitted);
    json_decref(metadata);
    if (!dated)
        return buffer_fail(error, "%s does not say when the submission was made", path);
    if (!has_deadline)
        return buffer_fail(error, "%s gives a student a due_date that is no date", path);
    return true;
}
