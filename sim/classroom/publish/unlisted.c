#include "classroom/publish/unlisted.h"

#include "classroom/reports/reports.h"
#include "classroom/results/file_names.h"
#include "classroom/sheets/gradebook.h"
#include "platform/disk.h"
#include "support/find.h"

struct search {
    const char *folder;
    struct results results;
    struct buffer bytes; /* of the file in hand */
    struct buffer *names;
};

static const char *path_of(struct search *search, const char *name)
{
    return pool_printf(&search->results.pool, "%s/%s", search->folder, name);
}

static bool take_in_hand(struct search *search, const char *name)
{
    const char *path = path_of(search, name);
    buffer_truncate(&search->bytes, 0);
    return disk_is_plain_file(path) &&
           disk_reader.read(NULL, path, MOST_RESULTS_BYTES, &search->bytes) == READ_OK;
}

static void add_name(struct search *search, const char *name)
{
    buffer_add(search->names, name, strlen(name) + 1);
}

/* Frees `expected`. A line may be quoted differently, and one that now hides a section's name had
 * it then. */
static void add_if_same(struct search *search, const char *name, struct buffer *expected)
{
    bool same = take_in_hand(search, name);
    struct text old = buffer_text(&search->bytes), new = buffer_text(expected);
    while (same && old.size > 0 && new.size > 0) {
        struct text line = text_split(&new, '\n');
        same = text_equal_letters(text_split(&old, '\n'), line) || text_has(line, HIDDEN_SECTION);
    }
    if (same && old.size == 0 && new.size == 0)
        add_name(search, name);
    buffer_free(expected);
}

/* The page has changed since, so only its two ends are known. */
static bool is_report_page(struct text page)
{
    return text_starts_with(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                                  "<meta http-equiv=\"Content-Security-Policy\"") &&
           text_ends_with_nocase(page, "</table>\n</html>\n");
}

static void find_reports(struct search *search)
{
    struct results *results = &search->results;
    struct buffer expected = {0};
    report_grades(&expected, results);
    add_if_same(search, GRADES_FILE, &expected);
    report_junit(&expected, results);
    add_if_same(search, JUNIT_FILE, &expected);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        report_feedback(&expected, results->assignment, graded);
        add_if_same(search, feedback_path(&results->pool, graded->id), &expected);
    }
    if (take_in_hand(search, REPORT_FILE) && is_report_page(buffer_text(&search->bytes)))
        add_name(search, REPORT_FILE);
}

static void find_sheets(struct search *search)
{
    for (enum course_site site = 0; site < SITE_COUNT; site++) {
        const char *name = gradebook_file_name(site);
        const char *path = path_of(search, name);
        if (disk_is_plain_file(path) && gradebook_was_written(path, &search->results))
            add_name(search, name);
    }
}

void unlisted_find(const char *folder, struct buffer *names)
{
    struct search search = {folder, .names = names};
    struct buffer unheard = {0};
    const char *path = path_of(&search, RESULTS_FILE);

    /* This fails for one shard of several, which has no other files. */
    if (results_merge(&search.results, &path, 1, &unheard)) {
        find_reports(&search);
        find_sheets(&search);
    }
    names->failed |= search.results.pool.failed;
    results_free(&search.results);
    buffer_free(&search.bytes);
    buffer_free(&unheard);
}
