#include "assemble/constants.h"

#include "source/indexer.h"

#include <inttypes.h>

static void collect(struct assembler *as, struct module *module, struct line line)
{
    struct reporter *reporter = &as->reporter;
    struct text name = token_text(line.tokens);
    const struct named_value *earlier = map_get(&module->constants, name);
    if (earlier) {
        struct diagnostic *error = report_error(reporter, CODE_BAD_EQV, token_span(line, 0),
                                                "'%.*s' is already defined", QUOTED(name));
        REPORT_NOTE(reporter, error, token_span(earlier->line, 0), "the first is here");
        return;
    }

    struct named_value *constant = source_alloc(&as->source, sizeof *constant);
    struct token *tokens = source_alloc(&as->source, line.count * sizeof *tokens);
    if (!constant || !tokens || !source_count_name(&as->source, token_span(line, 0)))
        return;
    line.tokens = memcpy(tokens, line.tokens, line.count * sizeof *tokens);
    *constant = (struct named_value){line, (uint32_t)(module - as->modules)};
    if (line_contains(line, TOKEN_BAD))
        constant->state = VALUE_WRONG;
    report_allocated(reporter, map_put(&module->constants, name, constant) &&
                                   VEC_PUSH(&as->constants, constant));
    if (as->options->dialect->shares_names && !map_get(&as->shared_constants, name))
        report_allocated(reporter, map_put(&as->shared_constants, name, constant));
    if (as->source.indexer)
        indexer_define(as->source.indexer, name, NAME_EQV, constant);
}

void constants_collect(struct assembler *as, struct module *module)
{
    if (!as->options->dialect->expressions)
        return;
    for (size_t i = module->unit.first_line; i < module->unit.end_line && !as->reporter.stopped;
         i++) {
        struct line line = source_line_at(&as->source, i);
        while (line_has_label(line))
            line = line_after(line, 2);
        as->reporter.position = i;
        if (line_defines_constant(line) && line_has(line, 0, TOKEN_NAME))
            collect(as, module, line);
    }
}

struct named_value *constant_find(const struct assembler *as, struct text name)
{
    struct named_value *own = map_get(&as->module->constants, name);
    return own ? own : map_get(&as->shared_constants, name);
}

/* Gives the Program a constant, for debuggers and tests to use. */
static void keep(struct assembler *as, const struct named_value *constant)
{
    struct program *program = as->program;
    struct buffer text = {0};
    if (constant->value.label.data)
        buffer_printf(&text, "%.*s + ", TEXT_ARG(token_text(&constant->value.label)));
    buffer_printf(&text, "%" PRId64, constant->value.number);
    struct constant kept = {arena_copy(&program->arena, token_text(constant->line.tokens)),
                            arena_copy(&program->arena, buffer_text(&text)), constant->module,
                            token_span(constant->line, 0)};
    report_allocated(&as->reporter,
                     !text.failed && kept.name && kept.text && VEC_PUSH(&program->constants, kept));
    buffer_free(&text);
}

static bool read_definition(struct assembler *as, struct named_value *constant, unsigned depth)
{
    struct line line = constant->line;
    struct evaluation job = {as, line, 2, depth};
    if (!evaluate(&job, &constant->value))
        return false;
    if (job.at == line.count)
        return true;
    struct diagnostic *error = report_error(
        &as->reporter, CODE_BAD_EQV, line_span(line, job.at, line.count - 1),
        "'%.*s' has its value already, so this is left over", QUOTED(token_text(line.tokens)));
    REPORT_HELP(&as->reporter, error, "put an operator before it, or a '#' if it is a comment");
    return false;
}

static bool work_out(struct assembler *as, struct named_value *constant, unsigned depth)
{
    if (constant->state == VALUE_READING) {
        report_error(&as->reporter, CODE_BAD_EQV, token_span(constant->line, 0),
                     "'%.*s' is defined in terms of itself",
                     QUOTED(token_text(constant->line.tokens)));
    } else if (constant->state == VALUE_UNREAD) {
        struct module *user = as->module;
        as->module = &as->modules[constant->module];
        constant->state = VALUE_READING;
        constant->state = read_definition(as, constant, depth) ? VALUE_KNOWN : VALUE_WRONG;
        as->module = user;
        if (constant->state == VALUE_KNOWN)
            keep(as, constant);
    }
    return constant->state == VALUE_KNOWN;
}

bool constant_use(struct assembler *as, struct named_value *constant, const struct token *name,
                  unsigned depth, struct operand_value *value)
{
    if (as->source.indexer)
        indexer_use(as->source.indexer, token_text(name), constant);
    if (!work_out(as, constant, depth))
        return false;
    *value = constant->value;

    /* A short name may stand for a long label, which each use then handles. */
    return !value->label.data ||
           source_count_token(&as->source, &value->label, token_span(constant->line, 0));
}

void constant_assemble(struct assembler *as, struct line line)
{
    const struct token *name = line.tokens;
    struct named_value *constant = map_get(&as->module->constants, token_text(name));
    if (constant)
        work_out(as, constant, 0);
    else
        report_error(&as->reporter, CODE_BAD_EQV, token_span(line, 0),
                     "'%.*s' is %s, so it cannot name a constant", QUOTED(token_text(name)),
                     name->kind == TOKEN_NAME ? "made by a macro" : token_description(name));
}
