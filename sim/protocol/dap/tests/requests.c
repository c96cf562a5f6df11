/* Listing and running a folder's tests. docs/protocol.md has the messages. */
#include "protocol/dap/arguments.h"

#include "protocol/dap/sources.h"

enum {
    SLICE_MS = 10,
    MOST_NOTES = 100,
    MOST_COMPARED_BYTES = 64 << 10,
};

static bool open_folder(struct adapter *adapter, const json_t *arguments)
{
    if (adapter->debugger)
        return dap_fail(adapter, "a program has been launched, so tests need another adapter");
    if (adapter->tests.grading)
        return dap_fail(adapter, "the tests are running");
    dap_insist(adapter, arguments, "folder");
    struct buffer folder = {0};
    dap_path(adapter, &folder, adapter->server.surroundings->folder,
             dap_string(adapter, arguments, "folder"));
    bool open = !dap_failed(adapter) && dap_require(adapter, !folder.failed) &&
                dap_tests_open(adapter, buffer_string(&folder));
    buffer_free(&folder);
    return open;
}

static json_t *json_of_string(const char *string)
{
    return json_of_text(text_of(string));
}

static json_t *list_settings(struct adapter *adapter, const struct assignment *assignment)
{
    json_t *settings = json_object();
    if (assignment->sections.count == 0)
        return settings;
    VEC_EACH(const struct written_option, option, &assignment->sections.items->recipe->options)
        dap_put(adapter, settings, option->name, json_of_string(option->value));
    return settings;
}

static bool respond_with_list(struct adapter *adapter)
{
    const struct assignment *assignment = adapter->tests.workspace.assignment;
    json_t *tests = json_array();
    VEC_EACH(struct test *const, each, &assignment->all_tests) {
        const struct test *test = *each;
        dap_append(adapter, tests,
                   json_pack("{so so so sf sb sI}", "name", json_of_string(test->name), "section",
                             json_of_string(test->section->name), "description",
                             json_of_text(test->description), "points", test->points, "extraCredit",
                             test->settings.extra_credit, "line", (json_int_t)test->line));
    }
    struct buffer caveats = {0};
    workspace_add_caveats(&caveats, &adapter->tests.workspace);
    return dap_respond(adapter,
                       json_pack("{so sf so so so}", "name", json_of_string(assignment->name),
                                 "points", score_round(assignment->points), "tests", tests,
                                 "caveats", json_of_buffer(&caveats), "settings",
                                 list_settings(adapter, assignment)));
}

bool dap_tests(struct adapter *adapter, json_t *arguments)
{
    return open_folder(adapter, arguments) && respond_with_list(adapter);
}

/* Running */

static json_t *json_of_note(struct adapter *adapter, const struct test_note *note)
{
    struct buffer text = {0};
    test_notes_render(&text, note, 1);
    json_t *json = json_pack("{so}", "text", json_of_buffer(&text));
    dap_put_place(adapter, json,
                  note->diagnostic ? span_outermost(note->diagnostic->span) : note->span);
    return json;
}

static void put_notes(struct adapter *adapter, json_t *result, const struct test_notes *notes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < notes->list.count && i < MOST_NOTES; i++) {
        const struct test_note *note = &notes->list.items[i];
        if (note->kind != NOTE_DESCRIPTION) /* which the list of tests has */
            dap_append(adapter, list, json_of_note(adapter, note));
        if (note->kind != NOTE_EXPECTED)
            continue;
        dap_put(adapter, result, "expected",
                json_of_text(text_slice(note[0].text, 0, MOST_COMPARED_BYTES)));
        dap_put(adapter, result, "actual",
                json_of_text(text_slice(note[1].text, 0, MOST_COMPARED_BYTES)));
    }
    dap_put(adapter, result, "notes", list);
}

static json_t *json_of_result(const struct graded_test *result)
{
    return json_pack("{so ss sf so sb}", "name", json_of_string(result->name), "verdict",
                     verdict_names[result->verdict], "score", score_round(result->score), "summary",
                     json_of_string(result->summary), "ran", result->steps > 0);
}

static void hear_test(void *adapter, const struct graded_test *result,
                      const struct test_notes *notes)
{
    json_t *body = json_of_result(result);
    put_notes(adapter, body, notes);
    dap_event(adapter, "phobos/testEnded", body);
}

static void hear_rule(void *context, const struct broken_rule *rule, struct span span)
{
    struct adapter *adapter = context;
    json_t *json = json_pack("{so so so sf sb}", "name", json_of_string(rule->name), "section",
                             json_of_string(rule->section), "reason", json_of_string(rule->reason),
                             "deduction", rule->deduction, "dealbreaker", rule->dealbreaker);
    dap_put_place(adapter, json, span);
    dap_append(adapter, adapter->tests.broken_rules, json);
}

bool dap_run_tests(struct adapter *adapter, json_t *arguments)
{
    if (!open_folder(adapter, arguments))
        return false;
    struct dap_tests *tests = &adapter->tests;
    const struct grading_listener listener = {adapter, hear_test, hear_rule};
    tests->broken_rules = json_array();
    tests->grading = grading_begin(tests->workspace.assignment, &tests->workspace.submission,
                                   workspace_hand_in(), listener, &tests->pool);
    dap_require(adapter, tests->grading != NULL);
    return respond_with_list(adapter);
}

static void conclude(struct adapter *adapter)
{
    struct dap_tests *tests = &adapter->tests;
    struct review unheard = {0};
    struct graded graded = grading_conclude(tests->grading, &unheard);
    json_t *results = json_array();
    VEC_EACH(const struct graded_test, result, &graded.tests)
        dap_append(adapter, results, json_of_result(result));
    dap_require(adapter, !tests->pool.failed);
    dap_event(adapter, "phobos/testsEnded",
              json_pack("{sf so sO so so so}", "score", graded.score, "tests", results, "rules",
                        tests->broken_rules, "problem", json_of_string(graded.problem), "notes",
                        json_of_string(graded.notes), "messages", json_of_string(graded.messages)));
    review_free(&unheard);
    dap_tests_close(tests);
}

int dap_tests_slice(struct adapter *adapter)
{
    int64_t start_ms = dap_world_clock(&adapter->world);
    while (grading_advance(adapter->tests.grading)) {
        int64_t passed = dap_world_clock(&adapter->world) - start_ms;
        if (passed < 0 || passed >= SLICE_MS)
            return 0;
    }
    conclude(adapter);
    return SERVER_IDLE;
}
