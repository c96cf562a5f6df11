#include "judge/verdict/assessment.h"

#include "diagnostics/render.h"
#include "judge/verdict/detail.h"
#include "judge/verdict/test_screen.h"
#include "judge/verdict/test_state.h"
#include "source/encoding.h"
#include "support/find.h"
#include "support/utf8.h"

#include <inttypes.h>

static bool run_to_end(struct assessment *assessment, struct rule_monitor *monitor)
{
    struct test_run *run = &assessment->run;
    struct machine *machine = run->process->machine;
    rule_monitor_attach(monitor, run->test, machine);
    for (;;) {
        run->stop = session_advance(run->session, NO_STEP_LIMIT).stop;
        if (run->stop == STOP_BREAKPOINT)
            rule_monitor_observe(monitor, machine);
        else if (run->stop != STOP_WAITING || assessment->conversation.satisfied)
            return true;
        else if (!conversation_reply(&assessment->conversation, &assessment->outcome))
            return false;
    }
}

static const char *first_error(const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->severity == SEVERITY_ERROR)
            return (*message)->text;
    }
    return "a run-time check failed";
}

static bool check_limits(const struct test_run *run, bool *patient, struct test_outcome *outcome)
{
    const struct test_settings *limits = &run->test->settings;
    if (run->sandbox.excess == EXCESS_OUTPUT) {
        detail_at(&outcome->detail, run->build->program, run->process->machine->now.pc,
                  "It was still writing at");
        return test_outcome_set(outcome, VERDICT_OUTPUT_LIMIT,
                                "the program wrote more than %" PRIu64 " bytes",
                                limits->max_output);
    }
    if (machine_bytes(run->process->machine) > limits->max_memory)
        return test_outcome_set(outcome, VERDICT_FAULT,
                                "the program used more than %" PRIu64 " bytes of memory",
                                limits->max_memory);
    if (run->stop != STOP_STEP_LIMIT && run->stop != STOP_LIMIT)
        return true;
    detail_of_stop(&outcome->detail, run, patient);
    if (run->stop == STOP_LIMIT)
        return test_outcome_set(outcome, VERDICT_STEP_LIMIT,
                                "the program did too much work in syscalls");
    return test_outcome_set(outcome, VERDICT_STEP_LIMIT,
                            "the program was still running after %" PRIu64 " instructions",
                            limits->max_steps);
}

/* False, with the outcome set, unless the run stopped as a test may. */
static bool check_stop(struct assessment *assessment, bool *patient)
{
    const struct test_run *run = &assessment->run;
    const struct process *process = run->process;
    struct test_outcome *outcome = &assessment->outcome;
    if (run->stop == STOP_NO_MEMORY || run->stop == STOP_HOST_FAILED)
        return test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "out of memory");
    if (!check_limits(run, patient, outcome))
        return false;
    const struct diagnostics *findings = session_findings(run->session);
    if (run->stop == STOP_REQUESTED || findings->errors > 0)
        return test_outcome_set(outcome, VERDICT_FAULT, "%s", first_error(findings));
    if (test_run_returned(run) || assessment->conversation.satisfied)
        return true;
    if (run->stop == STOP_FAULT) {
        bool starved = process->machine->now.fault.trap == TRAP_SYSCALL &&
                       process->state.failure.kind == FAILURE_INPUT_ENDED;
        outcome->verdict = starved ? VERDICT_INPUT_ENDED : VERDICT_FAULT;
        process_describe_fault(&outcome->summary, process);
        detail_of_stop(&outcome->detail, run, patient);
        return false;
    }
    if (!run->test->call || run->test->checks_exit)
        return true;
    bool exited = run->stop == STOP_EXIT;
    detail_at(&outcome->detail, run->build->program, process->machine->now.pc - (exited ? 0 : 4),
              exited ? "The program was ended at" : "The last instruction is at");
    buffer_add_string(&outcome->detail, "A function must end with jr $ra.\n");
    return test_outcome_set(outcome, VERDICT_NO_RETURN, "%s %s instead of returning",
                            run->test->call,
                            exited ? "ended the program" : "ran off the end of the code");
}

/* Adds what the program printed or, with what it was sent, the whole conversation. */
static void show_console(struct assessment *assessment)
{
    const struct test_run *run = &assessment->run;
    struct test_conversation *conversation = &assessment->conversation;
    struct buffer *detail = &assessment->outcome.detail;
    struct text output = buffer_text(&run->sandbox.output);
    if (run->test->judge || run->test->dialogue.count > 0) {
        buffer_add_text(&conversation->transcript, text_from(output, conversation->turn));
        detail_excerpt(detail, "The conversation", buffer_text(&conversation->transcript),
                       NOT_FOUND);
    } else if (output.size > 0) {
        detail_excerpt(detail, "Output", output, run->sandbox.excess ? 0 : NOT_FOUND);
    }
}

static void show_conversation_failure(struct assessment *assessment)
{
    show_console(assessment);
    if (assessment->outcome.verdict == VERDICT_WRONG_ANSWER)
        detail_of_printing(&assessment->outcome.detail, &assessment->run,
                           assessment->conversation.turn, "The last reply starts at");
}

bool assessment_run(struct assessment *assessment, const struct test *test,
                    struct rule_monitor *monitor)
{
    *assessment = (struct assessment){0};
    struct test_outcome *outcome = &assessment->outcome;
    assessment->ran = test_run_start(&assessment->run, monitor->build, test, outcome) &&
                      conversation_start(&assessment->conversation, &assessment->run, outcome);
    if (!assessment->ran)
        return false;
    struct session *session = assessment->run.session;
    bool talked_well = run_to_end(assessment, monitor);
    session_conclude(session, assessment->run.stop);
    render_diagnostics(&outcome->detail, session_findings(session), RENDER_PLAIN);
    if (talked_well && !check_stop(assessment, &monitor->patient)) {
        show_console(assessment);
        detail_of_junk(&outcome->detail, &assessment->run);
        return false;
    }
    if (talked_well && conversation_finish(&assessment->conversation, outcome))
        return true;
    show_conversation_failure(assessment);
    return false;
}

static bool check_text(struct assessment *assessment, const char *what,
                       const struct expected_text *expected, struct text actual)
{
    if (!expected->given)
        return true;
    struct test_outcome *outcome = &assessment->outcome;
    struct buffer phrase = {0}, decoded = {0};

    const struct sandbox *sandbox = &assessment->run.sandbox;
    struct output_seams seams = {0};
    if (expected == &assessment->run.test->output)
        seams = (struct output_seams){sandbox->seams.items, sandbox->seams.count};
    struct compare_result match = compare_text(expected, actual, seams, &phrase);

    /* A string in memory has one byte for a letter such as e acute, and `write` sends it so. */
    if (!match.found && !(expected->comparison.flags & COMPARE_EXACT) && !utf8_is_valid(actual) &&
        utf8_is_valid(expected->text)) {
        encoding_decode(&decoded, actual);
        struct compare_result again =
            compare_text(expected, buffer_text(&decoded), (struct output_seams){0}, NULL);
        if (again.found)
            match = again;
        else if (!again.failure)
            match.failure = NULL;
    }
    if (decoded.failed)
        match.failure = "out of memory";
    if (test_outcome_note_match(outcome, expected, match, true) && !match.found) {
        test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s %s", what, buffer_string(&phrase));
        if (!(expected->comparison.flags & (COMPARE_REGEX | COMPARE_CONTAINS)))
            detail_excerpt(&outcome->detail, "Expected", expected->text, match.offset);
        detail_excerpt(&outcome->detail, "Got", actual, match.offset);
        if (expected == &assessment->run.test->output)
            detail_of_printing(&outcome->detail, &assessment->run, match.offset,
                               "The first difference was printed by");
    }
    buffer_free(&phrase);
    buffer_free(&decoded);
    return outcome->verdict == VERDICT_PASS;
}

static bool check_answers(struct assessment *assessment)
{
    struct test_run *run = &assessment->run;
    const struct test *test = run->test;
    struct test_outcome *outcome = &assessment->outcome;
    VEC_EACH(const struct binding, check, &test->checks) {
        if (!test_state_check(run, check, outcome))
            return false;
    }
    if (!check_text(assessment, "the output", &test->output, buffer_text(&run->sandbox.output)) ||
        !check_text(assessment, "the error output", &test->error_output,
                    buffer_text(&run->sandbox.error_output)))
        return false;
    VEC_EACH(const struct expected_file, file, &test->written) {
        struct text contents;
        if (!sandbox_read(&run->sandbox, file->name, &contents))
            return test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s was not written",
                                    file->name);
        if (!check_text(assessment, file->name, &file->contents, contents))
            return false;
    }
    int32_t status = run->process->state.exit_status;
    if (test->checks_exit && test_run_returned(run))
        return test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s returned instead of exiting",
                                test->call);
    if (test->checks_exit && status != test->exit_status)
        return test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                                "the exit status is %" PRId32 ", not %" PRId32, status,
                                test->exit_status);
    return test_screen_check(run, outcome);
}

/* A register that a test looks at is a result, whatever the convention says. */
static bool must_be_kept(const struct test *test, enum reg reg)
{
    VEC_EACH(const struct binding, check, &test->checks) {
        bool wide = !check->value.array && check->value.element == ELEMENT_DOUBLE;
        if (check->place.kind == TEST_PLACE_REGISTER &&
            (reg == check->place.reg || reg == check->place.reg + wide))
            return false;
    }
    return (reg >= REG_S0 && reg <= REG_S7) || (reg >= REG_GP && reg <= REG_FP) ||
           (reg >= REG_F0 + 20 && reg < REG_HI);
}

/* False, having said why in the outcome, if the function broke the calling convention. */
static bool check_convention(const struct test_run *run, struct test_outcome *outcome)
{
    const uint32_t *reg = run->process->machine->reg;
    enum reg first = REG_NONE;
    for (enum reg r = REG_AT; r < REG_COUNT; r++) {
        if (reg[r] == run->first_reg[r] || !must_be_kept(run->test, r))
            continue;
        buffer_printf(&outcome->summary, "%s%s", first == REG_NONE ? "it does not restore " : ", ",
                      reg_name(r));
        first = first == REG_NONE ? r : first;
    }
    if (first == REG_SP) {
        int32_t moved = (int32_t)(reg[REG_SP] - run->first_reg[REG_SP]);
        buffer_printf(&outcome->detail, "$sp ends %lld bytes %s than it began.\n", llabs(moved),
                      moved < 0 ? "lower" : "higher");
    } else if (first != REG_NONE) {
        buffer_printf(&outcome->detail,
                      "A function that uses %s must save it first and restore it.\n",
                      reg_name(first));
        detail_of_change(&outcome->detail, run, first);
    } else {
        struct buffer where = {0};
        uint32_t address;
        if (!test_run_find_overrun(run, &where, &address))
            return true;
        buffer_printf(&outcome->summary, "it writes %s", buffer_string(&where));
        detail_of_store(&outcome->detail, run, address);
        buffer_free(&where);
    }
    return false;
}

static void penalise(struct assessment *assessment, struct penalty penalty, enum verdict verdict)
{
    if (penalty.kind == PENALTY_FAIL)
        assessment->outcome.verdict = verdict;
    else
        assessment->deduction += amount_of(penalty.amount, assessment->run.test->points);
}

void assessment_compare(struct assessment *assessment)
{
    const struct test_run *run = &assessment->run;
    const struct test *test = run->test;
    struct test_outcome *outcome = &assessment->outcome;
    if (!check_answers(assessment)) {
        detail_of_junk(&outcome->detail, run);
        return;
    }
    if (test_run_returned(run) && test->settings.convention.kind != PENALTY_IGNORE &&
        !check_convention(run, outcome))
        penalise(assessment, test->settings.convention, VERDICT_CONVENTION);

    uint64_t steps = run->process->machine->now.steps;
    if (outcome->verdict == VERDICT_PASS && test->budget && steps > test->budget &&
        test->settings.over_budget.kind != PENALTY_IGNORE) {
        buffer_printf(&outcome->summary,
                      "%sit takes more than its budget of %" PRIu64 " instructions",
                      outcome->summary.size > 0 ? ", and " : "", test->budget);
        buffer_printf(&outcome->detail, "The answer is right, after %" PRIu64 " instructions.\n",
                      steps);
        penalise(assessment, test->settings.over_budget, VERDICT_RULE);
    }
}

void assessment_review(const struct assessment *assessment, const char *suffix,
                       struct review *review)
{
    const struct test_run *run = &assessment->run;
    const struct test_outcome *outcome = &assessment->outcome;
    struct buffer title = {0};
    graded_test_add_title(&title, run->test->name, run->test->hidden_number);
    buffer_add_string(&title, suffix);
    const char *test = buffer_string(&title);
    if (run->sandbox.gave_newline_as_key &&
        !run->build->recipe->settings.given.read_char_takes_line)
        review_add(review, REVIEW_READ_CHAR_NEWLINE, "", "%s", test);
    if (outcome->inside.size > 0 && (outcome->verdict == VERDICT_PASS || outcome->rejected))
        review_add(review, REVIEW_INSIDE_A_WORD, "", "%s: %s", test,
                   buffer_string(&outcome->inside));
    if (outcome->near_miss.size > 0)
        review_add(review, REVIEW_INSIDE_A_NUMBER, "", "%s: %s", test,
                   buffer_string(&outcome->near_miss));
    if (outcome->judge_stalled)
        review_add(review, REVIEW_JUDGE_STALLED, "", "%s: %s", test,
                   buffer_string(&outcome->summary));
    review->pool.failed |= title.failed;
    buffer_free(&title);
}

void assessment_free(struct assessment *assessment)
{
    conversation_free(&assessment->conversation);
    test_run_free(&assessment->run);
    test_outcome_free(&assessment->outcome);
}
