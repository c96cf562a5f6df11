/* What tests inherit: their limits and ways of comparing, and the recipe for the program. */
#include "judge/assignment/schema_parts.h"

enum {
    DEFAULT_STEPS = 10000000,
    DEFAULT_OUTPUT_BYTES = 1 << 20,
    DEFAULT_MEMORY_BYTES = 64 << 20,
    MOST_OUTPUT_BYTES = 16 << 20,
    LEAST_MEMORY_BYTES = 1 << 16,
    MOST_MEMORY_BYTES = 1 << 30,
    O32_STACK_OFFSET = 16,
    MOST_STACK_OFFSET = 256,
};

#define MOST_STEPS INT64_C(1000000000000)

struct test_settings schema_default_settings(void)
{
    return (struct test_settings){
        .max_steps = DEFAULT_STEPS,
        .max_output = DEFAULT_OUTPUT_BYTES,
        .max_memory = DEFAULT_MEMORY_BYTES,
        .stack_offset = O32_STACK_OFFSET,
        .junk = true,
    };
}

void schema_check_flags(struct schema_reading *reading, const struct yaml_node *node,
                        unsigned flags)
{
    unsigned kinds = flags & ~(unsigned)(COMPARE_ANY_CASE | COMPARE_CONTAINS | COMPARE_WHOLE_WORDS);
    if (kinds & (kinds - 1))
        schema_reject(reading, node,
                      "only ignore-case and contains combine with other ways to compare");
    else if (flags & COMPARE_WHOLE_WORDS && flags & COMPARE_REGEX)
        schema_reject(reading, node,
                      "whole-words is not for a regular expression; write \\b in it");
}

void schema_read_comparison(struct schema_reading *reading, const struct yaml_node *map,
                            struct compare_options *comparison)
{
    const struct yaml_node *modes = schema_field(map, "compare"),
                           *tolerance = schema_field(map, "tolerance");
    schema_read_amount(reading, tolerance, &comparison->tolerance);
    comparison->has_tolerance |= tolerance != NULL;
    if (!modes)
        return;
    unsigned flags = 0;
    for (size_t i = 0; i < schema_count(modes); i++) {
        /* After the first, these are in the order of their flags. */
        int mode =
            schema_read_one_of(reading, schema_item(modes, i), "a way to compare",
                               "default exact ignore-whitespace ignore-case contains numbers "
                               "last-numbers regex whole-words");
        flags |= mode > 0 ? 1U << (mode - 1) : 0;
    }
    schema_check_flags(reading, modes, flags);
    comparison->flags = flags;
}

static void read_penalty(struct schema_reading *reading, const struct yaml_node *node,
                         struct penalty *penalty)
{
    if (!node)
        return;
    *penalty = (struct penalty){PENALTY_DEDUCT};
    if (node->text.size > 0 && node->text.data[0] < 'A') {
        schema_read_amount(reading, node, &penalty->amount);
        return;
    }
    int choice = schema_read_one_of(reading, node, "a deduction or a penalty", "fail warn ignore");
    if (choice == 0)
        penalty->kind = PENALTY_FAIL;
    else if (choice == 2)
        penalty->kind = PENALTY_IGNORE;
}

void schema_read_settings(struct schema_reading *reading, const struct yaml_node *map,
                          struct test_settings *settings)
{
    schema_read_comparison(reading, map, &settings->comparison);
    schema_read_unsigned(reading, schema_field(map, "seed"), 0, INT64_MAX, &settings->seed);
    schema_read_unsigned(reading, schema_field(map, "max_steps"), 1, MOST_STEPS,
                         &settings->max_steps);
    schema_read_unsigned(reading, schema_field(map, "max_output"), 0, MOST_OUTPUT_BYTES,
                         &settings->max_output);
    schema_read_unsigned(reading, schema_field(map, "max_memory"), LEAST_MEMORY_BYTES,
                         MOST_MEMORY_BYTES, &settings->max_memory);
    const struct yaml_node *offset = schema_field(map, "stack_offset");
    schema_read_unsigned(reading, offset, 0, MOST_STACK_OFFSET, &settings->stack_offset);
    if (offset && settings->stack_offset % 4 != 0)
        schema_reject(reading, offset, "stack_offset must be a multiple of 4");
    read_penalty(reading, schema_field(map, "convention"), &settings->convention);
    read_penalty(reading, schema_field(map, "over_budget"), &settings->over_budget);
    schema_read_flag(reading, schema_field(map, "junk"), &settings->junk);
    schema_read_flag(reading, schema_field(map, "hidden"), &settings->hidden);
    schema_read_bitmap(reading, schema_field(map, "bitmap"), &settings->bitmap);
}

static void read_memory_map(struct schema_reading *reading, const struct yaml_node *node,
                            struct memory_map *map)
{
    if (!node)
        return;
    struct buffer names = {0};
    for (size_t i = 0; i < MAP_COUNT; i++) {
        buffer_separate(&names, " ");
        buffer_add_string(&names, memory_maps[i].name);
    }
    int index =
        schema_read_one_of(reading, node, "a memory map", pool_take(reading->pool, &names).data);
    if (index >= 0)
        *map = memory_maps[index];
}

/* The keys are named after the options of `phobos run`. */
static void read_options(struct schema_reading *reading, const struct yaml_node *map,
                         struct recipe *recipe)
{
    if (map &&
        !schema_check_keys(reading, map, "options",
                           "mars start_at_main entry delay_slots self_modifying memory no_pseudo "
                           "werror check read_char_takes_line"))
        return;
    bool mars = false, start_at_main = false;
    schema_read_flag(reading, schema_field(map, "mars"), &mars);
    recipe->assembly = mars ? assemble_options_mars() : assemble_options_native();
    recipe->process = mars ? process_options_mars() : process_options_native();
    recipe->warnings_are_errors = recipe->check = false;

    struct assemble_options *assembly = &recipe->assembly;
    schema_read_flag(reading, schema_field(map, "start_at_main"), &start_at_main);
    if (start_at_main)
        assembly->entry_rule = ENTRY_MAIN;
    schema_read_string(reading, schema_field(map, "entry"), &assembly->entry_label);
    schema_read_flag(reading, schema_field(map, "delay_slots"), &assembly->delay_slots);
    schema_read_flag(reading, schema_field(map, "self_modifying"), &assembly->writable_text);
    read_memory_map(reading, schema_field(map, "memory"), &assembly->map);
    schema_read_flag(reading, schema_field(map, "no_pseudo"), &assembly->basic_only);
    schema_read_flag(reading, schema_field(map, "werror"), &recipe->warnings_are_errors);
    schema_read_flag(reading, schema_field(map, "check"), &recipe->check);
    const struct yaml_node *takes_line = schema_field(map, "read_char_takes_line");
    schema_read_flag(reading, takes_line, &recipe->process.read_char_takes_line);
    recipe->read_char_is_settled = takes_line != NULL;
}

const struct recipe *schema_read_recipe(struct schema_reading *reading, const struct yaml_node *map,
                                        const struct recipe *inherited)
{
    bool changed = !inherited;
    for (struct text keys = text_of(RECIPE_KEYS); keys.size > 0;)
        changed |= schema_field(map, pool_string(reading->pool, text_split(&keys, ' '))) != NULL;
    if (!changed)
        return inherited;
    struct recipe *recipe = schema_reserve(reading, map, 1, sizeof *recipe);
    if (!recipe)
        return NULL;
    if (inherited)
        *recipe = *inherited;
    schema_read_string(reading, schema_field(map, "main"), &recipe->main_file);
    schema_read_names(reading, schema_field(map, "sources"), &recipe->sources);
    schema_read_files(reading, schema_field(map, "modules"), &recipe->modules);
    schema_read_files(reading, schema_field(map, "includes"), &recipe->includes);
    schema_read_files(reading, schema_field(map, REFERENCE), &recipe->reference);
    if (!inherited || schema_field(map, "options"))
        read_options(reading, schema_field(map, "options"), recipe);
    return schema_ok(reading) ? recipe : NULL;
}

bool schema_asks_reference(struct schema_reading *reading, const struct yaml_node *node)
{
    if (!schema_is_word(node, REFERENCE))
        return false;
    if (reading->recipe->reference.count == 0)
        schema_reject(reading, node,
                      "there is no reference solution; name one with 'reference: FILE'");
    return true;
}
