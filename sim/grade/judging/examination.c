#include "grade/judging/examination.h"

#include "diagnostics/render.h"
#include "grade/common/words.h"
#include "grade/judging/evidence.h"
#include "grade/judging/screen.h"
#include "grade/judging/state.h"
#include "source/encoding.h"
#include "support/utf8.h"

#include <inttypes.h>

static bool run_to_end(struct examination *examination, struct conduct *conduct)
{
    struct trial *trial = &examination->trial;
    struct machine *machine = trial->process->machine;
    conduct_attach(conduct, trial->test, machine);
    for (;;) {
        trial->stop = process_run(trial->process, trial->test->settings.max_steps);
        if (trial->stop == STOP_BREAKPOINT)
            conduct_observe(conduct, machine);
        else if (trial->stop != STOP_INTERRUPTED || examination->partner.satisfied)
            return true;
        else if (!partner_reply(&examination->partner, &examination->finding))
            return false;
    }
}

static bool run_checked(struct examination *examination, struct conduct *conduct)
{
    struct trial *trial = &examination->trial;
    const struct check_options options = trial_check_options(trial->build);
    struct checks *checks = checks_new(trial->process, &options, &examination->warnings);
    if (!checks)
        return finding_set(&examination->finding, VERDICT_INTERNAL_ERROR, "out of memory");
    trial_inform_checks(trial, checks);
    bool ok = run_to_end(examination, conduct);
    if (!trial_returned(trial))
        checks_finish(checks, trial->stop);
    checks_free(checks);
    return ok;
}

static const char *first_error(const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->severity == SEVERITY_ERROR)
            return (*message)->text;
    }
    return "a run-time check failed";
}

static bool check_limits(const struct trial *trial, bool *patient, struct finding *finding)
{
    const struct settings *limits = &trial->test->settings;
    if (trial->sandbox.excess == EXCESS_OUTPUT) {
        evidence_at(&finding->detail, trial->build->program, trial->process->machine->now.pc,
                    "It was still writing at");
        return finding_set(finding, VERDICT_OUTPUT_LIMIT,
                           "the program wrote more than %" PRIu64 " bytes", limits->max_output);
    }
    if (machine_bytes(trial->process->machine) > limits->max_memory)
        return finding_set(finding, VERDICT_FAULT,
                           "the program used more than %" PRIu64 " bytes of memory",
                           limits->max_memory);
    if (trial->stop != STOP_STEP_LIMIT && trial->stop != STOP_LIMIT)
        return true;
    evidence_of_stop(&finding->detail, trial, patient);
    if (trial->stop == STOP_LIMIT)
        return finding_set(finding, VERDICT_STEP_LIMIT,
                           "the program did too much work in syscalls");
    return finding_set(finding, VERDICT_STEP_LIMIT,
                       "the program was still running after %" PRIu64 " instructions",
                       limits->max_steps);
}

/* False, with a finding, unless the run stopped as a test may. */
static bool check_stop(struct examination *examination, bool *patient)
{
    const struct trial *trial = &examination->trial;
    const struct process *process = trial->process;
    struct finding *finding = &examination->finding;
    if (trial->stop == STOP_NO_MEMORY || trial->stop == STOP_HOST_FAILED)
        return finding_set(finding, VERDICT_INTERNAL_ERROR, "out of memory");
    if (!check_limits(trial, patient, finding))
        return false;
    if (trial->stop == STOP_REQUESTED || examination->warnings.errors > 0)
        return finding_set(finding, VERDICT_FAULT, "%s", first_error(&examination->warnings));
    if (trial_returned(trial) || examination->partner.satisfied)
        return true;
    if (trial->stop == STOP_FAULT) {
        bool starved = process->machine->now.fault.trap == TRAP_SYSCALL &&
                       process->state.failure.kind == FAILURE_INPUT_ENDED;
        finding->verdict = starved ? VERDICT_INPUT_ENDED : VERDICT_FAULT;
        process_describe_fault(&finding->summary, process);
        evidence_of_stop(&finding->detail, trial, patient);
        return false;
    }
    if (!trial->test->call || trial->test->checks_exit)
        return true;
    bool exited = trial->stop == STOP_EXIT;
    evidence_at(&finding->detail, trial->build->program,
                process->machine->now.pc - (exited ? 0 : 4),
                exited ? "The program was ended at" : "The last instruction is at");
    buffer_add_string(&finding->detail, "A function must end with jr $ra.\n");
    return finding_set(finding, VERDICT_NO_RETURN, "%s %s instead of returning", trial->test->call,
                       exited ? "ended the program" : "ran off the end of the code");
}

/* Adds what the program printed or, with what it was sent, the whole conversation. */
static void show_console(struct examination *examination)
{
    const struct trial *trial = &examination->trial;
    struct partner *partner = &examination->partner;
    struct buffer *detail = &examination->finding.detail;
    struct text output = buffer_text(&trial->sandbox.output);
    if (trial->test->judge || trial->test->dialogue.count > 0) {
        buffer_add_text(&partner->transcript, text_from(output, partner->turn));
        evidence_excerpt(detail, "The conversation", buffer_text(&partner->transcript), NOT_FOUND);
    } else if (output.size > 0) {
        evidence_excerpt(detail, "Output", output, trial->sandbox.excess ? 0 : NOT_FOUND);
    }
}

static void show_conversation_failure(struct examination *examination)
{
    show_console(examination);
    if (examination->finding.verdict == VERDICT_WRONG_ANSWER)
        evidence_of_printing(&examination->finding.detail, &examination->trial,
                             examination->partner.turn, "The last reply starts at");
}

bool examination_run(struct examination *examination, const struct test *test,
                     struct conduct *conduct, const char *folder)
{
    *examination = (struct examination){0};
    struct finding *finding = &examination->finding;
    examination->ran =
        trial_start(&examination->trial, conduct->build, test, test->input, finding) &&
        partner_start(&examination->partner, &examination->trial, folder, finding);
    if (!examination->ran)
        return false;
    bool talked_well =
        (conduct->build->recipe->check ? run_checked : run_to_end)(examination, conduct);
    render_diagnostics(&finding->detail, &examination->warnings, RENDER_PLAIN);
    if (talked_well && !check_stop(examination, &conduct->patient)) {
        show_console(examination);
        evidence_of_junk(&finding->detail, &examination->trial);
        return false;
    }
    if (talked_well && partner_finish(&examination->partner, finding))
        return true;
    show_conversation_failure(examination);
    return false;
}

static bool check_text(struct examination *examination, const char *what,
                       const struct expected_text *expected, struct text actual)
{
    if (!expected->given)
        return true;
    struct finding *finding = &examination->finding;
    struct buffer phrase = {0}, decoded = {0};

    const struct sandbox *sandbox = &examination->trial.sandbox;
    struct seams seams = {0};
    if (expected == &examination->trial.test->output)
        seams = (struct seams){sandbox->seams.items, sandbox->seams.count};
    struct match match = compare_text(expected, actual, seams, &phrase);

    /* A string in memory has one byte for a letter such as e acute, and `write` sends it so. */
    if (!match.found && !(expected->comparison.flags & COMPARE_EXACT) && !utf8_is_valid(actual) &&
        utf8_is_valid(expected->text)) {
        encoding_decode(&decoded, actual, ENCODING_WINDOWS_1252, true);
        struct match again = compare_text(expected, buffer_text(&decoded), (struct seams){0}, NULL);
        if (again.found)
            match = again;
        else if (!again.failure)
            match.failure = NULL;
    }
    if (decoded.failed)
        match.failure = "out of memory";
    if (finding_note_match(finding, expected, match, true) && !match.found) {
        finding_set(finding, VERDICT_WRONG_ANSWER, "%s %s", what, buffer_string(&phrase));
        if (!(expected->comparison.flags & (COMPARE_REGEX | COMPARE_CONTAINS)))
            evidence_excerpt(&finding->detail, "Expected", expected->text, match.offset);
        evidence_excerpt(&finding->detail, "Got", actual, match.offset);
        if (expected == &examination->trial.test->output)
            evidence_of_printing(&finding->detail, &examination->trial, match.offset,
                                 "The first difference was printed by");
    }
    buffer_free(&phrase);
    buffer_free(&decoded);
    return finding->verdict == VERDICT_PASS;
}

static bool check_answers(struct examination *examination)
{
    struct trial *trial = &examination->trial;
    const struct test *test = trial->test;
    struct finding *finding = &examination->finding;
    VEC_EACH(const struct binding, check, &test->checks) {
        if (!state_check(trial, check, finding))
            return false;
    }
    if (!check_text(examination, "the output", &test->output,
                    buffer_text(&trial->sandbox.output)) ||
        !check_text(examination, "the error output", &test->error_output,
                    buffer_text(&trial->sandbox.error_output)))
        return false;
    VEC_EACH(const struct expected_file, file, &test->written) {
        struct text contents;
        if (!sandbox_read(&trial->sandbox, file->name, &contents))
            return finding_set(finding, VERDICT_WRONG_ANSWER, "%s was not written", file->name);
        if (!check_text(examination, file->name, &file->contents, contents))
            return false;
    }
    int32_t status = trial->process->state.exit_status;
    if (test->checks_exit && trial_returned(trial))
        return finding_set(finding, VERDICT_WRONG_ANSWER, "%s returned instead of exiting",
                           test->call);
    if (test->checks_exit && status != test->exit_status)
        return finding_set(finding, VERDICT_WRONG_ANSWER,
                           "the exit status is %" PRId32 ", not %" PRId32, status,
                           test->exit_status);
    return screen_check(trial, finding);
}

/* A register that a test looks at is a result, whatever the convention says. */
static bool must_be_kept(const struct test *test, enum reg reg)
{
    VEC_EACH(const struct binding, check, &test->checks) {
        bool wide = !check->value.array && check->value.element == ELEMENT_DOUBLE;
        if (check->place.kind == PLACE_REGISTER &&
            (reg == check->place.reg || reg == check->place.reg + wide))
            return false;
    }
    return (reg >= REG_S0 && reg <= REG_S7) || (reg >= REG_GP && reg <= REG_FP) ||
           (reg >= REG_F0 + 20 && reg < REG_HI);
}

/* False, having said why in the finding, if the function broke the calling convention. */
static bool check_convention(const struct trial *trial, struct finding *finding)
{
    const uint32_t *reg = trial->process->machine->reg;
    enum reg first = REG_NONE;
    for (enum reg r = REG_AT; r < REG_COUNT; r++) {
        if (reg[r] == trial->first_reg[r] || !must_be_kept(trial->test, r))
            continue;
        buffer_printf(&finding->summary, "%s%s", first == REG_NONE ? "it does not restore " : ", ",
                      reg_name(r));
        first = first == REG_NONE ? r : first;
    }
    if (first == REG_SP) {
        int32_t moved = (int32_t)(reg[REG_SP] - trial->first_reg[REG_SP]);
        buffer_printf(&finding->detail, "$sp ends %lld bytes %s than it began.\n", llabs(moved),
                      moved < 0 ? "lower" : "higher");
    } else if (first != REG_NONE) {
        buffer_printf(&finding->detail,
                      "A function that uses %s must save it first and restore it.\n",
                      reg_name(first));
        evidence_of_change(&finding->detail, trial, first);
    } else {
        struct buffer where = {0};
        uint32_t address;
        if (!trial_find_overrun(trial, &where, &address))
            return true;
        buffer_printf(&finding->summary, "it writes %s", buffer_string(&where));
        evidence_of_store(&finding->detail, trial, address);
        buffer_free(&where);
    }
    return false;
}

static void penalise(struct examination *examination, struct penalty penalty, enum verdict verdict)
{
    if (penalty.kind == PENALTY_FAIL)
        examination->finding.verdict = verdict;
    else
        examination->deduction += amount_of(penalty.amount, examination->trial.test->points);
}

void examination_assess(struct examination *examination)
{
    const struct trial *trial = &examination->trial;
    const struct test *test = trial->test;
    struct finding *finding = &examination->finding;
    if (!check_answers(examination)) {
        evidence_of_junk(&finding->detail, trial);
        return;
    }
    if (trial_returned(trial) && test->settings.convention.kind != PENALTY_IGNORE &&
        !check_convention(trial, finding))
        penalise(examination, test->settings.convention, VERDICT_CONVENTION);

    uint64_t steps = trial->process->machine->now.steps;
    if (finding->verdict == VERDICT_PASS && test->budget && steps > test->budget &&
        test->settings.over_budget.kind != PENALTY_IGNORE) {
        buffer_printf(&finding->summary,
                      "%sit takes more than its budget of %" PRIu64 " instructions",
                      finding->summary.size > 0 ? ", and " : "", test->budget);
        buffer_printf(&finding->detail, "The answer is right, after %" PRIu64 " instructions.\n",
                      steps);
        penalise(examination, test->settings.over_budget, VERDICT_RULE);
    }
}

void examination_review(const struct examination *examination, const char *suffix,
                        struct review *review)
{
    const struct trial *trial = &examination->trial;
    const struct finding *finding = &examination->finding;
    struct buffer title = {0};
    results_add_test_title(&title, trial->test->name, trial->test->hidden_number);
    buffer_add_string(&title, suffix);
    const char *test = buffer_string(&title);
    if (trial->sandbox.gave_newline_as_key && !trial->build->recipe->read_char_is_settled)
        review_add(review, REVIEW_READ_CHAR_NEWLINE, "", "%s", test);
    if (finding->inside.size > 0 && (finding->verdict == VERDICT_PASS || finding->rejected))
        review_add(review, REVIEW_INSIDE_A_WORD, "", "%s: %s", test,
                   buffer_string(&finding->inside));
    if (finding->near_miss.size > 0)
        review_add(review, REVIEW_INSIDE_A_NUMBER, "", "%s: %s", test,
                   buffer_string(&finding->near_miss));
    if (finding->judge_stalled)
        review_add(review, REVIEW_JUDGE_STALLED, "", "%s: %s", test,
                   buffer_string(&finding->summary));
    review->pool.failed |= title.failed;
    buffer_free(&title);
}

void examination_free(struct examination *examination)
{
    partner_free(&examination->partner);
    trial_free(&examination->trial);
    finding_free(&examination->finding);
    diagnostics_free(&examination->warnings);
}
