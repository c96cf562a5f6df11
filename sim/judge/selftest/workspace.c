#include "judge/selftest/workspace.h"

#include "judge/reference.h"
#include "source/path.h"

/* As for a submission in a download. */
enum {
    MOST_ENTRIES = 2000,
    MOST_DEPTH = 32,
    MOST_FILE_BYTES = 4 << 20,
};

struct walk {
    struct workspace *workspace;
    const struct file_reader *reader;
    struct map teachers; /* the paths of the sources that belong to the assignment */
    size_t entries;
};

static const char *whole_path(const struct walk *walk, const char *path)
{
    struct buffer whole = {0};
    path_join(&whole, text_of(walk->workspace->assignment->folder), text_of(path));
    if (whole.size == 0)
        buffer_add_char(&whole, '.');
    return pool_take(&walk->workspace->submission.pool, &whole).data;
}

static void take_file(struct walk *walk, const char *path)
{
    struct buffer bytes = {0};
    enum read_status status =
        walk->reader->read(walk->reader->context, whole_path(walk, path), MOST_FILE_BYTES, &bytes);
    struct handed_file file = {path, .bytes = buffer_text(&bytes)};
    if (status == READ_TOO_LARGE)
        file.problem = "it is larger than 4 MiB";
    else if (status != READ_OK)
        file.problem = read_status_text(status);
    submission_add_file(&walk->workspace->submission, file);
    walk->workspace->submission.pool.failed |= bytes.failed;
    buffer_free(&bytes);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `folder` is empty or ends in a slash. */
static void take_folder(struct walk *walk, const char *folder, int depth)
{
    struct submission *submission = &walk->workspace->submission;
    struct buffer names = {0};
    VEC(const char *) paths = {0};
    walk->reader->list(walk->reader->context, whole_path(walk, folder), &names);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        const char *path = pool_printf(&submission->pool, "%s%s", folder, name.data);
        if (!submission_is_litter(name) && !map_get(&walk->teachers, text_of(path)))
            submission->pool.failed |= !VEC_PUSH(&paths, path);
    }
    if (paths.count > 0)
        qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    for (size_t i = 0; i < paths.count && !submission->problem; i++) {
        if (++walk->entries > MOST_ENTRIES)
            submission->problem = "the folder holds more than 2000 files";
        else if (!text_ends_with_nocase(text_of(paths.items[i]), "/"))
            take_file(walk, paths.items[i]);
        else if (depth < MOST_DEPTH)
            take_folder(walk, paths.items[i], depth + 1);
    }
    VEC_FREE(&paths);
    buffer_free(&names);
}

static bool is_starter(const struct assignment *assignment, const struct named_file *file)
{
    VEC_EACH(const struct named_file, starter, &assignment->starter) {
        if (strcmp(starter->name, file->name) == 0)
            return true;
    }
    return false;
}

/* A solution, a driver or a judge that lies in the folder is not the student's work. */
static void take_submission(struct workspace *workspace, const struct file_reader *reader)
{
    struct walk walk = {workspace, reader};
    VEC_EACH(const struct named_file, file, &workspace->assignment->read_files) {
        if (path_is_source(path_name(text_of(file->name))) &&
            !is_starter(workspace->assignment, file))
            workspace->submission.pool.failed |=
                !map_put(&walk.teachers, text_of(file->name), &walk);
    }
    take_folder(&walk, "", 0);
    map_free(&walk.teachers);
    submission_finish(&workspace->submission);
}

enum workspace_status workspace_open(struct workspace *workspace, const char *folder,
                                     const struct file_reader *reader, struct grading_system system,
                                     struct buffer *error)
{
    struct buffer joined = {0}, start = {0};
    path_join(&joined, text_of(folder), text_of(ASSIGNMENT_FILE));
    const char *path = pool_take(&workspace->submission.pool, &joined).data;
    enum read_status status = reader->peek(reader->context, path, 1, &start);
    buffer_free(&start);
    if (status != READ_OK) {
        buffer_fail(error, "cannot read %s: %s", path, read_status_text(status));
        return WORKSPACE_UNREADABLE;
    }
    system.self_test = true;
    workspace->assignment = assignment_load(path, reader, &system, error);
    if (!workspace->assignment || !reference_apply(workspace->assignment, error))
        return WORKSPACE_BAD_ASSIGNMENT;
    take_submission(workspace, reader);
    return WORKSPACE_OPEN;
}

void workspace_close(struct workspace *workspace)
{
    assignment_free(workspace->assignment);
    submission_free(&workspace->submission);
    *workspace = (struct workspace){0};
}

struct hand_in workspace_hand_in(void)
{
    return (struct hand_in){{"", "", "", ""}, NO_TIME, NO_TIME};
}

void workspace_add_caveats(struct buffer *out, const struct workspace *workspace)
{
    const struct assignment *assignment = workspace->assignment;
    const struct withheld_tests *hidden = &assignment->withheld;
    if (hidden->count > 0)
        buffer_printf(out, "Grading also has %zu hidden test%s, for %s point%s.\n", hidden->count,
                      text_plural(hidden->count), score_text(hidden->points).digits,
                      hidden->points == 1 ? "" : "s");
    size_t skipped = assignment->skipped_count;
    if (skipped > 0)
        buffer_printf(out,
                      "%zu test%s did not run, since a command is the judge. If you trust this "
                      "folder, run 'phobos test --allow-commands' in a terminal.\n",
                      skipped, text_plural(skipped));
}
