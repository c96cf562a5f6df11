#include "grade/judging/reference.h"

#include "diagnostics/render.h"
#include "grade/common/words.h"
#include "grade/judging/compare.h"
#include "grade/judging/examination.h"
#include "grade/judging/screen.h"
#include "grade/judging/secrets.h"
#include "grade/judging/state.h"
#include "source/path.h"

#include <math.h>

static bool learn_text(struct expected_text *expected, struct text actual, struct pool *pool,
                       struct finding *finding)
{
    if (!expected->from_reference)
        return true;
    expected->text = pool_text(pool, actual);
    bool numbers = expected->comparison.flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS);
    return !compare_is_vacuous(expected) ||
           finding_set(
               finding, VERDICT_WRONG_ANSWER,
               "it writes %s, so wrong answers would pass; compare this text in another way",
               numbers ? "no numbers to compare" : "nothing to search for");
}

/* In a compact memory map, data lies among the small numbers, so those are not suspected. */
static bool holds_own_address(const struct trial *trial, const struct binding *check)
{
    if (check->place.kind != PLACE_REGISTER || check->value.array ||
        check->value.element != ELEMENT_WORD)
        return false;
    uint32_t word = trial->process->machine->reg[check->place.reg];
    const struct datum *datum = program_datum_at(trial->build->program, word);
    return word > UINT16_MAX && datum && build_is_students(trial->build, datum->span.file);
}

static bool learn(struct test *test, struct examination *examination, struct pool *pool)
{
    struct trial *trial = &examination->trial;
    struct finding *finding = &examination->finding;
    if (test->call && test->implied && trial->sandbox.output.size > 0)
        return finding_set(finding, VERDICT_WRONG_ANSWER,
                           "it prints, so $v0 may be no result; write 'stdout: reference', "
                           "'returns: reference' or both");
    if (!learn_text(&test->output, buffer_text(&trial->sandbox.output), pool, finding) ||
        !learn_text(&test->error_output, buffer_text(&trial->sandbox.error_output), pool, finding))
        return false;
    VEC_EACH(struct expected_file, file, &test->written) {
        struct text contents;
        sandbox_read(&trial->sandbox, file->name, &contents);
        if (!learn_text(&file->contents, contents, pool, finding))
            return false;
    }
    if (test->exit_from_reference)
        test->exit_status = trial->process->state.exit_status;
    double steps = (double)trial->process->machine->now.steps;
    if (test->budget_factor > 0) /* with a little more, since 1.15 has no exact binary form */
        test_set_budget(test, (uint64_t)floor(test->budget_factor * steps + 1e-6));

    VEC_EACH(struct binding, check, &test->checks) {
        enum reg reg = check->place.reg;
        if (!check->value.from_reference)
            continue;
        if (check->place.kind == PLACE_REGISTER && trial->junk[reg] &&
            trial->process->machine->reg[reg] == trial->first_reg[reg])
            return finding_set(finding, VERDICT_WRONG_ANSWER,
                               "it never sets %s; say what the test should check", reg_name(reg));
        if (holds_own_address(trial, check))
            return finding_set(
                finding, VERDICT_WRONG_ANSWER,
                "%s is an address in its own data, which a student's need not share; "
                "write {string: reference} or {words: reference, size: BYTES}",
                check->place.name);
        struct buffer bytes = {0};
        bool read = state_read(trial, check, &bytes, finding);
        check->value.bytes = pool_take(pool, &bytes);
        if (!read)
            return false;
    }
    return screen_learn(test, trial, pool, finding);
}

static bool apply_to_test(struct assignment *assignment, const struct build *build,
                          struct test *test, struct buffer *error)
{
    struct conduct conduct = {build};
    struct examination examination;
    if (examination_run(&examination, test, &conduct, assignment->folder) &&
        learn(test, &examination, &assignment->pool))
        examination_assess(&examination);
    examination_review(&examination, ", in the reference solution", &assignment->review);
    secrets_show_opened(test, &examination.trial.sandbox);
    const struct finding *finding = &examination.finding;
    bool ok = finding->verdict == VERDICT_PASS ||
              fail(error, "%s:%u: the reference solution fails the test '%s' (%s): %s\n%s",
                   assignment->path, test->line, test->name, verdict_name(finding->verdict),
                   buffer_string(&finding->summary), buffer_string(&finding->detail));
    if (!ok && examination.trial.sandbox.gave_newline_as_key) {
        const struct review_kind *kind = &review_kinds[REVIEW_READ_CHAR_NEWLINE];
        fail(error, "%s. %s\n", kind->title, kind->cure);
    }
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
    if (!secrets_choose_files(assignment))
        return fail(error, "out of memory");
    VEC_EACH(const struct section, section, &assignment->sections) {
        if (section->recipe->reference.count > 0 && !apply_to_section(assignment, section, error))
            return false;
    }
    return !assignment->pool.failed || fail(error, "out of memory");
}
