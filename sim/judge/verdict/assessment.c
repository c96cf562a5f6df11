#include "judge/verdict/assessment.h"

#include "judge/verdict/detail.h"
#include "judge/verdict/test_screen.h"
#include "judge/verdict/test_state.h"
#include "judge/verdict/test_text.h"
#include "support/find.h"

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
        else if (!conversation_reply(&assessment->conversation, false, &assessment->outcome))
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
        detail_at(&outcome->notes, run, run->process->machine->now.pc, "It was still writing at");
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
    detail_of_stop(&outcome->notes, run, patient);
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
        detail_of_stop(&outcome->notes, run, patient);
        return false;
    }
    if (!run->test->call || run->test->checks_exit)
        return true;
    bool exited = run->stop == STOP_EXIT;
    detail_at(&outcome->notes, run, process->machine->now.pc - (exited ? 0 : 4),
              exited ? "The program was ended at" : "The last instruction is at");
    test_notes_say(&outcome->notes, "A function must end with jr $ra.");
    return test_outcome_set(outcome, VERDICT_NO_RETURN, "%s %s instead of returning",
                            run->test->call,
                            exited ? "ended the program" : "ran off the end of the code");
}

/* Adds what the program printed or, with what it was sent, the whole conversation. */
static void show_console(struct assessment *assessment)
{
    const struct test_run *run = &assessment->run;
    struct test_conversation *conversation = &assessment->conversation;
    struct test_notes *notes = &assessment->outcome.notes;
    struct text output = buffer_text(&run->sandbox.output);
    if (run->test->judge || run->test->dialogue.count > 0) {
        buffer_add_text(&conversation->transcript, text_from(output, conversation->turn));
        output = buffer_text(&conversation->transcript);
        test_notes_add(notes,
                       (struct test_note){NOTE_ACTUAL, "The conversation", output, NOT_FOUND});
    } else if (output.size > 0) {
        size_t offset = run->sandbox.excess ? 0 : NOT_FOUND;
        test_notes_add(notes, (struct test_note){NOTE_ACTUAL, "Output", output, offset});
    }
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
    test_notes_add_diagnostics(&outcome->notes, session_findings(session));
    if (talked_well && !check_stop(assessment, &monitor->patient)) {
        show_console(assessment);
        detail_of_junk(&outcome->notes, &assessment->run);
        return false;
    }
    if (talked_well && conversation_reply(&assessment->conversation, true, outcome))
        return true;
    show_console(assessment);
    if (outcome->verdict == VERDICT_WRONG_ANSWER)
        detail_of_printing(&outcome->notes, &assessment->run, assessment->conversation.turn,
                           "The last reply starts at");
    return false;
}

static bool check_answers(struct test_run *run, struct test_outcome *outcome)
{
    const struct test *test = run->test;
    VEC_EACH(const struct binding, check, &test->checks) {
        if (!test_state_check(run, check, outcome))
            return false;
    }
    if (!test_text_check(run, outcome))
        return false;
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
        bool wide = test_value_is_wide(&check->value);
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
        test_notes_say(&outcome->notes, "$sp ends %lld bytes %s than it began.", llabs(moved),
                       moved < 0 ? "lower" : "higher");
    } else if (first != REG_NONE) {
        test_notes_say(&outcome->notes,
                       "A function that uses %s must save it first and restore it.",
                       reg_name(first));
        detail_of_change(&outcome->notes, run, first);
    } else {
        uint32_t address;
        if (!test_run_find_overrun(run, &outcome->summary, &address))
            return true;
        detail_of_store(&outcome->notes, run, address);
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
    if (!check_answers(&assessment->run, outcome)) {
        detail_of_junk(&outcome->notes, run);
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
        test_notes_say(&outcome->notes, "The answer is right, after %" PRIu64 " instructions.",
                       steps);
        penalise(assessment, test->settings.over_budget, VERDICT_RULE);
    }
}

void assessment_review(const struct assessment *assessment, const char *suffix,
                       struct review *review)
{
    const struct test_run *run = &assessment->run;
    const struct test_outcome *outcome = &assessment->outcome;
    const char *test = run->test->title;
    if (run->sandbox.gave_newline_as_key &&
        !run->build->recipe->settings.given.read_char_takes_line)
        review_add(review, REVIEW_READ_CHAR_NEWLINE, "", "%s%s", test, suffix);
    if (outcome->inside.size > 0 && (outcome->verdict == VERDICT_PASS || outcome->rejected))
        review_add(review, REVIEW_INSIDE_A_WORD, "", "%s%s: %s", test, suffix,
                   buffer_string(&outcome->inside));
    if (outcome->near_miss.size > 0)
        review_add(review, REVIEW_INSIDE_A_NUMBER, "", "%s%s: %s", test, suffix,
                   buffer_string(&outcome->near_miss));
    if (outcome->judge_stalled)
        review_add(review, REVIEW_JUDGE_STALLED, "", "%s%s: %s", test, suffix,
                   buffer_string(&outcome->summary));
}

void assessment_free(struct assessment *assessment)
{
    conversation_free(&assessment->conversation);
    test_run_free(&assessment->run);
    test_outcome_free(&assessment->outcome);
}
