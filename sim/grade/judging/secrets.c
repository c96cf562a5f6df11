#include "grade/judging/secrets.h"

#include "diagnostics/render.h"
#include "grade/common/words.h"
#include "grade/judging/evidence.h"

#include <ctype.h>

/* By contents, since an open section and a hidden one may each have their own driver.asm. */
static bool has_twin(struct files files, const struct file *file)
{
    VEC_EACH(const struct file, other, &files) {
        if (text_equal(other->bytes, file->bytes))
            return true;
    }
    return false;
}

static bool is_used_openly(const struct assignment *assignment, const struct file *file)
{
    VEC_EACH(const struct section, section, &assignment->sections) {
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
static struct files without_secrets(struct censor *censor, const struct assignment *assignment,
                                    struct files files)
{
    struct files open = {pool_array(&censor->pool, files.count, sizeof(struct file))};
    for (; open.items && open.count < files.count; open.count++) {
        struct file *file = &open.items[open.count];
        *file = files.items[open.count];
        if (!is_used_openly(assignment, file)) {
            file->bytes = text_of("#\n");
            censor->has_secrets = true;
        }
    }
    return open;
}

struct censor censor_make(const struct assignment *assignment, const struct build *build,
                          const struct submission *submission)
{
    struct censor censor = {build};
    struct recipe recipe = *build->recipe;
    recipe.modules = without_secrets(&censor, assignment, recipe.modules);
    recipe.includes = without_secrets(&censor, assignment, recipe.includes);
    censor.has_secrets |= censor.pool.failed;
    if (!censor.has_secrets)
        return censor;

    /* The copy borrows the files, and keeps what is noted in this build to itself. */
    struct submission copy = {.files = submission->files};
    struct build open = build_make(assignment, &recipe, &copy);
    VEC_EACH(struct diagnostic *const, message, &open.messages.list) {
        struct buffer text = {0};
        render_diagnostic(&text, *message, RENDER_PLAIN);
        struct text rendered = pool_take(&censor.pool, &text);
        censor.pool.failed |= !map_put(&censor.safe, rendered, (void *)build);
    }
    build_free(&open);
    memset(&copy.files, 0, sizeof copy.files);
    submission_free(&copy);
    return censor;
}

void censor_free(struct censor *censor)
{
    map_free(&censor->safe);
    pool_free(&censor->pool);
}

static void add_own_place(struct buffer *out, const struct build *build, struct span span)
{
    span = span_outermost(span);
    if (span.line > 0 && build_is_students(build, span.file))
        evidence_at_span(out, span, "  it concerns");
}

void censor_render(struct buffer *out, const struct censor *censor,
                   const struct diagnostic *message)
{
    const struct build *build = censor->build;
    size_t start = out->size;
    render_diagnostic(out, message, RENDER_PLAIN);
    if (!censor->has_secrets || map_get(&censor->safe, text_from(buffer_text(out), start)))
        return;
    buffer_truncate(out, start);
    bool refuses = build->recipe->warnings_are_errors && !message->tolerated;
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
    VEC_EACH(const struct step, step, &test->dialogue)
        named |= step->kind == STEP_SEND && mentions(step->text.text, name);
    return named;
}

static bool gather_hidden_files(const struct assignment *assignment, struct map *contents)
{
    bool ok = true;
    VEC_EACH(const struct section, section, &assignment->sections) {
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
    VEC_EACH(const struct section, section, &assignment->sections) {
        VEC_EACH(struct test, test, &section->tests) {
            test->shows_file = pool_array(&assignment->pool, test->files.count, sizeof(bool));
            for (size_t i = 0; test->shows_file && i < test->files.count; i++) {
                const struct file *file = &test->files.items[i];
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
                        const struct sandbox *sandbox, const struct file *file)
{
    if (test->shows_file && test->shows_file[file - test->files.items])
        return true;
    return recipe->reference.count == 0 && sandbox_has_opened(sandbox, file->name);
}
