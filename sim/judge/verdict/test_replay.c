#include "judge/verdict/test_replay.h"

#include "support/utf8.h"

const char *test_replay_prepare(struct test_replay *replay, const struct assignment *assignment,
                                const struct test *test, struct submission *submission)
{
    *replay = (struct test_replay){build_make(assignment, test->section->recipe, submission)};
    replay->monitor.build = &replay->build;
    if (replay->build.problem)
        return replay->build.problem;
    if (assessment_run(&replay->graded, test, &replay->monitor))
        assessment_compare(&replay->graded);
    return replay->graded.ran ? NULL : buffer_string(&replay->graded.outcome.summary);
}

struct session_setup test_replay_setup(struct test_replay *replay)
{
    const struct test_run *graded = &replay->graded.run;
    replay->again =
        (struct test_run){graded->test, graded->build, buffer_text(&graded->sandbox.input),
                          .is_debugged = true, .last_call = graded->start.call};
    return test_run_setup(&replay->again);
}

uint64_t test_replay_failing_step(const struct test_replay *replay)
{
    return replay->graded.culprit.step;
}

void test_replay_add_verdict(struct buffer *out, const struct test_replay *replay)
{
    const struct test *test = replay->graded.run.test;
    const struct test_outcome *outcome = &replay->graded.outcome;
    struct buffer line = {0};
    buffer_add_string(&line, test->name);
    if (test->hidden_number > 0)
        buffer_printf(&line, " (" HIDDEN_TEST ")", test->hidden_number);
    buffer_printf(&line, ": %s", verdict_names[outcome->verdict]);
    if (outcome->summary.size > 0)
        buffer_printf(&line, ": %s", buffer_string(&outcome->summary));
    utf8_add_lines(out, "", buffer_text(&line));
    buffer_free(&line);
}

void test_replay_free(struct test_replay *replay)
{
    test_run_free(&replay->again);
    assessment_free(&replay->graded);
    build_free(&replay->build);
    *replay = (struct test_replay){0};
}
