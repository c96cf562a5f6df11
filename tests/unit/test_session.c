/* What a session says when it cannot go on, which only a Host that refuses can show. */
#include "assembly.h"
#include "session/session.h"
#include "unit.h"

/* A world that has input only once it is given some, and sleeps only once it is allowed to. */
struct world {
    struct host host;
    struct text input;
    bool may_sleep;
    struct buffer output;
};

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct world *world = (struct world *)self;
    if (request_reads_console(request)) {
        host_read_from(world->input, request, reply);
        return reply->bytes.size > 0 ? STOP_NONE : STOP_WAITING;
    }
    if (request_prints(request))
        buffer_add_text(&world->output, request->bytes);
    return request->kind == HOST_SLEEP && !world->may_sleep ? STOP_WAITING : STOP_NONE;
}

static struct world world;
static struct assembly assembly;
static struct session *session;

static void start(const char *source, struct settings settings, enum session_history history)
{
    world = (struct world){{serve}};
    assembly = assembly_of(source);
    ck_assert_str_eq(assembly_summary(&assembly), "");
    session = session_new(
        &(struct session_setup){assembly.program, settings, &world.host, .history = history});
    ck_assert_ptr_nonnull(session);
}

static void finish(void)
{
    session_free(session);
    assembly_free(&assembly);
    buffer_free(&world.output);
}

static enum session_state advance(uint64_t budget)
{
    return session_advance(session, budget).state;
}

START_TEST(a_dialog_that_waits_asks_once)
{
    start(".data\n"
          "question: .asciiz \"Age?\"\n"
          ".text\n"
          "la $a0, question\n"
          "li $v0, 51\n"
          "syscall\n",
          settings_default(), (enum session_history)_i);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(advance(100), SESSION_NEEDS_INPUT);
    if (_i == HISTORY_REWIND)
        ck_assert(text_is(session_console(session), "Age? "));
    world.input = text_of("36\n");
    ck_assert_int_eq(advance(100), SESSION_ENDED);
    ck_assert_str_eq(buffer_string(&world.output), "Age? ");
    ck_assert_uint_eq(session_machine(session)->reg[REG_A0], 36);
}
END_TEST

START_TEST(a_sleep_says_how_long_it_is)
{
    start("li $a0, 250\nli $v0, 32\nsyscall\n", settings_default(), HISTORY_NONE);
    struct session_status status = session_advance(session, NO_STEP_LIMIT);
    ck_assert_int_eq(status.state, SESSION_SLEEPING);
    ck_assert_uint_eq(status.sleep_ms, 250);
    world.may_sleep = true;
    ck_assert_int_eq(advance(NO_STEP_LIMIT), SESSION_ENDED);
}
END_TEST

START_TEST(a_budget_pauses_and_the_step_limit_stops)
{
    struct settings settings = settings_default();
    ck_assert(settings_set(&settings, setting_find("max_steps"), "25"));
    start("loop: j loop\n", settings, HISTORY_REPLAY);
    ck_assert_int_eq(advance(10), SESSION_RUNNING);
    ck_assert_int_eq(advance(10), SESSION_RUNNING);
    ck_assert_uint_eq(session_machine(session)->now.steps, 20);
    ck_assert_int_eq(advance(10), SESSION_STOPPED);
    ck_assert_uint_eq(session_machine(session)->now.steps, 25);
    ck_assert_int_eq(session_conclude(session, STOP_STEP_LIMIT), ENDING_LIMIT);
}
END_TEST

START_TEST(the_console_goes_back_with_the_run)
{
    start("li $v0, 1\nli $a0, 1\nsyscall\nli $a0, 2\nsyscall\n", settings_default(),
          HISTORY_REWIND);
    ck_assert_int_eq(advance(100), SESSION_ENDED);
    ck_assert(text_is(session_console(session), "12"));
    ck_assert(timeline_seek(session_timeline(session), 3));
    ck_assert(text_is(session_console(session), "1"));
    ck_assert_int_eq(advance(100), SESSION_ENDED);
    ck_assert(text_is(session_console(session), "12"));
    ck_assert_str_eq(buffer_string(&world.output), "12");
}
END_TEST

START_TEST(every_default_is_a_value_of_its_type)
{
    struct settings settings = settings_default();
    for (const struct setting *setting = setting_table; setting->name; setting++) {
        if (setting->default_text)
            ck_assert_msg(settings_set(&settings, setting, setting->default_text), "%s",
                          setting->name);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, a_dialog_that_waits_asks_once, HISTORY_NONE, HISTORY_REWIND + 1);
    tcase_add_test(tests, a_sleep_says_how_long_it_is);
    tcase_add_test(tests, a_budget_pauses_and_the_step_limit_stops);
    tcase_add_test(tests, the_console_goes_back_with_the_run);
    tcase_add_test(tests, every_default_is_a_value_of_its_type);
}
