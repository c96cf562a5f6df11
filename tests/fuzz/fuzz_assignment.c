/* Reads any bytes as an assignment. If it is accepted, its tests are run on a small program. Every
 * other file that it names holds that program too. */
#include "classroom/system/judge_commands.h"
#include "classroom/system/zones.h"
#include "judge/handout/handout.h"
#include "judge/reference.h"
#include "judge/verdict/assessment.h"
#include "support/find.h"

enum {
    MOST_STEPS = 2000,
    MOST_TESTS = 20,
};

static const char program[] = "        .data\n"
                              "n:      .word 1, 2\n"
                              "        .text\n"
                              "main:   li $v0, 5\n"
                              "        syscall\n"
                              "        move $a0, $v0\n"
                              "        li $v0, 1\n"
                              "        syscall\n"
                              "        bnez $a0, main\n"
                              "f:      move $v0, $a0\n"
                              "        jr $ra\n";

static enum read_status read_any(void *source, const char *path, size_t most, struct buffer *out)
{
    (void)most;
    buffer_add_text(out, strcmp(path, "a.yaml") == 0 ? *(struct text *)source : text_of(program));
    return READ_OK;
}

/* Keeps the runs short, and never lets the input name a command to run. */
static void tame(struct assignment *assignment)
{
    VEC_EACH(struct test_section, section, &assignment->sections) {
        VEC_EACH(struct test, test, &section->tests) {
            test->judge = NULL;
            if (test->settings.max_steps > MOST_STEPS)
                test->settings.max_steps = MOST_STEPS;
        }
    }
}

static void run_section(const struct assignment *assignment, const struct test_section *section)
{
    struct submission submission = {0};
    if (!VEC_PUSH(&submission.files,
                  (struct handed_file){"s.asm", .bytes = text_of(program), .source = true}))
        abort();
    struct build build = build_make(assignment, section->recipe, &submission);
    struct rule_monitor monitor = {&build};
    for (size_t i = 0; !build.problem && i < section->tests.count; i++) {
        struct assessment assessment;
        if (assessment_run(&assessment, &section->tests.items[i], &monitor))
            assessment_compare(&assessment);
        assessment_free(&assessment);
    }
    build_free(&build);
    submission_free(&submission);
}

/* A handout may be refused, but not because it judges the reference in another way. */
static void hand_out(const struct assignment *assignment)
{
    struct handout handout = {0};
    struct buffer error = {0};
    if (!handout_make(&handout, assignment, &error) &&
        (text_has(buffer_text(&error), "the reference would get") ||
         text_has(buffer_text(&error), "could not be read")))
        abort();
    handout_free(&handout);
    buffer_free(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text source = {(const char *)data, size};
    const struct file_reader reader = {&source, read_any, reader_list_nothing};
    const struct grading_system system = {&judge_commands_of_system, &zones_of_system};
    struct buffer error = {0};
    struct assignment *assignment = assignment_load("a.yaml", &reader, &system, &error);
    if (!assignment && !text_starts_with(buffer_text(&error), "a.yaml:"))
        abort(); /* every refusal has a place */
    if (assignment && assignment->test_count <= MOST_TESTS) {
        tame(assignment);
        if (reference_apply(assignment, &error)) {
            VEC_EACH(const struct test_section, section, &assignment->sections)
                run_section(assignment, section);
            if (!text_has(source, "judge") && !text_has(source, "max_steps") &&
                !text_has(source, "max-steps"))
                hand_out(assignment);
        }
    }
    assignment_free(assignment);
    buffer_free(&error);
    return 0;
}
