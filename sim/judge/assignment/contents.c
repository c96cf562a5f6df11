/* What a value of a known type holds: numbers, text, items, fields, and where its pointers lead. */
#include "judge/assignment/value_parts.h"
#include "support/bytes.h"
#include "system/guest_text.h"

#include <math.h>

static void read_part(struct value_scope *scope, const struct yaml_node *node,
                      struct test_value *value, struct value_block *holder);

/* Numbers and text */

static void add_element(struct schema_reading *reading, const struct yaml_node *node,
                        const struct data_type *element, struct test_value *value,
                        struct buffer *out)
{
    int64_t bits = 0;
    if (element == &data_char && node->plain && node->text.size == 1 &&
        isdigit((unsigned char)node->text.data[0]))
        schema_reject(reading, node, "write '%s' for the character, or 0x0%s for that byte",
                      node->text.data, node->text.data);
    if (data_is_real(element)) {
        double real = 0;
        if (!schema_parse_real(node->text, &real))
            schema_reject(reading, node, "'%.80s' is not a number", node->text.data);
        bits = element == &data_float ? float_to_bits((float)real) : (int64_t)double_to_bits(real);
    } else if (node->text.size == 1 && (!node->plain || !schema_parse_integer(node->text, &bits))) {
        bits = (uint8_t)node->text.data[0];
    } else {
        int64_t span = INT64_C(1) << (8 * element->size); /* signed and unsigned numbers both fit */
        bits = schema_integer(reading, node, -span / 2, span - 1, 0);
        if (value->hex.size == 0 && text_equal_nocase(text_slice(node->text, 0, 2), text_of("0x")))
            value->hex = pool_text(reading->pool, node->text);
    }
    buffer_add(out, &bits, element->size);
}

static void keep_bytes(struct schema_reading *reading, const struct yaml_node *node,
                       struct test_value *value, struct buffer *bytes)
{
    const struct data_type *type = value->type;
    if (type->open)
        value->size = bytes->size + data_is_text(type);
    else if (bytes->size > type->size)
        schema_reject(reading, node, "this is too long for a %s", type->name);
    else if (!data_is_text(type))
        buffer_repeat(bytes, 0, type->size - bytes->size);
    schema_spend(reading, node, bytes->size);
    value->form = FORM_BYTES;
    value->bytes = pool_take(reading->pool, bytes);
}

static void read_text(struct schema_reading *reading, const struct yaml_node *node,
                      struct test_value *value)
{
    struct text text = {0};
    struct buffer bytes = {0};
    schema_read_text(reading, node, true, &text);
    if (reading->recipe->settings.dialect->raw_bytes)
        buffer_add_text(&bytes, text);
    else
        text_to_guest(&bytes, text, settings_assembly(&reading->recipe->settings).utf8_strings);
    keep_bytes(reading, node, value, &bytes);
}

static void read_elements(struct schema_reading *reading, const struct yaml_node *node,
                          struct test_value *value)
{
    struct buffer bytes = {0};
    if (data_is_scalar(value->type))
        add_element(reading, node, value->type, value, &bytes);
    for (size_t i = 0; data_is_flat(value->type) && i < schema_count(node) && schema_ok(reading);
         i++)
        add_element(reading, schema_item(node, i), value->type->of, value, &bytes);
    keep_bytes(reading, node, value, &bytes);
}

/* Ranges, sets and labels */

static double read_bound(struct schema_reading *reading, const struct yaml_node *node,
                         const struct data_type *type, double otherwise)
{
    int64_t span = INT64_C(1) << (8 * (type->size < 4 ? type->size : 4));
    if (node && !data_is_real(type))
        return (double)schema_integer(reading, node, -span / 2, span - 1, 0);
    double bound = schema_bound(reading, node, otherwise);
    return node && type == &data_float ? (float)bound : bound;
}

/* A byte has no sign and the others have one, unless a bound shows otherwise. */
static void read_range(struct schema_reading *reading, const struct yaml_node *map,
                       struct test_value *value)
{
    const struct data_type *type = value->type;
    struct value_range range = {read_bound(reading, schema_field(map, "min"), type, -INFINITY),
                                read_bound(reading, schema_field(map, "max"), type, INFINITY)};
    double half = ldexp(1, 8 * (int)type->size - 1);
    bool negative = range.most < 0 || (range.least < 0 && isfinite(range.least));
    bool large = range.least >= half || (range.most >= half && isfinite(range.most));
    range.is_signed = negative || (!large && type->size > 1);
    if (type == &data_char)
        schema_reject(reading, map,
                      "a range is of numbers; for the codes of characters, use 'byte'");
    if (range.least > range.most)
        schema_reject(reading, map, "min is more than max, so nothing is right");
    value->form = FORM_RANGE;
    value->range = range;
}

static void read_choice(struct value_scope *scope, const struct yaml_node *list,
                        struct test_value *value)
{
    size_t count = schema_count(list);
    if (count == 0)
        schema_reject(scope->reading, list, "one_of needs a list of the right answers");
    value->form = FORM_CHOICE;
    value->parts.items = schema_reserve(scope->reading, list, count, sizeof *value->parts.items);
    for (size_t i = 0; i < count && schema_ok(scope->reading); i++) {
        struct test_value *choice = &value->parts.items[value->parts.count++];
        choice->type = value->type;
        read_part(scope, schema_item(list, i), choice, NULL);
        if (choice->form == FORM_ANY)
            schema_reject(scope->reading, list, "'any' leaves no use for the other answers");
        if (value->hex.size == 0)
            value->hex = choice->hex;
    }
}

static bool read_label(struct value_scope *scope, const struct yaml_node *map,
                       struct test_value *value)
{
    const struct yaml_node *label = schema_field(map, "label");
    if (!label || map->count != 1 || value->type->size != 4)
        return false;
    value->form = FORM_LABEL;
    value->name = "";
    schema_read_string(scope->reading, label, &value->name);
    scope->reading->pool->failed |= !VEC_PUSH(&scope->reading->draft.labels, value->name);
    return true;
}

static void read_number_map(struct value_scope *scope, const struct yaml_node *map,
                            struct test_value *value)
{
    const struct yaml_node *choices = schema_field(map, "one_of");
    size_t bounds = (schema_field(map, "min") != NULL) + (size_t)(schema_field(map, "max") != NULL);
    if (read_label(scope, map, value))
        return;
    if (map->count == 0 || map->count != (choices ? 1 : bounds))
        schema_reject(scope->reading, map, "a %s is a number, {min: N, max: N} or {one_of: [...]}",
                      value->type->name);
    else if (!scope->expected)
        schema_reject(scope->reading, map, "only what a test expects can be a range or a set");
    else if (choices)
        read_choice(scope, choices, value);
    else
        read_range(scope->reading, map, value);
}

/* Arrays and records */

static bool is_number(const struct value_scope *scope, const struct yaml_node *node)
{
    return node->kind != YAML_MAP && !schema_is_word(node, "any") &&
           !names_is_use(scope->reading, node);
}

static bool has_only_numbers(const struct value_scope *scope, const struct yaml_node *list)
{
    for (size_t i = 0; i < schema_count(list); i++) {
        if (!is_number(scope, schema_item(list, i)))
            return false;
    }
    return true;
}

static bool begin_parts(struct value_scope *scope, const struct yaml_node *node,
                        struct test_value *value, size_t count)
{
    value->form = FORM_PARTS;
    value->parts.items = schema_reserve(scope->reading, node, count, sizeof *value->parts.items);
    value->parts.count = value->parts.items ? count : 0;
    for (size_t i = 0; i < value->parts.count; i++) {
        const struct data_type *type = value->type;
        value->parts.items[i].type =
            type->kind == DATA_RECORD ? type->fields.items[i].type : type->of;
    }
    return value->parts.items != NULL;
}

static void lay_out(struct test_value *value)
{
    size_t end = 0;
    VEC_EACH(struct test_value, part, &value->parts) {
        part->offset = data_align(end, part->type);
        end = part->offset + part->size;
    }
    value->size = data_align(end, value->type);
}

/* What is not written is zero. `place` is only for messages. */
static void read_nothing(struct value_scope *scope, const struct yaml_node *place,
                         struct test_value *value)
{
    const struct data_type *type = value->type;
    value->size = type->size;
    if (data_is_scalar(type) || data_is_flat(type)) {
        keep_bytes(scope->reading, place, value, &(struct buffer){0});
        return;
    }
    begin_parts(scope, place, value, type->kind == DATA_RECORD ? type->fields.count : type->count);
    VEC_EACH(struct test_value, part, &value->parts)
        read_nothing(scope, place, part);
    lay_out(value);
}

/* An array of a known length can be a map from indexes to the items that are not zero. */
static void read_sparse(struct value_scope *scope, const struct yaml_node *map,
                        struct test_value *value, struct value_block *holder)
{
    size_t count = value->parts.count;
    VEC_EACH(struct test_value, part, &value->parts)
        read_nothing(scope, map, part);
    for (size_t i = 0; i < map->count && schema_ok(scope->reading); i++) {
        int64_t index = schema_integer(scope->reading, map->keys[i], 0, (int64_t)count - 1, 0);
        struct test_value *part = &value->parts.items[index];
        *part = (struct test_value){.type = part->type};
        read_part(scope, map->items[i], part, holder);
    }
}

static void read_items(struct value_scope *scope, const struct yaml_node *node,
                       struct test_value *value, struct value_block *holder)
{
    size_t written = schema_count(node), count = value->type->count;
    bool is_sparse = count > 0 && node->kind == YAML_MAP &&
                     (node->count == 0 || isdigit((unsigned char)node->keys[0]->text.data[0]));
    if (count > 0 && written > count)
        schema_reject(scope->reading, node, "this is too long for a %s", value->type->name);
    if (begin_parts(scope, node, value, count > 0 ? count : written) && is_sparse)
        read_sparse(scope, node, value, holder);
    for (size_t i = 0; !is_sparse && i < value->parts.count && schema_ok(scope->reading); i++) {
        if (i < written)
            read_part(scope, schema_item(node, i), &value->parts.items[i], holder);
        else
            read_nothing(scope, node, &value->parts.items[i]);
    }
    if (schema_ok(scope->reading))
        lay_out(value);
}

/* Where a record's links lead unless it says otherwise. */
struct links {
    struct value_block *self, *back, *next;
};

static bool is_implied(const struct data_type *record, const struct data_field *field)
{
    return field->link == LINK_BACK || field == record->next;
}

static void add_field_names(struct buffer *out, const struct data_type *record)
{
    VEC_EACH(const struct data_field, field, &record->fields) {
        buffer_separate(out, " ");
        buffer_add_string(out, field->name);
    }
}

static void check_fields(struct schema_reading *reading, const struct yaml_node *map,
                         const struct data_type *record)
{
    struct buffer keys = {0};
    add_field_names(&keys, record);
    buffer_add_string(&keys, " as");
    schema_check_words(reading, map, record->name, buffer_string(&keys));
    buffer_free(&keys);
}

static void refuse_extra_fields(struct schema_reading *reading, const struct yaml_node *list,
                                const struct data_type *record)
{
    struct buffer names = {0};
    add_field_names(&names, record);
    schema_reject(reading, list, "this has more fields than a %s, which has: %s", record->name,
                  buffer_string(&names));
    buffer_free(&names);
}

static bool has_field(const struct data_type *record, struct text name)
{
    VEC_EACH(const struct data_field, field, &record->fields) {
        if (text_is(name, field->name))
            return true;
    }
    return false;
}

/* A range or a set is a map too, and then it is the first field. */
static bool names_fields(const struct yaml_node *node, const struct data_type *record)
{
    if (node->kind != YAML_MAP || node->count == 0)
        return node->kind == YAML_MAP;
    struct text key = node->keys[0]->text;
    return has_field(record, key) || !schema_is_among(key, "min max one_of");
}

/* A record is a map of its fields, a list of them in order, or just the first. */
static const struct yaml_node *find_field(const struct yaml_node *node,
                                          const struct data_type *record,
                                          const struct data_field *field, size_t *used)
{
    if (names_fields(node, record))
        return schema_field(node, field->name);
    if (is_implied(record, field) || *used == schema_count(node))
        return NULL;
    return schema_item(node, (*used)++);
}

static void read_record(struct value_scope *scope, const struct yaml_node *node,
                        struct test_value *value, struct links links)
{
    struct schema_reading *reading = scope->reading;
    const struct data_type *type = value->type;
    const struct yaml_node *name = schema_field(node, "as");
    if (names_fields(node, type))
        check_fields(reading, node, type);
    if (name && !links.self)
        schema_reject(reading, name, "only a record that is pointed to can have a name");
    else if (name)
        names_define_block(scope, name, links.self);
    size_t used = 0;
    begin_parts(scope, node, value, type->fields.count);
    for (size_t i = 0; i < value->parts.count && schema_ok(reading); i++) {
        const struct data_field *field = &type->fields.items[i];
        const struct yaml_node *written = find_field(node, type, field, &used);
        struct value_block *implied = field->link == LINK_BACK ? links.back : links.next;
        struct test_value *part = &value->parts.items[i];
        if (written)
            read_part(scope, written, part, links.self);
        else if (is_implied(type, field) && implied)
            *part = (struct test_value){FORM_POINTER, field->type, 4, .target = implied};
        else
            read_nothing(scope, node, part);
    }
    if (!names_fields(node, type) && used < schema_count(node))
        refuse_extra_fields(reading, node, type);
    if (schema_ok(reading))
        lay_out(value);
}

/* Pointers */

struct value_block *contents_new_blocks(struct value_scope *scope, const struct yaml_node *node,
                                        const struct data_type *type, size_t count)
{
    struct schema_reading *reading = scope->reading;
    struct value_block *blocks = schema_reserve(reading, node, count, sizeof *blocks);
    for (size_t i = 0; blocks && i < count; i++) {
        blocks[i] = (struct value_block){{.type = type}, .name = scope->name};
        scope->name = scope->inner_name;
        if (scope->expected)
            continue;
        blocks[i].slot = reading->draft.slot_count++;
        reading->pool->failed |= !VEC_PUSH(&reading->draft.blocks, &blocks[i]);
    }
    return blocks;
}

static void check_size(struct value_scope *scope, const struct yaml_node *node,
                       const struct test_value *value)
{
    if (value->size > MOST_VALUE_BYTES)
        schema_reject(scope->reading, node, "a value may take at most %d bytes", MOST_VALUE_BYTES);
}

/* Each item is a record, and they are linked in that order. */
static struct value_block *read_list(struct value_scope *scope, const struct yaml_node *list,
                                     const struct data_type *type, struct value_block *back)
{
    size_t count = schema_count(list);
    struct value_block *blocks = contents_new_blocks(scope, list, type, count);
    bool is_ring = type->next->link == LINK_RING;
    for (size_t i = 0; i < count && schema_ok(scope->reading); i++) {
        const struct yaml_node *item = schema_item(list, i);
        struct links links = {&blocks[i], is_ring ? &blocks[count - 1] : back,
                              is_ring ? blocks : NULL};
        if (i > 0)
            links.back = &blocks[i - 1];
        if (i + 1 < count)
            links.next = &blocks[i + 1];
        if (i + 1 < count && schema_field(item, type->next->name))
            schema_reject(scope->reading, item, "only the last of a list can say where '%s' leads",
                          type->next->name);
        read_record(scope, item, &blocks[i].contents, links);
        check_size(scope, item, &blocks[i].contents);
    }
    return blocks;
}

static void read_pointer(struct value_scope *scope, const struct yaml_node *node,
                         struct test_value *value, struct value_block *holder)
{
    const struct data_type *type = value->type->of;
    struct value_block *back = holder && holder->contents.type == type ? holder : NULL;
    bool is_empty = type->kind == DATA_RECORD && node->kind == YAML_LIST && node->count == 0;
    if (is_empty || schema_is_word(node, "null")) {
        read_nothing(scope, node, value);
        return;
    }
    if (schema_is_word(node, "0") && type->kind != DATA_NUMBER)
        schema_reject(scope->reading, node,
                      "write null for a pointer to nothing, or %s for a %s that holds 0",
                      data_is_text(type) ? "\"0\"" : "[0]",
                      data_is_text(type) ? "string" : type->name);
    if (type == &data_char && node->text.size > 1 && !isdigit((unsigned char)node->text.data[0]))
        schema_reject(scope->reading, node,
                      "a char* leads to one character; for text, the type is 'string'");
    value->form = FORM_POINTER;
    if (type->next) {
        value->target = read_list(scope, node, type, back);
        return;
    }
    struct value_block *block = value->target = contents_new_blocks(scope, node, type, 1);
    if (block && type->kind == DATA_RECORD)
        read_record(scope, node, &block->contents, (struct links){block, back});
    else if (block)
        read_part(scope, node, &block->contents, NULL);
}

/* {address: 1} and {label: table} are pointers, unless the record has a field of that name. */
static bool read_other_pointer(struct value_scope *scope, const struct yaml_node *map,
                               struct test_value *value)
{
    if (map->kind != YAML_MAP || map->count != 1 || has_field(value->type->of, map->keys[0]->text))
        return false;
    if (!schema_field(map, "address"))
        return read_label(scope, map, value);
    read_elements(scope->reading, map->items[0], value);
    return true;
}

static void read_form(struct value_scope *scope, const struct yaml_node *node,
                      struct test_value *value, struct value_block *holder)
{
    const struct data_type *type = value->type;
    if (type->kind == DATA_RECORD) {
        read_record(scope, node, value, (struct links){0});
    } else if (type->kind == DATA_POINTER) {
        if (!read_other_pointer(scope, node, value))
            read_pointer(scope, node, value, holder);
    } else if (type->kind == DATA_NUMBER && node->kind == YAML_MAP) {
        read_number_map(scope, node, value);
    } else if (data_is_text(type)) {
        read_text(scope->reading, node, value);
    } else if (type->kind == DATA_NUMBER || (data_is_flat(type) && has_only_numbers(scope, node))) {
        read_elements(scope->reading, node, value);
    } else {
        read_items(scope, node, value, holder);
    }
}

/* `holder` is the block that the value lies in, or NULL. */
static void read_part(struct value_scope *scope, const struct yaml_node *node,
                      struct test_value *value, struct value_block *holder)
{
    struct schema_reading *reading = scope->reading;
    value->size = value->type->size;
    bool is_any = schema_is_word(node, "any");
    if (++scope->depth > MOST_YAML_DEPTH)
        schema_reject(reading, node, "this value is nested more than %d deep", MOST_YAML_DEPTH);
    else if (is_any && (!scope->expected || value->type->open))
        schema_reject(reading, node, "'any' is for a part of what a test expects, of a known size");
    else if (is_any)
        value->form = FORM_ANY;
    else if (names_is_use(reading, node))
        names_read_use(scope, node, value);
    else
        read_form(scope, node, value, holder);
    scope->depth--;
    check_size(scope, node, value);
}

void contents_read(struct value_scope *scope, const struct yaml_node *node,
                   struct test_value *value)
{
    if (value->type != &data_string_pointer || names_is_use(scope->reading, node)) {
        read_part(scope, node, value, NULL);
        return;
    }
    /* In a string that stands alone, null and any are text like any other. */
    struct value_block *block = contents_new_blocks(scope, node, &data_string, 1);
    if (!block)
        return;
    *value = (struct test_value){FORM_POINTER, value->type, value->type->size, .target = block};
    read_text(scope->reading, node, &block->contents);
    check_size(scope, node, &block->contents);
}
