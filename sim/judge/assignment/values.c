/* Numbers, strings and arrays, and the registers and memory that hold them. */
#include "judge/assignment/schema_parts.h"
#include "support/bytes.h"
#include "support/utf8.h"
#include "system/guest_text.h"

enum {
    MOST_VALUE_BYTES = 1 << 20,
    MOST_CALL_ARGUMENTS = 64,
    INTEGER_ARGUMENT_REGISTERS = 4,
    FLOAT_ARGUMENT_REGISTERS = 2,
};

#define TYPE_KEYS "words bytes halves floats doubles string word byte half char float double"

static const struct value_type {
    const char *key;
    enum element_type element;
    bool array;
} types[] = {
    {"words", ELEMENT_WORD, true},
    {"bytes", ELEMENT_BYTE, true},
    {"halves", ELEMENT_HALF, true},
    {"floats", ELEMENT_FLOAT, true},
    {"doubles", ELEMENT_DOUBLE, true},
    {"string", ELEMENT_TEXT, true},
    {"word", ELEMENT_WORD},
    {"byte", ELEMENT_BYTE},
    {"half", ELEMENT_HALF},
    {"char", ELEMENT_BYTE},
    {"float", ELEMENT_FLOAT},
    {"double", ELEMENT_DOUBLE},
};

static void add_element(struct schema_reading *reading, const struct yaml_node *node,
                        struct test_value *value, struct buffer *out)
{
    enum element_type element = value->element;
    size_t size = element_size(element);
    int64_t bits = 0;
    if (element == ELEMENT_FLOAT || element == ELEMENT_DOUBLE) {
        double real = 0;
        if (!schema_parse_real(node->text, &real))
            schema_reject(reading, node, "'%.80s' is not a number", node->text.data);
        bits =
            element == ELEMENT_FLOAT ? float_to_bits((float)real) : (int64_t)double_to_bits(real);
    } else if (node->text.size == 1 && (!node->plain || !schema_parse_integer(node->text, &bits))) {
        bits = (uint8_t)node->text.data[0];
    } else {
        int64_t span = INT64_C(1) << (8 * size); /* signed and unsigned numbers both fit */
        bits = schema_integer(reading, node, -span / 2, span - 1, 0);
        if (value->hex.size == 0 && text_equal_nocase(text_slice(node->text, 0, 2), text_of("0x")))
            value->hex = pool_text(reading->pool, node->text);
    }
    buffer_add(out, &bits, size);
}

/* Fills in the contents of a value whose type is set. */
static void read_contents(struct schema_reading *reading, const struct yaml_node *node,
                          bool expected, struct test_value *value)
{
    if (expected && schema_asks_reference(reading, node)) {
        value->from_reference = true;
        value->size = value->array ? value->size : element_size(value->element);
        return;
    }
    struct buffer bytes = {0};
    if (value->element == ELEMENT_TEXT) {
        struct text text = {0};
        schema_read_text(reading, node, true, &text);
        text_to_guest(&bytes, text, settings_assembly(&reading->recipe->settings).utf8_strings);
    } else if (value->array) {
        for (size_t i = 0; i < schema_count(node) && schema_ok(reading); i++)
            add_element(reading, schema_item(node, i), value, &bytes);
    } else {
        add_element(reading, node, value, &bytes);
    }
    value->size = bytes.size + (value->element == ELEMENT_TEXT);
    if (value->size > MOST_VALUE_BYTES)
        schema_reject(reading, node, "a value may take at most %d bytes", MOST_VALUE_BYTES);
    schema_spend(reading, node, bytes.size);
    value->bytes = pool_take(reading->pool, &bytes);
}

/* A value with no stated type: a number, a string, or a list of words. */
static void read_untyped(struct schema_reading *reading, const struct yaml_node *node,
                         bool expected, struct test_value *value)
{
    int64_t integer;
    double real;
    if (schema_is_word(node, ""))
        schema_reject(reading, node, "a value is missing");
    else if (node->kind == YAML_LIST)
        *value = (struct test_value){ELEMENT_WORD, true};
    else if (node->plain &&
             (schema_parse_integer(node->text, &integer) || schema_is_word(node, REFERENCE)))
        *value = (struct test_value){ELEMENT_WORD};
    else if (node->plain && strpbrk(node->text.data, ".0123456789") &&
             schema_parse_real(node->text, &real))
        *value = (struct test_value){ELEMENT_FLOAT};
    else if (schema_is_word(node, "true") || schema_is_word(node, "false") ||
             schema_is_word(node, "null"))
        schema_reject(reading, node, "write %s as a number, or in quotes if it is text",
                      node->text.data);
    else
        *value = (struct test_value){ELEMENT_TEXT, true};
    read_contents(reading, node, expected, value);
}

static void read_typed(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                       struct test_value *value)
{
    size_t count = 0;
    for (const struct value_type *type = types; type < types + COUNT_OF(types); type++) {
        const struct yaml_node *contents = schema_field(node, type->key);
        if (!contents)
            continue;
        count++;
        *value = (struct test_value){type->element, type->array};
        if (text_is(text_of(type->key), "char") && contents->text.size == 1) {
            value->bytes = contents->text;
            value->size = 1;
        } else {
            read_contents(reading, contents, expected, value);
        }
    }
    const struct yaml_node *label = schema_field(node, "label"),
                           *space = schema_field(node, "space");
    if (label)
        *value = (struct test_value){ELEMENT_WORD, .size = 4};
    else if (space)
        *value = (struct test_value){ELEMENT_BYTE, true};
    schema_read_string(reading, label, &value->label);
    if (count + !!label + !!space != 1)
        schema_reject(reading, node,
                      "a value has exactly one of these keys: " TYPE_KEYS " label space");

    const struct yaml_node *room = space ? space : schema_field(node, "size");
    int64_t needed = (int64_t)value->size;
    value->size = (size_t)schema_integer(reading, room, needed, MOST_VALUE_BYTES, needed);
    if (room && !value->array)
        schema_reject(reading, room, "only an array or a string has a size");
}

static void read_value(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                       struct test_value *value)
{
    if (node->kind != YAML_MAP)
        read_untyped(reading, node, expected, value);
    else if (schema_check_keys(reading, node, "a value", TYPE_KEYS " label space size after"))
        read_typed(reading, node, expected, value);
}

/* Any value but an argument. */
static void read_lone_value(struct schema_reading *reading, const struct yaml_node *node,
                            bool expected, struct test_value *value)
{
    read_value(reading, node, expected, value);
    if (schema_field(node, "after"))
        schema_reject(reading, node, "only an argument of a call has an 'after'");
    else if (expected && schema_field(node, "space"))
        schema_reject(reading, node, "say what the memory must hold, not only its space");
    else if (value->from_reference && value->array && value->element != ELEMENT_TEXT &&
             !value->size)
        schema_reject(reading, node,
                      "say how many bytes of the reference's array to take, with 'size'");
}

static bool is_real(const struct test_value *value)
{
    return !value->array && (value->element == ELEMENT_FLOAT || value->element == ELEMENT_DOUBLE);
}

/* A register or a word of the stack is given the whole of a negative byte or half. */
static void widen(struct schema_reading *reading, const struct yaml_node *node,
                  struct test_value *value)
{
    const struct yaml_node *number =
        schema_field(node, "byte") ? schema_field(node, "byte") : schema_field(node, "half");
    if (number && schema_ok(reading)) {
        *value = (struct test_value){ELEMENT_WORD};
        read_contents(reading, number, false, value);
    }
}

/* What the array that `argument` gives must hold once the call has returned. */
static void read_after(struct schema_reading *reading, const struct yaml_node *node,
                       bool only_space, const struct test_value *argument, struct test_value *after)
{
    if (node->kind == YAML_MAP) {
        read_value(reading, node, true, after);
        after->array = true;
    } else if (only_space && !schema_is_word(node, REFERENCE)) {
        read_untyped(reading, node, true, after);
        after->array = true;
    } else {
        *after = (struct test_value){argument->element, true};
        read_contents(reading, node, true, after);
    }
    if (after->from_reference && after->size == 0)
        after->size = argument->size;
    if (!argument->array || after->label)
        schema_reject(reading, node,
                      "only an array, a string or a space can be checked after the call");
    else if (after->size > argument->size)
        schema_reject(reading, node,
                      "this takes %zu bytes, and the argument has %zu; add 'size: %zu'",
                      after->size, argument->size, after->size);
}

void schema_read_call_arguments(struct schema_reading *reading, const struct yaml_node *node,
                                struct test *test)
{
    if (schema_count(node) > MOST_CALL_ARGUMENTS)
        schema_reject(reading, node, "a call has at most %d arguments", MOST_CALL_ARGUMENTS);
    uint32_t integers = 0, reals = 0, offset = (uint32_t)test->settings.stack_offset;
    for (uint32_t i = 0; i < schema_count(node) && schema_ok(reading); i++) {
        const struct yaml_node *item = schema_item(node, i), *after = schema_field(item, "after");
        struct binding *input = &test->inputs.items[test->inputs.count++];
        struct test_place *place = &input->place;
        read_value(reading, item, false, &input->value);
        widen(reading, item, &input->value);
        place->name = pool_printf(reading->pool, "argument %u", i + 1);
        if (is_real(&input->value) && reals < FLOAT_ARGUMENT_REGISTERS) {
            place->reg = (enum reg)(REG_F12 + 2 * reals++);
        } else if (!is_real(&input->value) && integers < INTEGER_ARGUMENT_REGISTERS) {
            place->reg = (enum reg)(REG_A0 + integers++);
        } else {
            uint32_t size = is_real(&input->value) ? (uint32_t)input->value.size : 4;
            place->kind = TEST_PLACE_STACK;
            place->offset = size == 8 ? (offset + 7) & ~7U : offset;
            offset = place->offset + size;
        }
        if (after) {
            struct binding *check = &test->checks.items[test->checks.count++];
            check->place =
                (struct test_place){TEST_PLACE_ARGUMENT, .offset = i, .name = place->name};
            read_after(reading, after, schema_field(item, "space") != NULL, &input->value,
                       &check->value);
        }
    }
    test->call_argument_count = test->inputs.count;
}

void schema_read_result(struct schema_reading *reading, const struct yaml_node *node,
                        struct test *test)
{
    if (!node)
        return;
    if (node->kind == YAML_LIST)
        schema_reject(
            reading, node,
            "write {words: [...]} for a returned array, or add 'registers: {$v1: ...}' for a "
            "second result");
    struct binding *check = &test->checks.items[test->checks.count++];
    read_lone_value(reading, node, true, &check->value);
    check->place = (struct test_place){
        TEST_PLACE_REGISTER, is_real(&check->value) ? REG_F0 : REG_V0, .name = "the result"};
}

/* A register with its dollar sign, an address, or a label with perhaps an offset. */
static void read_place(struct schema_reading *reading, const struct yaml_node *key,
                       struct test_place *place)
{
    *place = (struct test_place){.name = key->text.data};
    if (text_starts_with(key->text, "$")) {
        place->reg = reg_parse_any(key->text);
        if (place->reg == REG_NONE || place->reg == REG_ZERO)
            schema_reject(reading, key, "'%.80s' is not a register that holds a value",
                          key->text.data);
        return;
    }
    place->kind = TEST_PLACE_MEMORY;
    struct text rest = key->text, label = text_trim(text_split(&rest, '+'));
    int64_t offset = 0;
    if (!schema_parse_integer(key->text, &offset)) {
        place->label = pool_string(reading->pool, label);
        if (label.size == 0 || (rest.size > 0 && !schema_parse_integer(text_trim(rest), &offset)))
            offset = -1;
    }
    if (offset < 0 || offset > UINT32_MAX)
        schema_reject(reading, key, "'%.80s' is not a label, a label+offset or an address",
                      key->text.data);
    place->offset = (uint32_t)offset;
}

/* A number for a floating-point register is a single unless it says otherwise. */
static void fit_to_register(struct schema_reading *reading, const struct yaml_node *node,
                            bool expected, struct binding *binding)
{
    enum reg reg = binding->place.reg;
    struct test_value *value = &binding->value;
    bool real_register = reg >= REG_F0 && reg < REG_HI;
    if (!expected)
        widen(reading, node, value);
    if (real_register && node->kind == YAML_SCALAR) {
        *value = (struct test_value){ELEMENT_FLOAT};
        read_contents(reading, node, expected, value);
    }
    if (test_value_is_wide(value) && (!real_register || (reg - REG_F0) % 2))
        schema_reject(reading, node, "a double needs an even floating-point register, such as $f0");
}

void schema_read_bindings(struct schema_reading *reading, const struct yaml_node *node,
                          bool expected, struct bindings *bindings)
{
    if (node && node->kind != YAML_MAP)
        schema_reject(reading, node, "a map is needed here, such as {$v1: 5} or {total: 5}");
    for (size_t i = 0; node && i < node->count && schema_ok(reading); i++) {
        struct binding *binding = &bindings->items[bindings->count++];
        read_place(reading, node->keys[i], &binding->place);
        read_lone_value(reading, node->items[i], expected, &binding->value);
        if (binding->place.kind == TEST_PLACE_REGISTER)
            fit_to_register(reading, node->items[i], expected, binding);
    }
}
