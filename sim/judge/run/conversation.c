#include "judge/run/conversation.h"

#include "support/utf8.h"

enum {
    MOST_TURNS = 100000
};

bool conversation_start(struct test_conversation *conversation, struct test_run *run,
                        struct test_outcome *outcome)
{
    const struct test *test = run->test;
    *conversation = (struct test_conversation){run};
    run->sandbox.expected = test->judge || test->dialogue.count > 0;
    const char *problem = test->judge ? judge_run_start(&conversation->judge, test) : NULL;
    return !problem || test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "the judge %s", problem);
}

static struct text output_from(const struct test_conversation *conversation, size_t offset)
{
    return text_from(buffer_text(&conversation->run->sandbox.output), offset);
}

/* Notes the program's turn in the transcript, and `reply` after it as a terminal would echo it. */
static void send(struct test_conversation *conversation, struct text reply)
{
    buffer_add_text(&conversation->transcript, output_from(conversation, conversation->turn));
    buffer_add_text(&conversation->transcript, reply);
    buffer_add_text(&conversation->run->sandbox.input, reply);
    conversation->heard = conversation->turn = conversation->run->sandbox.output.size;
}

/* An expected text must follow the one before it. A rejected one may be anywhere in the turn. */
static bool check_step(struct test_conversation *conversation, const struct dialogue_step *step,
                       struct test_outcome *outcome)
{
    bool wanted = step->kind == DIALOGUE_EXPECT;
    struct buffer phrase = {0};
    struct text output =
        output_from(conversation, wanted ? conversation->heard : conversation->turn);
    struct expected_text text = *compare_choose(&step->text, output, (struct output_seams){0});
    if (wanted && outcome->inside.size > 0) /* only the first such find is reported */
        text.comparison.flags |= COMPARE_FIRST_FIND;
    struct compare_result match = compare_text(&text, output, (struct output_seams){0}, &phrase);
    bool decided = test_outcome_note_match(outcome, &text, match, wanted);
    if (decided && match.found != wanted) {
        test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "at step %zu the output %s",
                         conversation->step + 1,
                         wanted ? buffer_string(&phrase) : "must not have ");
        if (!wanted)
            utf8_add_quoted(&outcome->summary, step->text.text);
        test_outcome_note_choices(outcome, step->text.choices.count);
    } else if (decided && wanted) {
        conversation->heard += match.offset;
    }
    buffer_free(&phrase);
    return outcome->verdict == VERDICT_PASS;
}

static bool follow_dialogue(struct test_conversation *conversation, bool ended,
                            struct test_outcome *outcome)
{
    const struct test *test = conversation->run->test;
    for (; conversation->step < test->dialogue.count; conversation->step++) {
        const struct dialogue_step *step = &test->dialogue.items[conversation->step];
        if (step->kind == DIALOGUE_STOP) {
            conversation->satisfied = !ended;
            return true;
        }
        if (step->kind == DIALOGUE_SEND && ended) {
            test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                             "the program ended before step %zu, which sends ",
                             conversation->step + 1);
            utf8_add_quoted(&outcome->summary, text_trim(step->text.text));
            return false;
        }
        if (step->kind == DIALOGUE_SEND) {
            send(conversation, step->text.text);
            conversation->step++;
            return true;
        }
        if (!check_step(conversation, step, outcome))
            return false;
    }
    conversation->run->sandbox.expected = false;
    return true;
}

/* Every line of the program's gets a mark, so that it cannot pass for one of the protocol's. */
static const char *tell_judge(struct test_conversation *conversation, bool ended,
                              struct text *answer)
{
    struct buffer message = {0};
    for (struct text rest = output_from(conversation, conversation->turn); rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        buffer_add_string(&message, "> ");
        for (size_t i = 0; i < line.size; i++)
            buffer_add_char(&message,
                            (char)(line.data[i] == '\r' || !line.data[i] ? ' ' : line.data[i]));
        buffer_add_char(&message, '\n');
    }
    buffer_add_string(&message, ended ? ".\n" : "?\n");
    const char *problem = message.failed
                              ? "ran out of memory"
                              : judge_run_ask(&conversation->judge, buffer_text(&message), answer);
    buffer_free(&message);
    return problem;
}

static bool consult_judge(struct test_conversation *conversation, bool ended,
                          struct test_outcome *outcome)
{
    if (++conversation->turns > MOST_TURNS)
        return test_outcome_set(outcome, VERDICT_STEP_LIMIT,
                                "the program asked for input more than %d times", MOST_TURNS);
    struct text answer = {0};
    const char *problem = tell_judge(conversation, ended, &answer);
    outcome->judge_stalled = conversation->judge.stalled;
    if (problem)
        return test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "the judge %s", problem);
    struct text rest = answer, verb = text_split(&rest, ' ');
    if (text_is(verb, "pass")) {
        conversation->satisfied = !ended;
        return true;
    }
    if (text_is(verb, "fail"))
        return test_outcome_set(
            outcome, VERDICT_WRONG_ANSWER, "%.*s",
            TEXT_ARG(rest.size > 0 ? rest : text_of("the judge is not satisfied")));
    if (text_is(verb, "send") && ended)
        return test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                                "the program ended before the judge was done");
    if (text_is(verb, "send")) {
        send(conversation, rest);
        send(conversation, text_of("\n"));
        return true;
    }
    test_outcome_set(outcome, VERDICT_INTERNAL_ERROR,
                     "the judge must answer send, pass or fail, not ");
    utf8_add_quoted(&outcome->summary, answer);
    return false;
}

bool conversation_reply(struct test_conversation *conversation, bool ended,
                        struct test_outcome *outcome)
{
    if (conversation->satisfied)
        return true;
    if (conversation->run->test->judge)
        return consult_judge(conversation, ended, outcome);
    return follow_dialogue(conversation, ended, outcome);
}

void conversation_free(struct test_conversation *conversation)
{
    judge_run_stop(&conversation->judge);
    buffer_free(&conversation->transcript);
}
