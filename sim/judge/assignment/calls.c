/* The functions that a test calls, and the places that its values go to or are looked for in. */
#include "judge/assignment/value_parts.h"

enum {
    MOST_CALLS = 10000,
    MOST_CALL_ARGUMENTS = 64,
    INTEGER_ARGUMENT_REGISTERS = 4,
    FLOAT_ARGUMENT_REGISTERS = 2,
};

static size_t size_of(const struct yaml_node *node)
{
    return node ? node->count + 1 : 0;
}

static struct binding *add_binding(struct schema_reading *reading, struct bindings *bindings,
                                   struct test_place place)
{
    struct binding *binding = &bindings->items[bindings->count++];
    binding->place = place;
    reading->pool->failed |= !VEC_PUSH(&reading->draft.bindings, binding);
    return binding;
}

static const struct test_value *contents_of(const struct binding *binding)
{
    bool has_contents =
        binding->by_address && binding->value.form == FORM_POINTER && binding->value.target;
    return has_contents ? &binding->value.target->contents : NULL;
}

/* Any value but an argument. */
static void read_lone_value(struct schema_reading *reading, const struct yaml_node *node,
                            bool expected, struct binding *binding)
{
    binding->written = node;
    values_read(reading, node, expected, binding);
    const struct test_value *contents = contents_of(binding);
    if (schema_field(node, "after") || schema_field(node, "unchanged"))
        schema_reject(reading, node,
                      "only an argument of a call has an 'after', or is 'unchanged'");
    else if (expected && schema_field(node, "space"))
        schema_reject(reading, node, "say what the memory must hold, not only its space");
    else if (binding->from_reference && contents && !data_is_text(contents->type) &&
             contents->size == 0)
        schema_reject(reading, node,
                      "say how many bytes of the reference's array to take, with 'size'");
}

/* A register or a word of the stack is given the whole of a negative byte or half. */
static void widen(struct schema_reading *reading, const struct yaml_node *node,
                  struct binding *binding)
{
    const struct yaml_node *number = schema_field(node, "byte");
    if (!number)
        number = schema_field(node, "half");
    if (number && schema_ok(reading))
        values_read_as(reading, number, false, &data_word, binding);
}

/* Memory cannot be null, as a pointer to it can. */
static void check_not_null(struct schema_reading *reading, const struct yaml_node *node,
                           const struct binding *binding)
{
    if (schema_ok(reading) && binding->by_address && binding->value.form == FORM_BYTES)
        schema_reject(reading, node,
                      "this is the %s itself, which cannot be null; write %s for a pointer",
                      binding->value.type->of->name, binding->value.type->name);
}

/* Arguments */

/* What the memory that `argument` gives must hold once the call has returned. */
static void read_after(struct schema_reading *reading, const struct yaml_node *item,
                       const struct test_value *argument, struct binding *check)
{
    const struct yaml_node *node = check->written = schema_field(item, "after");
    const struct test_value *given = &argument->target->contents;
    if (schema_asks_reference(reading, node)) {
        check->value = *argument; /* which guides the reading of it */
        check->by_address = check->from_reference = true;
        return;
    }
    bool has_own_type = node->kind == YAML_MAP &&
                        (given->type->kind != DATA_RECORD || schema_field(node, given->type->name));
    if (has_own_type || schema_field(item, "space"))
        values_read(reading, node, true, check);
    else
        values_read_as(reading, node, true, given->type, check);
    check_not_null(reading, node, check);
    struct test_value *after =
        check->by_address && check->value.target ? &check->value.target->contents : &check->value;
    if (check->from_reference && after->size == 0)
        after->size = given->size;
    if (after->form == FORM_LABEL)
        schema_reject(reading, node,
                      "only an array, a string or a space can be checked after the call");
    else if (after->size > given->size)
        schema_reject(reading, node,
                      "this takes %zu bytes, and the argument has %zu; add 'size: %zu'",
                      after->size, given->size, after->size);
}

/* A space is given as no bytes at all, so its zeros have to be spelt out. */
static void expect_unchanged(struct schema_reading *reading, const struct yaml_node *item,
                             const struct test_value *argument, struct binding *check)
{
    check->value = *argument;
    check->by_address = true;
    if (!schema_field(item, "space"))
        return;
    size_t size = argument->target->contents.size;
    struct value_block *zeros = schema_reserve(reading, item, 1, sizeof *zeros);
    const char *bytes = schema_reserve(reading, item, size + 1, 1);
    if (zeros && bytes) {
        zeros->contents =
            (struct test_value){FORM_BYTES, &data_bytes, size, .bytes = {bytes, size}};
        check->value.target = zeros;
    }
}

/* Adds a check if the argument has an `after`, or must be `unchanged`. */
static void read_aftermath(struct schema_reading *reading, const struct yaml_node *item,
                           const struct binding *input, struct bindings *checks)
{
    bool unchanged = false, has_after = schema_field(item, "after") != NULL;
    schema_read_flag(reading, schema_field(item, "unchanged"), &unchanged);
    if (!unchanged && !has_after)
        return;
    if (unchanged && has_after)
        schema_reject(reading, item, "an argument has an 'after' or is 'unchanged', not both");
    if (input->value.form != FORM_POINTER)
        schema_reject(reading, item,
                      "only an array, a string or a space can be checked after the call");
    if (!schema_ok(reading))
        return;
    struct test_place place = {TEST_PLACE_ARGUMENT, .slot = input->value.target->slot,
                               .name = input->place.name};
    struct binding *check = add_binding(reading, checks, place);
    if (unchanged)
        expect_unchanged(reading, item, &input->value, check);
    else
        read_after(reading, item, &input->value, check);
}

/* Where the next argument of each kind goes. */
struct argument_places {
    uint32_t integers, reals, offset;
};

static void place_argument(struct argument_places *next, struct binding *input)
{
    const struct data_type *type = input->value.type;
    if (data_is_real(type) && next->reals < FLOAT_ARGUMENT_REGISTERS) {
        input->place.reg = (enum reg)(REG_F12 + 2 * next->reals++);
    } else if (!data_is_real(type) && next->integers < INTEGER_ARGUMENT_REGISTERS) {
        input->place.reg = (enum reg)(REG_A0 + next->integers++);
    } else {
        input->place.kind = TEST_PLACE_STACK;
        input->place.offset = (uint32_t)data_align(next->offset, type);
        next->offset = input->place.offset + (test_value_is_wide(&input->value) ? 8 : 4);
    }
}

static void read_arguments(struct schema_reading *reading, const struct yaml_node *list,
                           const struct test *test, struct test_call *call)
{
    if (schema_count(list) > MOST_CALL_ARGUMENTS)
        schema_reject(reading, list, "a call has at most %d arguments", MOST_CALL_ARGUMENTS);
    struct argument_places next = {.offset = (uint32_t)test->settings.stack_offset};
    for (uint32_t i = 0; i < schema_count(list) && schema_ok(reading); i++) {
        const struct yaml_node *item = schema_item(list, i);
        const char *name = pool_printf(reading->pool, "argument %u", i + 1);
        struct binding *input =
            add_binding(reading, &call->inputs, (struct test_place){.name = name});
        values_read(reading, item, false, input);
        widen(reading, item, input);
        place_argument(&next, input);
        read_aftermath(reading, item, input, &call->checks);
    }
    call->argument_count = call->inputs.count;
    call->stack_bytes = next.offset;
}

/* Results */

static void read_result(struct schema_reading *reading, const struct yaml_node *node,
                        struct test_call *call)
{
    if (!node || !schema_ok(reading))
        return;
    if (node->kind == YAML_LIST)
        schema_reject(
            reading, node,
            "write {words: [...]} for a returned array, or add 'registers: {$v1: ...}' for a "
            "second result");

    /* It is read after the arguments, whose names it may use, and checked before them. */
    struct binding *check = &call->checks.items[0];
    reading->pool->failed |= !VEC_PUSH(&reading->draft.bindings, check);
    check->place = (struct test_place){TEST_PLACE_REGISTER, REG_V0, .name = "the result"};
    read_lone_value(reading, node, true, check);
    if (data_is_real(check->value.type))
        check->place.reg = REG_F0;
}

static void name_results(struct schema_reading *reading, const struct yaml_node *names,
                         const struct binding *result, struct test_call *call)
{
    if (schema_count(names) > 2)
        schema_reject(reading, names, "'as' names $v0, and perhaps $v1");
    for (size_t i = 0; i < schema_count(names) && schema_ok(reading); i++) {
        bool is_real = i == 0 && result && result->place.reg == REG_F0;
        const struct data_type *type = is_real ? result->value.type : &data_word;
        const struct yaml_node *name = schema_item(names, i);
        call->results[call->result_count++] = (struct named_result){
            name->text.data, is_real ? REG_F0 : (enum reg)(REG_V0 + i), reading->draft.slot_count};
        names_define(
            reading, name,
            (struct test_value){FORM_NAMED, type, type->size, .slot = reading->draft.slot_count});
        reading->draft.slot_count += 2; /* as a double needs */
    }
}

/* Registers and memory */

static void read_named_place(struct schema_reading *reading, const struct yaml_node *key,
                             struct test_place *place)
{
    struct value_scope scope = {reading};
    struct test_value address = {0};
    names_read_use(&scope, key, &address);
    if (address.form != FORM_NAMED || data_is_real(address.type))
        schema_reject(reading, key, "%.80s is not an address", key->text.data);
    *place = (struct test_place){TEST_PLACE_NAMED, .slot = address.slot, .offset = address.addend,
                                 .name = key->text.data};
}

/* A register or a name with its dollar sign, an address, or a label with perhaps an offset. */
static void read_place(struct schema_reading *reading, const struct yaml_node *key,
                       struct test_place *place)
{
    *place = (struct test_place){.name = key->text.data};
    if (text_starts_with(key->text, "$")) {
        place->reg = reg_parse_any(key->text);
        if (place->reg == REG_NONE && names_is_use(reading, key))
            read_named_place(reading, key, place);
        else if (place->reg == REG_NONE || place->reg == REG_ZERO)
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
    bool real_register = reg >= REG_F0 && reg < REG_HI;
    bool is_number = node->kind == YAML_SCALAR && !names_is_use(reading, node);
    if (!expected)
        widen(reading, node, binding);
    const struct yaml_node *choices = schema_field(node, "one_of");
    if (schema_field(node, "min") || schema_field(node, "max"))
        is_number = true;
    else if (schema_count(choices) > 0)
        is_number = schema_item(choices, 0)->kind == YAML_SCALAR;
    if (real_register && is_number)
        values_read_as(reading, node, expected, &data_float, binding);
    if (!real_register && binding->value.form == FORM_RANGE && data_is_real(binding->value.type))
        schema_reject(reading, node, "a range with a point in it needs a floating-point register");
    if (test_value_is_wide(&binding->value) && (!real_register || (reg - REG_F0) % 2))
        schema_reject(reading, node, "a double needs an even floating-point register, such as $f0");
}

static void read_bindings(struct schema_reading *reading, const struct yaml_node *map,
                          bool expected, struct bindings *bindings)
{
    if (map && map->kind != YAML_MAP)
        schema_reject(reading, map, "a map is needed here, such as {$v1: 5} or {total: 5}");
    for (size_t i = 0; map && i < map->count && schema_ok(reading); i++) {
        struct binding *binding = add_binding(reading, bindings, (struct test_place){0});
        read_place(reading, map->keys[i], &binding->place);
        read_lone_value(reading, map->items[i], expected, binding);
        if (binding->place.kind == TEST_PLACE_REGISTER) {
            fit_to_register(reading, map->items[i], expected, binding);
            continue;
        }
        check_not_null(reading, map->items[i], binding);
        if (!expected && contents_of(binding))
            binding->value.target->lies_in_place = true;
    }
}

static void read_checks(struct schema_reading *reading, const struct yaml_node *node,
                        struct bindings *checks)
{
    const struct yaml_node *registers = schema_field(node, "registers");
    for (size_t i = 0; registers && registers->kind == YAML_MAP && i < registers->count; i++) {
        if (!text_starts_with(registers->keys[i]->text, "$"))
            schema_reject(reading, registers->keys[i], "a register's name opens with $");
        else if (reg_parse_any(registers->keys[i]->text) == REG_NONE &&
                 names_is_use(reading, registers->keys[i]))
            schema_reject(reading, registers->keys[i],
                          "%.80s is no register; 'memory' checks what a name leads to",
                          registers->keys[i]->text.data);
    }
    read_bindings(reading, registers, true, checks);
    read_bindings(reading, schema_field(node, "memory"), true, checks);
}

static size_t count_checks(const struct yaml_node *node)
{
    return size_of(schema_field(node, "registers")) + size_of(schema_field(node, "memory"));
}

/* Calls */

/* One call of `calls` has its own registers, memory and output; those beside a lone `call` are the
 * test's. */
static void read_call(struct schema_reading *reading, const struct yaml_node *node,
                      bool is_one_of_several, const struct test *test, struct test_call *call)
{
    const struct yaml_node *args = schema_field(node, "args"),
                           *returns = schema_field(node, "returns");
    const struct yaml_node *set = schema_field(node, "set");
    call->function = "";
    schema_read_string(reading, schema_field(node, "call"), &call->function);
    call->first_block = reading->draft.blocks.count;
    call->inputs.items =
        schema_reserve(reading, node, size_of(args) + size_of(set), sizeof(struct binding));
    call->checks.items = schema_reserve(reading, node, size_of(args) + count_checks(node) + 1,
                                        sizeof(struct binding));
    if (!schema_ok(reading))
        return;
    call->checks.count = returns ? 1 : 0;
    read_arguments(reading, args, test, call);
    if (is_one_of_several)
        read_bindings(reading, set, false, &call->inputs);
    call->end_block = reading->draft.blocks.count;
    read_result(reading, returns, call);
    if (!is_one_of_several || !schema_ok(reading))
        return;
    name_results(reading, schema_field(node, "as"), returns ? call->checks.items : NULL, call);
    read_checks(reading, node, &call->checks);
    schema_read_expected(reading, schema_field(node, "stdout"), test->settings.comparison,
                         &call->output);
}

static void read_calls(struct schema_reading *reading, const struct yaml_node *node,
                       struct test *test)
{
    const struct yaml_node *list = schema_field(node, "calls");
    if (!list && !schema_field(node, "call")) {
        if (schema_field(node, "returns"))
            schema_reject(reading, schema_field(node, "returns"),
                          "returns needs a 'call'; a program has an 'exit'");
        schema_read_names(reading, schema_field(node, "args"), &test->arguments);
        return;
    }
    size_t count = list ? schema_count(list) : 1;
    if (list &&
        (schema_field(node, "call") || schema_field(node, "args") || schema_field(node, "returns")))
        schema_reject(reading, list,
                      "with 'calls', each of them has its own 'call', 'args' and 'returns'");
    if (count == 0 || count > MOST_CALLS)
        schema_reject(reading, node, "a test makes from 1 to %d calls", MOST_CALLS);
    test->calls.items = schema_reserve(reading, node, count, sizeof(struct test_call));
    for (size_t i = 0; i < count && schema_ok(reading); i++) {
        const struct yaml_node *item = list ? schema_item(list, i) : node;
        if (list && schema_check_keys(reading, item, KEYS_CALL) && !schema_field(item, "call"))
            schema_reject(reading, item, "each of 'calls' names its function with 'call'");
        read_call(reading, item, list != NULL, test, &test->calls.items[test->calls.count++]);
    }
}

static void read_let(struct schema_reading *reading, const struct yaml_node *map, struct test *test)
{
    if (!map)
        return;
    if (map->kind != YAML_MAP)
        schema_reject(reading, map, "a map is needed here, such as {buffer: {space: 64}}");
    test->named.items = schema_reserve(reading, map, map->count, sizeof(struct binding));
    for (size_t i = 0; i < map->count && schema_ok(reading); i++) {
        const char *name = pool_printf(reading->pool, "$%s", map->keys[i]->text.data);
        struct binding *binding =
            add_binding(reading, &test->named, (struct test_place){TEST_PLACE_NAMED, .name = name});
        read_lone_value(reading, map->items[i], false, binding);
        widen(reading, map->items[i], binding);
        names_define(reading, map->keys[i], binding->value);
    }
}

void schema_read_state(struct schema_reading *reading, const struct yaml_node *node,
                       struct test *test)
{
    struct test_draft *draft = &reading->draft;
    const struct yaml_node *set = schema_field(node, "set");
    draft->has_names = schema_field(node, "calls") || schema_field(node, "let");
    test->inputs.items = schema_reserve(reading, node, size_of(set), sizeof(struct binding));
    test->checks.items = schema_reserve(reading, node, count_checks(node), sizeof(struct binding));
    read_let(reading, schema_field(node, "let"), test);
    if (schema_field(node, "calls"))
        read_bindings(reading, set, false, &test->inputs);
    read_calls(reading, node, test);
    if (!schema_field(node, "calls"))
        read_bindings(reading, set, false, &test->inputs);
    read_checks(reading, node, &test->checks);

    test->slot_count = draft->slot_count;
    POOL_TAKE_LIST(reading->pool, &test->blocks, &draft->blocks);
    POOL_TAKE_LIST(reading->pool, &test->bindings, &draft->bindings);
    POOL_TAKE_LIST(reading->pool, &test->labels, &draft->labels);
    map_free(&draft->names);
    *draft = (struct test_draft){0};
}
