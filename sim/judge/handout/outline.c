/* The assignment's keys, sections and types, as far as a visible test has use for them. */
#include "judge/handout/parts.h"

#include "judge/assignment/keys.h"
#include "judge/assignment/schema.h"
#include "source/path.h"

/* These are the teacher's alone, or are written into each test, or are made anew. */
#define LEFT_OUT_KEYS                                                                          \
    "reference starter hidden defaults points due time_zone late grace_minutes handout types " \
    "tests "                                                                                   \
    "sections"

static const struct yaml_node empty_list = {YAML_LIST}, empty_map = {YAML_MAP};

static void put(struct handout_draft *draft, struct yaml_node *map, const char *key,
                const struct yaml_node *value)
{
    if (map && value)
        yaml_tree_add(map, yaml_tree_scalar(text_of(key), true, draft->pool), value);
}

static const struct yaml_node *number_node(struct handout_draft *draft, double number)
{
    return yaml_tree_scalar(text_of(score_text(number).digits), true, draft->pool);
}

/* The recipe of a visible test that takes this key from `section`, or from the assignment if that
 * is NULL. If there is none, the key is of use only to hidden tests. */
static const struct recipe *find_heir(const struct assignment *assignment,
                                      const struct test_section *section, const char *key)
{
    bool always =
        strcmp(key, "name") == 0 || strcmp(key, "rules") == 0 || strcmp(key, "bitmap") == 0;
    VEC_EACH(struct test *const, each, &assignment->all_tests) {
        const struct test *test = *each;
        if (test->settings.hidden || (section && test->section != section))
            continue;
        if (always || (!schema_field(test->node, key) &&
                       (section || !schema_field(test->section->node, key))))
            return test->section->recipe;
    }
    return NULL;
}

/* The exception file's path becomes the one that it has in the handout. One that is among the
 * includes or modules lies beside the student's code. */
static const struct yaml_node *copy_options(struct handout_draft *draft,
                                            const struct yaml_node *options,
                                            const struct recipe *recipe)
{
    const struct yaml_node *path = schema_field(options, "exception_file");
    if (!path)
        return handout_copy(draft, options);
    if (recipe->runtime.count > 0)
        path = handout_keep_file(draft, recipe->runtime.items[0]);
    else
        path = yaml_tree_scalar(path_name(path->text), true, draft->pool);
    options = path ? yaml_tree_with(options, "exception_file", path, draft->pool) : NULL;
    return options ? handout_copy(draft, options) : NULL;
}

/* A map with those keys of the assignment or the section that are handed out, and room for more. */
static struct yaml_node *begin_part(struct handout_draft *draft, const struct test_section *section)
{
    const struct yaml_node *map = section ? section->node : draft->assignment->node;
    struct yaml_node *part = yaml_tree_begin(&empty_map, map->count + 4, draft->pool);
    for (size_t i = 0; part && i < map->count; i++) {
        struct text key = map->keys[i]->text;
        const struct recipe *heir = find_heir(draft->assignment, section, key.data);
        if (!heir || text_starts_with(key, "x-") || schema_is_among(key, LEFT_OUT_KEYS))
            continue;
        if (text_is(key, "modules"))
            put(draft, part, key.data, handout_keep_sources(draft, heir->modules, true));
        else if (text_is(key, "includes"))
            put(draft, part, key.data, handout_keep_sources(draft, heir->includes, false));
        else if (text_is(key, "options"))
            put(draft, part, key.data, copy_options(draft, map->items[i], heir));
        else
            put(draft, part, key.data, handout_copy(draft, map->items[i]));
    }
    return part;
}

/* NULL if all are hidden. */
static const struct yaml_node *list_tests(struct handout_draft *draft,
                                          const struct test_section *section)
{
    struct yaml_node *list = yaml_tree_begin(&empty_list, section->tests.count, draft->pool);
    VEC_EACH(const struct test, test, &section->tests) {
        if (list && !test->settings.hidden)
            yaml_tree_add(list, NULL, handout_test(draft, test));
    }
    return list && list->count > 0 ? list : NULL;
}

/* Types */

/* Adds to `used` each type that is a key within `node`, or with `in_type` any of its words. */
static void find_types(struct handout_draft *draft, struct map *used, const struct yaml_node *node,
                       bool in_type);

static void use_type(struct handout_draft *draft, struct map *used, struct text spelling)
{
    struct text name = schema_type_base(spelling);
    VEC_EACH(const struct named_type, known, &draft->assignment->types) {
        if (!text_is(name, known->type->name) || map_get(used, name))
            continue;
        draft->pool->failed |= !map_put(used, name, used);
        if (!draft->pool->failed)
            find_types(draft, used, known->node, true);
    }
}

static void find_types(struct handout_draft *draft, struct map *used, const struct yaml_node *node,
                       bool in_type)
{
    if (in_type && node->kind == YAML_SCALAR)
        use_type(draft, used, node->text);
    for (size_t i = 0; i < node->count; i++) {
        if (!in_type && node->kind == YAML_MAP)
            use_type(draft, used, node->keys[i]->text);
        find_types(draft, used, node->items[i], in_type);
    }
}

static const struct yaml_node *list_types(struct handout_draft *draft,
                                          const struct yaml_node *tests,
                                          const struct yaml_node *sections)
{
    struct map used = {0};
    struct yaml_node *types =
        yaml_tree_begin(&empty_map, draft->assignment->types.count, draft->pool);
    find_types(draft, &used, tests ? tests : &empty_list, false);
    find_types(draft, &used, sections, false);
    VEC_EACH(const struct named_type, known, &draft->assignment->types) {
        if (map_get(&used, text_of(known->type->name)))
            put(draft, types, known->type->name, known->node);
    }
    map_free(&used);
    return types && types->count > 0 ? types : NULL;
}

static bool has_visible_test(const struct assignment *assignment, const struct recipe *recipe)
{
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        if (!(*test)->settings.hidden && (*test)->section->recipe == recipe)
            return true;
    }
    return false;
}

static const struct yaml_node *describe_handout(struct handout_draft *draft)
{
    const struct assignment *assignment = draft->assignment;
    struct withheld_tests hidden = assignment->withheld;
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        if (!(*test)->settings.hidden)
            continue;
        hidden.count++;
        if (!(*test)->settings.extra_credit)
            hidden.points += (*test)->points;
        if ((*test)->calls.count == 0 && !hidden.run_programs)
            hidden.run_programs = has_visible_test(assignment, (*test)->section->recipe);
    }
    struct yaml_node *map = yaml_tree_begin(&empty_map, 4, draft->pool);
    put(draft, map, "version", number_node(draft, HANDOUT_VERSION));
    put(draft, map, "hidden_tests", number_node(draft, (double)hidden.count));
    put(draft, map, "hidden_points", number_node(draft, hidden.points));
    if (hidden.run_programs)
        put(draft, map, "hidden_programs", yaml_tree_scalar(text_of("true"), true, draft->pool));
    return map;
}

const struct yaml_node *handout_outline(struct handout_draft *draft)
{
    const struct assignment *assignment = draft->assignment;
    struct yaml_node *root = begin_part(draft, NULL);
    struct yaml_node *sections =
        yaml_tree_begin(&empty_list, assignment->sections.count, draft->pool);
    if (!root || !sections)
        return NULL;
    const struct yaml_node *loose_tests = NULL;
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        const struct yaml_node *tests = list_tests(draft, section);
        struct yaml_node *part = tests && section->node ? begin_part(draft, section) : NULL;
        put(draft, part, "tests", tests);
        if (part)
            yaml_tree_add(sections, NULL, part);
        else if (!section->node)
            loose_tests = tests;
    }
    put(draft, root, "handout", describe_handout(draft));
    put(draft, root, "types", list_types(draft, loose_tests, sections));
    put(draft, root, "tests", loose_tests);
    put(draft, root, "sections", sections->count > 0 ? sections : NULL);
    return root;
}
