#include "grade/reports/publish.h"

#include "grade/common/words.h"
#include "grade/reports/reports.h"
#include "posix/disk.h"
#include "source/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define RESULTS_FILE "results.json"
#define FEEDBACK_FOLDER "feedback"

static const struct {
    const char *name;
    void (*write)(struct buffer *out, const struct results *results);
} reports[] = {
    {"grades.csv", report_grades},
    {"junit.xml", report_junit},
    {"report.html", report_html},
};

struct edition {
    const char *folder, *draft;
    VEC(const char *) names; /* of the files drafted */
    struct map drafted;
    bool (*interrupted)(void);
    struct pool pool;
    struct buffer *error;
};

static const char *path_in(struct edition *edition, const char *folder, const char *name)
{
    return pool_printf(&edition->pool, "%s/%s", folder, name);
}

static bool make_folder(const char *path, struct buffer *error)
{
    return mkdir(path, 0777) == 0 || disk_is_folder(path) ||
           fail(error, "cannot make the folder %s: %s", path, strerror(errno));
}

bool publish_prepare(const char *folder, struct buffer *error)
{
    struct buffer path = {0};
    bool ok = true;
    for (const char *c = folder; ok && *c; c++) {
        buffer_add_char(&path, *c);
        if (c[1] == '/' || !c[1])
            ok = make_folder(buffer_string(&path), error);
    }
    buffer_free(&path);
    return ok && (access(folder, W_OK) == 0 ||
                  fail(error, "cannot write in %s: %s", folder, strerror(errno)));
}

/* Frees `contents`. */
static bool draft_file(struct edition *edition, const char *name, struct buffer *contents)
{
    const char *path = path_in(edition, edition->draft, name);
    int cause = ENOMEM;
    if (!contents->failed && !edition->pool.failed && VEC_PUSH(&edition->names, name) &&
        map_put(&edition->drafted, text_of(name), edition)) {
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        cause = file < 0 ? errno : disk_write_all(file, buffer_text(contents));
        if (file >= 0 && close(file) != 0 && !cause)
            cause = errno;
    }
    buffer_free(contents);
    if (edition->interrupted())
        return fail(edition->error, "interrupted");
    return !cause ||
           fail(edition->error, "cannot write %s/%s: %s", edition->folder, name, strerror(cause));
}

static bool draft_reports(struct edition *edition, struct results *results,
                          const struct gradebook *gradebook, struct buffer *notices)
{
    struct buffer contents = {0};
    bool ok = make_folder(path_in(edition, edition->draft, FEEDBACK_FOLDER), edition->error);
    for (size_t i = 0; ok && i < results->submissions.count; i++) {
        const struct graded *graded = &results->submissions.items[i];
        buffer_add_string(&contents, FEEDBACK_FOLDER "/");
        feedback_add_file_name(&contents, graded->id);
        const char *name = pool_take(&edition->pool, &contents).data;
        report_feedback(&contents, results->assignment, graded);
        ok = draft_file(edition, name, &contents);
    }
    const char *name =
        ok ? gradebook_write(&contents, gradebook, results, &results->review, notices) : NULL;
    if (name && gradebook->sheet.path &&
        disk_is_same_file(gradebook->sheet.path, path_in(edition, edition->folder, name)))
        ok = fail(edition->error, "the results would replace %s; move it out of %s",
                  gradebook->sheet.path, edition->folder);
    ok = ok && (!name || draft_file(edition, name, &contents));
    review_sort(&results->review);
    for (size_t i = 0; ok && i < COUNT_OF(reports); i++) {
        reports[i].write(&contents, results);
        ok = draft_file(edition, reports[i].name, &contents);
    }
    buffer_free(&contents);
    return ok && make_folder(path_in(edition, edition->folder, FEEDBACK_FOLDER), edition->error);
}

static void remove_unless_drafted(struct edition *edition, const char *name, const char *spared)
{
    const char *path = path_in(edition, edition->folder, name);
    if (!map_get(&edition->drafted, text_of(name)) && !(spared && disk_is_same_file(path, spared)))
        unlink(path);
}

/* What an earlier run wrote and this one does not would pass for part of this one. */
static void remove_stale(struct edition *edition, const char *spared)
{
    if (!disk_exists(path_in(edition, edition->folder, RESULTS_FILE)))
        return;
    struct buffer names = {0};
    disk_reader.list(NULL, path_in(edition, edition->folder, FEEDBACK_FOLDER), &names);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        if (text_ends_with_nocase(name, ".txt"))
            remove_unless_drafted(edition, path_in(edition, FEEDBACK_FOLDER, name.data), spared);
    }
    buffer_free(&names);
    for (enum site site = 0; site < SITE_COUNT; site++)
        remove_unless_drafted(edition, gradebook_file_name(site), spared);
}

static bool put_in_place(struct edition *edition)
{
    VEC_EACH(const char *, name, &edition->names) {
        const char *path = path_in(edition, edition->folder, *name);
        if (rename(path_in(edition, edition->draft, *name), path) != 0)
            return fail(edition->error, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

bool publish(const char *folder, struct results *results, const struct gradebook *gradebook,
             bool (*interrupted)(void), struct buffer *notices, struct buffer *error)
{
    struct edition edition = {folder, .interrupted = interrupted, .error = error};
    struct buffer draft = {0}, json = {0};
    buffer_printf(&draft, "%s/.draft-XXXXXX", folder);
    edition.draft = draft.failed ? NULL : mkdtemp(draft.data);
    if (!edition.draft) {
        buffer_free(&draft);
        return fail(error, "cannot write in %s: %s", folder, strerror(errno));
    }
    results_review_class(results);
    review_sort(&results->review);
    bool whole = results->shard_count == 1;
    bool ok = !whole || draft_reports(&edition, results, gradebook, notices);
    if (ok)
        results_write(&json, results);
    ok =
        ok && draft_file(&edition, RESULTS_FILE, &json); /* last, so that it vouches for the rest */

    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    if (ok && whole)
        remove_stale(&edition, gradebook->sheet.path);
    ok = ok && put_in_place(&edition);
    for (size_t i = 0; !ok && i < edition.names.count; i++)
        unlink(path_in(&edition, edition.draft, edition.names.items[i]));
    rmdir(path_in(&edition, edition.draft, FEEDBACK_FOLDER));
    rmdir(edition.draft);
    sigprocmask(SIG_SETMASK, &before, NULL);

    VEC_FREE(&edition.names);
    map_free(&edition.drafted);
    pool_free(&edition.pool);
    buffer_free(&draft);
    return ok;
}
