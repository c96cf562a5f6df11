#include "protocol/dap/arguments.h"

#include "judge/verdict/detail.h"
#include "protocol/dap/loading.h"

bool dap_tests_open(struct adapter *adapter, const char *folder)
{
    dap_tests_close(&adapter->tests);
    adapter->launch.folder = arena_copy(&adapter->launch.arena, text_of(folder));
    const struct file_reader *reader = adapter->server.surroundings->reader;
    struct grading_system system = {.pages = adapter->server.surroundings->pages};
    return dap_require(adapter, adapter->launch.folder != NULL) &&
           workspace_open(&adapter->tests.workspace, folder, reader, system, &adapter->error) ==
               WORKSPACE_OPEN;
}

void dap_tests_close(struct dap_tests *tests)
{
    grading_free(tests->grading);
    pool_free(&tests->pool);
    json_decref(tests->broken_rules);
    test_replay_free(&tests->replay);
    workspace_close(&tests->workspace);
    *tests = (struct dap_tests){0};
}

bool dap_tests_load(struct adapter *adapter, const char *folder, struct text name,
                    struct session_setup *setup)
{
    if (!dap_tests_open(adapter, folder))
        return false;
    struct workspace *workspace = &adapter->tests.workspace;
    struct test_replay *replay = &adapter->tests.replay;
    struct suggestion unused;
    const struct test *test = assignment_find_test(workspace->assignment, name.data, 0, &unused);
    if (!test)
        return dap_fail(adapter, "there is no test '%s'", name.data);
    const char *problem =
        test_replay_prepare(replay, workspace->assignment, test, &workspace->submission);
    if (replay->build.verdict == VERDICT_ASSEMBLY_ERROR)
        return dap_refuse_program(adapter, &replay->build.messages);
    if (problem)
        return dap_fail(adapter, "there is nothing to run: %s", problem);
    *setup = test_replay_setup(replay);
    setup->viewer = &adapter->world.host;
    return true;
}

void dap_tests_greet(struct adapter *adapter)
{
    const struct assessment *graded = &adapter->tests.replay.graded;
    const struct test *test = graded->run.test;
    struct buffer line = {0}, call = {0};
    if (graded->culprit.call < test->calls.count)
        detail_add_call(&call, &test->calls.items[graded->culprit.call]);
    dap_event(adapter, "phobos/testLaunched",
              json_pack("{ss so so}", "verdict", verdict_names[graded->outcome.verdict], "summary",
                        json_of_text(buffer_text(&graded->outcome.summary)), "call",
                        json_of_buffer(&call)));
    test_replay_add_verdict(&line, &adapter->tests.replay);
    dap_say(adapter, &line, NOWHERE);
}
