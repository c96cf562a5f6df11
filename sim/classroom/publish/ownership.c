#include "classroom/publish/ownership.h"

#include "classroom/reports/feedback_names.h"
#include "classroom/reports/reports.h"
#include "classroom/reports/sums.h"
#include "classroom/results/file_names.h"
#include "classroom/sheets/gradebook.h"
#include "platform/disk.h"
#include "support/find.h"

#include <jansson.h>

bool ownership_covers(const struct ownership *ownership, const char *name)
{
    return map_get(&ownership->set, text_of(name)) != NULL;
}

static void claim(struct ownership *ownership, const char *name)
{
    if (ownership_covers(ownership, name))
        return;
    name = pool_string(&ownership->pool, text_of(name));
    ownership->pool.failed |=
        !VEC_PUSH(&ownership->names, name) || !map_put(&ownership->set, text_of(name), ownership);
}

static const char *path_of(struct ownership *ownership, const char *name)
{
    return pool_printf(&ownership->pool, "%s/%s", ownership->folder, name);
}

/* All of a results.json but its submissions, which come last and would take far more memory. It
 * gives their checksum. */
static json_t *load_head(const char *path, struct checksum *rest)
{
    struct buffer bytes = {0};
    json_t *head = NULL;
    if (results_read_file(path, &bytes)) {
        size_t end = text_find(buffer_text(&bytes), text_of(RESULTS_SUBMISSIONS));
        *rest = checksum_of(text_from(buffer_text(&bytes), end));
        if (end != NOT_FOUND) {
            buffer_truncate(&bytes, end);
            buffer_add_char(&bytes, '}');
        }
        head = json_loadb(buffer_string(&bytes), bytes.size, 0, NULL);
    }
    buffer_free(&bytes);
    return head;
}

static void claim_listed(struct ownership *ownership, json_t *files)
{
    struct buffer bytes = {0};
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
        const char *name = json_object_iter_key(at);
        const char *checksum = json_string_value(json_object_iter_value(at));
        if (checksum && results_may_hold(text_of(name)) &&
            results_read_file(path_of(ownership, name), &bytes) &&
            strcmp(checksum, checksum_of(buffer_text(&bytes)).digits) == 0)
            claim(ownership, name);
    }
    buffer_free(&bytes);
}

/* Frees `expected`. A line may be quoted differently, and one that now hides a section's name had
 * it then. */
static void claim_if_same(struct ownership *ownership, const char *name, struct buffer *expected)
{
    struct buffer bytes = {0};
    bool same = results_read_file(path_of(ownership, name), &bytes);
    struct text old = buffer_text(&bytes), new = buffer_text(expected);
    while (same && old.size > 0 && new.size > 0) {
        struct text line = text_split(&new, '\n');
        same = text_equal_letters(text_split(&old, '\n'), line) || text_has(line, HIDDEN_SECTION);
    }
    if (same && old.size == 0 && new.size == 0)
        claim(ownership, name);
    buffer_free(&bytes);
    buffer_free(expected);
}

/* The page has changed since, so only its two ends are known. */
static bool is_report_page(struct text page)
{
    return text_starts_with(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                                  "<meta http-equiv=\"Content-Security-Policy\"") &&
           text_ends_with_nocase(page, "</table>\n</html>\n");
}

static void claim_reports(struct ownership *ownership, const struct results *results)
{
    struct buffer bytes = {0};
    report_grades(&bytes, results);
    claim_if_same(ownership, GRADES_FILE, &bytes);
    report_junit(&bytes, results);
    claim_if_same(ownership, JUNIT_FILE, &bytes);
    const struct feedback_names plain = {0}; /* that release took no care over case */
    VEC_EACH(const struct graded, graded, &results->submissions) {
        feedback_add_parts(&bytes, results->assignment, graded, FEEDBACK_TESTS | FEEDBACK_DETAILS);
        claim_if_same(ownership, feedback_path(&plain, graded->id, &ownership->pool), &bytes);
    }
    if (results_read_file(path_of(ownership, REPORT_FILE), &bytes) &&
        is_report_page(buffer_text(&bytes)))
        claim(ownership, REPORT_FILE);
    buffer_free(&bytes);
    for (enum course_site site = 0; site < SITE_COUNT; site++) {
        const char *name = gradebook_file_name(site), *path = path_of(ownership, name);
        if (disk_is_plain_file(path) && gradebook_was_written(path, results))
            claim(ownership, name);
    }
}

/* The results.json of phobos 1.0.0 does not list the files beside it. They are known by having the
 * names and the contents that those results lead to. */
static void claim_unlisted(struct ownership *ownership)
{
    struct results results = {0};
    struct buffer unheard = {0};
    const char *path = path_of(ownership, RESULTS_FILE);

    /* This fails for one shard of several, which has no other files. */
    if (results_merge(&results, &path, 1, &unheard))
        claim_reports(ownership, &results);
    ownership->pool.failed |= results.pool.failed;
    results_free(&results);
    buffer_free(&unheard);
}

void ownership_learn(struct ownership *ownership, const char *witness)
{
    struct checksum actual = {""};
    json_t *head = load_head(pool_printf(&ownership->pool, "%s/" RESULTS_FILE, witness), &actual);
    const char *stated = json_string_value(json_object_get(head, "checksum"));
    const char *format = json_string_value(json_object_get(head, "format"));
    json_t *files = json_object_get(head, "files");
    bool is_results = format && strcmp(format, RESULTS_FORMAT) == 0;
    if (is_results && files)
        claim_listed(ownership, files);
    if (is_results && strcmp(witness, ownership->folder) == 0) {
        if (!stated || strcmp(stated, actual.digits) == 0)
            claim(ownership, RESULTS_FILE);
        if (!files)
            claim_unlisted(ownership);
    }
    json_decref(head);
}

void ownership_free(struct ownership *ownership)
{
    VEC_FREE(&ownership->names);
    map_free(&ownership->set);
    pool_free(&ownership->pool);
}
