#include "classroom/reports/feedback_zip.h"

#include "classroom/download/archives.h"
#include "classroom/reports/reports.h"
#include "classroom/sheets/person_names.h"
#include "support/map.h"

enum {
    MOST_NAME_BYTES = 60
};

const char *feedback_zip_name(enum course_site site)
{
    if (site == SITE_CANVAS)
        return "canvas-feedback.zip";
    return site == SITE_MOODLE ? "moodle-feedback.zip" : NULL;
}

struct packing {
    enum course_site site, sheet_site;
    struct map kept_cells; /* the ids of those whose grade on the site stays as it is */
    VEC(struct packed_file) files;
    struct pool pool;
};

/* Why the student can get no file in this way, or NULL. */
static const char *find_obstacle(const struct packing *packing, const struct graded *graded)
{
    bool is_absent = strcmp(graded->problem, NOTHING_HANDED_IN) == 0;
    if (graded->incomplete)
        return "no grade yet";
    if (map_get(&packing->kept_cells, text_of(graded->id)))
        return "the site keeps another grade than the feedback has";
    if (strcmp(graded->name, ANONYMOUS_NAME) == 0 || !roster_id_is_number(graded->id))
        return "the id is not the site's number for a person";
    if (packing->site == SITE_MOODLE && is_absent && packing->sheet_site != SITE_MOODLE)
        return "only Moodle's worksheet can say which participant this is";
    if (packing->site == SITE_MOODLE || *graded->attachment)
        return NULL;
    if (is_absent)
        return "Canvas takes a file only in answer to one, and nothing was handed in";
    if (!*graded->files_checksum)
        return "the results do not have Canvas's number for the file; grade again to get it";
    return "Canvas takes no file in answer to a text entry, a link or a quiz";
}

/* Both sites split a name at underscores and go by the numbers in it, so the part for people keeps
 * only letters. Only those of ASCII mean the same to every reader of ZIPs. */
static const char *name_for_people(const char *name, struct pool *pool)
{
    struct buffer letters = {0}, plain = {0};
    person_name_add_letters(&letters, text_of(name));
    for (size_t i = 0; i < letters.size && plain.size < MOST_NAME_BYTES; i++) {
        if (letters.data[i] >= 'a' && letters.data[i] <= 'z')
            buffer_add_char(&plain, letters.data[i]);
    }
    if (plain.size == 0)
        buffer_add_string(&plain, "student");
    buffer_free(&letters);
    return pool_take(pool, &plain).data;
}

static void add_file(struct packing *packing, const char *assignment, const struct graded *graded)
{
    struct pool *pool = &packing->pool;
    const char *name = name_for_people(graded->name, pool), *path;
    if (packing->site == SITE_CANVAS)
        path = pool_printf(pool, "%s_%s_%s_feedback.txt", name, graded->id, graded->attachment);
    else
        path = pool_printf(pool, "%s_%s_assignsubmission_file_/feedback.txt", name, graded->id);
    struct buffer text = {0};
    report_feedback(&text, assignment, graded);
    struct packed_file file = {path, pool_take(pool, &text)};
    pool->failed |= !VEC_PUSH(&packing->files, file);
}

const char *feedback_zip_write(struct buffer *out, struct results *results,
                               enum course_site sheet_site)
{
    struct packing packing = {course_site_find(results->site), sheet_site};
    if (!feedback_zip_name(packing.site))
        return NULL;
    VEC_EACH(const struct review_item, item, &results->review.items) {
        if (item->code == REVIEW_CELL_KEPT)
            packing.pool.failed |= !map_put(&packing.kept_cells, text_of(item->student), &packing);
    }
    VEC_EACH(const struct graded, graded, &results->submissions) {
        const char *obstacle = find_obstacle(&packing, graded);
        if (obstacle)
            review_add(&results->review, REVIEW_NO_FEEDBACK_FILE, graded->id, "%s", obstacle);
        else
            add_file(&packing, results->assignment, graded);
    }
    bool is_made = packing.files.count > 0 || packing.pool.failed;
    if (is_made)
        archive_pack_stored_zip(out, packing.files.items, packing.files.count);
    out->failed |= packing.pool.failed;
    map_free(&packing.kept_cells);
    VEC_FREE(&packing.files);
    pool_free(&packing.pool);
    return is_made ? feedback_zip_name(packing.site) : NULL;
}
