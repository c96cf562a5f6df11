/* Grades any bytes as a course site's download, and aborts unless every student's record can be
 * stored and read back.
 *
 * Checksums keep a mutated ZIP from getting far, so an input that opens with '=' is zipped first:
 * each "=" starts a file, whose name is the rest of that line. */
#include "classroom/download/archives.h"
#include "classroom/reports/reports.h"
#include "classroom/workers.h"
#include "platform/disk.h"

#include <unistd.h>

enum {
    MOST_FILES = 32
};

static const char assignment_text[] =
    "name: T\n"
    "due: 2025-03-01\n"
    "time_zone: UTC\n"
    "max_steps: 500\n"
    "tests: [{stdin: '1', stdout: '6'}, {call: f, args: [[1], a], returns: 1}]\n"
    "rules: [{comments: 5%, deduct: 1}, {forbid: div, deduct: 1}, {recursion: f, deduct: 1}]\n";

static enum read_status read_assignment(void *context, const char *path, size_t most,
                                        struct buffer *out)
{
    (void)context;
    (void)path;
    (void)most;
    buffer_add_string(out, assignment_text);
    return READ_OK;
}

static void make_download(struct buffer *out, struct text input)
{
    if (!text_starts_with(input, "=")) {
        buffer_add_text(out, input);
        return;
    }
    struct pool pool = {0};
    struct packed_file files[MOST_FILES];
    size_t count = 0;
    for (input = text_from(input, 1); input.size > 0 && count < MOST_FILES; count++) {
        struct text contents = text_split(&input, '='), name = text_split(&contents, '\n');
        files[count] = (struct packed_file){pool_printf(&pool, "./%.*s", TEXT_ARG(name)), contents};
    }
    archive_pack_zip(out, files, count);
    pool_free(&pool);
}

static void grade_all(const struct assignment *assignment, const struct roster *roster)
{
    struct results results = {"T", course_site_name(roster->site), "", assignment->points, 1, 1};
    struct buffer out = {0};
    VEC_EACH(const struct student, student, &roster->students) {
        struct graded graded =
            workers_grade_student(assignment, roster, student, &results.review, &results.pool);
        buffer_truncate(&out, 0);
        graded_write(&out, &graded, &(struct review){0});
        if (!graded_read(&graded, &results.review, buffer_text(&out), &results.pool) ||
            graded.incomplete || !VEC_PUSH(&results.submissions, graded))
            abort();
        report_feedback(&out, "T", &graded);
    }
    results_review_class(&results);
    review_sort(&results.review);
    report_summary(&out, &results);
    report_grades(&out, &results);
    report_junit(&out, &results);
    report_html(&out, &results);
    buffer_free(&out);
    results_free(&results);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char folder[] = "/tmp/phobos-fuzz-XXXXXX";
    struct buffer download = {0}, path = {0}, error = {0};
    struct assignment *assignment =
        assignment_load("a.yaml", &(struct file_reader){.read = read_assignment}, NULL, &error);
    if (!assignment || !mkdtemp(folder))
        abort();
    buffer_printf(&path, "%s/class.zip", folder);
    make_download(&download, (struct text){(const char *)data, size});
    const char *paths[] = {buffer_string(&path)};
    struct roster roster = {0};
    bool collected =
        disk_replace(paths[0], buffer_text(&download)) == 0 &&
        roster_collect(&roster, paths, 1,
                       &(struct roster_options){SITE_COUNT, .zone = assignment->zone}, &error);
    unlink(paths[0]);
    rmdir(folder);
    if (collected)
        grade_all(assignment, &roster);
    roster_free(&roster);
    assignment_free(assignment);
    buffer_free(&download);
    buffer_free(&path);
    buffer_free(&error);
    return 0;
}
