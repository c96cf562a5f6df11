#include "protocol/dap/history.h"

#include "debug/frames.h"
#include "protocol/dap/arguments.h"
#include "protocol/dap/sources.h"
#include "protocol/dap/stack.h"

enum {
    MOST_FOLLOWED_SPEED = 1000 /* above it, the line that is running is a blur */
};

bool dap_history_replays_input(const struct adapter *adapter)
{
    const struct timeline *timeline = adapter->debugger->timeline;
    if (timeline_now(timeline) >= timeline->furthest)
        return false;
    return dap_run_is_listening(adapter) || dap_milestone_is_ahead(adapter, MILESTONE_INPUT) ||
           dap_milestone_is_ahead(adapter, MILESTONE_KEY);
}

void dap_history_put_position(struct adapter *adapter, json_t *object)
{
    struct debug_frame frame = frames_get(adapter->debugger, 0);
    size_t macro_depth = adapter->run.moving ? 0 : adapter->run.macro_depth;
    struct span line = frame.span;
    while (dap_macro_depth(line) > macro_depth)
        line = line.expansion->site;
    uint64_t step = timeline_now(adapter->debugger->timeline);
    dap_put(adapter, object, "step", json_integer((json_int_t)step));
    dap_put(adapter, object, "address", json_integer(frame.pc));
    dap_put_place(adapter, object, line);
}

static bool can_be_followed(const struct adapter *adapter)
{
    uint64_t limit = dap_pace_limit(adapter);
    return !adapter->run.moving || adapter->run.needs_input ||
           (limit > 0 && limit <= MOST_FOLLOWED_SPEED);
}

bool dap_progress(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    const struct timeline *timeline = adapter->debugger->timeline;
    dap_milestones_trim(adapter);
    json_t *body = json_pack(
        "{sI sI sI sb sb sb so}", "step", (json_int_t)timeline_now(timeline), "first",
        (json_int_t)timeline_first(timeline), "furthest", (json_int_t)timeline->furthest,
        "listening", dap_run_is_listening(adapter), "replaysInput",
        dap_history_replays_input(adapter), "wroteFilesAhead",
        dap_milestone_is_ahead(adapter, MILESTONE_FILE), "marks", dap_milestones_json(adapter));
    dap_put(adapter, body, "sleeps", dap_sleeps_json(adapter));
    dap_console_put_state(adapter, body);
    if (can_be_followed(adapter))
        dap_history_put_position(adapter, body);
    return dap_respond(adapter, body);
}

bool dap_seek(struct adapter *adapter, json_t *arguments)
{
    dap_insist(adapter, arguments, "step");
    uint64_t step = (uint64_t)dap_integer(adapter, arguments, "step", 0, INT64_MAX);
    uint64_t reach = (uint64_t)dap_integer(adapter, arguments, "reach", 0, INT64_MAX);
    if (dap_failed(adapter))
        return false;
    dap_milestones_trim(adapter);
    step = dap_sleeps_snap(&adapter->sleeps, step, reach);
    dap_run_abandon(adapter);
    adapter->run.steps_over = false;
    return dap_run_begin(adapter, (struct move){MOVE_SEEK, .step = step});
}

bool dap_take_over(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    if (adapter->run.terminated)
        return dap_fail(adapter, "the session has ended");
    if (debugger_check_alive(adapter->debugger, &adapter->error))
        return false;
    dap_run_abandon(adapter);
    debugger_forget_future(adapter->debugger);
    dap_console_forget_input(adapter);
    return adapter->debugger->broken || dap_run_begin(adapter, (struct move){MOVE_CONTINUE});
}
