#include "diagnostics/diagnostic.h"

#include "support/buffer.h"

PRINTF_LIKE(2, 0)
static const char *format_text(struct arena *arena, const char *format, va_list args)
{
    struct buffer text = {0};
    buffer_vprintf(&text, format, args);
    const char *copy = text.failed ? NULL : arena_copy(arena, buffer_text(&text));
    buffer_free(&text);
    return copy;
}

struct diagnostic *diagnostics_vadd(struct diagnostics *all, enum severity severity, enum code code,
                                    struct span span, const char *format, va_list args)
{
    all->errors += severity == SEVERITY_ERROR;
    all->warnings += severity == SEVERITY_WARNING;

    struct diagnostic *diagnostic = arena_alloc(&all->arena, sizeof *diagnostic);
    const char *text = format_text(&all->arena, format, args);
    if (!diagnostic || !text || !VEC_PUSH(&all->list, diagnostic)) {
        all->out_of_memory = true;
        return NULL;
    }
    *diagnostic = (struct diagnostic){severity, code, span, text, NULL};
    return diagnostic;
}

struct diagnostic *diagnostics_add(struct diagnostics *all, enum severity severity, enum code code,
                                   struct span span, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diagnostic *diagnostic = diagnostics_vadd(all, severity, code, span, format, args);
    va_end(args);
    return diagnostic;
}

void diagnostics_remark(struct diagnostics *all, struct diagnostic *to, enum remark_kind kind,
                        struct span span, const char *format, ...)
{
    if (!to)
        return;
    va_list args;
    va_start(args, format);
    const char *text = format_text(&all->arena, format, args);
    va_end(args);

    struct remark *remark = arena_alloc(&all->arena, sizeof *remark);
    if (!remark || !text) {
        all->out_of_memory = true;
        return;
    }
    *remark = (struct remark){kind, span, text, NULL};
    struct remark **end = &to->remarks;
    while (*end)
        end = &(*end)->next;
    *end = remark;
}

void diagnostics_free(struct diagnostics *all)
{
    VEC_FREE(&all->list);
    arena_free(&all->arena);
    *all = (struct diagnostics){0};
}
