#include "source/macro.h"

#include "diagnostics/fix.h"
#include "source/eqv.h"
#include "source/indexer.h"
#include "source/limits.h"

#include <stdio.h>

enum {
    CALL_COST = 4,   /* in tokens, towards their limit */
    SUFFIX_ROOM = 16 /* for _M and a number */
};

void macros_free(struct macros *macros)
{
    map_free(&macros->by_name);
    VEC_FREE(&macros->all);
}

/* Whether a line opens with something like .endm, .endmacro or end_macro. */
static bool misspells_end(struct line line)
{
    if (line.count != 1 || line.tokens[0].kind != TOKEN_NAME)
        return false;
    struct suggestion suggestion = suggest_for(token_text(line.tokens));
    suggest_consider(&suggestion, text_of(directive_infos[DIRECTIVE_END_MACRO].name));
    return suggestion.best.size > 0 || text_starts_with(suggestion.typed, ".end");
}

static void report_missing_end(struct macros *macros, struct line header, size_t first, size_t end)
{
    struct reporter *reporter = macros->source->reporter;
    for (size_t index = first; index < end; index++) {
        struct line line = source_line_at(macros->source, index);
        if (misspells_end(line)) {
            struct diagnostic *error =
                report_error(reporter, CODE_BAD_MACRO, token_span(line, 0),
                             "'%.*s' does not end a macro", QUOTED(token_text(line.tokens)));
            REPORT_HELP(reporter, error, "did you mean '.end_macro'?");
            fix_offer_change(reporter->messages, error, token_span(line, 0), ".end_macro");
            return;
        }
    }
    if (end == macros->unit->end_line) {
        report_error(reporter, CODE_BAD_MACRO, token_span(header, 0),
                     "this macro has no .end_macro");
        return;
    }
    struct line inner = line_statement(source_line_at(macros->source, end));
    REPORT_NOTE(reporter,
                report_error(reporter, CODE_BAD_MACRO, token_span(inner, 0),
                             "a macro cannot be defined inside another"),
                token_span(header, 0), "this one has no .end_macro yet");
}

/* Finds the .end_macro that closes the body starting at `first`. If there is none, the body ends
 * at the next .macro or with the unit. */
static size_t find_end(struct macros *macros, struct line header, size_t first)
{
    struct reporter *reporter = macros->source->reporter;
    size_t index = first;
    struct line line = {0};
    for (; index < macros->unit->end_line; index++) {
        line = line_statement(source_line_at(macros->source, index));
        if (line_opens_with(line, DIRECTIVE_END_MACRO) || line_opens_with(line, DIRECTIVE_MACRO))
            break;
    }

    if (line_opens_with(line, DIRECTIVE_END_MACRO)) {
        macros->unit->incomplete |= source_line_at(macros->source, index).count > line.count;
        if (source_line_at(macros->source, index).count > line.count) {
            struct diagnostic *error =
                report_error(reporter, CODE_BAD_MACRO, token_span(line, 0),
                             ".end_macro cannot have a label; put that on the line above");
            fix_offer_line_break(reporter->messages, error, token_span(line, 0));
        } else if (line.count > 1) {
            report_error(reporter, CODE_BAD_MACRO, token_span(line, 1),
                         "nothing may follow .end_macro");
        }
        return index;
    }
    macros->unit->incomplete = true;
    report_missing_end(macros, header, first, index);
    return index;
}

/* Offers to put a % before a name, from the header to the end of the body. */
static void offer_parameter(struct source *source, struct diagnostic *to, const struct macro *macro,
                            struct text name)
{
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    for (size_t index = macro->first_line - 1; to && index < macro->end_line; index++) {
        struct line line = line_statement(source_line_at(source, index));
        for (size_t i = index < macro->first_line ? 2 : 1; i < line.count; i++) {
            if (line.file == macro->span.file && text_equal(token_text(&line.tokens[i]), name) &&
                line_is_written(line, i))
                fix_replace(&draft, token_span(line, i), "%%%.*s", TEXT_ARG(name));
        }
    }
    fix_offer(&draft, "Change to '%%%.*s' throughout the macro", QUOTED(name));
}

/* Reads the parameters into `names`, each mapped to the token that stands for it in the body. */
static bool read_parameters(struct source *source, struct macro *macro, struct line header,
                            struct map *names)
{
    for (size_t i = 2; i < header.count; i++) {
        struct token *token = &header.tokens[i];
        struct text name = token_text(token);
        if (token->kind == TOKEN_OPEN || token->kind == TOKEN_CLOSE)
            continue;
        if (token->kind != TOKEN_PARAMETER && (token->kind != TOKEN_NAME || name.data[0] != '$')) {
            struct diagnostic *error =
                report_error(source->reporter, CODE_BAD_MACRO, token_span(header, i),
                             "'%.*s' cannot be a parameter", QUOTED(name));
            REPORT_HELP(source->reporter, error, "a parameter starts with '%%', as in %%value");
            if (token->kind == TOKEN_NAME)
                offer_parameter(source, error, macro, name);
            return false;
        }
        if (macro->parameters == MOST_PARAMETERS) {
            report_limit(source->reporter, token_span(header, i), "parameters", MOST_PARAMETERS);
            return false;
        }
        token->kind = TOKEN_ARGUMENT;
        token->value = (uint32_t)macro->parameters++;
        if (source->indexer)
            indexer_define_in_macro(source->indexer, name, NAME_PARAMETER, token, macro);
        if (!map_get(names, name) &&
            !report_allocated(source->reporter, map_put(names, name, token)))
            return false;
    }
    return true;
}

/* Marks the tokens of the body that each call replaces: parameters and the body's own labels. */
static void mark_body(struct source *source, const struct macro *macro, struct map *names)
{
    for (size_t index = macro->first_line; index < macro->end_line; index++) {
        struct line line = source_line_at(source, index);
        struct text name = token_text(line.tokens);
        if (!line_has_label(line) || map_get(names, name) ||
            !source_count_name(source, token_span(line, 0)))
            continue;
        report_allocated(source->reporter, map_put(names, name, line.tokens));
        if (source->indexer)
            indexer_define_in_macro(source->indexer, name, NAME_LABEL, line.tokens, macro);
    }
    for (size_t index = macro->first_line; index < macro->end_line; index++) {
        struct line line = source_line_at(source, index);
        const struct token *operation = line_statement(line).tokens;
        for (struct token *token = line.tokens; token < line.tokens + line.count; token++) {
            const struct token *known = token->kind == TOKEN_NAME || token->kind == TOKEN_PARAMETER
                                            ? map_get(names, token_text(token))
                                            : NULL;
            if (known && known->kind == TOKEN_ARGUMENT) {
                token->kind = TOKEN_ARGUMENT;
                token->value = known->value;
            } else if (known &&
                       !(token == operation && source_is_mnemonic(source, token_text(token)))) {
                token->kind = TOKEN_LOCAL_LABEL;
            } else {
                continue;
            }
            if (source->indexer)
                indexer_use(source->indexer, token_text(token), known);
        }
    }
}

static bool check_name(struct source *source, struct line header)
{
    struct reporter *reporter = source->reporter;
    if (header.count < 2) {
        report_error(reporter, CODE_BAD_MACRO, token_span(header, 0), "this macro has no name");
        return false;
    }
    const struct token *name = &header.tokens[1];
    bool mnemonic = source_is_mnemonic(source, token_text(name));
    if (mnemonic || name->kind != TOKEN_NAME)
        report_error(reporter, CODE_BAD_MACRO, token_span(header, 1),
                     "'%.*s' is %s, so it cannot name a macro", QUOTED(token_text(name)),
                     mnemonic ? "an instruction" : token_description(name));
    return !mnemonic && name->kind == TOKEN_NAME;
}

/* Puts a macro first among those of its name, in place of one with as many parameters. */
static void add_macro(struct macros *macros, struct macro *macro)
{
    macro->overload = map_get(&macros->by_name, macro->name);
    for (struct macro *before = macro; before->overload; before = before->overload) {
        if (before->overload->parameters == macro->parameters) {
            before->overload = before->overload->overload;
            break;
        }
    }
    report_allocated(macros->source->reporter, map_put(&macros->by_name, macro->name, macro) &&
                                                   VEC_PUSH(&macros->all, macro));
}

/* The line of its own file on which a macro ends. One that is never closed takes what it can. */
static uint32_t last_line_of(const struct macros *macros, const struct macro *macro, bool closed)
{
    if (macro->end_line < macros->unit->end_line) {
        struct line end = source_line_at(macros->source, macro->end_line);
        if (end.file == macro->span.file && end.number > macro->span.line)
            return closed ? end.number : end.number - 1;
    }
    return macro->span.file->line_count;
}

size_t macros_define(struct macros *macros, size_t index)
{
    struct source *source = macros->source;
    struct line header = line_statement(source_line_at(source, index));
    bool named = check_name(source, header);
    size_t end = find_end(macros, header, index + 1);
    bool closed = end < macros->unit->end_line &&
                  line_opens_with(line_statement(source_line_at(source, end)), DIRECTIVE_END_MACRO);

    struct macro *macro = header.count > 1 ? source_alloc(source, sizeof *macro) : NULL;
    if (macro && source_count_name(source, token_span(header, 1))) {
        *macro = (struct macro){token_text(&header.tokens[1]),
                                line_span(header, 1, header.count - 1), 0, index + 1, end};
        struct name_definition *indexed =
            source->indexer ? indexer_define(source->indexer, macro->name, NAME_MACRO, macro)
                            : NULL;
        struct map names = {0};
        macro->refused = !named || !read_parameters(source, macro, header, &names) || !closed;
        if (indexed) {
            indexed->parameters = (uint32_t)macro->parameters;
            indexed->last_line = last_line_of(macros, macro, closed);
        }
        mark_body(source, macro, &names);
        map_free(&names);
        add_macro(macros, macro);
    }
    return end + closed;
}

/* One call being expanded. */
struct call {
    struct macros *macros;
    const struct macro *macro;
    const struct token *arguments;
    unsigned number;
};

static void rename_label(const struct call *call, struct token *token)
{
    char *name = source_alloc(call->macros->source, (size_t)token->size + SUFFIX_ROOM);
    token->kind = TOKEN_NAME;
    if (!name)
        return;
    memcpy(name, token->data, token->size);
    token->size += (uint32_t)snprintf(name + token->size, SUFFIX_ROOM, "_M%u", call->number);
    token->data = name;
}

static void report_parameter(const struct call *call, struct line line, size_t index)
{
    struct reporter *reporter = call->macros->source->reporter;

    /* The mistake is the body's, whatever the arguments, so only one call need be shown. */
    struct span span = token_span(line, index);
    span.offset++;
    span.size--;
    struct diagnostic *error =
        report_error(reporter, CODE_BAD_MACRO, span, "'%.*s' is not a parameter of '%.*s'",
                     QUOTED(token_text(&line.tokens[index])), QUOTED(call->macro->name));
    REPORT_NOTE(reporter, error, call->macro->span, "its parameters are listed here");

    struct suggestion suggestion = suggest_for(token_text(&line.tokens[index]));
    struct line header = source_line_at(call->macros->source, call->macro->first_line - 1);
    for (size_t i = 0; error && i < header.count; i++) {
        if (header.tokens[i].kind == TOKEN_ARGUMENT)
            suggest_consider(&suggestion, token_text(&header.tokens[i]));
    }
    if (line_is_written(line, index))
        report_choices(reporter, error, &suggestion, token_span(line, index));
}

/* Appends a line of the body to `out`, with the arguments and this call's labels in place. */
static void substitute(const struct call *call, struct line line, token_vec *out)
{
    struct source *source = call->macros->source;
    for (size_t i = 0; i < line.count; i++) {
        struct token token = line.tokens[i];
        if (token.kind == TOKEN_ARGUMENT) {
            token = token_in_place_of(call->arguments[token.value], &line.tokens[i], true);
        } else if (token.kind == TOKEN_LOCAL_LABEL) {
            rename_label(call, &token);
        } else if (token.kind == TOKEN_PARAMETER) {
            report_parameter(call, line, i);
            token.kind = TOKEN_BAD;
        }
        if (!source_count_token(source, &token, token_span(line, i)) ||
            !report_allocated(source->reporter, VEC_PUSH(out, token)))
            return;
    }
}

static void expand(const struct call *call, const struct expansion *expansion)
{
    struct macros *macros = call->macros;
    struct source *source = macros->source;
    token_vec substituted = {0};
    token_vec replaced = {0};
    for (size_t index = call->macro->first_line;
         index < call->macro->end_line && !source->reporter->stopped && !macros->abandoned;
         index++) {
        struct line line = source_line_at(source, index);
        line.expansion = expansion;
        substituted.count = replaced.count = 0;
        substitute(call, line, &substituted);

        /* As in MARS, a body sees every .eqv of the file, even those below the call. */
        line.tokens = substituted.items;
        if (!source->reporter->stopped)
            eqv_replace(source, &macros->unit->eqvs, line, &replaced);
        line.tokens = replaced.items;
        line.count = replaced.count;
        if (!source->reporter->stopped)
            macros->assemble_line(macros->context, line);
    }
    VEC_FREE(&substituted);
    VEC_FREE(&replaced);
}

/* Reports calls nested too deeply. With no way to stop, a macro that reaches itself always is. */
static void report_depth(struct macros *macros, const struct macro *macro, struct span site)
{
    struct span first = NOWHERE;
    for (struct span use = site; use.expansion; use = use.expansion->site) {
        if (use.file == site.file && use.line == site.line && use.expansion != site.expansion)
            first = use;
    }
    if (first.file)
        report_error(macros->source->reporter, CODE_MACRO_RECURSION, first,
                     "macro '%.*s' calls itself, which would never end", QUOTED(macro->name));
    else
        report_limit(macros->source->reporter, site, "macro calls within each other",
                     MOST_EXPANSION_DEPTH);
    macros->abandoned = macros->unit->incomplete = true;
}

static void enter(struct macros *macros, const struct macro *macro, struct line line,
                  const struct token *arguments)
{
    struct source *source = macros->source;
    struct span site = line_span(line, 0, line.count - 1);
    if (macros->depth == MOST_EXPANSION_DEPTH) {
        report_depth(macros, macro, site);
        return;
    }
    source->tokens_used += CALL_COST;
    struct expansion *expansion = arena_alloc(&source->program->arena, sizeof *expansion);
    if (!report_allocated(source->reporter, expansion) ||
        !source_count_token(source, line.tokens, site))
        return;
    *expansion = (struct expansion){macro->name, site};

    macros->depth++;
    expand(&(struct call){macros, macro, arguments, macros->calls++}, expansion);
    if (--macros->depth == 0)
        macros->abandoned = false;
}

static bool is_open_string(const struct token *token)
{
    return token->kind == TOKEN_STRING && token->value;
}

static void report_arguments(struct reporter *reporter, const struct macro *macro, struct line line,
                             struct line arguments)
{
    bool compound = line_contains(arguments, TOKEN_OPEN) || line_contains(arguments, TOKEN_PLUS) ||
                    line_contains(arguments, TOKEN_MINUS) || line_contains(arguments, TOKEN_CLOSE);
    struct span span = token_span(line, 0);
    struct diagnostic *error;
    if (compound) {
        error = report_error(reporter, CODE_MACRO_ARGUMENTS, span,
                             "each argument of '%.*s' must be a single word, number or string",
                             QUOTED(macro->name));
        REPORT_HELP(reporter, error, "pass the parts of 4($sp) or label+4 as separate arguments");
        if (line_has(line, 1, TOKEN_OPEN) && !line_contains(line, TOKEN_CLOSE) &&
            line_is_written(line, 1) && !is_open_string(&line.tokens[line.count - 1]))
            fix_offer_insertion(reporter->messages, error,
                                span_end(token_span(line, line.count - 1)), ")");
    } else if (macro->overload) {
        error = report_error(reporter, CODE_MACRO_ARGUMENTS, span,
                             "no macro '%.*s' takes %zu argument%s", QUOTED(macro->name),
                             arguments.count, arguments.count == 1 ? "" : "s");
    } else {
        error = report_error(reporter, CODE_MACRO_ARGUMENTS, span,
                             "macro '%.*s' takes %zu argument%s, not %zu", QUOTED(macro->name),
                             macro->parameters, macro->parameters == 1 ? "" : "s", arguments.count);
    }
    for (; error && macro; macro = macro->overload)
        REPORT_NOTE(reporter, error, macro->span, "it is defined here");
}

struct line macros_arguments(struct line call)
{
    if (!line_has(call, 1, TOKEN_OPEN) || !line_has(call, call.count - 1, TOKEN_CLOSE))
        return line_after(call, 1);
    call.count--;
    return line_after(call, 2);
}

bool macros_call(struct macros *macros, struct line line)
{
    const struct macro *first = map_get(&macros->by_name, token_text(line.tokens));
    if (!first)
        return false;

    struct line arguments = macros_arguments(line);
    for (const struct macro *macro = first; macro; macro = macro->overload) {
        if (macro->refused)
            return true;
        if (macro->parameters == arguments.count) {
            if (macros->source->indexer)
                indexer_use(macros->source->indexer, token_text(line.tokens), macro);
            enter(macros, macro, line, arguments.tokens);
            return true;
        }
    }
    report_arguments(macros->source->reporter, first, line, arguments);
    return true;
}
