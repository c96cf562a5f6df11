#include "grade/judging/conversation.h"

#include "grade/common/words.h"

enum {
    MOST_TURNS = 100000
};

bool partner_start(struct partner *partner, struct trial *trial, const char *folder,
                   struct finding *finding)
{
    const struct test *test = trial->test;
    *partner = (struct partner){trial, .referee.socket = -1};
    trial->sandbox.expected = test->judge || test->dialogue.count > 0;
    const char *problem = test->judge ? referee_start(&partner->referee, test, folder) : NULL;
    return !problem || finding_set(finding, VERDICT_INTERNAL_ERROR, "the judge %s", problem);
}

static struct text output_from(const struct partner *partner, size_t offset)
{
    return text_from(buffer_text(&partner->trial->sandbox.output), offset);
}

/* Notes the program's turn in the transcript, and `reply` after it as a terminal would echo it. */
static void send(struct partner *partner, struct text reply)
{
    buffer_add_text(&partner->transcript, output_from(partner, partner->turn));
    buffer_add_text(&partner->transcript, reply);
    buffer_add_text(&partner->trial->sandbox.input, reply);
    partner->heard = partner->turn = partner->trial->sandbox.output.size;
}

/* An expected text must follow the one before it. A rejected one may be anywhere in the turn. */
static bool check_step(struct partner *partner, const struct step *step, struct finding *finding)
{
    bool wanted = step->kind == STEP_EXPECT;
    struct buffer phrase = {0};
    struct match match =
        compare_text(&step->text, output_from(partner, wanted ? partner->heard : partner->turn),
                     (struct seams){0}, &phrase);
    bool decided = finding_note_match(finding, &step->text, match, wanted);
    if (decided && match.found != wanted) {
        finding_set(finding, VERDICT_WRONG_ANSWER, "at step %zu the output %s", partner->step + 1,
                    wanted ? buffer_string(&phrase) : "must not have ");
        if (!wanted)
            add_quoted(&finding->summary, step->text.text);
    } else if (decided && wanted) {
        partner->heard += match.offset;
    }
    buffer_free(&phrase);
    return finding->verdict == VERDICT_PASS;
}

static bool follow_dialogue(struct partner *partner, bool ended, struct finding *finding)
{
    const struct test *test = partner->trial->test;
    for (; partner->step < test->dialogue.count; partner->step++) {
        const struct step *step = &test->dialogue.items[partner->step];
        if (step->kind == STEP_STOP) {
            partner->satisfied = !ended;
            return true;
        }
        if (step->kind == STEP_SEND && ended) {
            finding_set(finding, VERDICT_WRONG_ANSWER,
                        "the program ended before step %zu, which sends ", partner->step + 1);
            add_quoted(&finding->summary, text_trim(step->text.text));
            return false;
        }
        if (step->kind == STEP_SEND) {
            send(partner, step->text.text);
            partner->step++;
            return true;
        }
        if (!check_step(partner, step, finding))
            return false;
    }
    partner->trial->sandbox.expected = false;
    return true;
}

/* Every line of the program's gets a mark, so that it cannot pass for one of the protocol's. */
static const char *tell_judge(struct partner *partner, bool ended, struct text *answer)
{
    struct buffer message = {0};
    for (struct text rest = output_from(partner, partner->turn); rest.size > 0;) {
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
                              : referee_ask(&partner->referee, buffer_text(&message), answer);
    buffer_free(&message);
    return problem;
}

static bool consult_judge(struct partner *partner, bool ended, struct finding *finding)
{
    if (++partner->turns > MOST_TURNS)
        return finding_set(finding, VERDICT_STEP_LIMIT,
                           "the program asked for input more than %d times", MOST_TURNS);
    struct text answer = {0};
    const char *problem = tell_judge(partner, ended, &answer);
    finding->judge_stalled = partner->referee.stalled;
    if (problem)
        return finding_set(finding, VERDICT_INTERNAL_ERROR, "the judge %s", problem);
    struct text rest = answer, verb = text_split(&rest, ' ');
    if (text_is(verb, "pass")) {
        partner->satisfied = !ended;
        return true;
    }
    if (text_is(verb, "fail"))
        return finding_set(finding, VERDICT_WRONG_ANSWER, "%.*s",
                           TEXT_ARG(rest.size > 0 ? rest : text_of("the judge is not satisfied")));
    if (text_is(verb, "send") && ended)
        return finding_set(finding, VERDICT_WRONG_ANSWER,
                           "the program ended before the judge was done");
    if (text_is(verb, "send")) {
        send(partner, rest);
        send(partner, text_of("\n"));
        return true;
    }
    finding_set(finding, VERDICT_INTERNAL_ERROR, "the judge must answer send, pass or fail, not ");
    add_quoted(&finding->summary, answer);
    return false;
}

static bool take_turn(struct partner *partner, bool ended, struct finding *finding)
{
    return partner->trial->test->judge ? consult_judge(partner, ended, finding)
                                       : follow_dialogue(partner, ended, finding);
}

bool partner_reply(struct partner *partner, struct finding *finding)
{
    return take_turn(partner, false, finding);
}

bool partner_finish(struct partner *partner, struct finding *finding)
{
    return partner->satisfied || take_turn(partner, true, finding);
}

void partner_free(struct partner *partner)
{
    if (partner->trial)
        referee_stop(&partner->referee);
    buffer_free(&partner->transcript);
}
