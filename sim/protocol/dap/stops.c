#include "protocol/dap/stops.h"

#include "debug/commands/report.h"
#include "debug/frames.h"
#include "protocol/dap/stack.h"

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
    if (session_write_measures(adapter->debugger->session, &sheet))
        sheet_finish(&sheet);
    buffer_printf(&sheet.out, "The program exited with status %d.\n", status);
    dap_say(adapter, &sheet.out, NOWHERE);
    dap_event(adapter, "exited", json_pack("{si}", "exitCode", status));
    dap_stops_terminate(adapter);
}

/* Stopping */

static json_t *stopped_body(struct adapter *adapter, const char *reason, json_t *description)
{
    dap_references_forget(&adapter->references);
    return json_pack("{ss si sb so*}", "reason", reason, "threadId", DAP_THREAD,
                     "allThreadsStopped", true, "description", description);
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

/* The fault, limit or finding that the latest move stopped for; or NULL. */
static const struct diagnostic *trouble_of(const struct outcome *outcome)
{
    const struct diagnostics *all = &outcome->explanation;
    if (outcome->reason == REASON_FINDING)
        all = &outcome->findings;
    if (all->list.count == 0)
        return NULL;
    return all->list.items[0];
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
    bool stays = adapter->marks.stops_at_end || adapter->run.move.kind == MOVE_TO_STEP;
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
    if (trouble_of(outcome) || outcome->reason == REASON_ORIGIN)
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

void dap_stops_report(struct adapter *adapter)
{
    const struct outcome *outcome = &adapter->debugger->outcome;
    const struct diagnostic *trouble = trouble_of(outcome);
    adapter->run.moving = false;
    if (adapter->debugger->broken)
        return;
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

/* The explanation in full. The client shows the line and the call stack itself. */

static void add_remark(struct buffer *out, const struct remark *remark)
{
    buffer_add_char(out, '\n');
    if (remark->kind == REMARK_HELP)
        buffer_add_string(out, "help: ");
    else if (remark->kind == REMARK_ITEM)
        buffer_add_string(out, "    ");
    if (remark->span.line > 0) {
        format_line_name(out, remark->span);
        buffer_add_string(out, ": ");
    }
    buffer_add_string(out, remark->text);
}

/* Whether a remark is a frame, or the heading of the frames. */
static bool is_of_call_stack(const struct remark *remark)
{
    return remark->kind == REMARK_FRAME || (remark->next && remark->next->kind == REMARK_FRAME);
}

bool dap_exception_info(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    const struct diagnostic *trouble = trouble_of(&adapter->debugger->outcome);
    if (!trouble)
        return dap_fail(adapter, "the program did not stop at a fault or a finding");
    struct buffer description = {0};
    buffer_add_string(&description, trouble->text);
    for (const struct remark *remark = trouble->remarks; remark; remark = remark->next) {
        if (!is_of_call_stack(remark))
            add_remark(&description, remark);
    }
    if (trouble->severity != SEVERITY_ERROR)
        buffer_add_string(&description, "\nThis is only a warning, so the program can continue.");
    const char *code = code_infos[trouble->code].name;
    return dap_respond(adapter, json_pack("{ss so ss s{so ss}}", "exceptionId", code, "description",
                                          json_of_buffer(&description), "breakMode", "always",
                                          "details", "message",
                                          json_of_text(text_of(trouble->text)), "typeName", code));
}
