/* Opening a test in the debugger, for `grade --debug` and `test --debug`. */
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/verdict/test_replay.h"
#include "session/setting_types.h"
#include "support/suggest.h"

#include <inttypes.h>

static int open_debugger(struct test_replay *replay, struct front_end front_end)
{
    struct buffer greeting = {0};
    test_replay_add_verdict(&greeting, replay);
    if (test_replay_failing_step(replay) > 0)
        buffer_printf(&greeting, "To go to the start of that call, type 'goto %" PRIu64 "'.\n",
                      test_replay_failing_step(replay));
    front_end.target.setup = test_replay_setup(replay);
    front_end.greeting = buffer_string(&greeting);
    int status = front_end_run(&front_end);
    buffer_free(&greeting);
    return status;
}

static int complain_of_name(const char *what, const struct suggestion *suggestion)
{
    if (suggestion->best.size == 0)
        return complain(EXIT_USAGE, "there is no %s '%s'", what, suggestion->typed.data);
    return complain(EXIT_USAGE, "there is no %s '%s'; did you mean '%.*s'?", what,
                    suggestion->typed.data, TEXT_ARG(suggestion->best));
}

int grade_debug_test(const struct assignment *assignment, struct submission *submission,
                     const char *test_name, struct front_end front_end)
{
    uint64_t number;
    if (!setting_parse_number(test_name, &number))
        number = 0;
    struct suggestion suggestion;
    const struct test *test = assignment_find_test(assignment, test_name, number, &suggestion);
    if (!test)
        return complain_of_name("test", &suggestion);

    struct test_replay replay;
    const char *problem = test_replay_prepare(&replay, assignment, test, submission);
    if (replay.build.problem)
        output_messages(&replay.build.messages, output_style(false));
    int status;
    if (problem)
        status = complain(EXIT_ASSEMBLY, "there is nothing to run: %s", problem);
    else
        status = open_debugger(&replay, front_end);
    test_replay_free(&replay);
    return status;
}

int grade_debug(const struct assignment *assignment, const struct roster *roster, const char *id,
                const char *test_name, struct front_end front_end)
{
    const struct student *student = NULL;
    struct suggestion suggestion = suggest_for(text_of(id));
    VEC_EACH(const struct student, each, &roster->students) {
        if (strcmp(each->person.id, id) == 0)
            student = each;
        suggest_consider(&suggestion, text_of(each->person.id));
    }
    if (!student)
        return complain_of_name("student", &suggestion);

    struct submission submission = {0};
    roster_unpack(&submission, roster, student);
    int status = grade_debug_test(assignment, &submission, test_name, front_end);
    submission_free(&submission);
    return status;
}
