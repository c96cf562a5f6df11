#include "grade/judging/reference.h"

#include "diagnostics/render.h"
#include "grade/common/words.h"
#include "grade/judging/examination.h"
#include "grade/judging/screen.h"
#include "grade/judging/state.h"
#include "source/path.h"

#include <math.h>

static void learn_text(struct expected_text *expected, struct text actual, struct pool *pool)
{
    if (expected->from_reference)
        expected->text = pool_text(pool, actual);
}

static bool learn(struct test *test, struct examination *examination, struct pool *pool)
{
    struct trial *trial = &examination->trial;
    learn_text(&test->output, buffer_text(&trial->sandbox.output), pool);
    learn_text(&test->error_output, buffer_text(&trial->sandbox.error_output), pool);
    VEC_EACH(struct expected_file, file, &test->written) {
        struct text contents;
        sandbox_read(&trial->sandbox, file->name, &contents);
        learn_text(&file->contents, contents, pool);
    }
    if (test->exit_from_reference)
        test->exit_status = trial->process->state.exit_status;
    if (test->budget_factor > 0)
        test->budget =
            (uint64_t)ceil(test->budget_factor * (double)trial->process->machine->now.steps);

    VEC_EACH(struct binding, check, &test->checks) {
        enum reg reg = check->place.reg;
        if (!check->value.from_reference)
            continue;
        if (check->place.kind == PLACE_REGISTER && trial->junk[reg] &&
            trial->process->machine->reg[reg] == trial->first_reg[reg])
            return finding_set(&examination->finding, VERDICT_WRONG_ANSWER,
                               "it never sets %s; say what the test should check", reg_name(reg));
        struct buffer bytes = {0};
        bool read = state_read(trial, check, &bytes, &examination->finding);
        check->value.bytes = pool_take(pool, &bytes);
        if (!read)
            return false;
    }
    return screen_learn(test, trial, pool, &examination->finding);
}

static bool apply_to_test(struct assignment *assignment, const struct build *build,
                          struct test *test, struct buffer *error)
{
    struct conduct conduct = {build};
    struct examination examination;
    if (examination_run(&examination, test, &conduct, assignment->folder) &&
        learn(test, &examination, &assignment->pool))
        examination_assess(&examination);
    const struct finding *finding = &examination.finding;
    bool ok = finding->verdict == VERDICT_PASS ||
              fail(error, "%s:%u: the reference solution fails the test '%s' (%s): %s\n%s",
                   assignment->path, test->line, test->name, verdict_name(finding->verdict),
                   buffer_string(&finding->summary), buffer_string(&finding->detail));
    examination_free(&examination);
    return ok;
}

static bool apply_to_section(struct assignment *assignment, const struct section *section,
                             struct buffer *error)
{
    struct submission solution = {0};
    VEC_EACH(const struct file, file, &section->recipe->reference) {
        struct handed_file handed = {file->name, .bytes = file->bytes,
                                     .source = path_is_source(text_of(file->name))};
        solution.pool.failed |= !VEC_PUSH(&solution.files, handed);
    }
    struct build build = build_make(assignment, section->recipe, &solution);
    bool ok = build.verdict == VERDICT_PASS;
    if (!ok) {
        fail(error, "%s: the reference solution cannot be run: %s\n", assignment->path,
             build.problem);
        render_diagnostics(error, &build.messages, RENDER_PLAIN);
    }
    VEC_EACH(struct test, test, &section->tests)
        ok = ok && apply_to_test(assignment, &build, test, error);
    build_free(&build);
    submission_free(&solution);
    return ok;
}

bool reference_apply(struct assignment *assignment, struct buffer *error)
{
    VEC_EACH(const struct section, section, &assignment->sections) {
        if (section->recipe->reference.count > 0 && !apply_to_section(assignment, section, error))
            return false;
    }
    return !assignment->pool.failed || fail(error, "out of memory");
}
