#include "grade/judging/secrets.h"

#include "diagnostics/render.h"

static bool is_used_openly(const struct assignment *assignment, const char *path)
{
    VEC_EACH(const struct section, section, &assignment->sections) {
        VEC_EACH(const struct test, test, &section->tests) {
            if (!test->settings.hidden && recipe_supplies(section->recipe, path))
                return true;
        }
    }
    return false;
}

/* A macro's text is shown with every place that used it. */
static bool shows_secret(const struct assignment *assignment, const struct build *build,
                         struct span span)
{
    if (span.file && !build_is_students(build, span.file) &&
        !is_used_openly(assignment, span.file->path))
        return true;
    return span.expansion && shows_secret(assignment, build, span.expansion->site);
}

static void add_own_place(struct buffer *out, const struct build *build, struct span span)
{
    span = span_outermost(span);
    if (build_is_students(build, span.file))
        buffer_printf(out, "  it concerns %s:%u\n", span.file->path, span.line);
}

void secrets_render(struct buffer *out, const struct diagnostic *message,
                    const struct assignment *assignment, const struct build *build)
{
    bool secret = shows_secret(assignment, build, message->span);
    for (const struct remark *remark = message->remarks; remark; remark = remark->next)
        secret |= shows_secret(assignment, build, remark->span);
    if (!secret) {
        render_diagnostic(out, message, RENDER_PLAIN);
    } else if (message->severity == SEVERITY_ERROR || build->recipe->warnings_are_errors) {
        const char *code = code_infos[message->code].name;
        buffer_printf(out,
                      "error: a file of the hidden tests does not assemble with yours; see "
                      "'phobos help %s'\n",
                      code);
        add_own_place(out, build, message->span);
        for (const struct remark *remark = message->remarks; remark; remark = remark->next)
            add_own_place(out, build, remark->span);
    }
}
