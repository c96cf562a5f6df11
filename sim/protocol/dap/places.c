#include "protocol/dap/places.h"

#include "debug/edits.h"
#include "debug/scan.h"
#include "protocol/dap/arguments.h"
#include "protocol/dap/stack.h"
#include "protocol/dap/stops.h"

#include <inttypes.h>

/* Finding a place */

/* A label of data is all of its data. */
static bool place_of_expression(struct adapter *adapter, const json_t *arguments, const char *key,
                                struct place *place)
{
    const struct debugger *debugger = adapter->debugger;
    struct text text = dap_string(adapter, arguments, key);
    if (!dap_insist(adapter, arguments, key) || !dap_select_frame(adapter, arguments))
        return false;
    struct expression *expression =
        expression_parse(text, debugger_scope(debugger), &adapter->error);
    bool found = expression &&
                 expression_place(expression, debugger_machine(debugger), place, &adapter->error);
    const struct symbol *label = found ? expression_label(expression) : NULL;
    if (label && !label->code && !expression_count(expression))
        *place = variables_of_label(debugger, label).place;
    expression_free(expression);
    return found;
}

static bool place_of_child(struct adapter *adapter, const json_t *arguments, struct place *place)
{
    struct dap_container container;
    struct text name = dap_string(adapter, arguments, "name");
    dap_insist(adapter, arguments, "name");
    if (!dap_read_reference(adapter, arguments, &container))
        return false;
    return dap_container_find(adapter->debugger, container, name, place) ||
           dap_fail(adapter, "there is no variable '%.80s' there", name.data);
}

/* Changing it */

bool dap_change(struct adapter *adapter, struct place place, struct value value)
{
    if (adapter->run.terminated)
        return dap_fail(adapter, "the session has ended");
    enum refusal refusal = debugger_set(adapter->debugger, place, value, &adapter->error);
    if (refusal == REFUSAL_ENDED)
        buffer_add_string(&adapter->error, "; step back first");
    return !refusal && !adapter->debugger->broken;
}

void dap_announce_change(struct adapter *adapter, struct progress before)
{
    const struct progress *now = &debugger_machine(adapter->debugger)->now;
    dap_console_flush(adapter);
    if (now->steps < before.steps)
        dap_stops_announce(adapter, "goto",
                           json_string("Went back to before the instruction that failed"));
    else if (now->pc != before.pc)
        dap_stops_announce(adapter, "goto", NULL);
    else if (adapter->client.hears_invalidated) /* other variables may show the same bytes */
        dap_event(adapter, "invalidated", json_pack("{s[s]}", "areas", "variables"));
}

/* An editor offers the value as it was shown, where a label or a string may follow an address. */
static struct text without_annotation(struct text value)
{
    struct text rest = value, address = scan_word(&rest);
    rest = text_trim(rest);
    bool labelled = text_starts_with(rest, "<") && memchr(rest.data, '>', rest.size);
    if (text_starts_with(address, "0x") && (labelled || text_starts_with(rest, "\"")))
        return address;
    return value;
}

static bool assign(struct adapter *adapter, const json_t *arguments, struct place place)
{
    const struct debugger *debugger = adapter->debugger;
    const struct machine *machine = debugger_machine(debugger);
    struct text text = without_annotation(dap_string(adapter, arguments, "value"));
    enum format format = dap_format(adapter, arguments);
    if (place.count > 1)
        dap_fail(adapter, "this is %" PRIu32 " values; unfold it and set one", place.count);
    if (!dap_insist(adapter, arguments, "value") || dap_failed(adapter))
        return false;

    struct progress before = machine->now;
    struct expression *expression =
        expression_parse(text, debugger_scope(debugger), &adapter->error);
    struct value value;
    bool known = expression && expression_value(expression, machine, &value, &adapter->error);
    expression_free(expression);
    if (!known || !dap_change(adapter, place, value))
        return false;
    dap_respond(adapter, dap_show_place(adapter, "value", place, format));
    dap_announce_change(adapter, before);
    return true;
}

bool dap_set_variable(struct adapter *adapter, json_t *arguments)
{
    struct place place;
    return place_of_child(adapter, arguments, &place) && assign(adapter, arguments, place);
}

bool dap_set_expression(struct adapter *adapter, json_t *arguments)
{
    struct place place;
    return place_of_expression(adapter, arguments, "expression", &place) &&
           assign(adapter, arguments, place);
}

/* Watching it. A `dataId` is the four numbers of a place. */

bool dap_place_of_id(struct adapter *adapter, struct text id, struct place *place)
{
    const uint64_t most[] = {REG_NONE, UINT32_MAX, UINT32_MAX, VALUE_DOUBLE};
    uint64_t parts[COUNT_OF(most)];
    for (size_t i = 0; i < COUNT_OF(most); i++) {
        if (!scan_parse_number(text_split(&id, ':'), &parts[i]) || parts[i] > most[i])
            return dap_fail(adapter, "that 'dataId' is not from 'dataBreakpointInfo'");
    }
    *place = (struct place){(enum reg)parts[0], (uint32_t)parts[1], (uint32_t)parts[2],
                            (enum value_type)parts[3]};
    bool fits =
        place->count > 0 && parts[1] + parts[2] * value_type_size(place->type) <= UINT64_C(1) << 32;
    if (place->reg != REG_NONE)
        fits = place->count == 1 && (place->type != VALUE_DOUBLE || place->reg % 2 == 0);
    if (!fits)
        dap_fail(adapter, "that 'dataId' is not from 'dataBreakpointInfo'");
    return !dap_failed(adapter);
}

static bool place_to_watch(struct adapter *adapter, const json_t *arguments, struct place *place)
{
    uint32_t bytes = (uint32_t)dap_integer(adapter, arguments, "bytes", 1, UINT32_MAX);
    bool found;
    if (dap_integer(adapter, arguments, "variablesReference", 0, INT32_MAX) > 0)
        found = place_of_child(adapter, arguments, place);
    else
        found = place_of_expression(adapter, arguments, "name", place);
    if (!found || debugger_check_watch(adapter->debugger, *place, &adapter->error))
        return false;
    if (bytes == 0 || place->reg != REG_NONE)
        return true;
    if (bytes - 1 > UINT32_MAX - place->address)
        return dap_fail(adapter, "that goes past the end of the memory");
    if (bytes % value_type_size(place->type) != 0)
        place->type = VALUE_BYTE;
    place->count = bytes / value_type_size(place->type);
    return true;
}

/* What cannot be watched is no failure, but an answer that says why. */
bool dap_data_breakpoint_info(struct adapter *adapter, json_t *arguments)
{
    struct place place;
    if (!dap_insist(adapter, arguments, "name"))
        return false;
    if (!place_to_watch(adapter, arguments, &place))
        return dap_respond(adapter, json_pack("{sn so}", "dataId", "description",
                                              json_of_buffer(&adapter->error)));
    struct buffer description = {0};
    format_place(&description, debugger_machine(adapter->debugger), place);
    if (place.count > 1)
        buffer_printf(&description, " (%" PRIu32 " bytes)",
                      place.count * value_type_size(place.type));
    json_t *id = json_sprintf("%d:0x%" PRIx32 ":%" PRIu32 ":%d", (int)place.reg, place.address,
                              place.count, (int)place.type);
    return dap_respond(adapter, json_pack("{so so s[sss] sb}", "dataId", id, "description",
                                          json_of_buffer(&description), "accessTypes", "read",
                                          "write", "readWrite", "canPersist", false));
}

/* Tracing it back */

bool dap_origin(struct adapter *adapter, json_t *arguments)
{
    struct move move = {MOVE_TO_ORIGIN};
    bool found;
    if (dap_has(arguments, "variablesReference"))
        found = place_of_child(adapter, arguments, &move.place);
    else
        found = place_of_expression(adapter, arguments, "expression", &move.place);
    if (!found)
        return false;
    if (move.place.reg == PLACE_PC)
        move = (struct move){MOVE_INSTRUCTION, .backward = true};
    if (!dap_run_begin(adapter, move))
        return false;
    dap_respond(adapter, json_object());
    dap_stops_resume(adapter);
    return true;
}
