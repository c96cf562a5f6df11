#include "grade/assignment/parts.h"
#include "grade/common/times.h"
#include "source/encoding.h"
#include "source/path.h"

#define ASSIGNMENT_KEYS                                                               \
    "name tests sections rules version due time_zone late grace_minutes " RECIPE_KEYS \
    " " SETTING_KEYS
#define SECTION_KEYS "name tests rules " RECIPE_KEYS " " SETTING_KEYS

enum {
    MOST_TESTS = 10000
};

static void read_tests(struct reading *reading, const struct node *node,
                       const struct settings *settings, struct section *section)
{
    size_t count = item_count(node);
    if (count + reading->assignment->test_count > MOST_TESTS)
        reject(reading, node, "there are more than %d tests", MOST_TESTS);
    section->tests.items = reserve(reading, node, count, sizeof(struct test));
    reading->recipe = section->recipe;
    for (size_t i = 0; i < count && fine(reading); i++) {
        struct test *test = &section->tests.items[section->tests.count++];
        read_test(reading, item_at(node, i), settings, test);
        section->points += test->points;
    }
    reading->assignment->points += section->points;
}

static void read_section(struct reading *reading, const struct node *node, struct settings settings,
                         const struct recipe *recipe, struct section *section)
{
    if (!check_keys(reading, node, "a section", SECTION_KEYS))
        return;
    if (!field(node, "name") || item_count(field(node, "tests")) == 0) {
        reject(reading, node, "a section needs a 'name' and 'tests'");
        return;
    }
    read_string(reading, field(node, "name"), &section->name);
    read_settings(reading, node, &settings);
    section->recipe = read_recipe(reading, node, recipe);
    read_rules(reading, field(node, "rules"), &section->rules);
    read_tests(reading, field(node, "tests"), &settings, section);
}

static void read_assignment(struct reading *reading, const struct node *root)
{
    struct assignment *assignment = reading->assignment;
    int64_t version = ASSIGNMENT_VERSION;
    read_integer(reading, field(root, "version"), 1, INT32_MAX, &version);
    if (version > ASSIGNMENT_VERSION)
        reject(reading, field(root, "version"), "this assignment needs a newer phobos");
    if (!check_keys(reading, root, "an assignment", ASSIGNMENT_KEYS))
        return;
    const struct node *tests = field(root, "tests"), *sections = field(root, "sections");
    if (!field(root, "name") || item_count(tests) + item_count(sections) == 0)
        reject(reading, root, "an assignment needs a 'name', and 'tests' or 'sections'");
    read_string(reading, field(root, "name"), &assignment->name);
    struct settings settings = settings_default();
    read_settings(reading, root, &settings);
    const struct recipe *recipe = read_recipe(reading, root, NULL);
    read_rules(reading, field(root, "rules"), &assignment->rules);
    read_deadline(reading, root);

    struct section *all = reserve(reading, root, item_count(sections) + 1, sizeof *all);
    assignment->sections.items = all;
    if (all && item_count(tests) > 0) {
        *all = (struct section){.name = "", .recipe = recipe};
        read_tests(reading, tests, &settings, &all[assignment->sections.count++]);
    }
    for (size_t i = 0; all && i < item_count(sections) && fine(reading); i++)
        read_section(reading, item_at(sections, i), settings, recipe,
                     &all[assignment->sections.count++]);
}

static void read_source(struct reading *reading)
{
    const char *path = reading->assignment->path;
    struct text bytes;
    enum read_status status = fetch_file(reading, path_name(text_of(path)), &bytes);
    if (status != READ_OK) {
        reading->failed = true;
        fail(reading->error, "cannot read %s: %s", path, read_status_text(status));
        return;
    }
    struct buffer text = {0}, cause = {0};
    add_decoded(&text, bytes);
    reading->pool->failed |= text.failed;
    struct node place = {.line = 1};
    const char *format = encoding_foreign_format(bytes);
    const struct node *root = format ? NULL
                                     : yaml_tree_parse(buffer_text(&text), MOST_YAML_DEPTH,
                                                       reading->pool, &place.line, &cause);
    if (format)
        reject(reading, &place, "this is %s; the assignment's YAML file comes first", format);
    else if (!root)
        reject(reading, &place, "%s", buffer_string(&cause));
    else
        read_assignment(reading, root);
    buffer_free(&text);
    buffer_free(&cause);
}

struct assignment *assignment_load(const char *path, const struct file_reader *reader,
                                   struct buffer *error)
{
    struct assignment *assignment = calloc(1, sizeof *assignment);
    if (!assignment) {
        fail(error, "out of memory");
        return NULL;
    }
    struct reading reading = {assignment, &assignment->pool, reader, error};
    assignment->path = pool_string(reading.pool, text_of(path));
    assignment->folder = pool_string(reading.pool, path_folder(text_of(path)));
    assignment->due = NO_TIME;
    assignment->fingerprint = HASH_START;
    read_source(&reading);
    map_free(&reading.files);
    map_free(&reading.test_names);
    map_free(&reading.judges);
    if (fine(&reading))
        return assignment;
    if (!reading.failed)
        fail(error, "out of memory");
    assignment_free(assignment);
    return NULL;
}

void assignment_free(struct assignment *assignment)
{
    if (!assignment)
        return;
    VEC_EACH(struct pattern *, pattern, &assignment->patterns)
        pattern_free(*pattern);
    VEC_EACH(struct program *, judge, &assignment->judges)
        program_free(*judge);
    VEC_FREE(&assignment->patterns);
    VEC_FREE(&assignment->judges);
    VEC_FREE(&assignment->read_files);
    review_free(&assignment->review);
    pool_free(&assignment->pool);
    free(assignment);
}
