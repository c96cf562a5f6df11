/* From a mark to one of the debugger's breakpoints. */
#include "protocol/dap/arguments.h"

#include "debug/scan.h"
#include "protocol/dap/places.h"
#include "protocol/dap/sources.h"

static bool locate_line(struct adapter *adapter, const struct dap_mark *mark,
                        struct location *location)
{
    int first = adapter->client.first_line;
    int64_t line = dap_integer(adapter, mark->wish, "line", first, INT32_MAX) - first + 1;
    struct span span = {dap_find_file(adapter, buffer_text(&mark->path)), .line = (uint32_t)line};
    if (!span.file)
        dap_fail(adapter, "this file is not part of the program");
    return !dap_failed(adapter) &&
           location_of_line(location, &adapter->debugger->index, span, &adapter->error);
}

static bool locate_function(struct adapter *adapter, const json_t *wish, struct location *location)
{
    const struct debugger *debugger = adapter->debugger;
    struct text name = dap_string(adapter, wish, "name");
    return !dap_failed(adapter) && location_parse(location, name, debugger_scope(debugger),
                                                  debugger_machine(debugger), &adapter->error);
}

static bool locate_instruction(struct adapter *adapter, const json_t *wish,
                               struct location *location)
{
    int64_t address = dap_address(adapter, wish, "instructionReference");
    if (address < 0 || address > UINT32_MAX)
        dap_fail(adapter, "that is outside the memory");
    return !dap_failed(adapter) &&
           location_of_address(location, debugger_machine(adapter->debugger), (uint32_t)address,
                               &adapter->error);
}

static bool locate_data(struct adapter *adapter, const json_t *wish, struct breakpoint *model)
{
    struct text access = dap_string(adapter, wish, "accessType");
    bool reads = text_is(access, "read") || text_is(access, "readWrite");
    if (access.size > 0 && !reads && !text_is(access, "write"))
        dap_fail(adapter, "'accessType' must be read, write or readWrite");
    struct place place;
    if (!dap_place_of_id(adapter, dap_string(adapter, wish, "dataId"), &place))
        return false;
    model->kind = BREAK_ON_ACCESS;
    model->watch = watch_make(place, reads, !text_is(access, "read"));
    return true;
}

static bool locate(struct adapter *adapter, const struct dap_mark *mark, struct breakpoint *model)
{
    switch (mark->kind) {
    case MARK_LINE:
        return locate_line(adapter, mark, &model->location);
    case MARK_FUNCTION:
        return locate_function(adapter, mark->wish, &model->location);
    case MARK_INSTRUCTION:
        return locate_instruction(adapter, mark->wish, &model->location);
    default:
        return locate_data(adapter, mark->wish, model);
    }
}

/* "5" and ">= 5" stop from the fifth hit on, "> 5" after it, "== 5" at it alone, and "% 5" at every
 * fifth. */
static bool read_hit_condition(struct adapter *adapter, struct text text, struct breakpoint *model)
{
    if (text_trim(text).size == 0)
        return true;
    bool once = scan_symbol(&text, "==") || scan_symbol(&text, "=");
    bool every = !once && scan_symbol(&text, "%");
    bool after = !once && !every && !scan_symbol(&text, ">=") && scan_symbol(&text, ">");
    uint64_t count;
    if (!scan_parse_number(text_trim(text), &count) || (count == 0 && !after))
        return dap_fail(adapter, "write a hit count as 5 (from the fifth on), == 5, > 5 or %% 5");
    model->hit_count.first = after && count < UINT64_MAX ? count + 1 : count;
    if (!once)
        model->hit_count.period = every ? count : 1;
    return true;
}

/* A condition on data sees the labels of that data's module. One on code is given its file's. */
static struct scope scope_of_condition(const struct debugger *debugger,
                                       const struct breakpoint *model)
{
    struct scope scope = debugger_scope(debugger);
    struct place place = model->watch.place;
    const struct datum *datum = program_datum_at(debugger->index.program, place.address);
    if (model->kind == BREAK_ON_ACCESS && place.reg == REG_NONE && datum)
        scope.file = span_outermost(datum->span).file;
    return scope;
}

static bool add_breakpoint(struct adapter *adapter, const struct dap_mark *mark)
{
    struct debugger *debugger = adapter->debugger;
    struct breakpoint model = {BREAK_AT_CODE};
    struct text condition = text_trim(dap_string(adapter, mark->wish, "condition"));
    read_hit_condition(adapter, dap_string(adapter, mark->wish, "hitCondition"), &model);
    if (adapter->launch.no_debug)
        dap_fail(adapter, "the program is running without debugging");
    if (dap_failed(adapter) || !locate(adapter, mark, &model))
        return false;
    return debugger_add_breakpoint(debugger, model, condition.size > 0 ? &condition : NULL,
                                   scope_of_condition(debugger, &model),
                                   &adapter->error) == REFUSAL_NONE;
}

/* What would fail a request is only this mark's problem. */
void dap_mark_place(struct adapter *adapter, struct dap_mark *mark)
{
    if (add_breakpoint(adapter, mark) && !adapter->debugger->broken)
        mark->number = adapter->debugger->breakpoints.all.count;
    buffer_free(&mark->problem);
    mark->problem = adapter->error;
    adapter->error = (struct buffer){0};
}
