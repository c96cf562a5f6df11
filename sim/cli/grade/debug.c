/* phobos grade --debug. The test is run once as it is for grading, which gives its verdict and all
 * that a dialogue or a judge sent it. The debugger then repeats that run. */
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "grade/common/words.h"
#include "grade/judging/examination.h"
#include "support/suggest.h"

struct rehearsal {
    const struct trial *graded;
    struct trial trial;
};

static bool prepare(void *context, struct process *process)
{
    struct rehearsal *rehearsal = context;
    const struct trial *graded = rehearsal->graded;
    struct finding unheard = {0};
    bool ready = trial_prepare(&rehearsal->trial, graded->build, graded->test,
                               buffer_text(&graded->sandbox.input), process, &unheard);
    rehearsal->trial.sandbox.most_memory = UINT64_MAX; /* the debugger's history would count */
    finding_free(&unheard);
    return ready;
}

static void release(void *context, struct process *process)
{
    (void)process;
    struct trial *trial = &((struct rehearsal *)context)->trial;
    trial->process = NULL;
    trial_free(trial);
}

static bool describe_end(void *context, const struct process *process, enum stop stop,
                         struct buffer *out)
{
    struct trial *trial = &((struct rehearsal *)context)->trial;
    trial->stop = stop;
    if (!trial_returned(trial))
        return false;
    buffer_printf(out, "The function has returned to the test, with $v0 = %d.\n",
                  (int32_t)process->machine->reg[REG_V0]);
    return true;
}

static int open_debugger(const struct examination *examination, struct debug_session session)
{
    const struct trial *graded = &examination->trial;
    const struct finding *finding = &examination->finding;
    struct buffer line = {0}, greeting = {0};
    buffer_printf(&line, "%s: %s%s%s", graded->test->name, verdict_name(finding->verdict),
                  finding->summary.size > 0 ? ": " : "", buffer_string(&finding->summary));
    add_lines(&greeting, "", buffer_text(&line));

    struct rehearsal rehearsal = {graded};
    session.target = (struct debug_target){
        .program = graded->build->program,
        .options = trial_options(graded->build, graded->test),
        .max_steps = graded->test->settings.max_steps,
        .checks = {graded->build->recipe->check ? EVERY_CHECK : 0},
        .context = &rehearsal,
        .prepare = prepare,
        .starts_in_call = graded->test->call != NULL,
        .release = release,
        .describe_end = describe_end,
    };
    session.world = &rehearsal.trial.sandbox.host;
    session.greeting = buffer_string(&greeting);
    int status = debug_session_run(&session);
    release(&rehearsal, NULL);
    buffer_free(&line);
    buffer_free(&greeting);
    return status;
}

static int debug_test(const struct assignment *assignment, const struct section *section,
                      const struct test *test, struct submission *submission,
                      struct debug_session session)
{
    struct build build = build_make(assignment, section->recipe, submission);
    struct conduct conduct = {&build};
    struct examination examination = {0};
    if (!build.problem && examination_run(&examination, test, &conduct, assignment->folder))
        examination_assess(&examination);
    if (build.problem)
        output_messages(&build.messages, output_style(false));
    int status =
        examination.ran
            ? open_debugger(&examination, session)
            : complain(EXIT_ASSEMBLY, "there is nothing to run: %s",
                       build.problem ? build.problem : buffer_string(&examination.finding.summary));
    examination_free(&examination);
    build_free(&build);
    return status;
}

static int complain_of_name(const char *what, const struct suggestion *suggestion)
{
    if (suggestion->best.size == 0)
        return complain(EXIT_USAGE, "there is no %s '%s'", what, suggestion->typed.data);
    return complain(EXIT_USAGE, "there is no %s '%s'; did you mean '%.*s'?", what,
                    suggestion->typed.data, TEXT_ARG(suggestion->best));
}

int grade_debug(const struct assignment *assignment, const struct roster *roster, const char *id,
                const char *test_name, struct debug_session session)
{
    const struct student *student = NULL;
    struct suggestion suggestion = suggest_for(text_of(id));
    VEC_EACH(const struct student, each, &roster->students) {
        student = strcmp(each->person.id, id) == 0 ? each : student;
        suggest_consider(&suggestion, text_of(each->person.id));
    }
    if (!student)
        return complain_of_name("student", &suggestion);

    const struct section *home = NULL;
    const struct test *chosen = NULL;
    uint64_t wanted, number = 0;
    bool numbered = parse_number(test_name, &wanted);
    suggestion = suggest_for(text_of(test_name));
    VEC_EACH(const struct section, section, &assignment->sections) {
        VEC_EACH(const struct test, test, &section->tests) {
            number++;
            if (strcmp(test->name, test_name) == 0 || (!chosen && numbered && number == wanted)) {
                home = section;
                chosen = test;
            }
            suggest_consider(&suggestion, text_of(test->name));
        }
    }
    if (!chosen)
        return complain_of_name("test", &suggestion);

    struct submission submission = {0};
    submission_open(&submission, roster, student);
    int status = debug_test(assignment, home, chosen, &submission, session);
    submission_free(&submission);
    return status;
}
