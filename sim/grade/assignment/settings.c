/* What tests inherit: their limits and ways of comparing, and the recipe for the program. */
#include "grade/assignment/parts.h"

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

struct settings settings_default(void)
{
    return (struct settings){
        .max_steps = DEFAULT_STEPS,
        .max_output = DEFAULT_OUTPUT_BYTES,
        .max_memory = DEFAULT_MEMORY_BYTES,
        .stack_offset = O32_STACK_OFFSET,
        .junk = true,
    };
}

void check_combination(struct reading *reading, const struct node *node, unsigned flags)
{
    unsigned kinds = flags & ~(unsigned)(COMPARE_ANY_CASE | COMPARE_CONTAINS | COMPARE_WHOLE_WORDS);
    if (kinds & (kinds - 1))
        reject(reading, node, "only ignore-case and contains combine with other ways to compare");
    else if (flags & COMPARE_WHOLE_WORDS && flags & COMPARE_REGEX)
        reject(reading, node, "whole-words is not for a regular expression; write \\b in it");
}

void read_comparison(struct reading *reading, const struct node *map, struct comparison *comparison)
{
    const struct node *modes = field(map, "compare"), *tolerance = field(map, "tolerance");
    read_amount(reading, tolerance, &comparison->tolerance);
    comparison->has_tolerance |= tolerance != NULL;
    if (!modes)
        return;
    unsigned flags = 0;
    for (size_t i = 0; i < item_count(modes); i++) {
        /* After the first, these are in the order of their flags. */
        int mode = read_one_of(reading, item_at(modes, i), "a way to compare",
                               "default exact ignore-whitespace ignore-case contains numbers "
                               "last-numbers regex whole-words");
        flags |= mode > 0 ? 1U << (mode - 1) : 0;
    }
    check_combination(reading, modes, flags);
    comparison->flags = flags;
}

static void read_penalty(struct reading *reading, const struct node *node, struct penalty *penalty)
{
    if (!node)
        return;
    *penalty = (struct penalty){PENALTY_DEDUCT};
    if (node->text.size > 0 && node->text.data[0] < 'A') {
        read_amount(reading, node, &penalty->amount);
        return;
    }
    int choice = read_one_of(reading, node, "a deduction or a penalty", "fail warn ignore");
    penalty->kind = choice == 0 ? PENALTY_FAIL : choice == 1 ? PENALTY_DEDUCT : PENALTY_IGNORE;
}

void read_settings(struct reading *reading, const struct node *map, struct settings *settings)
{
    read_comparison(reading, map, &settings->comparison);
    read_unsigned(reading, field(map, "seed"), 0, INT64_MAX, &settings->seed);
    read_unsigned(reading, field(map, "max_steps"), 1, MOST_STEPS, &settings->max_steps);
    read_unsigned(reading, field(map, "max_output"), 0, MOST_OUTPUT_BYTES, &settings->max_output);
    read_unsigned(reading, field(map, "max_memory"), LEAST_MEMORY_BYTES, MOST_MEMORY_BYTES,
                  &settings->max_memory);
    const struct node *offset = field(map, "stack_offset");
    read_unsigned(reading, offset, 0, MOST_STACK_OFFSET, &settings->stack_offset);
    if (offset && settings->stack_offset % 4 != 0)
        reject(reading, offset, "stack_offset must be a multiple of 4");
    read_penalty(reading, field(map, "convention"), &settings->convention);
    read_penalty(reading, field(map, "over_budget"), &settings->over_budget);
    read_flag(reading, field(map, "junk"), &settings->junk);
    read_flag(reading, field(map, "hidden"), &settings->hidden);
    read_bitmap(reading, field(map, "bitmap"), &settings->bitmap);
}

static void read_memory_map(struct reading *reading, const struct node *node,
                            struct memory_map *map)
{
    if (!node)
        return;
    struct buffer names = {0};
    for (size_t i = 0; i < MAP_COUNT; i++)
        buffer_printf(&names, "%s%s", i ? " " : "", memory_maps[i].name);
    int index = read_one_of(reading, node, "a memory map", pool_take(reading->pool, &names).data);
    if (index >= 0)
        *map = memory_maps[index];
}

/* The keys are named after the options of `phobos run`. */
static void read_options(struct reading *reading, const struct node *map, struct recipe *recipe)
{
    if (map && !check_keys(reading, map, "options",
                           "mars start_at_main entry delay_slots self_modifying memory no_pseudo "
                           "werror check read_char_takes_line"))
        return;
    bool mars = false, start_at_main = false;
    read_flag(reading, field(map, "mars"), &mars);
    recipe->assembly = mars ? assemble_options_mars() : assemble_options_native();
    recipe->process = mars ? process_options_mars() : process_options_native();
    recipe->warnings_are_errors = recipe->check = false;

    struct assemble_options *assembly = &recipe->assembly;
    read_flag(reading, field(map, "start_at_main"), &start_at_main);
    if (start_at_main)
        assembly->entry_rule = ENTRY_MAIN;
    read_string(reading, field(map, "entry"), &assembly->entry_label);
    read_flag(reading, field(map, "delay_slots"), &assembly->delay_slots);
    read_flag(reading, field(map, "self_modifying"), &assembly->writable_text);
    read_memory_map(reading, field(map, "memory"), &assembly->map);
    read_flag(reading, field(map, "no_pseudo"), &assembly->basic_only);
    read_flag(reading, field(map, "werror"), &recipe->warnings_are_errors);
    read_flag(reading, field(map, "check"), &recipe->check);
    const struct node *takes_line = field(map, "read_char_takes_line");
    read_flag(reading, takes_line, &recipe->process.read_char_takes_line);
    recipe->read_char_is_settled = takes_line != NULL;
}

const struct recipe *read_recipe(struct reading *reading, const struct node *map,
                                 const struct recipe *inherited)
{
    bool changed = !inherited;
    for (struct text keys = text_of(RECIPE_KEYS); keys.size > 0;)
        changed |= field(map, pool_string(reading->pool, text_split(&keys, ' '))) != NULL;
    if (!changed)
        return inherited;
    struct recipe *recipe = reserve(reading, map, 1, sizeof *recipe);
    if (!recipe)
        return NULL;
    if (inherited)
        *recipe = *inherited;
    read_string(reading, field(map, "main"), &recipe->main_file);
    read_names(reading, field(map, "sources"), &recipe->sources);
    read_files(reading, field(map, "modules"), &recipe->modules);
    read_files(reading, field(map, "includes"), &recipe->includes);
    read_files(reading, field(map, REFERENCE), &recipe->reference);
    if (!inherited || field(map, "options"))
        read_options(reading, field(map, "options"), recipe);
    return fine(reading) ? recipe : NULL;
}

bool asks_reference(struct reading *reading, const struct node *node)
{
    if (!is_word(node, REFERENCE))
        return false;
    if (reading->recipe->reference.count == 0)
        reject(reading, node, "there is no reference solution; name one with 'reference: FILE'");
    return true;
}
