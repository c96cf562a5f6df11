/* What is said of the word under the pointer. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/describe.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "protocol/lsp/services.h"
#include "system/syscalls.h"

#include <inttypes.h>

enum {
    MAX_SHOWN_DEFINITIONS = 5
};

static bool on_same_line(struct span a, struct span b)
{
    return a.file == b.file && a.line == b.line;
}

/* What the line was assembled as. NULL if it has an error, since its words are then half made. */
static const struct statement *statement_on(const struct lsp_analysis *analysis, struct span line)
{
    VEC_EACH(struct diagnostic *const, message, &analysis->messages.list) {
        if ((*message)->severity == SEVERITY_ERROR && on_same_line((*message)->span, line))
            return NULL;
    }
    /* Of several that semicolons part, it is the last to start by the word. */
    const struct statement *found = NULL;
    VEC_EACH(const struct statement, statement, &analysis->program->statements) {
        struct span span = statement->span;
        if (on_same_line(span, line) &&
            (!found || (span.offset > found->span.offset && span.offset <= line.offset)))
            found = statement;
    }
    return found;
}

static const char *where_it_holds(const struct statement *statement)
{
    return statement->span.expansion ? "In the macro's first use, this" : "This";
}

static void add_service(struct lsp_markup *markup, const struct program *program,
                        const struct statement *statement)
{
    struct lsp_service service = lsp_service_at(program, statement->address);
    const struct syscall_info *info = syscall_find(service.number);
    if (info && !dialect_in(program->dialect, info->dialects))
        lsp_markup_prose(markup, "%s has no service %" PRIu32 ", %s.", program->dialect->title,
                         service.number, info->name);
    else if (info)
        lsp_markup_prose(markup, "%s %s service %" PRIu32 ", %s: %s.", where_it_holds(statement),
                         service.certain ? "asks for" : "would make a syscall ask for",
                         service.number, info->name, info->description);
}

static void add_expansion(struct lsp_markup *markup, const struct program *program,
                          const struct statement *statement)
{
    struct buffer lines = {0};
    uint32_t address = statement->address;
    for (uint32_t i = 0, word; i < statement->words && program_word_at(program, address, &word);
         i++, address += 4) {
        program_disassemble(&lines, program, word, address);
        buffer_add_char(&lines, '\n');
    }
    if (lines.size > 0) {
        lsp_markup_prose(markup, "%s becomes:", where_it_holds(statement));
        lsp_markup_code(markup, buffer_text(&lines));
    }
    buffer_free(&lines);
}

static void add_register(struct lsp_markup *markup, const struct lsp_cursor *cursor)
{
    uint32_t number = cursor->token.value;
    if (lsp_cursor_takes(cursor) == LANGUAGE_COPROCESSOR0) {
        enum reg reg = reg_of_coprocessor0(number);
        if (reg != REG_NONE)
            lsp_markup_prose(markup, "Register %" PRIu32 " of coprocessor 0, %s.", number,
                             reg_name(reg));
    } else if (cursor->token.kind == TOKEN_FLOAT_REGISTER) {
        lsp_markup_prose(markup, "%s: %s.", reg_name(REG_F0 + number),
                         reg_group_of(REG_F0 + number)->use);
    } else {
        lsp_markup_prose(markup, "%s ($%" PRIu32 "): %s.", reg_name(number), number,
                         reg_group_of(number)->use);
    }
}

static void add_directive(struct lsp_markup *markup, const struct directive_info *info)
{
    struct buffer syntax = {0};
    buffer_printf(&syntax, "%s %s", info->name, info->operands);
    lsp_markup_code(markup, text_trim(buffer_text(&syntax)));
    lsp_markup_prose(markup, "%s", info->description);
    buffer_free(&syntax);
}

/* The first other .eqv that the text of one names, or NULL. */
static const struct name_definition *eqv_within(const struct name_index *names,
                                                const struct name_definition *eqv)
{
    VEC_EACH(const struct name_occurrence, name, &names->occurrences) {
        if (on_same_line(name->span, eqv->span) && !name->defines && name->definition &&
            name->definition->kind == NAME_EQV)
            return name->definition;
    }
    return NULL;
}

static void add_eqvs_within(struct lsp_markup *markup, const struct name_index *names,
                            const struct name_definition *eqv)
{
    for (int i = 0; i < MAX_SHOWN_DEFINITIONS && (eqv = eqv_within(names, eqv)); i++)
        lsp_markup_code(markup, lsp_definition_text(eqv));
}

static void add_name(struct lsp_markup *markup, const struct lsp_analysis *analysis,
                     const struct name_occurrence *first)
{
    const struct name_occurrence *last = VEC_LAST(&analysis->names.occurrences);
    for (const struct name_occurrence *name = first;
         name <= last && name - first < MAX_SHOWN_DEFINITIONS &&
         lsp_same_place(name->span, first->span);
         name++) {
        const struct name_definition *definition = name->definition;
        if (!definition)
            continue;
        lsp_describe_definition(markup, definition);
        if (definition->symbol)
            lsp_markup_prose(markup, "A %s at 0x%08" PRIx32 ".", lsp_definition_kind(definition),
                             definition->symbol->address);
        else if (definition->kind == NAME_EQV)
            add_eqvs_within(markup, &analysis->names, definition);
    }
}

static void add_word(struct lsp_markup *markup, const struct lsp_analysis *analysis,
                     const struct lsp_cursor *cursor)
{
    struct span word = cursor->word;
    const struct token *token = &cursor->token;
    const struct statement *statement = statement_on(analysis, word);
    const struct name_occurrence *name =
        name_index_at(&analysis->names, word.file, word.line, word.offset);
    if (statement && word.offset >= statement->span.offset)
        add_service(markup, analysis->program, statement);

    if (name && name->definition) {
        add_name(markup, analysis, name);
    } else if (token->kind == TOKEN_REGISTER || token->kind == TOKEN_FLOAT_REGISTER) {
        add_register(markup, cursor);
    } else if (token->kind == TOKEN_DIRECTIVE) {
        add_directive(markup, &directive_infos[token->value]);
    } else if (token->kind == TOKEN_NAME && cursor->operation.size == 0) {
        lsp_describe_mnemonic(markup, cursor->dialect, token_text(token));
        if (statement && statement->pseudo)
            add_expansion(markup, analysis->program, statement);
    }
}

json_t *lsp_hover(struct lsp_call *call)
{
    struct lsp_cursor cursor = lsp_cursor_at(call->lsp->settings.dialect, call->cursor);
    struct lsp_markup markup = {call->lsp->client.markdown_hover};
    if (cursor.in_code && cursor.word.size > 0)
        add_word(&markup, call->analysis, &cursor);
    if (markup.text.size == 0)
        return json_null();
    return json_pack("{so so}", "contents", lsp_markup_finish(&markup), "range",
                     lsp_range(NULL, cursor.word));
}
