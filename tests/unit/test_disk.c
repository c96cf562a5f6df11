/* Real files, in a folder that each test must leave with nothing but "file" in it. */
#include "platform/disk.h"
#include "platform/real_world.h"
#include "unit.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[32];

static void start(void)
{
    snprintf(folder, sizeof folder, "/tmp/phobos-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    ck_assert_int_eq(disk_replace("file", text_of("old")), 0);
}

static void finish(void)
{
    ck_assert(unlink("file") == 0 && rmdir(folder) == 0);
}

static void expect_contents(const char *contents)
{
    struct buffer out = {0};
    ck_assert_int_eq(disk_reader.read(NULL, "file", 100, &out), READ_OK);
    ck_assert_str_eq(buffer_string(&out), contents);
    buffer_free(&out);
}

START_TEST(reading_says_why_it_cannot)
{
    struct buffer out = {0};
    ck_assert_int_eq(disk_reader.read(NULL, "none", 100, &out), READ_MISSING);
    ck_assert_int_eq(disk_reader.read(NULL, ".", 100, &out), READ_FOLDER);
    ck_assert_int_eq(disk_reader.read(NULL, "file", 2, &out), READ_TOO_LARGE);
    ck_assert_int_eq(disk_reader.read(NULL, "file", 3, &out), READ_OK);
    ck_assert_int_eq(disk_reader.read(NULL, "/dev/zero", 100, &out), READ_TOO_LARGE);
    buffer_free(&out);
}
END_TEST

START_TEST(replacing_keeps_links_and_permissions)
{
    ck_assert(chmod("file", 0640) == 0 && symlink("file", "link") == 0);
    ck_assert_int_eq(disk_replace("link", text_of("new")), 0);
    expect_contents("new");
    struct stat info;
    ck_assert(stat("file", &info) == 0 && unlink("link") == 0);
    ck_assert_uint_eq(info.st_mode & 0777, 0640);
}
END_TEST

START_TEST(a_draft_that_fails_leaves_the_old_file)
{
    struct draft draft;
    ck_assert_int_eq(disk_open_draft(&draft, "file"), 0);
    ck_assert_int_eq(disk_write_all(draft.descriptor, text_of("half")), 0);
    expect_contents("old");
    ck_assert_int_eq(disk_close_draft(&draft, ENOSPC), ENOSPC);
    expect_contents("old");
}
END_TEST

START_TEST(a_log_behind_standard_error_is_added_to)
{
    int usual = dup(STDERR_FILENO), log = open("file", O_WRONLY | O_APPEND);
    dup2(log, STDERR_FILENO);
    int error = disk_replace("/dev/stderr", text_of(" new"));
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(log);
    ck_assert_int_eq(error, 0);
    expect_contents("old new");
}
END_TEST

START_TEST(a_non_blocking_pipe_is_waited_for)
{
    static char bytes[1 << 20];
    int ends[2], status;
    ck_assert(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
    pid_t writer = fork();
    if (writer == 0)
        _exit(disk_write_all(ends[1], (struct text){bytes, sizeof bytes}));
    close(ends[1]);
    size_t total = 0;
    for (ssize_t count; (count = read(ends[0], bytes, 64)) > 0;)
        total += (size_t)count;
    close(ends[0]);
    ck_assert(waitpid(writer, &status, 0) == writer && status == 0);
    ck_assert_uint_eq(total, sizeof bytes);
}
END_TEST

/* As when the debugger goes back to a write, from after the file was opened again to read. */
START_TEST(a_file_that_is_open_the_other_way_is_opened_again)
{
    struct real_world world = {0};
    struct reply reply = {0};
    const struct request requests[] = {
        {HOST_OPEN_TO_READ, .name = "file"},
        {HOST_WRITE_FILE, .name = "file", .bytes = text_of("er")},
        {HOST_READ_FILE, .name = "file", .offset = 1, .amount = 100},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        real_world_serve(&world, &requests[i], &reply);
        ck_assert_int_eq(reply.number, 0);
    }
    ck_assert_str_eq(buffer_string(&reply.bytes), "lder");
    buffer_free(&reply.bytes);
    real_world_close(&world);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, reading_says_why_it_cannot);
    tcase_add_test(tests, replacing_keeps_links_and_permissions);
    tcase_add_test(tests, a_draft_that_fails_leaves_the_old_file);
    tcase_add_test(tests, a_log_behind_standard_error_is_added_to);
    tcase_add_test(tests, a_non_blocking_pipe_is_waited_for);
    tcase_add_test(tests, a_file_that_is_open_the_other_way_is_opened_again);
}
