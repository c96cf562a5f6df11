/* The files of a handout. What the tests need is in a folder of its own, so that they give the same
 * verdicts whatever a student does to the copies beside their code. */
#include "judge/handout/parts.h"

#include "judge/assignment/schema.h"
#include "judge/skeleton.h"
#include "judge/submission/build.h"
#include "judge/verdict/secrets.h"
#include "source/path.h"

/* False if another file has that path. Letter case does not tell two apart on every system. */
static bool add_file(struct handout_draft *draft, const char *path, struct text bytes)
{
    struct buffer folded = {0};
    for (const char *c = path; *c; c++)
        buffer_add_char(&folded, ascii_lower(*c));
    struct text key = pool_take(draft->pool, &folded);
    const struct named_file *known = map_get(&draft->paths, key);
    if (known)
        return strcmp(known->name, path) == 0 && text_equal(known->bytes, bytes);
    struct named_file *file =
        pool_copy(draft->pool, &(struct named_file){path, bytes}, 1, sizeof *file);
    draft->pool->failed |=
        !file || !map_put(&draft->paths, key, file) || !VEC_PUSH(&draft->handout->files, *file);
    return true;
}

/* A file keeps its place below the assignment's folder, as a judge's .include needs. One from
 * elsewhere keeps only its name, since the rest tells of the teacher's computer. */
static const char *keep(struct handout_draft *draft, struct named_file file)
{
    struct buffer tidy = {0};
    path_join(&tidy, text_of(""), text_of(file.name));
    struct text name = pool_take(draft->pool, &tidy);
    if (path_is_absolute(name) || text_starts_with(name, "../"))
        name = path_name(name);
    if (text_starts_with(name, TESTS_FOLDER))
        name = text_from(name, strlen(TESTS_FOLDER));
    const char *path = pool_printf(draft->pool, TESTS_FOLDER "%s", name.data);
    for (size_t twin = 2; !draft->pool->failed && !add_file(draft, path, file.bytes); twin++)
        path = pool_printf(draft->pool, TESTS_FOLDER "%zu/%s", twin, name.data);
    return path;
}

const struct yaml_node *handout_keep_file(struct handout_draft *draft, struct named_file file)
{
    draft->pool->failed |= !map_put(&draft->open_files, file.bytes, draft);
    return yaml_tree_scalar(text_of(keep(draft, file)), true, draft->pool);
}

/* Beside the student's code, a module that some section lacks would be taken for theirs. */
static bool is_safe_beside_code(const struct assignment *assignment, const char *name)
{
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        if (section->recipe->sources.count == 0 && !recipe_supplies(section->recipe, name))
            return false;
    }
    return true;
}

const struct yaml_node *handout_keep_sources(struct handout_draft *draft, struct file_list files,
                                             bool are_modules)
{
    struct yaml_node *list =
        yaml_tree_begin(&(struct yaml_node){YAML_LIST}, files.count, draft->pool);
    for (size_t i = 0; list && i < files.count; i++) {
        struct named_file file = files.items[i];
        yaml_tree_add(list, NULL, handout_keep_file(draft, file));
        if (!are_modules || is_safe_beside_code(draft->assignment, file.name))
            add_file(draft, file.name, file.bytes);
    }
    return list;
}

/* The path in the handout of a file that the assignment has read, or NULL if it has read none such.
 */
static const char *keep_if_read(struct handout_draft *draft, const char *name)
{
    struct buffer path = {0};
    path_join(&path, text_of(""), text_of(name));
    const char *kept = NULL;
    VEC_EACH(const struct named_file, file, &draft->assignment->read_files) {
        if (text_is(buffer_text(&path), file->name))
            kept = keep(draft, *file);
    }
    buffer_free(&path);
    return kept;
}

const struct yaml_node *handout_keep_judge(struct handout_draft *draft, const struct test *test)
{
    const struct yaml_node *words = schema_field(test->node, "judge");
    const struct program *program = test->judge->program;
    for (size_t i = 0; program && i < program->files.count; i++)
        keep_if_read(draft, program->files.items[i]->path);
    struct yaml_node *list =
        yaml_tree_begin(&(struct yaml_node){YAML_LIST}, schema_count(words), draft->pool);
    for (size_t i = 0; list && i < schema_count(words); i++) {
        const struct yaml_node *word = schema_item(words, i);
        const char *path = i == 0 || !program ? keep_if_read(draft, word->text.data) : NULL;
        yaml_tree_add(list, NULL, path ? yaml_tree_scalar(text_of(path), true, draft->pool) : word);
    }
    return list ? list : words;
}

/* With no reference to show which files are opened, one that no hidden test names must be opened by
 * a name in the program, and so by every test. */
bool handout_allows_file(const struct assignment *assignment, const struct test *test, size_t index)
{
    if (test->shows_file[index])
        return true;
    if (test->section->recipe->reference.count > 0)
        return false;
    VEC_EACH(struct test *const, other, &assignment->all_tests) {
        if ((*other)->settings.hidden && secrets_test_names(*other, test->files.items[index].name))
            return false;
    }
    return true;
}

static bool is_supplied(const struct assignment *assignment, const char *name)
{
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        if (recipe_supplies(section->recipe, name))
            return true;
    }
    return false;
}

void handout_add_starter(struct handout_draft *draft, const struct assignment *visible)
{
    const struct assignment *assignment = draft->assignment;
    VEC_EACH(const struct named_file, file, &assignment->starter) {
        if (text_ends_with_any(text_of(file->name), "~ .bak .orig .swp"))
            continue; /* an editor's backup may be from before the solution was cut out */
        bool is_reserved = text_equal_nocase(text_of(file->name), text_of(ASSIGNMENT_FILE));
        if ((is_reserved || !add_file(draft, file->name, file->bytes)) &&
            !is_supplied(visible, file->name) && draft->error->size == 0)
            buffer_fail(draft->error,
                        "%s: the starter's %s has the name of another file of the handout",
                        assignment->path, file->name);
    }
    if (assignment->starter.count > 0)
        return;
    VEC_EACH(const struct test_section, section, &visible->sections) {
        struct named_file skeleton = skeleton_make(visible, section->recipe, draft->pool);
        add_file(draft, pool_string(draft->pool, text_of(skeleton.name)), skeleton.bytes);
    }
    buffer_add_string(&draft->handout->notices, "The assignment names no 'starter', so students "
                                                "start from the labels that the tests need.\n");
}
