/* The text that a test expects, and the way to compare it. */
#include "judge/assignment/schema_parts.h"
#include "judge/compare/compare.h"
#include "support/find.h"

#include <math.h>

static void compile_pattern(struct schema_reading *reading, const struct yaml_node *node,
                            struct expected_text *expected)
{
    if (expected->from_reference)
        schema_reject(reading, node, "what the reference prints is not a regular expression");
    expected->pattern = schema_compile(reading, node, expected->text,
                                       expected->comparison.flags & COMPARE_ANY_CASE);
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
        {"latin1", 0, ~0U},
        {"exact", COMPARE_EXACT, 0},
        {"contains", COMPARE_CONTAINS,
         COMPARE_ANY_CASE | COMPARE_ANY_SPACING | COMPARE_WHOLE_WORDS},
        {"contains_words", COMPARE_CONTAINS | COMPARE_WHOLE_WORDS,
         COMPARE_ANY_CASE | COMPARE_ANY_SPACING},
        {"numbers", COMPARE_NUMBERS, 0},
        {"last_numbers", COMPARE_LAST_NUMBERS, 0},
        {"regex", COMPARE_REGEX, COMPARE_ANY_CASE},
    };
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
    count += schema_field(map, "one_of") != NULL;
    count += schema_field(map, "min") || schema_field(map, "max");
    if (count != 1)
        schema_reject(reading, map,
                      "give exactly one of text, file, exact, contains, contains_words, numbers, "
                      "last_numbers, regex, one_of, and min or max");
    return text;
}

static void read_one_text(struct schema_reading *reading, const struct yaml_node *node,
                          const struct yaml_node *text, struct expected_text *expected)
{
    struct compare_options comparison = expected->comparison;
    bool numbers = comparison.flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS);
    if (text == schema_field(node, "file"))
        expected->text = schema_read_file(reading, text, !(comparison.flags & COMPARE_EXACT));
    else if (text == schema_field(node, "latin1"))
        schema_read_text(reading,
                         yaml_tree_without(yaml_tree_without(node, "compare", reading->pool),
                                           "tolerance", reading->pool),
                         false, &expected->text);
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

static void read_choices(struct schema_reading *reading, const struct yaml_node *list,
                         struct expected_text *expected)
{
    size_t count = schema_count(list);
    if (count == 0)
        schema_reject(reading, list, "one_of needs a list of the right answers");
    expected->choices.items = schema_reserve(reading, list, count, sizeof *expected);
    for (size_t i = 0; i < count && schema_ok(reading); i++) {
        const struct yaml_node *item = schema_item(list, i);
        struct expected_text *choice = &expected->choices.items[expected->choices.count++];
        if (!schema_field(item, "one_of"))
            schema_read_expected(reading, item, expected->comparison, choice);
        if (!choice->given || choice->from_reference)
            schema_reject(reading, item, "each of one_of is one right answer, written out");
    }
}

static void read_range(struct schema_reading *reading, const struct yaml_node *map,
                       struct expected_text *expected)
{
    expected->comparison.flags = COMPARE_RANGE;
    expected->range =
        (struct value_range){schema_bound(reading, schema_field(map, "min"), -INFINITY),
                             schema_bound(reading, schema_field(map, "max"), INFINITY)};
    if (expected->range.least > expected->range.most)
        schema_reject(reading, map, "min is more than max, so nothing is right");
}

void schema_read_expected(struct schema_reading *reading, const struct yaml_node *node,
                          struct compare_options comparison, struct expected_text *expected)
{
    if (!node || (node->kind == YAML_MAP && !schema_check_keys(reading, node, KEYS_EXPECTED)))
        return;
    const struct yaml_node *text =
        node->kind == YAML_MAP ? unwrap_expected(reading, node, &comparison) : node;
    if (schema_is_word(text, ""))
        schema_reject(reading, text,
                      "the expected text is missing; write \"\" if there should be none");
    if (!schema_ok(reading))
        return;
    *expected = (struct expected_text){.given = true, .comparison = comparison, .written = text};
    if (schema_field(node, "one_of"))
        read_choices(reading, schema_field(node, "one_of"), expected);
    else if (!text)
        read_range(reading, node, expected);
    else
        read_one_text(reading, node, text, expected);
}
