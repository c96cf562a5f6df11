/* Grading with no operating system: an assignment and a student's files, all in memory. */
#include "judge/grading.h"
#include "judge/reference.h"
#include "unit.h"

static enum read_status read_yaml(void *yaml, const char *path, size_t most, struct buffer *out)
{
    (void)most;
    if (strcmp(path, "a.yaml") != 0)
        return READ_MISSING;
    buffer_add_string(out, *(const char **)yaml);
    return READ_OK;
}

static struct assignment *load(const char *yaml, struct buffer *error)
{
    return assignment_load("a.yaml", &(struct file_reader){&yaml, read_yaml}, NULL, error);
}

START_TEST(files_in_memory_are_graded)
{
    struct buffer error = {0};
    struct assignment *assignment = load("{name: T, due: 2024-02-28, time_zone: '-06:00', late: "
                                         "[50%], tests: [{stdout: '6', points: 4}]}",
                                         &error);
    ck_assert(assignment && reference_apply(assignment, &error));
    struct submission submission = {0};
    submission_add_file(
        &submission,
        (struct handed_file){"six.asm", .bytes = text_of("li $a0, 6\nli $v0, 1\nsyscall\n")});
    submission_finish(&submission);
    struct review review = {0};
    struct pool pool = {0};
    const struct hand_in late = {{"ada", "", "", ""}, 1709208000, NO_TIME};
    struct graded graded = grading_run(assignment, &submission, late, &review, &pool);
    submission_free(&submission);
    ck_assert_str_eq(graded.submitted, "2024-02-29T12:00:00Z");
    ck_assert(graded.raw_score == 4 && graded.score == 2);
    review_free(&review);
    pool_free(&pool);
    assignment_free(assignment);
}
END_TEST

START_TEST(what_needs_a_system_is_refused)
{
    struct buffer error = {0};
    ck_assert(!load("{name: T, tests: [{judge: [python3, judge.py]}]}", &error));
    ck_assert_ptr_nonnull(strstr(error.data, "a judge that is a command cannot run here"));
    ck_assert(!load("{name: T, time_zone: Europe/Oslo, tests: [{stdout: '6'}]}", &error));
    ck_assert_ptr_nonnull(strstr(error.data, "time zones cannot be named here"));
    buffer_free(&error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, files_in_memory_are_graded);
    tcase_add_test(tests, what_needs_a_system_is_refused);
}
