#include "protocol/dap/stops.h"

#include "debug/commands/report.h"
#include "debug/frames.h"
#include "protocol/dap/history.h"
#include "protocol/dap/stack.h"
#include "protocol/dap/trouble.h"

#include <inttypes.h>

/* As `phobos run` has them. */
enum {
    STATUS_OF_FAULT = 70,
    STATUS_OF_LIMIT = 124,
};

/* Ending */

void dap_stops_terminate(struct adapter *adapter)
{
    if (adapter->run.terminated)
        return;
    if (adapter->run.moving) {
        debugger_cancel_move(adapter->debugger);
        dap_console_flush(adapter);
    }
    adapter->run.moving = false;
    adapter->run.terminated = true;
    dap_event(adapter, "terminated", json_object());
}

static int exit_status(const struct debugger *debugger)
{
    enum stop stop = debugger_ended(debugger);
    if (stop == STOP_LIMIT || debugger->outcome.stop == STOP_STEP_LIMIT)
        return STATUS_OF_LIMIT;
    if ((stop != STOP_EXIT && stop != STOP_END_OF_CODE) || debugger->outcome.findings.errors > 0)
        return STATUS_OF_FAULT;
    return session_process(debugger->session)->state.exit_status & 0xff;
}

void dap_stops_exit(struct adapter *adapter)
{
    int status = exit_status(adapter->debugger);
    struct sheet sheet = {0};
    dap_devices_show(adapter, true);
    if (session_write_measures(adapter->debugger->session, &sheet))
        sheet_finish(&sheet);
    buffer_printf(&sheet.out, "The program exited with status %d.\n", status);
    dap_say(adapter, &sheet.out, NOWHERE);
    dap_event(adapter, "exited", json_pack("{si}", "exitCode", status));
    dap_stops_terminate(adapter);
}

/* Stopping */

static const char *ending_name(const struct debugger *debugger)
{
    enum stop stop = debugger_ended(debugger);
    if (stop == STOP_LIMIT)
        return "limit";
    if (stop != STOP_EXIT && stop != STOP_END_OF_CODE)
        return "fault";
    return debugger->outcome.findings.errors > 0 ? "check" : "finished";
}

/* Where the run has stopped, and how it has ended if it can go no further. */
static json_t *describe_stop(struct adapter *adapter)
{
    const struct debugger *debugger = adapter->debugger;
    json_t *json = json_object();
    dap_history_put_position(adapter, json);
    if (!debugger_ended(debugger))
        return json;
    dap_put(adapter, json, "ending", json_string(ending_name(debugger)));
    dap_put(adapter, json, "exitStatus", json_integer(exit_status(debugger)));
    struct sheet sheet = {0};
    if (session_write_measures(debugger->session, &sheet)) {
        sheet_finish(&sheet);
        dap_put(adapter, json, "measures", json_of_buffer(&sheet.out));
    }
    return json;
}

static json_t *stopped_body(struct adapter *adapter, const char *reason, json_t *description)
{
    dap_references_forget(&adapter->references);
    dap_devices_show(adapter, true);
    return json_pack("{ss si sb so* so}", "reason", reason, "threadId", DAP_THREAD,
                     "allThreadsStopped", true, "description", description, "phobos",
                     describe_stop(adapter));
}

void dap_stops_announce(struct adapter *adapter, const char *reason, json_t *description)
{
    dap_event(adapter, "stopped", stopped_body(adapter, reason, description));
}

void dap_stops_resume(struct adapter *adapter)
{
    dap_event(adapter, "continued",
              json_pack("{si sb}", "threadId", DAP_THREAD, "allThreadsContinued", true));
}

/* Says whole lines, and returns the first as a stop's description. */
static json_t *say_and_describe(struct adapter *adapter, struct buffer *lines)
{
    struct text rest = buffer_text(lines);
    json_t *description = json_of_text(text_split(&rest, '\n'));
    dap_say(adapter, lines, frames_get(adapter->debugger, 0).span);
    return description;
}

static void announce_trouble(struct adapter *adapter, const struct diagnostic *trouble)
{
    json_t *body = stopped_body(adapter, "exception", json_of_text(text_of(trouble->text)));
    dap_put(adapter, body, "text", json_string(code_infos[trouble->code].name));
    dap_event(adapter, "stopped", body);
}

static void announce_breakpoint(struct adapter *adapter)
{
    const struct debugger *debugger = adapter->debugger;
    const struct outcome *outcome = &debugger->outcome;
    struct buffer lines = {0};
    if (outcome->hit.condition_failed)
        buffer_printf(&lines, "The breakpoint's condition has no value: %s\n",
                      buffer_string(&outcome->condition_error));
    if (outcome->hit.kind == BREAK_ON_ACCESS)
        report_sighting(&lines, debugger_machine(debugger), outcome);
    json_t *description = lines.size > 0 ? say_and_describe(adapter, &lines) : NULL;

    const struct dap_mark *mark = dap_marks_find(&adapter->marks, outcome->hit.number);
    json_t *body = stopped_body(adapter, dap_marks_reason(mark), description);
    if (mark)
        dap_put(adapter, body, "hitBreakpointIds", json_pack("[i]", mark->id));
    dap_event(adapter, "stopped", body);
}

static void announce_origin(struct adapter *adapter)
{
    const struct debugger *debugger = adapter->debugger;
    struct buffer lines = {0};
    if (debugger->outcome.reason == REASON_NO_ORIGIN) {
        report_no_origin(&lines, debugger, adapter->run.move.place);
    } else if (debugger->outcome.reason == REASON_EDIT) {
        buffer_add_string(&lines, "Origin: you changed it here.\n");
    } else {
        buffer_add_string(&lines, "Origin: ");
        report_sighting(&lines, debugger_machine(debugger), &debugger->outcome);
    }
    dap_stops_announce(adapter, "goto", say_and_describe(adapter, &lines));
}

static void announce_start_of_history(struct adapter *adapter)
{
    const char *description = "At the start of the program";
    if (timeline_first(adapter->debugger->timeline) > 0)
        description = "History starts here: the input before it was too much to keep";
    dap_stops_announce(adapter, "entry", json_string(description));
}

static void announce_machine_stop(struct adapter *adapter)
{
    bool stays = adapter->marks.stops_at_end || adapter->run.move.kind >= MOVE_TO_STEP;
    if (adapter->debugger->outcome.stop == STOP_INTERRUPTED)
        dap_stops_announce(adapter, "pause", NULL);
    else if (stays && !adapter->launch.no_debug)
        dap_stops_announce(adapter, "pause", json_string("The program has ended"));
    else
        dap_stops_exit(adapter);
}

/* How many macros the client is to see the run inside. Of the lines that begin at one address it is
 * shown the outermost, unless the stop concerns another. */
static size_t macro_depth_of_stop(const struct debugger *debugger)
{
    const struct outcome *outcome = &debugger->outcome;
    const struct breakpoint *hit = breakpoints_find(&debugger->breakpoints, outcome->hit.number);
    struct debug_frame frame = frames_get(debugger, 0);
    struct span line = frame.span;
    if (dap_trouble_of(outcome) || outcome->reason == REASON_ORIGIN)
        return dap_macro_depth(line);
    while (line.expansion &&
           debug_index_starts_macro(debugger->index.program, frame.pc, line.expansion)) {
        if (hit && hit->location.line.line == line.line &&
            strcmp(hit->location.line.file->path, line.file->path) == 0)
            break;
        line = line.expansion->site;
    }
    return dap_macro_depth(line);
}

/* Without debugging nothing stops the run but its end, a limit or a finding that is an error. */
static void go_on_or_exit(struct adapter *adapter)
{
    const struct outcome *outcome = &adapter->debugger->outcome;
    if (outcome->reason == REASON_FINDING && outcome->findings.errors == 0)
        dap_run_begin(adapter, (struct move){MOVE_CONTINUE});
    else
        dap_stops_exit(adapter);
}

static bool is_seek_to_finding(const struct adapter *adapter)
{
    const struct debugger *debugger = adapter->debugger;
    return adapter->run.move.kind == MOVE_SEEK && debugger->outcome.reason == REASON_ARRIVED &&
           dap_milestone_is_here(adapter, MILESTONE_FINDING);
}

void dap_stops_report(struct adapter *adapter)
{
    const struct outcome *outcome = &adapter->debugger->outcome;
    const struct diagnostic *trouble = dap_trouble_of(outcome);
    adapter->run.moving = false;
    if (adapter->debugger->broken)
        return;
    if (is_seek_to_finding(adapter)) {
        dap_run_begin(adapter, (struct move){MOVE_INSTRUCTION}); /* which finds it again */
        return;
    }
    if (outcome->reason == REASON_FINDING)
        dap_milestones_add(adapter, MILESTONE_FINDING);
    if (outcome->reason != REASON_NO_ORIGIN)
        adapter->run.macro_depth = macro_depth_of_stop(adapter->debugger);
    dap_console_flush(adapter);
    dap_say_diagnostics(adapter, "console", &outcome->findings);
    dap_say_diagnostics(adapter, "console", &outcome->explanation);

    if (trouble && adapter->launch.no_debug) {
        go_on_or_exit(adapter);
        return;
    }
    if (trouble) {
        announce_trouble(adapter, trouble);
        return;
    }
    switch (outcome->reason) {
    case REASON_BREAKPOINT:
        announce_breakpoint(adapter);
        break;
    case REASON_ORIGIN:
    case REASON_EDIT:
    case REASON_NO_ORIGIN:
        announce_origin(adapter);
        break;
    case REASON_NO_HISTORY:
        announce_start_of_history(adapter);
        break;
    case REASON_MACHINE_STOP:
    case REASON_CALL_RETURNED:
        announce_machine_stop(adapter);
        break;
    default:
        dap_stops_announce(adapter, "step", NULL);
    }
}
