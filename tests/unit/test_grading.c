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

static void hear_test(void *context, const struct graded_test *result,
                      const struct test_notes *notes)
{
    struct buffer *heard = context;
    buffer_printf(heard, "%s:", result->name);
    VEC_EACH(const struct test_note, note, &notes->list) {
        struct span span = note->kind == NOTE_DIAGNOSTIC ? note->diagnostic->span : note->span;
        if (note->kind == NOTE_DIAGNOSTIC)
            buffer_printf(heard, " [%s]", code_infos[note->diagnostic->code].name);
        if (span.file)
            buffer_printf(heard, " %s:%u:%u", span.file->path, span.line, span_column(span));
        else if (note->kind == NOTE_EXPECTED)
            buffer_printf(heard, " expected '%.*s'", TEXT_ARG(note->text));
        else if (note->kind == NOTE_ACTUAL)
            buffer_printf(heard, " got '%.*s' from %zu", TEXT_ARG(note->text), note->offset);
        else
            buffer_printf(heard, " '%.*s'", TEXT_ARG(note->text));
    }
    buffer_add_char(heard, '\n');

    struct buffer rendered = {0};
    test_notes_render(&rendered, notes->list.items, notes->list.count);
    ck_assert_str_eq(buffer_string(&rendered), result->detail);
    buffer_free(&rendered);
}

static void hear_rule(void *heard, const struct broken_rule *rule, struct span span)
{
    buffer_printf(heard, "%s: line %u '%.*s'\n", rule->name, span.line, TEXT_ARG(span_text(span)));
}

/* Grades `source` as s.asm, and compares all that a listener hears with `expected`. */
static void check_heard(const char *yaml, const char *source, const char *expected)
{
    struct buffer error = {0}, heard = {0};
    struct assignment *assignment = load(yaml, &error);
    ck_assert_msg(assignment && reference_apply(assignment, &error), "%s", buffer_string(&error));
    struct submission submission = {0};
    submission_add_file(&submission, (struct handed_file){"s.asm", .bytes = text_of(source)});
    submission_finish(&submission);
    struct review review = {0};
    struct pool pool = {0};
    const struct hand_in hand_in = {{"ada", "", "", ""}, NO_TIME, NO_TIME};
    const struct grading_listener listener = {&heard, hear_test, hear_rule};
    grading_run_with_listener(assignment, &submission, hand_in, listener, &review, &pool);
    ck_assert_str_eq(buffer_string(&heard), expected);
    submission_free(&submission);
    review_free(&review);
    pool_free(&pool);
    buffer_free(&heard);
    assignment_free(assignment);
}

START_TEST(a_wrong_answer_has_both_texts_and_the_instruction_that_printed_it)
{
    check_heard("{name: T, tests: [{name: sum, stdin: '5', stdout: '16'}]}",
                "li $a0, 17\nli $v0, 1\n  here: syscall\n",
                "sum: '5' expected '16' got '17' from 1 s.asm:3:9\n");
}
END_TEST

START_TEST(a_fault_is_a_diagnostic)
{
    check_heard("{name: T, tests: [{name: load, call: f, args: [0], returns: 1}]}",
                "f:\n    lw $v0, ($a0)\n    jr $ra\n", "load: 'f(0)' [bad-address] s.asm:2:5\n");
}
END_TEST

START_TEST(a_hidden_test_is_not_heard_of)
{
    check_heard("{name: T, tests: [{stdout: secret, hidden: true}, {name: open, stdout: ''}]}",
                "nop\n", "open:\n");
}
END_TEST

START_TEST(a_broken_rule_has_a_span_if_a_line_breaks_it)
{
    check_heard("{name: T, tests: [{stdout: '', hidden: true}], rules: [{name: a, forbid: mult, "
                "deduct: 1}, {name: b, labels: main, deduct: 1}]}",
                "nop\n mult $t0, $t1\n", "a: line 2 'mult $t0, $t1'\nb: line 0 ''\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wrong_answer_has_both_texts_and_the_instruction_that_printed_it);
    tcase_add_test(tests, a_fault_is_a_diagnostic);
    tcase_add_test(tests, a_hidden_test_is_not_heard_of);
    tcase_add_test(tests, a_broken_rule_has_a_span_if_a_line_breaks_it);
    tcase_add_test(tests, files_in_memory_are_graded);
    tcase_add_test(tests, what_needs_a_system_is_refused);
}
