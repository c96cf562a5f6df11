/* The assignment's own types: records, and names for types such as node*[4]. */
#include "judge/assignment/schema_parts.h"
#include "support/find.h"

enum {
    MOST_TYPES = 256,
    MOST_FIELDS = 256,
    MOST_SUFFIXES = 8,
};

/* Types may name one another in any order, so each is read when its size is first needed. */
struct type_definition {
    const struct yaml_node *node;
    struct data_type type;
    enum {
        TYPE_UNREAD,
        TYPE_BEING_READ,
        TYPE_READ
    } state;
};

bool schema_is_name(struct text text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!isalpha((unsigned char)text.data[i]) && text.data[i] != '_' &&
            !(i > 0 && isdigit((unsigned char)text.data[i])))
            return false;
    }
    return text.size > 0;
}

struct text schema_type_base(struct text spelling)
{
    size_t size = 0;
    while (size < spelling.size && !strchr("*[", spelling.data[size]))
        size++;
    return text_trim(text_slice(spelling, 0, size));
}

static struct data_type *new_type(struct schema_reading *reading, const struct yaml_node *node,
                                  struct data_type type)
{
    struct data_type *made = schema_reserve(reading, node, 1, sizeof *made);
    if (made)
        *made = type;
    return made;
}

const struct data_type *schema_pointer_to(struct schema_reading *reading,
                                          const struct yaml_node *node,
                                          const struct data_type *type)
{
    if (type == &data_string)
        return &data_string_pointer;
    const char *name = pool_printf(reading->pool, "%s*", type->name);
    const struct data_type *pointer =
        new_type(reading, node, (struct data_type){DATA_POINTER, name, 4, 4, .of = type});
    return pointer ? pointer : &data_string_pointer;
}

static const struct data_type *array_of(struct schema_reading *reading,
                                        const struct yaml_node *node, const struct data_type *item,
                                        size_t count, struct text rest)
{
    if (count > MOST_VALUE_BYTES / (item->size > 0 ? item->size : 1)) {
        schema_reject(reading, node, "a value may take at most %d bytes", MOST_VALUE_BYTES);
        return NULL;
    }
    const char *name =
        pool_string(reading->pool, text_slice(node->text, 0, node->text.size - rest.size));
    return new_type(reading, node,
                    (struct data_type){DATA_ARRAY, name, count * item->size, item->alignment,
                                       count == 0 || item->open, item, count});
}

/* As in C, word[2][3] is two arrays of three. */
static const struct data_type *add_lengths(struct schema_reading *reading,
                                           const struct yaml_node *node,
                                           const struct data_type *item, struct text *rest,
                                           int depth)
{
    if (!text_starts_with(*rest, "[") || depth > MOST_SUFFIXES)
        return item;
    size_t end = text_find(*rest, text_of("]"));
    struct text digits = text_trim(text_slice(*rest, 1, end));
    int64_t count = 0;
    if (end == NOT_FOUND || (digits.size > 0 && (!schema_parse_integer(digits, &count) ||
                                                 count < 1 || count > MOST_VALUE_BYTES)))
        return item;
    *rest = text_trim(text_from(*rest, end + 1));
    item = add_lengths(reading, node, item, rest, depth + 1);
    return item ? array_of(reading, node, item, (size_t)count, *rest) : NULL;
}

static void define(struct schema_reading *reading, struct type_definition *definition);

static const struct data_type *find_base(struct schema_reading *reading,
                                         const struct yaml_node *node, struct text name,
                                         bool needs_size)
{
    if (text_is(name, "string"))
        return &data_string_pointer;
    struct type_definition *definition = map_get(&reading->types, name);
    if (!definition && data_type_find(name))
        return data_type_find(name);
    if (!definition) {
        struct suggestion suggestion = suggest_for(name);
        VEC_EACH(const struct named_type, known, &reading->assignment->types)
            suggest_consider(&suggestion, text_of(known->type->name));
        if (suggestion.best.size > 0)
            schema_reject(reading, node, "'%.*s' is not a type; did you mean '%.*s'?",
                          TEXT_ARG(name), TEXT_ARG(suggestion.best));
        else
            schema_reject(reading, node,
                          "'%.80s' is not a type: word, half, byte, char, float, double, string or "
                          "one of yours, with * for a pointer and [4] for an array",
                          node->text.data);
        return NULL;
    }
    if (needs_size && definition->state == TYPE_BEING_READ)
        schema_reject(reading, node, "a %.*s cannot hold itself; write %.*s* for a pointer",
                      TEXT_ARG(name), TEXT_ARG(name));
    else if (needs_size)
        define(reading, definition);
    return &definition->type;
}

const struct data_type *schema_read_type(struct schema_reading *reading,
                                         const struct yaml_node *node)
{
    struct text base = schema_type_base(node->text);
    struct text rest =
        text_trim(text_from(node->text, (size_t)(base.data - node->text.data) + base.size));
    const struct data_type *type = find_base(reading, node, base, !text_starts_with(rest, "*"));
    for (int i = 0; i < MOST_SUFFIXES && rest.size > 0 && schema_ok(reading); i++) {
        if (text_starts_with(rest, "*")) {
            type = schema_pointer_to(reading, node, type);
            rest = text_trim(text_from(rest, 1));
        } else {
            type = add_lengths(reading, node, type, &rest, 0);
        }
    }
    if (rest.size > 0)
        schema_reject(reading, node, "'%.80s' is not a type, such as node*, char[12] or word[]*",
                      node->text.data);
    return schema_ok(reading) ? type : NULL;
}

bool schema_names_type(const struct schema_reading *reading, struct text key)
{
    struct text base = schema_type_base(key);
    return map_get(&reading->types, base) || (base.size < key.size && data_type_find(base));
}

static void read_field(struct schema_reading *reading, const struct yaml_node *key,
                       const struct yaml_node *node, struct data_type *record,
                       struct data_field *field)
{
    field->name = key->text.data;
    if (!schema_is_name(key->text) || text_is(key->text, "as"))
        schema_reject(reading, key, "'%.80s' cannot be the name of a field", field->name);
    if (node->kind != YAML_SCALAR)
        schema_reject(reading, node,
                      "a field has the name of a type; give an inner record its own");
    if (schema_is_word(node, "back"))
        field->link = LINK_BACK;
    else if (schema_is_word(node, "ring"))
        field->link = LINK_RING;
    if (field->link == LINK_PLAIN)
        field->type = schema_read_type(reading, node);
    else
        field->type = schema_pointer_to(reading, node, record);
}

static void lay_out(struct schema_reading *reading, const struct yaml_node *node,
                    struct data_type *record)
{
    size_t onward = 0, rings = 0;
    VEC_EACH(const struct data_field, field, &record->fields) {
        const struct data_type *type = field->type;
        record->size = data_align(record->size, type) + type->size;
        record->open |= type->open;
        if (type->alignment > record->alignment)
            record->alignment = type->alignment;
        if (type->kind == DATA_POINTER && type->of == record && field->link != LINK_BACK)
            record->next = onward++ == 0 ? field : NULL;
        rings += field->link == LINK_RING;
    }
    record->size = data_align(record->size, record);
    if (rings > 0 && onward > 1)
        schema_reject(reading, node,
                      "a record in a ring has no other link to its own kind but 'back'");
    if (record->size > MOST_VALUE_BYTES)
        schema_reject(reading, node, "a value may take at most %d bytes", MOST_VALUE_BYTES);
}

static void define_record(struct schema_reading *reading, const struct yaml_node *node,
                          struct data_type *record)
{
    if (node->count == 0 || node->count > MOST_FIELDS)
        schema_reject(reading, node, "a record has from 1 to %d fields", MOST_FIELDS);
    record->fields.items = schema_reserve(reading, node, node->count, sizeof(struct data_field));
    for (size_t i = 0; i < node->count && schema_ok(reading); i++)
        read_field(reading, node->keys[i], node->items[i], record,
                   &record->fields.items[record->fields.count++]);
    if (schema_ok(reading))
        lay_out(reading, node, record);
}

static void define(struct schema_reading *reading, struct type_definition *definition)
{
    if (definition->state != TYPE_UNREAD)
        return;
    definition->state = TYPE_BEING_READ;
    const struct yaml_node *node = definition->node;
    const struct data_type *same =
        node->kind == YAML_SCALAR ? schema_read_type(reading, node) : NULL;
    if (node->kind == YAML_MAP) {
        define_record(reading, node, &definition->type);
    } else if (same && (same->kind == DATA_ARRAY || same->kind == DATA_POINTER)) {
        const char *name = definition->type.name;
        definition->type = *same;
        definition->type.name = name;
    } else {
        schema_reject(reading, node,
                      "a type is a map of fields, such as {value: word, next: node*}, or else an "
                      "array or a pointer");
    }
    definition->state = TYPE_READ;
}

void schema_read_types(struct schema_reading *reading, const struct yaml_node *map)
{
    if (!map)
        return;
    if (map->kind != YAML_MAP || map->count > MOST_TYPES)
        schema_reject(reading, map, "'types' is a map from at most %d names to types", MOST_TYPES);
    struct assignment *assignment = reading->assignment;
    struct type_definition *all = schema_reserve(reading, map, map->count, sizeof *all);
    assignment->types.items = schema_reserve(reading, map, map->count, sizeof(struct named_type));
    for (size_t i = 0; i < map->count && schema_ok(reading); i++) {
        const struct yaml_node *key = map->keys[i];
        if (!schema_is_name(key->text) || schema_map_takes(KEYS_VALUE, key->text) ||
            text_is(key->text, "back") || text_is(key->text, "ring"))
            schema_reject(reading, key, "'%.80s' cannot be the name of a type", key->text.data);
        all[i] =
            (struct type_definition){map->items[i], {DATA_RECORD, key->text.data, .alignment = 1}};
        assignment->types.items[assignment->types.count++] =
            (struct named_type){&all[i].type, map->items[i]};
        reading->pool->failed |= !map_put(&reading->types, key->text, &all[i]);
    }
    for (size_t i = 0; i < map->count && schema_ok(reading); i++)
        define(reading, &all[i]);
}
