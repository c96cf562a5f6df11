#include "classroom/results/stored.h"
#include "support/utf8.h"

#include <inttypes.h>
#include <math.h>

/* A field that is not `always` there is left out when it is empty, zero or false. A reader ignores
 * fields that it does not know, so later releases may add some without a new version. */
struct field {
    const char *key;
    enum {
        STRING,
        NUMBER,
        FLAG,
        CHOICE
    } type;
    bool always;
    size_t offset;
    const char *const *choices;
};

_Static_assert(sizeof(enum verdict) == sizeof(unsigned) &&
                   sizeof(enum lateness) == sizeof(unsigned),
               "a CHOICE is read as an unsigned");

#define FIELD(record, member, type, always)                    \
    {                                                          \
#member, type, always, offsetof(struct record, member) \
    }
#define CHOICE_FIELD(record, member, names)                           \
    {                                                                 \
#member, CHOICE, true, offsetof(struct record, member), names \
    }

static const struct field test_fields[] = {
    FIELD(graded_test, name, STRING, true),    FIELD(graded_test, section, STRING, false),
    FIELD(graded_test, hidden, FLAG, false),   CHOICE_FIELD(graded_test, verdict, verdict_names),
    FIELD(graded_test, score, NUMBER, true),   FIELD(graded_test, max_score, NUMBER, true),
    FIELD(graded_test, steps, NUMBER, false),  FIELD(graded_test, summary, STRING, false),
    FIELD(graded_test, detail, STRING, false), {0},
};

static const struct field rule_fields[] = {
    FIELD(broken_rule, name, STRING, true),      FIELD(broken_rule, section, STRING, false),
    FIELD(broken_rule, reason, STRING, true),    FIELD(broken_rule, dealbreaker, FLAG, false),
    FIELD(broken_rule, deduction, NUMBER, true), {0},
};

static const struct field graded_fields[] = {
    FIELD(graded, id, STRING, true),         FIELD(graded, name, STRING, false),
    FIELD(graded, email, STRING, false),     FIELD(graded, login, STRING, false),
    FIELD(graded, score, NUMBER, true),      FIELD(graded, max_score, NUMBER, true),
    FIELD(graded, raw_score, NUMBER, true),  FIELD(graded, incomplete, FLAG, false),
    FIELD(graded, submitted, STRING, false), CHOICE_FIELD(graded, lateness, lateness_names),
    FIELD(graded, days_late, NUMBER, false), FIELD(graded, multiplier, NUMBER, true),
    FIELD(graded, problem, STRING, false),   FIELD(graded, notes, STRING, false),
    FIELD(graded, messages, STRING, false),  {0},
};

static const struct field stray_fields[] = {
    FIELD(stray_file, path, STRING, true),
    FIELD(stray_file, reason, STRING, true),
    {0},
};

static const struct field results_fields[] = {
    FIELD(results, assignment, STRING, true),
    FIELD(results, max_score, NUMBER, true),
    FIELD(results, site, STRING, true),
    FIELD(results, fingerprint, STRING, true),
    FIELD(results, shard, NUMBER, true),
    FIELD(results, shard_count, NUMBER, true),
    {0},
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

json_t *stored_number(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static int add_bytes(const char *bytes, size_t size, void *out)
{
    buffer_add(out, bytes, size);
    return 0;
}

void stored_add_and_release(struct buffer *out, json_t *json, size_t flags)
{
    if (!json || json_dump_callback(json, add_bytes, out, flags | JSON_REAL_PRECISION(12)) != 0)
        out->failed = true;
    json_decref(json);
}

/* Sets a member, taking both values. NULL if either is, or when out of memory. */
static json_t *with(json_t *object, const char *key, json_t *value)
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

static json_t *add_fields(json_t *object, const struct field *field, const void *record)
{
    for (; field->key; field++) {
        const void *at = (const char *)record + field->offset;
        if (field->type == STRING && (field->always || **(const char *const *)at))
            object = with(object, field->key, stored_text(*(const char *const *)at));
        else if (field->type == NUMBER && (field->always || *(const double *)at != 0))
            object = with(object, field->key, stored_number(*(const double *)at));
        else if (field->type == FLAG && *(const bool *)at)
            object = with(object, field->key, json_true());
        else if (field->type == CHOICE)
            object = with(object, field->key, json_string(field->choices[*(const unsigned *)at]));
    }
    return object;
}

static json_t *array_of(const struct field *fields, const void *items, size_t count, size_t size)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array =
            stored_append(array, add_fields(json_object(), fields, (const char *)items + i * size));
    return array;
}

#define ARRAY_OF(fields, list) array_of(fields, (list).items, (list).count, sizeof *(list).items)

static bool read_choice(const char *const *choices, const char *name, unsigned *index)
{
    for (*index = 0; name && choices[*index]; ++*index) {
        if (strcmp(choices[*index], name) == 0)
            return true;
    }
    return false;
}

static bool read_fields(json_t *object, const struct field *field, void *record, struct pool *pool)
{
    bool ok = json_is_object(object);
    for (; ok && field->key; field++) {
        json_t *value = json_object_get(object, field->key);
        void *at = (char *)record + field->offset;
        bool may_be_missing = !value && !field->always;
        if (field->type == STRING) {
            ok = json_is_string(value) || may_be_missing;
            struct text text = {json_string_value(value), json_string_length(value)};
            *(const char **)at = pool_string(pool, text);
        } else if (field->type == NUMBER) {
            *(double *)at = json_number_value(value);
            ok = (json_is_number(value) || may_be_missing) && *(double *)at >= 0 &&
                 *(double *)at < 1e15;
        } else if (field->type == FLAG) {
            *(bool *)at = json_is_true(value);
        } else {
            ok = read_choice(field->choices, json_string_value(value), at);
        }
    }
    return ok;
}

/* The records of a JSON array, in `pool`; NULL if it is not an array of them. */
static void *read_array(json_t *array, const struct field *fields, size_t size, size_t *count,
                        struct pool *pool)
{
    *count = json_array_size(array);
    char *items = json_is_array(array) ? pool_array(pool, *count, size) : NULL;
    for (size_t i = 0; items && i < *count; i++) {
        if (!read_fields(json_array_get(array, i), fields, items + i * size, pool))
            return NULL;
    }
    return items;
}

#define READ_ARRAY(json, fields, list, pool) \
    ((list).items = read_array(json, fields, sizeof *(list).items, &(list).count, pool))

/* A sorted review has an entry for each code and detail. NULL when out of memory. */
static json_t *review_to_json(const struct review *review)
{
    json_t *entries = review->pool.failed ? NULL : json_array();
    for (size_t i = 0; i < review->items.count;) {
        const struct review_item *first = &review->items.items[i];
        const struct review_item *end = review_end_of_detail(review, first);
        const struct review_kind *kind = &review_kinds[first->code];
        json_t *students = json_array();
        for (const struct review_item *item = first; item < end; item++, i++) {
            if (*item->student)
                students = stored_append(students, stored_text(item->student));
        }
        json_t *entry = json_pack("{s:s, s:s, s:o, s:o, s:s}", "code", kind->name, "title",
                                  kind->title, "detail", stored_text(first->detail), "students",
                                  students, "cure", kind->cure);
        entries = stored_append(entries, entry);
    }
    return entries;
}

static bool entry_from_json(struct review *review, json_t *entry)
{
    const char *name, *detail;
    json_t *students;
    if (json_unpack(entry, "{s:s, s:s, s:o}", "code", &name, "detail", &detail, "students",
                    &students) != 0 ||
        !json_is_array(students))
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

/* Adds those of the array's items that were found in grading. False if it is no such array. */
static bool review_from_json(struct review *review, json_t *json)
{
    bool ok = json_is_array(json);
    for (size_t i = 0; ok && i < json_array_size(json); i++)
        ok = entry_from_json(review, json_array_get(json, i));
    return ok && !review->pool.failed;
}

static json_t *graded_to_json(const struct graded *graded)
{
    json_t *json = add_fields(json_object(), graded_fields, graded);
    json = with(json, "broken_rules", ARRAY_OF(rule_fields, graded->rules));
    return with(json, "tests", ARRAY_OF(test_fields, graded->tests));
}

void graded_write(struct buffer *out, const struct graded *graded, const struct review *review)
{
    stored_add_and_release(out, with(graded_to_json(graded), "review", review_to_json(review)), 0);
}

static bool graded_from_json(struct graded *graded, json_t *json, struct pool *pool)
{
    if (!read_fields(json, graded_fields, graded, pool) ||
        !READ_ARRAY(json_object_get(json, "broken_rules"), rule_fields, graded->rules, pool) ||
        !READ_ARRAY(json_object_get(json, "tests"), test_fields, graded->tests, pool))
        return false;
    size_t hidden = 0;
    VEC_EACH(struct graded_test, test, &graded->tests) {
        if (test->hidden)
            test->hidden_number = ++hidden;
    }
    return !pool->failed;
}

bool graded_read(struct graded *graded, struct review *review, struct text json, struct pool *pool)
{
    json_t *parsed = json_loadb(json.data, json.size, 0, NULL);
    bool ok = graded_from_json(graded, parsed, pool) &&
              review_from_json(review, json_object_get(parsed, "review"));
    json_decref(parsed);
    return ok;
}

static json_t *head_to_json(const struct results *results, const char *checksum)
{
    json_t *files = json_object();
    VEC_EACH(const struct written_file, file, &results->files)
        files = with(files, file->path, json_string(file->checksum));
    json_t *head = json_pack("{s:s, s:i}", "format", RESULTS_FORMAT, "version", RESULTS_VERSION);
    head = add_fields(head, results_fields, results);
    head = with(head, "unmatched_files", ARRAY_OF(stray_fields, results->strays));
    head = with(head, "review", review_to_json(&results->review));
    head = with(head, "files", files);
    return with(head, "checksum", json_string(checksum));
}

struct checksum checksum_of(struct text bytes)
{
    struct checksum checksum;
    snprintf(checksum.digits, sizeof checksum.digits, "%016" PRIx64,
             text_hash(TEXT_HASH_START, bytes));
    return checksum;
}

/* The submissions are written one to a line, so that a class is never in memory as one tree. Their
 * checksum ends the head, and is filled in once they are there. */
void results_write(struct buffer *out, const struct results *results)
{
    struct checksum checksum = checksum_of(text_of(""));
    stored_add_and_release(out, head_to_json(results, checksum.digits), JSON_INDENT(2));
    buffer_truncate(out, out->size - strlen("\n}"));
    size_t head_size = out->size;
    buffer_add_string(out, RESULTS_SUBMISSIONS);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        buffer_add_string(out, graded == results->submissions.items ? "\n    " : ",\n    ");
        stored_add_and_release(out, graded_to_json(graded), 0);
    }
    buffer_add_string(out, "\n  ]\n}\n");
    if (out->failed)
        return;
    checksum = checksum_of(text_from(buffer_text(out), head_size));
    size_t digits = sizeof checksum.digits - 1;
    memcpy(out->data + head_size - strlen("\"") - digits, checksum.digits, digits);
}

/* Results from before there was a list to review tell of missing files only in their tests. */
static void review_add_missing_files(struct review *review, const struct results *results)
{
    VEC_EACH(const struct graded, graded, &results->submissions) {
        VEC_EACH(const struct graded_test, test, &graded->tests) {
            if (test->verdict == VERDICT_NO_SUBMISSION && !*graded->problem)
                review_add(review, REVIEW_MISSING_FILE, graded->id, "%s", test->summary);
        }
    }
}

bool results_from_json(struct results *part, json_t *json, struct pool *pool)
{
    json_t *strays = json_object_get(json, "unmatched_files");
    json_t *submissions = json_object_get(json, "submissions");
    bool ok = read_fields(json, results_fields, part, pool) && json_is_array(submissions) &&
              (!json_is_array(strays) || READ_ARRAY(strays, stray_fields, part->strays, pool)) &&
              VEC_RESERVE(&part->submissions, json_array_size(submissions));
    for (size_t i = 0; ok && i < json_array_size(submissions); i++)
        ok = graded_from_json(&part->submissions.items[part->submissions.count++],
                              json_array_get(submissions, i), pool);
    json_t *review = json_object_get(json, "review");
    if (ok && !review)
        review_add_missing_files(&part->review, part);
    return ok && (!review || review_from_json(&part->review, review));
}

void results_free(struct results *results)
{
    VEC_FREE(&results->submissions);
    review_free(&results->review);
    VEC_FREE(&results->files);
    pool_free(&results->pool);
}
