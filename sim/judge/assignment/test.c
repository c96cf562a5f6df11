/* One test: what it gives the program, and what it expects. */
#include "judge/assignment/schema_parts.h"
#include "judge/compare/compare.h"
#include "support/find.h"

#include <math.h>

#define TEST_KEYS                                                                             \
    "name points stdin stdout call args returns set files random dialogue judge stderr exit " \
    "writes registers memory budget keys screen " SETTING_KEYS

enum {
    WORK_OF_A_PATTERN = 1024, /* for each byte of it */
};

static void compile_pattern(struct schema_reading *reading, const struct yaml_node *node,
                            struct expected_text *expected)
{
    if (expected->from_reference)
        schema_reject(reading, node, "what the reference prints is not a regular expression");
    if (!schema_spend(reading, node, (expected->text.size + 1) * WORK_OF_A_PATTERN))
        return;
    struct buffer cause = {0};
    bool any_case = expected->comparison.flags & COMPARE_ANY_CASE;
    struct pattern *pattern = pattern_new(expected->text, any_case, &cause);
    if (!pattern) {
        schema_reject(reading, node, "this is not a regular expression: %s", buffer_string(&cause));
    } else if (VEC_PUSH(&reading->assignment->patterns, pattern)) {
        expected->pattern = pattern;
    } else {
        pattern_free(pattern);
        reading->pool->failed = true;
    }
    buffer_free(&cause);
}

/* Numbers may be a list, which is kept as text like any other expectation. */
static struct text join_numbers(struct schema_reading *reading, const struct yaml_node *list)
{
    struct buffer text = {0};
    for (size_t i = 0; i < list->count && schema_spend(reading, list, list->items[i]->text.size);
         i++) {
        const struct yaml_node *item = list->items[i];
        int64_t integer;
        double real = 0;
        bool whole = schema_parse_integer(item->text, &integer);
        bool stays_hex = whole && text_starts_with(item->text, "0x") && integer <= UINT32_MAX &&
                         !text_has(item->text, "_");
        buffer_separate(&text, " ");
        if (whole && !stays_hex)
            buffer_printf(&text, "%lld", (long long)integer);
        else if (!whole && !schema_parse_real(item->text, &real))
            schema_reject(reading, item, "'%.80s' is not a number", item->text.data);
        else if (strpbrk(item->text.data, "0123456789"))
            buffer_add_string(&text, item->text.data);
        else if (isnan(real))
            buffer_add_string(&text, "NaN");
        else
            buffer_add_string(&text, real < 0 ? "-Infinity" : "Infinity");
    }
    return pool_take(reading->pool, &text);
}

/* Finds the text in a map such as {regex: ...}, and notes the way to compare that its key names. */
static const struct yaml_node *unwrap_expected(struct schema_reading *reading,
                                               const struct yaml_node *map,
                                               struct compare_options *comparison)
{
    static const struct {
        const char *key;
        unsigned flag, kept;
    } forms[] = {
        {"text", 0, ~0U},
        {"file", 0, ~0U},
        {"exact", COMPARE_EXACT, 0},
        {"contains", COMPARE_CONTAINS,
         COMPARE_ANY_CASE | COMPARE_ANY_SPACING | COMPARE_WHOLE_WORDS},
        {"contains_words", COMPARE_CONTAINS | COMPARE_WHOLE_WORDS,
         COMPARE_ANY_CASE | COMPARE_ANY_SPACING},
        {"numbers", COMPARE_NUMBERS, 0},
        {"last_numbers", COMPARE_LAST_NUMBERS, 0},
        {"regex", COMPARE_REGEX, COMPARE_ANY_CASE},
    };
    schema_check_keys(
        reading, map, "an expected text",
        "text file exact contains contains_words numbers last_numbers regex compare tolerance");
    schema_read_comparison(reading, map, comparison);
    const struct yaml_node *text = NULL;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (schema_field(map, forms[i].key)) {
            text = schema_field(map, forms[i].key);
            unsigned kept = schema_field(map, "compare") ? ~0U : forms[i].kept;
            comparison->flags = (comparison->flags & kept) | forms[i].flag;
            count++;
        }
    }
    schema_check_flags(reading, map, comparison->flags);
    if (count != 1)
        schema_reject(reading, map,
                      "give exactly one of text, file, exact, contains, contains_words, numbers, "
                      "last_numbers and regex");
    return text;
}

static void read_expected(struct schema_reading *reading, const struct yaml_node *node,
                          struct compare_options comparison, struct expected_text *expected)
{
    if (!node)
        return;
    const struct yaml_node *text =
        node->kind == YAML_MAP ? unwrap_expected(reading, node, &comparison) : node;
    if (schema_is_word(text, ""))
        schema_reject(reading, text,
                      "the expected text is missing; write \"\" if there should be none");
    if (!text || !schema_ok(reading))
        return;
    *expected = (struct expected_text){.given = true, .comparison = comparison};
    bool numbers = comparison.flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS);
    if (text == schema_field(node, "file"))
        expected->text = schema_read_file(reading, text, !(comparison.flags & COMPARE_EXACT));
    else if (schema_asks_reference(reading, text))
        expected->from_reference = true;
    else if (numbers && text->kind == YAML_LIST)
        expected->text = join_numbers(reading, text);
    else
        schema_read_text(reading, text, !(comparison.flags & COMPARE_EXACT), &expected->text);

    bool trimmed = !(comparison.flags & (COMPARE_REGEX | COMPARE_EXACT));
    if (comparison.flags & (COMPARE_REGEX | COMPARE_CONTAINS) && !expected->from_reference &&
        (trimmed ? text_trim(expected->text) : expected->text).size == 0)
        schema_reject(reading, text,
                      "every output contains this, since it is empty or only white space");
    else if (comparison.flags & COMPARE_REGEX)
        compile_pattern(reading, text, expected);
    else if (numbers && !expected->from_reference && compare_is_vacuous(expected))
        schema_reject(reading, text, "this is compared by its numbers, and has none");
}

static void read_step(struct schema_reading *reading, const struct yaml_node *node,
                      const struct test *test, struct dialogue_step *step)
{
    if (schema_is_word(node, "stop")) {
        step->kind = DIALOGUE_STOP;
        return;
    }
    if (!schema_check_keys(reading, node, "a step", "expect send reject type"))
        return;
    if (node->count != 1) {
        schema_reject(reading, node, "a step has one key; open each of them with '- '");
    } else if (schema_field(node, "expect") || schema_field(node, "reject")) {
        step->kind = schema_field(node, "expect") ? DIALOGUE_EXPECT : DIALOGUE_REJECT;
        struct compare_options anywhere = test->settings.comparison;
        anywhere.flags |= COMPARE_CONTAINS;
        read_expected(reading, node->items[0], anywhere, &step->text);
        step->text.comparison.flags |= COMPARE_CONTAINS;
        if (step->text.from_reference)
            schema_reject(reading, node, "a step cannot take its text from the reference");
    } else {
        struct text *text = &step->text.text;
        step->kind = DIALOGUE_SEND;
        schema_read_text(reading, node->items[0], true, text);
        if (schema_field(node, "send") && !text_ends_with_nocase(*text, "\n"))
            *text = text_of(pool_printf(reading->pool, "%.*s\n", TEXT_ARG(*text)));
    }
}

static void read_dialogue(struct schema_reading *reading, const struct yaml_node *node,
                          struct test *test)
{
    size_t count = schema_count(node);
    test->dialogue.items = schema_reserve(reading, node, count, sizeof(struct dialogue_step));
    for (size_t i = 0; i < count && schema_ok(reading); i++) {
        struct dialogue_step *step = &test->dialogue.items[test->dialogue.count++];
        read_step(reading, schema_item(node, i), test, step);
        if (step->kind == DIALOGUE_STOP && i + 1 < count)
            schema_reject(reading, schema_item(node, i), "stop must be the last step");
    }
}

/* Room for an item for each file of a map. */
static void *reserve_files(struct schema_reading *reading, const struct yaml_node *map,
                           size_t item_size)
{
    if (map && map->kind != YAML_MAP)
        schema_reject(reading, map, "a map is needed here, such as {data.txt: \"1 2 3\"}");
    return map ? schema_reserve(reading, map, map->count, item_size) : NULL;
}

static void read_test_files(struct schema_reading *reading, const struct yaml_node *given,
                            const struct yaml_node *written, struct test *test)
{
    test->files.items = reserve_files(reading, given, sizeof(struct named_file));
    for (size_t i = 0; given && i < given->count && schema_ok(reading); i++) {
        struct named_file *file = &test->files.items[test->files.count++];
        schema_read_string(reading, given->keys[i], &file->name);
        schema_read_text(reading, given->items[i], false, &file->bytes);
    }
    test->written.items = reserve_files(reading, written, sizeof *test->written.items);
    for (size_t i = 0; written && i < written->count && schema_ok(reading); i++) {
        struct expected_file *file = &test->written.items[test->written.count++];
        schema_read_string(reading, written->keys[i], &file->name);
        read_expected(reading, written->items[i], test->settings.comparison, &file->contents);
    }
}

static void read_random_numbers(struct schema_reading *reading, const struct yaml_node *node,
                                struct test *test)
{
    size_t count = schema_count(node);
    test->random_numbers.items = schema_reserve(reading, node, count, sizeof(int32_t));
    for (size_t i = 0; i < count && schema_ok(reading); i++)
        test->random_numbers.items[test->random_numbers.count++] =
            (int32_t)schema_integer(reading, schema_item(node, i), INT32_MIN, UINT32_MAX, 0);
}

/* A list of lines does for standard input too. */
static void read_input(struct schema_reading *reading, const struct yaml_node *node,
                       struct text *input)
{
    if (!node || node->kind != YAML_LIST) {
        schema_read_text(reading, node, true, input);
        return;
    }
    struct buffer lines = {0};
    for (size_t i = 0; i < node->count && schema_ok(reading); i++) {
        struct text line = {0};
        schema_read_text(reading, node->items[i], true, &line);
        buffer_add_text(&lines, line);
        buffer_add_char(&lines, '\n');
    }
    *input = pool_take(reading->pool, &lines);
}

static void read_budget(struct schema_reading *reading, const struct yaml_node *node,
                        struct test *test)
{
    if (!node || !text_ends_with_nocase(node->text, "x")) {
        test_set_budget(test, (uint64_t)schema_integer(reading, node, 1, INT64_MAX, 0));
    } else if (!schema_parse_real(text_slice(node->text, 0, node->text.size - 1),
                                  &test->budget_factor) ||
               !(test->budget_factor >= 1 && test->budget_factor <= 1000)) {
        schema_reject(reading, node, "a budget is a number of instructions, or from 1x to 1000x");
    } else if (reading->recipe->reference.count == 0) {
        schema_reject(reading, node, "a budget such as 2x needs a reference solution");
    }
}

static size_t size_of(const struct yaml_node *node)
{
    return node ? node->count + 1 : 0;
}

static void read_state(struct schema_reading *reading, const struct yaml_node *node,
                       struct test *test)
{
    const struct yaml_node *args = schema_field(node, "args"), *set = schema_field(node, "set");
    const struct yaml_node *registers = schema_field(node, "registers"),
                           *memory = schema_field(node, "memory");
    test->inputs.items =
        schema_reserve(reading, node, size_of(args) + size_of(set), sizeof(struct binding));
    test->checks.items =
        schema_reserve(reading, node, size_of(args) + size_of(registers) + size_of(memory) + 1,
                       sizeof(struct binding));
    if (!schema_ok(reading))
        return;
    if (!test->call && schema_field(node, "returns"))
        schema_reject(reading, schema_field(node, "returns"),
                      "returns needs a 'call'; a program has an 'exit'");
    schema_read_result(reading, schema_field(node, "returns"), test);
    if (test->call)
        schema_read_call_arguments(reading, args, test);
    else
        schema_read_names(reading, args, &test->arguments);
    schema_read_bindings(reading, set, false, &test->inputs);
    for (size_t i = 0; registers && registers->kind == YAML_MAP && i < registers->count; i++) {
        if (!text_starts_with(registers->keys[i]->text, "$"))
            schema_reject(reading, registers->keys[i], "a register's name opens with $");
    }
    schema_read_bindings(reading, registers, true, &test->checks);
    schema_read_bindings(reading, memory, true, &test->checks);
}

static bool expects_anything(const struct test *test)
{
    bool expects = test->output.given || test->error_output.given || test->checks_exit ||
                   test->written.count > 0 || test->checks.count > 0 || test->judge ||
                   test->screen.patches.count > 0;
    VEC_EACH(const struct dialogue_step, step, &test->dialogue)
        expects |= step->kind == DIALOGUE_EXPECT || step->kind == DIALOGUE_REJECT;
    return expects;
}

/* A test that states no expectation expects the reference's result or output. */
static void expect_reference(struct schema_reading *reading, const struct yaml_node *node,
                             struct test *test)
{
    test->implied = true;
    const struct yaml_node word = {.plain = true, .line = node->line, .text = text_of(REFERENCE)};
    if (reading->recipe->reference.count == 0)
        schema_reject(reading, node,
                      "the test '%s' checks nothing; give it %s, or name a reference", test->name,
                      test->call ? "'returns'" : "'stdout'");
    else if (test->call)
        schema_read_result(reading, &word, test);
    else
        read_expected(reading, &word, test->settings.comparison, &test->output);
    schema_imply_screen(reading, node, test);
}

static void read_identity(struct schema_reading *reading, const struct yaml_node *node,
                          struct test *test)
{
    test->line = node->line;
    test->name = pool_printf(reading->pool, "test %zu", ++reading->assignment->test_count);
    schema_read_string(reading, schema_field(node, "name"), &test->name);
    const struct test *twin = map_get(&reading->test_names, text_of(test->name));
    if (twin)
        schema_reject(reading, node, "the test on line %u is called '%s' too", twin->line,
                      test->name);
    reading->pool->failed |= !map_put(&reading->test_names, text_of(test->name), test);

    struct amount points = {.value = 1};
    schema_read_amount(reading, schema_field(node, "points"), &points);
    if (points.percent)
        schema_reject(reading, schema_field(node, "points"),
                      "points are a number, not a percentage");
    test->points = points.value;
}

void schema_read_test(struct schema_reading *reading, const struct yaml_node *node,
                      const struct test_settings *inherited, struct test *test)
{
    if (!schema_check_keys(reading, node, "a test", TEST_KEYS))
        return;
    read_identity(reading, node, test);
    test->settings = *inherited;
    schema_read_settings(reading, node, &test->settings);
    if (test->settings.hidden)
        test->hidden_number = ++reading->assignment->hidden_count;
    struct buffer title = {0};
    graded_test_add_title(&title, test->name, test->hidden_number);
    test->title = pool_take(reading->pool, &title).data;
    schema_read_string(reading, schema_field(node, "call"), &test->call);
    read_state(reading, node, test);
    read_input(reading, schema_field(node, "stdin"), &test->input);
    read_test_files(reading, schema_field(node, "files"), schema_field(node, "writes"), test);
    read_random_numbers(reading, schema_field(node, "random"), test);
    read_dialogue(reading, schema_field(node, "dialogue"), test);
    test->judge = schema_read_judge(reading, schema_field(node, "judge"));
    if (!!schema_field(node, "stdin") + !!schema_field(node, "dialogue") +
            !!schema_field(node, "judge") >
        1)
        schema_reject(reading, node, "a test has only one of stdin, dialogue and judge");

    read_expected(reading, schema_field(node, "stdout"), test->settings.comparison, &test->output);
    read_expected(reading, schema_field(node, "stderr"), test->settings.comparison,
                  &test->error_output);
    const struct yaml_node *exit = schema_field(node, "exit");
    test->checks_exit = exit != NULL;
    test->exit_from_reference = schema_asks_reference(reading, exit);
    if (!test->exit_from_reference)
        test->exit_status = (int32_t)schema_integer(reading, exit, INT32_MIN, INT32_MAX, 0);
    read_budget(reading, schema_field(node, "budget"), test);
    schema_read_devices(reading, node, test);
    if (schema_ok(reading) && !expects_anything(test))
        expect_reference(reading, node, test);
}
