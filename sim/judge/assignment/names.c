/* The names by which a test takes a value again: from `let`, or from the `as` of a call or a
 * record.
 */
#include "judge/assignment/value_parts.h"

struct named_value {
    struct test_value value;
    size_t value_number; /* of the expected value that it belongs to, from 1; or 0 */
};

static void define(struct schema_reading *reading, const struct yaml_node *name,
                   struct named_value named)
{
    struct named_value *kept = schema_reserve(reading, name, 1, sizeof *kept);
    if (!schema_is_name(name->text))
        schema_reject(reading, name,
                      "'%.80s' cannot be a name; use letters, digits and _, with no $",
                      name->text.data);
    else if (reg_parse_any(text_of(pool_printf(reading->pool, "$%s", name->text.data))) != REG_NONE)
        schema_reject(reading, name, "$%s is a register; choose another name", name->text.data);
    if (!schema_ok(reading))
        return;
    *kept = named;
    if (kept->value.form == FORM_NAMED && !kept->value.name)
        kept->value.name = name->text.data;
    reading->draft.has_names = true;
    reading->pool->failed |= !map_put(&reading->draft.names, name->text, kept);
}

/* A block that the test gives is one block wherever it is named, so the name is its address. */
void names_define(struct schema_reading *reading, const struct yaml_node *name,
                  struct test_value value)
{
    if (value.form == FORM_POINTER && value.target)
        value = (struct test_value){FORM_NAMED, value.type, value.size, .slot = value.target->slot};
    define(reading, name, (struct named_value){value});
}

void names_define_block(struct value_scope *scope, const struct yaml_node *name,
                        struct value_block *block)
{
    struct schema_reading *reading = scope->reading;
    const struct data_type *type = schema_pointer_to(reading, name, block->contents.type);
    struct test_value pointer = {FORM_POINTER, type, type->size, .target = block};
    if (scope->expected)
        define(reading, name, (struct named_value){pointer, reading->draft.value_count + 1});
    else
        names_define(reading, name, pointer);
}

void names_end_value(struct schema_reading *reading)
{
    reading->draft.value_count++;
}

/* In a test with no names, such a word is a string. */
bool names_is_use(const struct schema_reading *reading, const struct yaml_node *node)
{
    return reading->draft.has_names && node->plain && node->text.size > 1 &&
           node->text.data[0] == '$' && schema_is_name(text_slice(node->text, 1, 2));
}

static bool fits(const struct data_type *wanted, const struct test_value *named)
{
    const struct data_type *type = named->type;
    if (named->form == FORM_POINTER)
        return wanted->kind == DATA_POINTER && wanted->of == type->of;
    if (data_is_real(wanted) || data_is_real(type))
        return wanted == type;
    return data_is_scalar(wanted) && wanted->size <= type->size;
}

void names_read_use(struct value_scope *scope, const struct yaml_node *node,
                    struct test_value *value)
{
    struct schema_reading *reading = scope->reading;
    struct text name = text_slice(node->text, 1, 1 + strcspn(node->text.data + 1, "+- "));
    struct text rest = text_trim(text_from(node->text, 1 + name.size));
    const struct named_value *named = map_get(&reading->draft.names, name);
    int64_t addend = 0;
    if (!named ||
        (named->value_number > 0 && named->value_number != reading->draft.value_count + 1))
        schema_reject(
            reading, node,
            "no 'let' or 'as' before this gives the name '%.*s'; write it in quotes if it is text",
            TEXT_ARG(name));
    else if (rest.size > 0 && (!strchr("+-", rest.data[0]) ||
                               !schema_parse_integer(text_trim(text_from(rest, 1)), &addend) ||
                               addend < 0 || addend > INT32_MAX))
        schema_reject(reading, node,
                      "'%.80s' is not a name, or a name with an offset such as $list+4",
                      node->text.data);
    else if (rest.size > 0 && (named->value.form != FORM_NAMED || data_is_real(named->value.type)))
        schema_reject(reading, node, "only an address or a result that is a word takes an offset");
    else if (value->type && !fits(value->type, &named->value))
        schema_reject(reading, node, "$%.*s is a %s, and a %s is needed here", TEXT_ARG(name),
                      named->value.type->name, value->type->name);
    if (!named || !schema_ok(reading))
        return;
    const struct data_type *type = value->type ? value->type : named->value.type;
    *value = named->value;
    value->type = type;
    value->size = type->size;
    value->bytes = text_slice(value->bytes, 0, type->size);
    value->addend += (uint32_t)(text_starts_with(rest, "-") ? -addend : addend);
}
