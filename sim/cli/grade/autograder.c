/* phobos grade autograder: grades one submission on Gradescope's server. The ZIP that runs it is
 * made in gradescope.c. */
#include "classroom/publish/publish.h"
#include "classroom/reports/reports.h"
#include "classroom/workers.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/parsing/times.h"
#include "platform/disk.h"

#include <jansson.h>

enum {
    MOST_METADATA_BYTES = 256 << 20
};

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
    enum read_status status = disk_reader.read(NULL, path, MOST_METADATA_BYTES, &json);
    if (status == READ_OK) {
        replace_nuls(&json);
        json_error_t problem;
        metadata = json_loadb(buffer_text(&json).data, json.size, 0, &problem);
        if (!metadata)
            buffer_fail(error, "cannot read %s: %s, on line %d", path, problem.text, problem.line);
    } else {
        buffer_fail(error, "cannot read %s: %s", path, read_status_text(status));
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

static bool read_times(const char *path, const struct assignment *assignment,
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

/* Gradescope shows the script's output to the staff only. */
static void print_review(const struct assignment *assignment, const struct roster *roster)
{
    struct results results = {0};
    struct buffer text = {0};
    review_add_all(&results.review, &assignment->review);
    review_add_all(&results.review, &roster->review);
    review_sort(&results.review);
    report_review_text(&text, &results);
    output_save("-", &text);
    results_free(&results);
}

/* After an internal error no results are written, which Gradescope reports as its own failure. */
static int autograde(const struct assignment *assignment, const char *root, struct roster *roster)
{
    struct pool *pool = &roster->pool;
    struct buffer error = {0}, json = {0};
    const char *submission = pool_printf(pool, "%s/submission", root);
    if (!roster_collect(roster, &submission, 1, &(struct roster_options){.each = true}, &error) ||
        (assignment->due != NO_TIME &&
         !read_times(pool_printf(pool, "%s/submission_metadata.json", root), assignment,
                     roster->students.items, &error)))
        return grade_complain(EXIT_CANNOT_READ, &error);
    struct graded graded =
        workers_grade_student(assignment, roster, roster->students.items, &roster->review, pool);
    print_review(assignment, roster);
    VEC_EACH(const struct test_result, test, &graded.tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR)
            return complain(EXIT_FAULT, "internal error in the test '%s': %s", test->name,
                            test->summary);
    }
    if (pool->failed)
        return complain_no_memory();
    if (!publish_prepare(pool_printf(pool, "%s/results", root), &error))
        return grade_complain(EXIT_CANNOT_WRITE, &error);
    report_gradescope(&json, &graded);
    return output_save(pool_printf(pool, "%s/results/results.json", root), &json);
}

static int autograder_main(char **arguments)
{
    const struct option_list options = {0};
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_autograder_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count != 2 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name the assignment and Gradescope's folder");
    struct assignment *assignment;
    struct roster roster = {0};
    status = grade_load_assignment(operands.names[0], &assignment);
    if (status == EXIT_OK)
        status = autograde(assignment, operands.names[1], &roster);
    roster_free(&roster);
    assignment_free(assignment);
    return status;
}

const struct command grade_autograder_command = {
    .name = "grade autograder",
    .usage = "ASSIGNMENT.yaml FOLDER",
    .about = "Grades FOLDER/submission and writes FOLDER/results/results.json in Gradescope's\n"
             "format. The ZIP from 'phobos grade gradescope' runs this.\n",
    .examples = "  phobos grade autograder assignment.yaml /autograder\n",
    .main = autograder_main,
};
