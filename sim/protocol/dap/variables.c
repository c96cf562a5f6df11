#include "protocol/dap/arguments.h"

#include "protocol/dap/stack.h"

#include <inttypes.h>

enum {
    MAX_REFERENCES = 1 << 20, /* at one stop */
    MAX_VARIABLES_AT_ONCE = 10000,
    VALUES_PREVIEWED = 12,
};

/* References */

void dap_references_forget(struct dap_references *references)
{
    references->forgotten += references->containers.count;
    references->containers.count = 0;
    if (references->forgotten > INT32_MAX - MAX_REFERENCES)
        references->forgotten = 0;
}

void dap_references_free(struct dap_references *references)
{
    VEC_FREE(&references->containers);
}

bool dap_read_reference(struct adapter *adapter, const json_t *arguments,
                        struct dap_container *container)
{
    const struct dap_references *references = &adapter->references;
    dap_insist(adapter, arguments, "variablesReference");
    size_t number = (size_t)dap_integer(adapter, arguments, "variablesReference", 1, INT32_MAX);
    size_t index = number - references->forgotten - 1;
    if (index >= references->containers.count)
        return dap_fail(adapter, "that variable is not from the present stop");
    *container = references->containers.items[index];
    return !dap_failed(adapter);
}

/* Lets the client unfold `json` into the container's children. */
static void put_reference(struct adapter *adapter, json_t *json, struct dap_container container)
{
    struct dap_references *references = &adapter->references;
    size_t number = 0, length = dap_container_length(adapter->debugger, container);
    if (container.kind != CONTAINER_NONE && references->containers.count < MAX_REFERENCES &&
        dap_require(adapter, VEC_PUSH(&references->containers, container)))
        number = references->forgotten + references->containers.count;
    dap_put(adapter, json, "variablesReference", json_integer((json_int_t)number));
    if (number > 0 && length > 0)
        dap_put(adapter, json, "indexedVariables", json_integer((json_int_t)length));
}

/* Values */

static void put_memory(struct adapter *adapter, json_t *json, uint32_t address)
{
    if (adapter->client.uses_memory)
        dap_put(adapter, json, "memoryReference", dap_reference_to(address));
}

json_t *dap_show_value(struct adapter *adapter, const char *key, struct value value,
                       enum format format)
{
    const struct machine *machine = debugger_machine(adapter->debugger);
    struct dap_container target = dap_container_behind(adapter->debugger, value);
    struct buffer text = {0};
    format_value(&text, machine, value, format);
    if (target.kind != CONTAINER_NONE && target.place.type == VALUE_CHAR && !format) {
        buffer_add_char(&text, ' ');
        format_string(&text, machine, target.place.address);
    }
    json_t *json = json_pack("{so}", key, json_of_buffer(&text));
    put_reference(adapter, json, target);
    if (adapter->client.shows_types)
        dap_put(adapter, json, "type", json_string(value_type_name(value.type)));
    if (value.type == VALUE_WORD &&
        format_looks_like_address(machine->program, (uint32_t)value.bits))
        put_memory(adapter, json, (uint32_t)value.bits);
    return json;
}

static void add_preview(struct buffer *out, const struct debugger *debugger, struct place array,
                        enum format format)
{
    const struct machine *machine = debugger_machine(debugger);
    if (array.type == VALUE_CHAR && !format) {
        format_string(out, machine, array.address);
        return;
    }
    buffer_add_char(out, '{');
    for (uint32_t i = 0; i < array.count && i < VALUES_PREVIEWED; i++) {
        if (i > 0)
            buffer_add_string(out, ", ");
        format_value(out, machine, variables_element(debugger, array, i).value, format);
    }
    buffer_add_string(out, array.count > VALUES_PREVIEWED ? ", ...}" : "}");
}

static json_t *show_array(struct adapter *adapter, const char *key, struct place array,
                          enum format format)
{
    struct buffer text = {0};
    add_preview(&text, adapter->debugger, array, format);
    json_t *json = json_pack("{so}", key, json_of_buffer(&text));
    put_reference(adapter, json, (struct dap_container){CONTAINER_ARRAY, array});
    if (adapter->client.shows_types)
        dap_put(adapter, json, "type",
                json_sprintf("%s[%" PRIu32 "]", value_type_name(array.type), array.count));
    return json;
}

json_t *dap_show_place(struct adapter *adapter, const char *key, struct place place,
                       enum format format)
{
    struct variable variable = variables_at(adapter->debugger, place);
    if (!variable.readable)
        return json_pack("{ss si}", key, "<no memory>", "variablesReference", 0);
    json_t *json = place.count > 1 ? show_array(adapter, key, place, format)
                                   : dap_show_value(adapter, key, variable.value, format);
    if (place.reg == REG_NONE && !json_object_get(json, "memoryReference"))
        put_memory(adapter, json, place.address);
    return json;
}

/* Requests */

static json_t *scope_of(struct adapter *adapter, const char *name, const char *hint,
                        struct dap_container container)
{
    json_t *json = json_pack("{ss ss* sb}", "name", name, "presentationHint", hint, "expensive",
                             container.kind == CONTAINER_IDLE_REGISTERS);
    put_reference(adapter, json, container);
    return json;
}

bool dap_scopes(struct adapter *adapter, json_t *arguments)
{
    if (!dap_insist(adapter, arguments, "frameId") || !dap_select_frame(adapter, arguments))
        return false;
    struct debug_frame frame = frames_selected(adapter->debugger);
    bool innermost = frame.number == 0;
    const struct {
        const char *name, *hint;
        struct dap_container container;
    } scopes[] = {
        {innermost ? "Registers" : "Registers of the innermost call",
         "registers",
         {CONTAINER_REGISTERS}},
        {"Data", NULL, {CONTAINER_DATA, .scope = debugger_scope(adapter->debugger)}},
        {"Stack frame",
         "locals",
         {innermost ? CONTAINER_FRAME : CONTAINER_OUTER_FRAME, variables_stack_of(frame)}},
        {"Heap", NULL, {CONTAINER_HEAP}},
        {"Unused registers", "registers", {CONTAINER_IDLE_REGISTERS}},
    };
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        dap_append(adapter, list,
                   scope_of(adapter, scopes[i].name, scopes[i].hint, scopes[i].container));
    return dap_respond(adapter, json_pack("{so}", "scopes", list));
}

static json_t *show_child(struct adapter *adapter, struct dap_child *child, enum format format)
{
    json_t *json = dap_show_place(adapter, "value", child->place, format);
    dap_put(adapter, json, "name", json_of_buffer(&child->name));
    if (child->expression.size > 0)
        dap_put(adapter, json, "evaluateName", json_of_buffer(&child->expression));
    if (child->place.count > 1 || child->place.reg == REG_ZERO)
        dap_put(adapter, json, "presentationHint", json_pack("{s[s]}", "attributes", "readOnly"));
    return json;
}

bool dap_variables(struct adapter *adapter, json_t *arguments)
{
    struct text filter = dap_string(adapter, arguments, "filter");
    size_t start = (size_t)dap_integer(adapter, arguments, "start", 0, UINT32_MAX);
    size_t count = (size_t)dap_integer(adapter, arguments, "count", 0, UINT32_MAX);
    enum format format = dap_format(adapter, arguments);
    struct dap_container container = {CONTAINER_NONE};
    if (!dap_read_reference(adapter, arguments, &container))
        return false;
    bool capped = count == 0 || count > MAX_VARIABLES_AT_ONCE;
    if (capped)
        count = MAX_VARIABLES_AT_ONCE;
    size_t length = dap_container_length(adapter->debugger, container);
    if (text_is(filter, length > 0 ? "named" : "indexed"))
        count = 0;

    dap_children children = {0};
    dap_require(adapter, dap_container_list(adapter->debugger, container, start, count, &children));
    json_t *list = json_array();
    VEC_EACH(struct dap_child, child, &children)
        dap_append(adapter, list, show_child(adapter, child, format));
    if (capped && children.count == MAX_VARIABLES_AT_ONCE && length - start > count && length > 0)
        dap_append(adapter, list,
                   json_pack("{ss so si}", "name", "...", "value",
                             json_sprintf("%zu more", length - start - count), "variablesReference",
                             0));
    dap_children_free(&children);
    return dap_respond(adapter, json_pack("{so}", "variables", list));
}
