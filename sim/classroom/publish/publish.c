#include "classroom/publish/publish.h"

#include "classroom/publish/drafts.h"
#include "classroom/publish/ownership.h"
#include "classroom/reports/feedback_names.h"
#include "classroom/reports/feedback_zip.h"
#include "classroom/reports/reports.h"
#include "classroom/results/file_names.h"
#include "platform/disk.h"
#include "platform/file_system.h"
#include "platform/interrupt.h"
#include "source/path.h"

#include <errno.h>
#include <stdio.h>

enum {
    MOST_OBSTACLES_LISTED = 20
};

static const struct {
    const char *name;
    void (*write)(struct buffer *out, const struct results *results);
} reports[] = {
    {GRADES_FILE, report_grades},
    {JUNIT_FILE, report_junit},
    {REPORT_FILE, report_html},
};

/* One writing of results into a folder. */
struct edition {
    const struct publish_target *destination;
    VEC(const char *) names; /* of its files, in the order that they are put in place */
    struct map named;        /* the same */
    struct feedback_names feedback;
    struct ownership earlier;
    struct buffer dead_drafts; /* their paths */
    const char *draft;
    bool is_half_in_place; /* then only the draft vouches for the files that have left it */
    struct pool pool;
    struct buffer *error;
};

static const char *path_in(struct edition *edition, const char *folder, const char *name)
{
    return pool_printf(&edition->pool, "%s/%s", folder, name);
}

static const char *final_path(struct edition *edition, const char *name)
{
    return path_in(edition, edition->destination->folder, name);
}

static void add_name(struct edition *edition, const char *name)
{
    edition->pool.failed |=
        !VEC_PUSH(&edition->names, name) || !map_put(&edition->named, text_of(name), edition);
}

static void edition_free(struct edition *edition)
{
    VEC_FREE(&edition->names);
    map_free(&edition->named);
    map_free(&edition->feedback.by_folded_id);
    ownership_free(&edition->earlier);
    buffer_free(&edition->dead_drafts);
    pool_free(&edition->pool);
}

void publish_add_inputs(struct inputs *inputs, const struct assignment *assignment)
{
    struct buffer path = {0};
    inputs_add(inputs, assignment->path);
    VEC_EACH(const struct named_file, file, &assignment->read_files) {
        path_join(&path, text_of(assignment->folder), text_of(file->name));
        inputs_add(inputs, buffer_string(&path));
    }
    inputs->failed |= path.failed;
    buffer_free(&path);
}

static bool make_folder(const char *path, struct buffer *error)
{
    int cause = disk_make_folder(path);
    return !cause || disk_is_folder(path) ||
           buffer_fail(error, "cannot make the folder %s: %s", path, strerror(cause));
}

bool publish_prepare(const char *folder, struct buffer *error)
{
    struct buffer path = {0};
    size_t root_size = path_root(text_of(folder)).size;
    bool ok = true;
    for (const char *c = folder; ok && *c; c++) {
        buffer_add_char(&path, *c);
        if ((c[1] == '/' && path.size + 1 >= root_size) || !c[1])
            ok = make_folder(buffer_string(&path), error);
    }
    buffer_free(&path);
    if (!ok)
        return false;
    int cause = file_system_check(folder, MAY_WRITE);
    return !cause || buffer_fail(error, "cannot write in %s: %s", folder, strerror(cause));
}

static void find_earlier_files(struct edition *edition)
{
    const char *folder = edition->destination->folder;
    edition->earlier.folder = folder;
    ownership_learn(&edition->earlier, folder);
    drafts_find_dead(folder, &edition->dead_drafts);
    for (struct text rest = buffer_text(&edition->dead_drafts); rest.size > 0;)
        ownership_learn(&edition->earlier, text_split(&rest, '\0').data);
}

/* Why the file called `name` must not be replaced, or NULL. */
static const char *obstacle_at(struct edition *edition, const char *name)
{
    const char *path = final_path(edition, name);
    int cause = disk_examine(path, false, &(struct disk_entry){0});
    if (cause)
        return cause == ENOTDIR ? FEEDBACK_FOLDER " is not a folder" : NULL;
    const char *remade = edition->destination->remade;
    if (remade && strcmp(name, RESULTS_FILE) == 0 && disk_is_same_file(remade, path))
        return NULL;
    if (inputs_hold(edition->destination->inputs, path))
        return "this command reads it";
    if (!ownership_covers(&edition->earlier, name))
        return "phobos did not write it, or it has been changed since";
    return NULL;
}

static bool way_is_clear(struct edition *edition)
{
    if (edition->pool.failed || edition->earlier.pool.failed)
        return buffer_fail(edition->error, "out of memory");
    size_t count = 0;
    VEC_EACH(const char *const, name, &edition->names) {
        const char *obstacle = obstacle_at(edition, *name);
        if (!obstacle)
            continue;
        if (count == 0)
            buffer_fail(edition->error,
                        "the results would replace files of yours; move them, or name "
                        "another folder with -o:");
        if (++count <= MOST_OBSTACLES_LISTED)
            buffer_fail(edition->error, "\n  %s: %s", final_path(edition, *name), obstacle);
    }
    if (count > MOST_OBSTACLES_LISTED)
        buffer_fail(edition->error, "\n  and %zu more", count - MOST_OBSTACLES_LISTED);
    return count == 0;
}

bool publish_check(const struct publish_target *destination, const struct roster *roster,
                   bool whole, struct buffer *error)
{
    if (!publish_prepare(destination->folder, error))
        return false;
    struct edition edition = {destination, .error = error};
    add_name(&edition, RESULTS_FILE);
    if (whole) {
        const char *sheet = gradebook_expected_name(destination->gradebook, roster->site);
        if (sheet)
            add_name(&edition, sheet);
        if (feedback_zip_name(roster->site))
            add_name(&edition, feedback_zip_name(roster->site));
        for (size_t i = 0; i < COUNT_OF(reports); i++)
            add_name(&edition, reports[i].name);
        VEC_EACH(const struct student, student, &roster->students)
            feedback_names_add(&edition.feedback, student->person.id, &edition.pool);
        VEC_EACH(const struct student, student, &roster->students)
            add_name(&edition, feedback_path(&edition.feedback, student->person.id, &edition.pool));
    }
    find_earlier_files(&edition);
    bool clear = way_is_clear(&edition);
    edition_free(&edition);
    return clear;
}

/* Frees `contents`. */
static bool draft_file(struct edition *edition, const char *name, struct buffer *contents)
{
    const char *path = path_in(edition, edition->draft, name);
    add_name(edition, name);
    int cause = ENOMEM;
    if (!contents->failed && !edition->pool.failed)
        cause = disk_create(path, buffer_text(contents));
    buffer_free(contents);
    if (interrupt_pending())
        return buffer_fail(edition->error, "interrupted");
    return !cause || buffer_fail(edition->error, "cannot write %s: %s", final_path(edition, name),
                                 strerror(cause));
}

/* As draft_file, for a file that results.json will list. */
static bool draft_report(struct edition *edition, struct results *results, const char *name,
                         struct buffer *contents)
{
    struct written_file file = {
        pool_string(&results->pool, text_of(name)),
        pool_string(&results->pool, text_of(checksum_of(buffer_text(contents)).digits))};
    contents->failed |= !VEC_PUSH(&results->files, file) || results->pool.failed;
    return draft_file(edition, name, contents);
}

static bool draft_uploads(struct edition *edition, struct results *results, struct buffer *notices)
{
    const struct gradebook *gradebook = edition->destination->gradebook;
    struct buffer contents = {0};
    const char *sheet = gradebook_write(&contents, gradebook, results, notices);
    bool ok = !sheet || draft_report(edition, results, sheet, &contents);
    buffer_free(&contents);
    const char *zip = ok ? feedback_zip_write(&contents, results, gradebook->sheet.site) : NULL;
    if (!zip)
        return ok;
    buffer_printf(notices, "The feedback to upload is in %s.\n", zip);
    return draft_report(edition, results, zip, &contents);
}

/* The uploads come first, since making them adds to the review that the others show. */
static bool draft_reports(struct edition *edition, struct results *results, struct buffer *notices)
{
    struct buffer contents = {0};
    bool ok = draft_uploads(edition, results, notices);
    review_sort(&results->review);
    for (size_t i = 0; ok && i < COUNT_OF(reports); i++) {
        reports[i].write(&contents, results);
        ok = draft_report(edition, results, reports[i].name, &contents);
    }
    ok = ok && make_folder(path_in(edition, edition->draft, FEEDBACK_FOLDER), edition->error);
    VEC_EACH(const struct graded, graded, &results->submissions)
        feedback_names_add(&edition->feedback, graded->id, &edition->pool);
    for (size_t i = 0; ok && i < results->submissions.count; i++) {
        const struct graded *graded = &results->submissions.items[i];
        report_feedback(&contents, results->assignment, graded);
        const char *name = feedback_path(&edition->feedback, graded->id, &edition->pool);
        ok = draft_report(edition, results, name, &contents);
    }
    return ok;
}

/* results.json comes last, so that until all is in place both it and the earlier one are there to
 * vouch for their files. */
static bool draft_all(struct edition *edition, struct results *results, struct buffer *notices)
{
    results_review_class(results);
    review_sort(&results->review);
    if (results->shard_count == 1 && !draft_reports(edition, results, notices))
        return false;
    struct buffer json = {0};
    results_write(&json, results);
    return draft_file(edition, RESULTS_FILE, &json);
}

/* What an earlier run wrote and this one does not would pass for part of this one. */
static void remove_stale(struct edition *edition)
{
    VEC_EACH(const char *const, name, &edition->earlier.names) {
        const char *path = final_path(edition, *name);
        if (!map_get(&edition->named, text_of(*name)) &&
            !inputs_hold(edition->destination->inputs, path))
            disk_remove_file(path);
    }
}

static bool fail_to_replace(struct edition *edition, const char *path, int cause)
{
    buffer_fail(edition->error, "cannot write %s: %s", path, strerror(cause));
    if (cause == EPERM || cause == EACCES || cause == EBUSY)
        buffer_fail(edition->error, "; if another program has it open, close it there");
    if (edition->is_half_in_place)
        buffer_fail(edition->error,
                    "\n  %s holds both old and new results until you run this again",
                    edition->destination->folder);
    return false;
}

static bool put_in_place(struct edition *edition, bool whole)
{
    if (whole && !make_folder(final_path(edition, FEEDBACK_FOLDER), edition->error))
        return false;
    remove_stale(edition);
    VEC_EACH(const char *const, name, &edition->names) {
        const char *path = final_path(edition, *name);
        if (rename(path_in(edition, edition->draft, *name), path) != 0)
            return fail_to_replace(edition, path, errno);
        edition->is_half_in_place = true;
    }
    edition->is_half_in_place = false;
    for (struct text rest = buffer_text(&edition->dead_drafts); rest.size > 0;)
        drafts_remove(text_split(&rest, '\0').data, &edition->pool);
    return true;
}

/* It is the teacher's to delete, but it must not be uploaded for the new one. */
static void notice_other_sheets(struct edition *edition, struct buffer *notices)
{
    for (enum course_site site = 0; site < SITE_GRADESCOPE; site++) {
        const char *name = gradebook_file_name(site), *path = final_path(edition, name);
        if (!map_get(&edition->named, text_of(name)) && disk_exists(path) &&
            !inputs_hold(edition->destination->inputs, path))
            buffer_printf(notices, "%s is not from this run, so do not upload it.\n", path);
    }
}

bool publish_results(const struct publish_target *destination, struct results *results,
                     struct buffer *notices, struct buffer *error)
{
    if (!publish_prepare(destination->folder, error))
        return false;
    struct edition edition = {destination, .error = error};
    find_earlier_files(&edition);
    int lock = -1;
    edition.draft = drafts_make(destination->folder, &lock, &edition.pool);
    bool ok = false;
    if (edition.draft) {
        ok = draft_all(&edition, results, notices) && way_is_clear(&edition);
        interrupt_hold();
        ok = ok && put_in_place(&edition, results->shard_count == 1);
        if (!edition.is_half_in_place)
            drafts_remove(edition.draft, &edition.pool);
        disk_close(lock);
        notice_other_sheets(&edition, notices);
        interrupt_release();
    } else {
        buffer_fail(error, "cannot write in %s: %s", destination->folder, strerror(errno));
    }
    edition_free(&edition);
    return ok;
}
