#include "system/journal.h"
#include "unit.h"

/* It replies with `number` and `bytes`, or stops. */
static struct world {
    struct host host;
    int64_t number;
    const char *bytes;
    enum stop stop;
    int asked;
} world;

static struct journal journal;

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    (void)self, (void)request;
    world.asked++;
    reply->number = world.number;
    buffer_add_string(&reply->bytes, world.bytes);
    return world.stop;
}

static void start(void)
{
    world = (struct world){{serve}, .bytes = ""};
    journal = journal_make(&world.host, 200);
}

static void finish(void)
{
    journal_free(&journal);
}

static enum stop ask(uint64_t serial, struct reply *reply)
{
    return journal.host.serve(&journal.host, &(struct request){HOST_READ_FILE, serial}, reply);
}

static void expect(uint64_t serial, int64_t number, const char *bytes)
{
    struct reply reply = {0};
    ck_assert_int_eq(ask(serial, &reply), STOP_NONE);
    ck_assert_int_eq(reply.number, number);
    ck_assert_str_eq(buffer_string(&reply.bytes), bytes);
    buffer_free(&reply.bytes);
}

/* Has the world give the next reply, and afterwards a different one. */
static void record(int64_t number, const char *bytes)
{
    world.number = number;
    world.bytes = bytes;
    expect(journal.count, number, bytes);
    world.number = 99;
    world.bytes = "";
}

START_TEST(a_request_reaches_the_world_once)
{
    record(0, "one");
    record(0, "");
    record(-1, "two");
    expect(2, -1, "two");
    expect(1, 0, "");
    expect(0, 0, "one");
    ck_assert_int_eq(world.asked, 3);

    journal.sealed = true;
    ck_assert_int_eq(ask(3, &(struct reply){0}), STOP_LIMIT);
    ck_assert_int_eq(world.asked, 3);
}
END_TEST

START_TEST(an_interrupted_request_is_made_again)
{
    struct reply reply = {0};
    world.stop = STOP_INTERRUPTED;
    ck_assert_int_eq(ask(0, &reply), STOP_INTERRUPTED);
    ck_assert_uint_eq(journal.count, 0);
    buffer_free(&reply.bytes);
    world.stop = STOP_NONE;
    record(0, "late");
    expect(0, 0, "late");
}
END_TEST

START_TEST(equal_replies_share_an_entry_that_can_be_cut)
{
    for (int i = 0; i < 1000; i++)
        record(7, "");
    ck_assert(!journal.full);
    journal_truncate(&journal, 500);
    expect(499, 7, "");
    expect(500, 99, "");
}
END_TEST

START_TEST(forgetting_keeps_the_later_replies)
{
    record(0, "old");
    record(0, "new");
    size_t before = journal_bytes(&journal);
    journal_forget(&journal, 1);
    ck_assert_uint_eq(journal_bytes(&journal), before / 2);
    expect(1, 0, "new");
}
END_TEST

START_TEST(a_full_journal_still_serves_and_can_be_emptied)
{
    for (int i = 0; i < 100; i++)
        record(0, "line");
    ck_assert(journal.full);
    ck_assert_uint_lt(journal_bytes(&journal), 250);
    journal_truncate(&journal, 1);
    record(0, "other");
    expect(0, 0, "line");
    expect(1, 0, "other");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, a_request_reaches_the_world_once);
    tcase_add_test(tests, an_interrupted_request_is_made_again);
    tcase_add_test(tests, equal_replies_share_an_entry_that_can_be_cut);
    tcase_add_test(tests, forgetting_keeps_the_later_replies);
    tcase_add_test(tests, a_full_journal_still_serves_and_can_be_emptied);
}
