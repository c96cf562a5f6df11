#include "judge/verdict/secrets.h"

#include "diagnostics/render.h"
#include "judge/records/test_notes.h"
#include "support/find.h"

#include <ctype.h>

enum {
    MOST_MESSAGES = 10
};

/* By contents, since an open section and a hidden one may each have their own driver.asm. */
static bool has_twin(struct file_list files, const struct named_file *file)
{
    VEC_EACH(const struct named_file, other, &files) {
        if (text_equal(other->bytes, file->bytes))
            return true;
    }
    return false;
}

static bool is_used_openly(const struct assignment *assignment, const struct named_file *file)
{
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        const struct recipe *recipe = section->recipe;
        if (!has_twin(recipe->modules, file) && !has_twin(recipe->includes, file) &&
            !has_twin(recipe->runtime, file))
            continue;
        VEC_EACH(const struct test, test, &section->tests) {
            if (!test->settings.hidden)
                return true;
        }
    }
    return false;
}

/* Makes `*files` a copy in which the secret ones are blank. Returns whether there were any. */
static bool blank_secrets(struct file_list *files, const struct assignment *assignment,
                          struct pool *pool)
{
    struct named_file *copies = pool_array(pool, files->count, sizeof *copies);
    if (!copies)
        return true;
    bool any = false;
    for (size_t i = 0; i < files->count; i++) {
        copies[i] = files->items[i];
        if (!is_used_openly(assignment, &copies[i])) {
            copies[i].bytes = text_of("#\n");
            any = true;
        }
    }
    files->items = copies;
    return any;
}

/* A message can give away a file in many ways: by its line, the value of an .eqv, or a label that
 * it suggests. So the submission is assembled once more with the secret files emptied, and only a
 * message that comes out the same is known to owe them nothing. Those go into `safe`, as rendered.
 * False if there are no secrets, so that every message is safe. */
static bool find_safe_messages(struct map *safe, const struct assignment *assignment,
                               struct recipe recipe, const struct submission *submission,
                               struct pool *pool)
{
    bool has_secrets = blank_secrets(&recipe.modules, assignment, pool);
    has_secrets |= blank_secrets(&recipe.includes, assignment, pool);
    has_secrets |= blank_secrets(&recipe.runtime, assignment, pool);
    if (!has_secrets || pool->failed)
        return has_secrets;

    /* The copy borrows the files, and keeps what is noted in this build to itself. */
    recipe.settings.place = SETTINGS_FIXED; /* so that no error is left out */
    struct submission copy = {.files = submission->files};
    struct build open = build_make(assignment, &recipe, &copy);
    VEC_EACH(struct diagnostic *const, message, &open.messages.list) {
        struct buffer text = {0};
        render_diagnostic(&text, *message, RENDER_PLAIN);
        pool->failed |= !map_put(safe, pool_take(pool, &text), safe);
    }
    build_free(&open);
    memset(&copy.files, 0, sizeof copy.files);
    submission_free(&copy);
    return true;
}

static void add_own_place(struct buffer *out, const struct build *build, struct span span)
{
    span = span_outermost(span);
    if (span.line > 0 && build_is_students(build, span.file))
        test_notes_render(out, &(struct test_note){NOTE_SOURCE, "  it concerns", .span = span}, 1);
}

static struct text without_last_line(struct text lines)
{
    size_t end = lines.size > 0 ? lines.size - 1 : 0;
    while (end > 0 && lines.data[end - 1] != '\n')
        end--;
    return text_slice(lines, 0, end);
}

/* With no `safe` map, every message is. */
static void add_message(struct buffer *out, const struct build *build, const struct map *safe,
                        const struct diagnostic *message)
{
    size_t start = out->size;
    render_diagnostic(out, message, RENDER_PLAIN);
    struct text said = text_from(buffer_text(out), start);
    if (message->dialect) /* the two lines on that quote no file */
        said = without_last_line(without_last_line(said));
    if (!safe || map_get(safe, said))
        return;

    /* This one stands for many, and quotes nothing but its own line. */
    if (message->code == CODE_PITT_MARS && build_is_students(build, message->span.file))
        return;
    buffer_truncate(out, start);
    bool refuses = build->recipe->settings.werror && !message->tolerated;
    if (message->severity != SEVERITY_ERROR && !refuses)
        return;
    buffer_printf(out,
                  "error: a file of the hidden tests does not assemble with yours; see "
                  "'phobos help %s'\n",
                  code_infos[message->code].name);
    add_own_place(out, build, message->span);
    for (const struct remark *remark = message->remarks; remark; remark = remark->next)
        add_own_place(out, build, remark->span);
}

void secrets_add_messages(struct buffer *out, const struct assignment *assignment,
                          const struct build *build, const struct submission *submission)
{
    if (build->messages.list.count == 0)
        return;
    struct map safe = {0};
    struct pool pool = {0};
    bool has_secrets = find_safe_messages(&safe, assignment, *build->recipe, submission, &pool);
    size_t shown = 0;
    for (int errors = 1; errors >= 0; errors--) {
        VEC_EACH(struct diagnostic *const, message, &build->messages.list) {
            if (((*message)->severity == SEVERITY_ERROR) == errors && shown++ < MOST_MESSAGES)
                add_message(out, build, has_secrets ? &safe : NULL, *message);
        }
    }
    if (shown > MOST_MESSAGES)
        buffer_printf(out, "... and %zu more\n", shown - MOST_MESSAGES);
    map_free(&safe);
    pool_free(&pool);
}

static bool is_name_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

/* Whether `text` has `name`, and not only as a part of a longer one. */
static bool mentions(struct text text, const char *name)
{
    size_t size = strlen(name);
    for (size_t from = 0, at;
         (at = text_find(text_from(text, from), text_of(name))) != NOT_FOUND && from < text.size;) {
        size_t start = from + at, end = start + size;
        if ((start == 0 || !is_name_byte(text.data[start - 1])) &&
            (end == text.size || !is_name_byte(text.data[end])))
            return true;
        from = start + 1;
    }
    return false;
}

bool secrets_test_names(const struct test *test, const char *name)
{
    bool named = mentions(test->input, name);
    VEC_EACH(const char *const, argument, &test->arguments)
        named |= mentions(text_of(*argument), name);
    VEC_EACH(struct value_block *const, block, &test->blocks)
        named |= data_is_text((*block)->contents.type) && mentions((*block)->contents.bytes, name);
    VEC_EACH(const struct dialogue_step, step, &test->dialogue)
        named |= step->kind == DIALOGUE_SEND && mentions(step->text.text, name);
    return named;
}

bool secrets_choose_files(struct assignment *assignment)
{
    struct map hidden = {0}; /* the contents of the hidden tests' files */
    VEC_EACH(struct test *const, test, &assignment->all_tests) {
        for (size_t i = 0; (*test)->settings.hidden && i < (*test)->files.count; i++)
            assignment->pool.failed |= !map_put(&hidden, (*test)->files.items[i].bytes, &hidden);
    }
    VEC_EACH(struct test *const, each, &assignment->all_tests) {
        struct test *test = *each;
        test->shows_file = pool_array(&assignment->pool, test->files.count, sizeof(bool));
        for (size_t i = 0; test->shows_file && i < test->files.count; i++) {
            const struct named_file *file = &test->files.items[i];
            test->shows_file[i] = test->settings.hidden || !map_get(&hidden, file->bytes) ||
                                  secrets_test_names(test, file->name);
        }
    }
    map_free(&hidden);
    return !assignment->pool.failed;
}

void secrets_show_opened(struct test *test, const struct sandbox *sandbox)
{
    for (size_t i = 0; i < test->files.count; i++)
        test->shows_file[i] |= sandbox_has_opened(sandbox, test->files.items[i].name);
}

bool secrets_allow_file(const struct test *test, const struct recipe *recipe,
                        const struct sandbox *sandbox, const struct named_file *file)
{
    if (test->shows_file && test->shows_file[file - test->files.items])
        return true;
    return recipe->reference.count == 0 && sandbox_has_opened(sandbox, file->name);
}
