/* Data by name: labels, watched expressions, and all that there is to say of one value. */
#include "protocol/dap/views/cells.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    MAX_LABELS_AT_ONCE = 500,
    MAX_WATCHES = 100,
    FIRST_VALUES = 8,
};

/* Characters are a string, unless the base asks for their codes. */
static json_t *row_of(const struct dap_view *view, struct place place)
{
    json_t *cells = json_array();
    for (uint32_t i = 0; i < place.count && i < FIRST_VALUES; i++) {
        struct place element = place;
        element.address += i * value_type_size(place.type);
        dap_append(view->adapter, cells, dap_view_cell(view, element));
    }
    json_t *json = json_pack("{ss sI si so}", "type", value_type_name(place.type), "count",
                             (json_int_t)place.count, "size", (int)value_type_size(place.type),
                             "cells", cells);
    if (place.reg == REG_NONE)
        dap_put(view->adapter, json, "address", json_integer(place.address));
    if (place.type == VALUE_CHAR && place.count > 1)
        dap_put(view->adapter, json, "string", dap_view_string(view, place));
    dap_view_put_flag(view, json, "changed", variables_at(view->debugger, place).changed);
    return json;
}

static json_t *label_row(const struct dap_view *view, const struct symbol *label)
{
    struct buffer name = {0};
    utf8_add_printable(&name, text_of(label->name));
    json_t *json = row_of(view, variables_of_label(view->debugger, label).place);
    dap_put(view->adapter, json, "name", json_of_buffer(&name));
    const struct source_file *file = span_outermost(label->span).file;
    if (file && view->machine->program->files.count > 1)
        dap_put(view->adapter, json, "file", json_of_text(text_of(format_file_name(file))));
    return json;
}

bool dap_view_labels(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    int64_t start = dap_integer(adapter, arguments, "start", 0, INT32_MAX);
    int64_t count = dap_integer(adapter, arguments, "count", 0, MAX_LABELS_AT_ONCE);
    if (!dap_insist(adapter, arguments, "count") || dap_failed(adapter))
        return false;
    json_t *rows = json_array();
    json_int_t total = 0;
    VEC_EACH(struct symbol *const, label, &view.machine->program->symbols) {
        if ((*label)->code)
            continue;
        if (total >= start && total < start + count)
            dap_append(adapter, rows, label_row(&view, *label));
        total++;
    }
    return dap_respond(adapter, json_pack("{so sI}", "rows", rows, "total", total));
}

/* NULL, with the reason appended to `error`, if it has no value. */
static json_t *watch_row(const struct dap_view *view, const struct expression *expression,
                         struct buffer *error)
{
    const struct debugger *debugger = view->debugger;
    const struct symbol *label = expression_label(expression);
    struct place place;
    struct value value, old;
    bool is_place = expression_count(expression) > 0 || expression_is_place(expression);
    if (!is_place && label && !label->code)
        return row_of(view, variables_of_label(debugger, label).place);
    if (is_place && !expression_place(expression, view->machine, &place, error))
        return NULL;
    if (is_place && place.count > 1)
        return row_of(view, place);
    if (!expression_value(expression, view->machine, &value, error))
        return NULL;

    /* array[$t0] has changed if $t0 has led it to another value, though no memory has. */
    json_t *cell = is_place ? dap_view_cell(view, place) : dap_view_result(view, value);
    bool had_value = expression_old_value(expression, view->machine, &debugger->changes, &old);
    json_object_del(cell, "changed");
    dap_view_put_flag(view, cell, "changed",
                      !debugger->move && (!had_value || old.bits != value.bits));
    return json_pack("{ss si si s[o]}", "type", value_type_name(value.type), "count", 1, "size",
                     (int)value_type_size(value.type), "cells", cell);
}

bool dap_view_watches(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    const json_t *texts = dap_array(adapter, arguments, "expressions");
    if (json_array_size(texts) > MAX_WATCHES)
        dap_fail(adapter, "there can be %d watches at most", MAX_WATCHES);
    if (dap_failed(adapter))
        return false;
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(texts); i++) {
        struct text text = text_of_json(json_array_get(texts, i));
        struct buffer error = {0};
        struct expression *expression = expression_parse(text.size > 0 ? text : text_of(""),
                                                         debugger_scope(view.debugger), &error);
        json_t *row = expression ? watch_row(&view, expression, &error) : NULL;
        if (!row)
            row = json_pack("{so}", "error", json_of_text(buffer_text(&error)));
        dap_append(adapter, rows, row);
        expression_free(expression);
        buffer_free(&error);
    }
    return dap_respond(adapter, json_pack("{so}", "rows", rows));
}

static json_t *readings_of(struct dap_view view, struct value value)
{
    static const struct {
        const char *name;
        enum format format;
    } readings[] = {
        {"Decimal", FORMAT_DECIMAL}, {"Unsigned", FORMAT_UNSIGNED},   {"Hex", FORMAT_HEX},
        {"Binary", FORMAT_BINARY},   {"Character", FORMAT_CHARACTER},
    };
    bool real = value_type_is_real(value.type);
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        view.base = readings[i].format;
        if (view.base == FORMAT_UNSIGNED && (real || value_integer(value) >= 0))
            continue;
        if (view.base == FORMAT_CHARACTER && (real || value.bits < ' ' || value.bits > '~'))
            continue;
        dap_append(
            view.adapter, list,
            json_pack("{ss so}", "name", readings[i].name, "text", dap_view_text(&view, value)));
    }
    return list;
}

/* Appends "count" or "array[2]", if that is what an expression would call the place. Unlike an
 * address, such a name still holds once the program has been edited. */
static bool add_element_name(struct buffer *out, const struct dap_view *view, struct place place)
{
    const struct program *program = view->machine->program;
    const struct symbol *label = program_symbol_before(program, place.address);
    struct scope scope = debugger_scope(view->debugger);
    if (place.reg != REG_NONE || !label || !program_datum_at(program, place.address) ||
        debug_index_find_label(scope.index, text_of(label->name), scope.file) != label)
        return false;
    uint32_t size = value_type_size(place.type), offset = place.address - label->address;
    if (value_type_at(program, label->address) != place.type || offset % size != 0)
        return false;
    buffer_add_string(out, label->name);
    if (place_label_size(program, label->address) != size)
        buffer_printf(out, "[%" PRIu32 "]", offset / size);
    return true;
}

static void put_name(const struct dap_view *view, json_t *json, struct place place)
{
    struct buffer name = {0};
    struct pointee where = pointers_follow(view->debugger, place.address);
    if (add_element_name(&name, view, place))
        dap_put(view->adapter, json, "expression", json_of_text(buffer_text(&name)));
    else if (place.reg == REG_NONE && where.kind == POINTEE_HEAP)
        pointers_add_name(&name, view->debugger, where);
    else
        format_place(&name, view->machine, place);
    dap_put(view->adapter, json, "name", json_of_buffer(&name));
}

static json_t *details_of(const struct dap_view *view, struct place place)
{
    const struct debugger *debugger = view->debugger;
    struct adapter *adapter = view->adapter;
    struct variable variable = variables_at(debugger, place);
    struct buffer refusal = {0};
    struct value old;
    json_t *json = dap_view_cell(view, place);
    put_name(view, json, place);
    dap_put(adapter, json, "readings", readings_of(*view, variable.value));
    if (variable.changed && changes_find(&debugger->changes, view->machine, place, &old))
        dap_put(adapter, json, "was", dap_view_text(view, old));
    if (place.reg == REG_NONE)
        dap_put(adapter, json, "address", json_integer(place.address));
    else if (reg_group_of(place.reg))
        dap_put(adapter, json, "use", json_string(reg_group_of(place.reg)->use));
    if (place.reg < REG_F0)
        dap_put(adapter, json, "number", json_integer(place.reg));
    dap_view_put_flag(view, json, "constant", place.reg == REG_ZERO);
    dap_view_put_flag(view, json, "watchable", !debugger_check_watch(debugger, place, &refusal));
    buffer_free(&refusal);
    return json;
}

bool dap_view_value(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    struct expression *expression = dap_view_parse(&view, arguments, "expression");
    struct place place;
    bool found = expression && expression_place(expression, view.machine, &place, &adapter->error);
    expression_free(expression);
    return found && dap_respond(adapter, details_of(&view, place));
}
