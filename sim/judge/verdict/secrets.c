#include "judge/verdict/secrets.h"

#include "diagnostics/render.h"
#include "judge/records/test_notes.h"
#include "support/find.h"

#include <ctype.h>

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
        if (!has_twin(section->recipe->modules, file) && !has_twin(section->recipe->includes, file))
            continue;
        VEC_EACH(const struct test, test, &section->tests) {
            if (!test->settings.hidden)
                return true;
        }
    }
    return false;
}

/* A copy of `files` in which the secret ones are blank. */
static struct file_list without_secrets(struct secrets_filter *filter,
                                        const struct assignment *assignment, struct file_list files)
{
    struct file_list open = {pool_array(&filter->pool, files.count, sizeof(struct named_file))};
    for (; open.items && open.count < files.count; open.count++) {
        struct named_file *file = &open.items[open.count];
        *file = files.items[open.count];
        if (!is_used_openly(assignment, file)) {
            file->bytes = text_of("#\n");
            filter->has_secrets = true;
        }
    }
    return open;
}

struct secrets_filter secrets_filter_make(const struct assignment *assignment,
                                          const struct build *build,
                                          const struct submission *submission)
{
    struct secrets_filter filter = {build};
    struct recipe recipe = *build->recipe;
    recipe.modules = without_secrets(&filter, assignment, recipe.modules);
    recipe.includes = without_secrets(&filter, assignment, recipe.includes);
    filter.has_secrets |= filter.pool.failed;
    if (!filter.has_secrets)
        return filter;

    /* The copy borrows the files, and keeps what is noted in this build to itself. */
    struct submission copy = {.files = submission->files};
    struct build open = build_make(assignment, &recipe, &copy);
    VEC_EACH(struct diagnostic *const, message, &open.messages.list) {
        struct buffer text = {0};
        render_diagnostic(&text, *message, RENDER_PLAIN);
        struct text rendered = pool_take(&filter.pool, &text);
        filter.pool.failed |= !map_put(&filter.safe, rendered, (void *)build);
    }
    build_free(&open);
    memset(&copy.files, 0, sizeof copy.files);
    submission_free(&copy);
    return filter;
}

void secrets_filter_free(struct secrets_filter *filter)
{
    map_free(&filter->safe);
    pool_free(&filter->pool);
}

static void add_own_place(struct buffer *out, const struct build *build, struct span span)
{
    span = span_outermost(span);
    if (span.line > 0 && build_is_students(build, span.file))
        test_notes_render(out, &(struct test_note){NOTE_SOURCE, "  it concerns", .span = span}, 1);
}

void secrets_filter_render(struct buffer *out, const struct secrets_filter *filter,
                           const struct diagnostic *message)
{
    const struct build *build = filter->build;
    size_t start = out->size;
    render_diagnostic(out, message, RENDER_PLAIN);
    if (!filter->has_secrets || map_get(&filter->safe, text_from(buffer_text(out), start)))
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

static bool test_names(const struct test *test, const char *name)
{
    bool named = mentions(test->input, name);
    VEC_EACH(const char *const, argument, &test->arguments)
        named |= mentions(text_of(*argument), name);
    VEC_EACH(const struct binding, input, &test->inputs)
        named |= input->value.element == ELEMENT_TEXT && mentions(input->value.bytes, name);
    VEC_EACH(const struct dialogue_step, step, &test->dialogue)
        named |= step->kind == DIALOGUE_SEND && mentions(step->text.text, name);
    return named;
}

static bool gather_hidden_files(const struct assignment *assignment, struct map *contents)
{
    bool ok = true;
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        VEC_EACH(const struct test, test, &section->tests) {
            for (size_t i = 0; ok && test->settings.hidden && i < test->files.count; i++)
                ok = map_put(contents, test->files.items[i].bytes, contents);
        }
    }
    return ok;
}

bool secrets_choose_files(struct assignment *assignment)
{
    struct map hidden = {0};
    bool ok = gather_hidden_files(assignment, &hidden);
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        VEC_EACH(struct test, test, &section->tests) {
            test->shows_file = pool_array(&assignment->pool, test->files.count, sizeof(bool));
            for (size_t i = 0; test->shows_file && i < test->files.count; i++) {
                const struct named_file *file = &test->files.items[i];
                test->shows_file[i] = test->settings.hidden || !map_get(&hidden, file->bytes) ||
                                      test_names(test, file->name);
            }
        }
    }
    map_free(&hidden);
    return ok && !assignment->pool.failed;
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
