#include "protocol/dap/views/cells.h"

#include "protocol/dap/sources.h"

enum {
    MAX_SHOWN_STRING_BYTES = 200
};

struct dap_view dap_view_begin(struct adapter *adapter, const json_t *arguments)
{
    static const struct {
        const char *name;
        enum format format;
    } bases[] = {
        {"natural", FORMAT_NATURAL},     {"decimal", FORMAT_DECIMAL},
        {"unsigned", FORMAT_UNSIGNED},   {"hex", FORMAT_HEX},
        {"binary", FORMAT_BINARY},       {"float", FORMAT_FLOAT},
        {"character", FORMAT_CHARACTER},
    };
    struct dap_view view = {adapter, adapter->debugger, debugger_machine(adapter->debugger)};
    struct text name = dap_string(adapter, arguments, "base");
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (text_is(name, bases[i].name)) {
            view.base = bases[i].format;
            return view;
        }
    }
    if (name.size > 0)
        dap_fail(adapter, "there is no base '%.80s'", name.data);
    return view;
}

void dap_view_put_flag(const struct dap_view *view, json_t *json, const char *key, bool set)
{
    if (set)
        dap_put(view->adapter, json, key, json_true());
}

void dap_view_put_line(const struct dap_view *view, json_t *json, const char *key, uint32_t address)
{
    struct span span = span_outermost(program_span_at(view->machine->program, address));
    if (!span.file)
        return;
    json_t *line = json_object();
    dap_put_line(view->adapter, line, "source", span);
    dap_put(view->adapter, json, key, line);
}

/* What a pointer points to is told beside it, so an address is only its digits. */
static enum format format_in(const struct dap_view *view, enum format base, struct value value)
{
    bool real = value_type_is_real(value.type);
    if (base == FORMAT_HEX || base == FORMAT_BINARY)
        return base;
    if (real || (base == FORMAT_FLOAT && value_type_size(value.type) == 4))
        return FORMAT_FLOAT;
    if (base != FORMAT_NATURAL && base != FORMAT_FLOAT)
        return base;
    if (value.type == VALUE_WORD &&
        format_looks_like_address(view->machine->program, (uint32_t)value.bits))
        return FORMAT_HEX;
    return FORMAT_NATURAL;
}

/* The bytes of a value that is more than one character, in the order that memory has them. */
static void add_characters(struct buffer *out, struct value value)
{
    buffer_add_char(out, '"');
    for (uint32_t i = 0; i < value_type_size(value.type); i++) {
        char byte = (char)(value.bits >> 8 * i);
        if (byte >= ' ' && byte <= '~')
            buffer_add_char(out, byte);
        else
            buffer_add_string(out, "\xc2\xb7"); /* a middle dot */
    }
    buffer_add_char(out, '"');
}

json_t *dap_view_text(const struct dap_view *view, struct value value)
{
    struct buffer text = {0};
    enum format format = format_in(view, view->base, value);
    if (format == FORMAT_CHARACTER && value.bits > UINT8_MAX)
        add_characters(&text, value);
    else
        format_value(&text, view->machine, value, format);
    return json_of_buffer(&text);
}

json_t *dap_view_string(const struct dap_view *view, struct place place)
{
    char bytes[MAX_SHOWN_STRING_BYTES + 1] = {0};
    size_t size = place.count < sizeof bytes ? place.count : sizeof bytes - 1;
    machine_peek(view->machine, place.address, bytes, size);
    struct buffer text = {0};
    format_quoted(&text, text_of(bytes));
    if (strlen(bytes) == size && size < place.count)
        buffer_add_string(&text, "...");
    return json_of_buffer(&text);
}

static json_t *target_of(const struct dap_view *view, struct pointee pointee)
{
    struct buffer name = {0}, string = {0};
    pointers_add_name(&name, view->debugger, pointee);
    json_t *json =
        json_pack("{so sI}", "name", json_of_buffer(&name), "address", (json_int_t)pointee.address);
    if (pointee.kind == POINTEE_CODE)
        dap_view_put_line(view, json, "line", pointee.address);
    if (pointers_is_text(view->debugger, pointee)) {
        format_string(&string, view->machine, pointee.address);
        dap_put(view->adapter, json, "string", json_of_buffer(&string));
    }
    return json;
}

json_t *dap_view_result(const struct dap_view *view, struct value value)
{
    json_t *json = json_pack("{so}", "text", dap_view_text(view, value));
    if (value.type != VALUE_WORD)
        return json;
    struct pointee pointee = pointers_follow(view->debugger, (uint32_t)value.bits);
    if (pointee.kind)
        dap_put(view->adapter, json, "target", target_of(view, pointee));
    return json;
}

static json_t *expression_of(const struct dap_view *view, struct place place)
{
    struct buffer text = {0};
    if (place.reg == REG_NONE) {
        format_memory_expression(&text, place);
        return json_of_buffer(&text);
    }
    if (place.reg != PLACE_PC &&
        place.type != debug_index_register(&view->debugger->index, place.reg).type)
        buffer_printf(&text, "(%s)", value_type_name(place.type));
    format_place(&text, view->machine, place);
    return json_of_buffer(&text);
}

/* Text that would be read as another value, or not at all, comes with some that can be edited. */
static void put_literal(const struct dap_view *view, json_t *json, struct value value)
{
    enum format format = format_in(view, view->base, value);
    bool real = value_type_is_real(value.type);
    struct buffer text = {0};
    if (real != (format == FORMAT_FLOAT)) {
        format_value(&text, view->machine, value, real ? FORMAT_FLOAT : FORMAT_DECIMAL);
    } else if (format == FORMAT_BINARY) {
        buffer_add_string(&text, "0b");
        format_value(&text, view->machine, value, format);
    } else if ((format == FORMAT_CHARACTER || (!format && value.type == VALUE_CHAR)) &&
               (value.bits < ' ' || value.bits > '~')) {
        format_value(&text, view->machine, value, FORMAT_DECIMAL);
    } else {
        return;
    }
    dap_put(view->adapter, json, "literal", json_of_buffer(&text));
}

json_t *dap_view_cell(const struct dap_view *view, struct place place)
{
    place.count = 1;
    struct variable variable = variables_at(view->debugger, place);
    if (!variable.readable)
        return json_null();
    json_t *json = dap_view_result(view, variable.value);
    dap_put(view->adapter, json, "expression", expression_of(view, place));
    put_literal(view, json, variable.value);
    dap_view_put_flag(view, json, "changed", variable.changed);
    dap_view_put_flag(view, json, "zero", variable.value.bits == 0);
    return json;
}

struct expression *dap_view_parse(const struct dap_view *view, const json_t *arguments,
                                  const char *key)
{
    struct adapter *adapter = view->adapter;
    struct text text = dap_string(adapter, arguments, key);
    if (!dap_insist(adapter, arguments, key) || dap_failed(adapter))
        return NULL;
    return expression_parse(text, debugger_scope(view->debugger), &adapter->error);
}

bool dap_view_read_address(const struct dap_view *view, const json_t *arguments, const char *key,
                           uint32_t *address)
{
    struct expression *expression = dap_view_parse(view, arguments, key);
    struct place place = {0};
    bool found =
        expression && expression_target(expression, view->machine, &place, &view->adapter->error);
    expression_free(expression);
    *address = place.address;
    return found;
}
