/* A value's type, which its key names or its look shows. */
#include "judge/assignment/value_parts.h"

static struct value_scope begin_value(struct schema_reading *reading, bool expected,
                                      const char *name)
{
    struct value_scope scope = {reading, expected, name, name};
    if (!expected)
        scope.inner_name = pool_printf(reading->pool, "a part of %s", name);
    return scope;
}

/* Only the type is known, and for an open array perhaps its size. */
static void await_reference(struct value_scope *scope, const struct yaml_node *node,
                            struct binding *binding)
{
    struct test_value *value = &binding->value;
    binding->from_reference = true;
    value->form = FORM_UNKNOWN;
    value->size = value->type->size;
    if (!binding->by_address || value->type->of->kind != DATA_ARRAY)
        return;
    struct value_block *block = contents_new_blocks(scope, node, value->type->of, 1);
    if (!block)
        return;
    block->contents.form = FORM_UNKNOWN;
    block->contents.size = value->type->of->size;
    value->form = FORM_POINTER;
    value->target = block;
}

void values_read_as(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                    const struct data_type *type, struct binding *binding)
{
    struct value_scope scope = begin_value(reading, expected, binding->place.name);
    binding->by_address = !data_is_scalar(type);
    binding->value = (struct test_value){
        .type = binding->by_address ? schema_pointer_to(reading, node, type) : type};
    if (expected && schema_asks_reference(reading, node))
        await_reference(&scope, node, binding);
    else
        contents_read(&scope, node, &binding->value);
    names_end_value(reading);
}

static bool looks_real(const struct yaml_node *node)
{
    int64_t integer;
    double real;
    return node->plain && !schema_parse_integer(node->text, &integer) &&
           strpbrk(node->text.data, ".0123456789") && schema_parse_real(node->text, &real);
}

static bool has_point(const struct yaml_node *node)
{
    return node && strchr(node->text.data, '.');
}

/* A value with no stated type: a number, a string, or a list of words. */
static const struct data_type *guess_type(struct schema_reading *reading,
                                          const struct yaml_node *node)
{
    int64_t integer;
    if (node->kind == YAML_LIST)
        return &data_words;
    if (node->plain &&
        (schema_parse_integer(node->text, &integer) || schema_is_word(node, REFERENCE)))
        return &data_word;
    if (looks_real(node))
        return &data_float;
    if (schema_is_word(node, ""))
        schema_reject(reading, node, "a value is missing");
    else if (schema_is_word(node, "true") || schema_is_word(node, "false"))
        schema_reject(reading, node, "write %s as a number, or in quotes if it is text",
                      node->text.data);
    return &data_string;
}

/* Each is a value in its own right, such as a string or a list, and is tried in turn. */
static void read_choice(struct schema_reading *reading, const struct yaml_node *list,
                        struct binding *binding)
{
    size_t count = schema_count(list);
    struct test_value *choices = schema_reserve(reading, list, count, sizeof *choices);
    if (count == 0)
        schema_reject(reading, list, "one_of needs a list of the right answers");
    for (size_t i = 0; i < count && schema_ok(reading); i++) {
        const struct yaml_node *item = schema_item(list, i);
        struct binding choice = {binding->place};
        if (schema_field(item, "one_of") || schema_field(item, "after") ||
            schema_field(item, "space"))
            schema_reject(reading, item, "each of one_of is one right answer");
        else
            values_read(reading, item, true, &choice);
        if (!schema_ok(reading))
            return;
        choices[i] = choice.value;
        bool alike = data_is_real(choices[i].type) == data_is_real(choices->type) &&
                     (binding->place.kind == TEST_PLACE_REGISTER || i == 0 ||
                      choice.by_address == binding->by_address);
        if (choice.from_reference || !alike)
            schema_reject(reading, item,
                          "the answers of one_of are written out, and are of one kind");
        binding->by_address = choice.by_address;
    }
    if (schema_ok(reading))
        binding->value = (struct test_value){FORM_CHOICE, choices->type, choices->size,
                                             .parts = {choices, count}};
}

/* The map without the keys that any value may have. */
static const struct yaml_node *bare(struct schema_reading *reading, const struct yaml_node *map)
{
    map = yaml_tree_without(map, "after", reading->pool);
    map = yaml_tree_without(map, "unchanged", reading->pool);
    return yaml_tree_without(map, "size", reading->pool);
}

static void read_room(struct schema_reading *reading, const struct yaml_node *node,
                      struct binding *binding)
{
    if (!node || !schema_ok(reading))
        return;
    if (!binding->by_address || binding->value.form != FORM_POINTER) {
        schema_reject(reading, node, "only an array or a string has a size");
        return;
    }
    struct test_value *contents = &binding->value.target->contents;
    int64_t needed = (int64_t)contents->size;
    contents->size = (size_t)schema_integer(reading, node, needed, MOST_VALUE_BYTES, needed);
}

static void read_keyed(struct schema_reading *reading, const struct yaml_node *map,
                       const struct yaml_node *key, const struct yaml_node *contents, bool expected,
                       struct binding *binding)
{
    const struct data_type *type = data_type_find(key->text);
    if (text_is(key->text, "space")) {
        values_read_as(reading, &(struct yaml_node){YAML_LIST, .line = map->line}, expected,
                       &data_bytes, binding);
        read_room(reading, contents, binding);
    } else if (text_is(key->text, "one_of") && expected) {
        read_choice(reading, contents, binding);
    } else if (type == &data_char &&
               contents->kind != YAML_MAP) { /* of which a digit is the character, not the number */
        struct yaml_node letter = *contents;
        letter.plain &= contents->text.size != 1;
        values_read_as(reading, &letter, expected, &data_byte, binding);
    } else if (type || schema_names_type(reading, key->text)) {
        type = type ? type : schema_read_type(reading, key);
        if (type)
            values_read_as(reading, contents, expected, type, binding);
    } else { /* a label, or a range */
        bool real = has_point(schema_field(map, "min")) || has_point(schema_field(map, "max"));
        values_read_as(reading, bare(reading, map), expected, real ? &data_float : &data_word,
                       binding);
    }
}

static void read_map(struct schema_reading *reading, const struct yaml_node *map, bool expected,
                     struct binding *binding)
{
    size_t count = 0, index = 0;
    for (size_t i = 0; i < map->count && schema_ok(reading); i++) {
        struct text key = map->keys[i]->text;
        if (!schema_names_type(reading, key) && !schema_check_key(reading, map, i, KEYS_VALUE))
            return;
        bool is_extra = text_is(key, "size") || text_is(key, "after") ||
                        text_is(key, "unchanged") || text_starts_with(key, "x-") ||
                        (text_is(key, "max") && schema_field(map, "min"));
        if (!is_extra && count++ == 0)
            index = i;
    }
    if (count != 1) {
        schema_reject(
            reading, map,
            "a value has exactly one of these keys: words bytes halves floats doubles string "
            "strings word byte half char float double label space, or a type's name");
        return;
    }
    read_keyed(reading, map, map->keys[index], map->items[index], expected, binding);
    if (!schema_field(map, "space"))
        read_room(reading, schema_field(map, "size"), binding);
}

void values_read(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                 struct binding *binding)
{
    binding->value = (struct test_value){0};
    if (node->kind == YAML_MAP) {
        read_map(reading, node, expected, binding);
    } else if (schema_is_word(node, "null")) {
        values_read_as(reading, node, expected, schema_pointer_to(reading, node, &data_word),
                       binding);
    } else if (names_is_use(reading, node)) {
        struct value_scope scope = begin_value(reading, expected, binding->place.name);
        names_read_use(&scope, node, &binding->value);
    } else {
        values_read_as(reading, node, expected, guess_type(reading, node), binding);
    }
    if (!binding->value.type) /* after a mistake, so that a caller can read on */
        binding->value.type = &data_word;
}
