/* A section's list of tests: the defaults that they take, tables of cases, and shares of points. */
#include "judge/assignment/schema_parts.h"

#include <math.h>

enum {
    MOST_TESTS = 10000
};

#define NO_POINTS (-1.0) /* a test has none yet */

/* Inheriting keys */

/* Whether `inner` has chosen another way to do what the key does. */
static bool is_displaced(struct text key, const struct yaml_node *inner)
{
    static const char *const rivals[][2] = {
        {"stdin dialogue judge", "stdin dialogue judge"},
        {"call args returns", "calls"},
        {"calls", "call"},
    };
    for (size_t i = 0; i < inner->count; i++) {
        for (size_t k = 0; k < COUNT_OF(rivals); k++) {
            if (schema_is_among(key, rivals[k][0]) &&
                schema_is_among(inner->keys[i]->text, rivals[k][1]))
                return true;
        }
    }
    return false;
}

/* A map with the keys of both. Some of its maps have those of both too. */
static const struct yaml_node *inherit(struct schema_reading *reading,
                                       const struct yaml_node *outer, const struct yaml_node *inner)
{
    if (!outer || !schema_spend(reading, inner, outer->count * sizeof *outer))
        return inner;
    const struct yaml_node *merged = inner;
    for (size_t i = 0; i < outer->count; i++) {
        const struct yaml_node *key = outer->keys[i], *value = outer->items[i];
        const struct yaml_node *own = schema_field(inner, key->text.data);
        if (own && own->kind == YAML_MAP && value->kind == YAML_MAP &&
            schema_is_among(key->text, "files set let bitmap"))
            value = schema_spend(reading, own, (own->count + value->count) * sizeof *own)
                        ? yaml_tree_merge(value, own, reading->pool)
                        : own;
        else if (own || schema_is_among(key->text, "name points cases columns defaults") ||
                 is_displaced(key->text, inner))
            continue;
        merged = yaml_tree_with(merged, key->text.data, value, reading->pool);
    }
    return merged;
}

static const struct yaml_node *read_defaults(struct schema_reading *reading,
                                             const struct yaml_node *map,
                                             const struct yaml_node *inherited)
{
    const struct yaml_node *own = schema_field(map, "defaults");
    if (!own || !schema_check_keys(reading, own, KEYS_DEFAULTS))
        return inherited;
    return inherit(reading, inherited, own);
}

/* Points */

static double read_points(struct schema_reading *reading, const struct yaml_node *map)
{
    const struct yaml_node *node = schema_field(map, "points");
    struct amount points = {NO_POINTS};
    schema_read_amount(reading, node, &points);
    if (points.percent)
        schema_reject(reading, node, "points are a number, not a percentage");
    return points.value;
}

static void give_default_points(struct test *first, const struct test *end, double points)
{
    for (struct test *test = first; test < end; test++) {
        if (test->points == NO_POINTS)
            test->points = points;
    }
}

/* In hundredths, as scores are, so that the shares add up. Extra credit takes no share of ordinary
 * points. */
static void share_points(struct schema_reading *reading, const struct yaml_node *map,
                         bool extra_credit, struct test *first, const struct test *end)
{
    double total = read_points(reading, map), taken = 0;
    int64_t sharers = 0;
    for (const struct test *test = first; test < end; test++) {
        if (test->settings.extra_credit == extra_credit && test->points == NO_POINTS)
            sharers++;
        else if (test->settings.extra_credit == extra_credit)
            taken += test->points;
    }
    if (total == NO_POINTS)
        return;
    int64_t left = llround((total - taken) * 100);
    const struct yaml_node *node = schema_field(map, "points");
    if (left < 0 || (sharers == 0 && left > 0))
        schema_reject(reading, node, "its tests have %s points of their own, not %s",
                      score_text(taken).digits, score_text(total).digits);
    else if (left < sharers && total > 0)
        schema_reject(reading, node,
                      "that leaves too little for the %d tests with no points of their own",
                      (int)sharers);
    for (struct test *test = first; test < end && sharers > 0; test++) {
        if (test->settings.extra_credit != extra_credit || test->points != NO_POINTS)
            continue;
        int64_t share = (left + sharers - 1) / sharers;
        test->points = (double)share / 100;
        left -= share;
        sharers--;
    }
}

static void settle_points(struct schema_reading *reading, const struct yaml_node *map,
                          bool extra_credit, struct test *first, const struct test *end)
{
    give_default_points(first, end, read_points(reading, schema_field(map, "defaults")));
    share_points(reading, map, extra_credit, first, end);
}

/* Tests and tables */

struct test_list {
    struct schema_reading *reading;
    const struct yaml_node *defaults;
    const struct test_settings *settings;
    struct test_section *section;
};

static struct test *end_of(const struct test_section *section)
{
    return section->tests.items + section->tests.count;
}

static void add_test(const struct test_list *list, const struct yaml_node *node, const char *name)
{
    struct test *test = &list->section->tests.items[list->section->tests.count++];
    test->name = name;
    test->section = list->section;
    test->points = read_points(list->reading, node);
    schema_read_test(list->reading, inherit(list->reading, list->defaults, node), list->settings,
                     test);
}

static const struct yaml_node *read_case(struct schema_reading *reading,
                                         const struct yaml_node *node,
                                         const struct yaml_node *columns)
{
    if (columns && node->kind == YAML_LIST) {
        if (columns->kind != YAML_LIST || node->count != columns->count)
            schema_reject(reading, node, "this case has %zu values, for %zu columns", node->count,
                          schema_count(columns));
        struct yaml_node *map = schema_reserve(reading, node, 1, sizeof *map);
        if (!map)
            return NULL;
        *map = *node;
        map->kind = YAML_MAP;
        map->keys = columns->items;
        node = map;
    } else if (node->kind != YAML_MAP) {
        schema_reject(
            reading, node,
            "a case is a map such as {args: [1], returns: 2}, or a list if there are 'columns'");
    }
    return schema_check_keys(reading, node, KEYS_CASE) ? node : NULL;
}

/* A case is called after its table, and by its own name or else its number. */
static const char *name_case(struct schema_reading *reading, const char *table,
                             const struct yaml_node *node, size_t index)
{
    const char *own = NULL;
    schema_read_string(reading, schema_field(node, "name"), &own);
    if (!table)
        return own;
    if (own)
        return pool_printf(reading->pool, "%s: %s", table, own);
    return pool_printf(reading->pool, "%s, case %zu", table, index + 1);
}

static void add_table(struct test_list list, const struct yaml_node *table, const char *name)
{
    struct schema_reading *reading = list.reading;
    const struct yaml_node *cases = schema_field(table, "cases");
    if (cases->kind != YAML_LIST || cases->count == 0)
        schema_reject(reading, cases, "'cases' is a list with an item for each test");
    list.defaults = inherit(reading, read_defaults(reading, table, list.defaults), table);
    struct test *first = end_of(list.section);
    for (size_t i = 0; i < cases->count && schema_ok(reading); i++) {
        const struct yaml_node *node =
            read_case(reading, cases->items[i], schema_field(table, "columns"));
        if (node)
            add_test(&list, node, name_case(reading, name, node, i));
    }
    bool extra_credit = list.settings->extra_credit;
    schema_read_flag(reading, schema_field(table, "extra_credit"), &extra_credit);
    settle_points(reading, table, extra_credit, first, end_of(list.section));
}

static void add_entry(const struct test_list *list, const struct yaml_node *node)
{
    struct schema_reading *reading = list->reading;
    const char *name = NULL;
    if (!schema_check_keys(reading, node, KEYS_TEST))
        return;
    schema_read_string(reading, schema_field(node, "name"), &name);
    if (schema_field(node, "cases"))
        add_table(*list, node, name);
    else if (schema_field(node, "columns") || schema_field(node, "defaults"))
        schema_reject(reading, node, "'columns' and 'defaults' are for a table, which has 'cases'");
    else
        add_test(list, node, name);
}

static size_t count_tests(const struct yaml_node *list)
{
    size_t count = 0;
    for (size_t i = 0; i < schema_count(list) && count <= MOST_TESTS; i++) {
        const struct yaml_node *cases = schema_field(schema_item(list, i), "cases");
        count += cases ? cases->count : 1;
    }
    return count;
}

/* Takes out the tests that a self-test cannot run, and adds the rest to the assignment. */
static void enrol_tests(struct schema_reading *reading, struct test_section *section,
                        bool extra_credit)
{
    struct assignment *assignment = reading->assignment;
    size_t kept = 0;
    VEC_EACH(const struct test, test, &section->tests) {
        if (test->judge && !test->judge->program && !test->judge->commands)
            assignment->skipped_count++;
        else
            section->tests.items[kept++] = *test;
    }
    assignment->test_count += section->tests.count = kept;
    double full_marks = 0;
    VEC_EACH(struct test, test, &section->tests) {
        reading->pool->failed |= !VEC_PUSH(&assignment->all_tests, test);
        if (test->settings.extra_credit == extra_credit)
            section->points += test->points;
        if (!test->settings.extra_credit)
            full_marks += test->points;
    }
    assignment->points += full_marks;
}

void schema_read_tests(struct schema_reading *reading, const struct yaml_node *root,
                       const struct test_settings *settings, struct test_section *section)
{
    const struct yaml_node *map = section->node ? section->node : root,
                           *node = schema_field(map, "tests");
    size_t count = count_tests(node);
    if (count + reading->tests_read > MOST_TESTS)
        schema_reject(reading, node, "there are more than %d tests", MOST_TESTS);
    section->tests.items = schema_reserve(reading, node, count, sizeof(struct test));
    reading->recipe = section->recipe;
    struct test_list list = {reading, read_defaults(reading, root, NULL), settings, section};
    if (section->node)
        list.defaults = read_defaults(reading, map, list.defaults);
    for (size_t i = 0; i < schema_count(node) && schema_ok(reading); i++)
        add_entry(&list, schema_item(node, i));
    if (!schema_ok(reading))
        return;

    struct test *first = section->tests.items, *end = end_of(section);
    settle_points(reading, map, settings->extra_credit, first, end);
    give_default_points(first, end, read_points(reading, schema_field(root, "defaults")));
    give_default_points(first, end, 1);
    enrol_tests(reading, section, settings->extra_credit);
}
