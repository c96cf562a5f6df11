#include "grade/reports/unlisted.h"

#include "grade/common/words.h"
#include "grade/reports/gradebook.h"
#include "grade/reports/reports.h"
#include "grade/results/file_names.h"
#include "posix/disk.h"

#include <sys/stat.h>

enum {
    /* results.json was written last, but a copy of the folder may have been made in any order. */
    COPYING_SECONDS = 60,
    MOST_COLUMNS_TRIED = 64,
};

struct search {
    const char *folder;
    struct results results;
    time_t latest;       /* a file that was changed after this is the teacher's */
    struct buffer bytes; /* of the file in hand */
    struct buffer *names;
};

static const char *path_of(struct search *search, const char *name)
{
    return pool_printf(&search->results.pool, "%s/%s", search->folder, name);
}

static bool read_if_unchanged(struct search *search, const char *name)
{
    const char *path = path_of(search, name);
    struct stat info;
    buffer_truncate(&search->bytes, 0);
    return lstat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_mtime <= search->latest &&
           disk_reader.read(NULL, path, MOST_RESULTS_BYTES, &search->bytes) == READ_OK;
}

static void add_if_opens_with(struct search *search, const char *name, const char *opening)
{
    if (read_if_unchanged(search, name) && text_starts_with(buffer_text(&search->bytes), opening))
        buffer_add(search->names, name, strlen(name) + 1);
}

static void find_feedback(struct search *search)
{
    struct pool *pool = &search->results.pool;
    struct buffer text = {0};
    add_lines(&text, "", text_of(search->results.assignment));
    const char *opening = pool_take(pool, &text).data;
    VEC_EACH(const struct graded, graded, &search->results.submissions) {
        buffer_add_string(&text, FEEDBACK_FOLDER "/");
        feedback_add_file_name(&text, graded->id);
        add_if_opens_with(search, pool_take(pool, &text).data, opening);
    }
}

/* Whether writing the results into `gradebook` gives the file in hand, however it is quoted. */
static bool gives_same_sheet(struct search *search, const struct gradebook *gradebook)
{
    struct buffer sheet = {0}, unheard = {0};
    bool same =
        gradebook_write(&sheet, gradebook, &search->results, &search->results.review, &unheard) &&
        text_equal_letters(buffer_text(&sheet), buffer_text(&search->bytes));
    buffer_free(&sheet);
    buffer_free(&unheard);
    return same;
}

/* An export that phobos has filled in is one that filling in again leaves as it is. The site's own
 * export lacks the grades, or has other assignments' too. */
static bool is_filled_in(struct search *search, const char *path)
{
    const struct results *results = &search->results;
    struct table table = {0};
    struct buffer unheard = {0};
    bool filled = false;
    size_t columns = 0;
    if (table_load(&table, path, &unheard) && table.rows.count > 0)
        columns = table.rows.items->count;
    for (size_t i = 0; !filled && i < columns && i < MOST_COLUMNS_TRIED; i++) {
        struct gradebook gradebook = {0};
        const char *heading = pool_string(&table.pool, row_cell(table.rows.items, i));
        filled = gradebook_load(&gradebook, path, site_find(results->site), results->assignment,
                                heading, &unheard) &&
                 gives_same_sheet(search, &gradebook);
        gradebook_free(&gradebook);
    }
    table_free(&table);
    buffer_free(&unheard);
    return filled;
}

static void find_sheets(struct search *search)
{
    for (enum site site = 0; site < SITE_COUNT; site++) {
        const char *name = gradebook_file_name(site);
        if (read_if_unchanged(search, name) && (gives_same_sheet(search, &(struct gradebook){0}) ||
                                                is_filled_in(search, path_of(search, name))))
            buffer_add(search->names, name, strlen(name) + 1);
    }
}

void unlisted_find(const char *folder, struct buffer *names)
{
    struct search search = {folder, .names = names};
    struct buffer unheard = {0};
    struct stat info;
    const char *path = path_of(&search, RESULTS_FILE);

    /* This fails for one shard of several, which has no other files. */
    if (stat(path, &info) == 0 && results_merge(&search.results, &path, 1, &unheard)) {
        search.latest = info.st_mtime + COPYING_SECONDS;
        add_if_opens_with(&search, GRADES_FILE, "id,name,email,score,max_score,submitted,");
        add_if_opens_with(&search, JUNIT_FILE,
                          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=");
        add_if_opens_with(&search, REPORT_FILE,
                          "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                          "<meta http-equiv=\"Content-Security-Policy\"");
        find_feedback(&search);
        find_sheets(&search);
    }
    names->failed |= search.results.pool.failed;
    results_free(&search.results);
    buffer_free(&search.bytes);
    buffer_free(&unheard);
}
