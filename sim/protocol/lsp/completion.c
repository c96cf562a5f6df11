/* What may be typed at the cursor. The client picks those that match what has been. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/describe.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "protocol/lsp/services.h"
#include "source/limits.h"
#include "system/syscalls.h"

enum item_kind {
    ITEM_METHOD = 2,
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
    ITEM_KEYWORD = 14,
};

enum {
    FORMAT_SNIPPET = 2,
    MAX_ITEMS = 5000,
};

struct completion {
    const struct lsp *lsp;
    struct lsp_cursor cursor;
    struct text typed; /* the word, up to the cursor */
    json_t *range;     /* that every item replaces */
    bool snippets;     /* an operation comes with places for its operands */
    unsigned kinds;    /* a bit for each enum name_kind that is wanted */
    json_t *items;
    bool incomplete; /* the client must ask again as more is typed */
};

/* Items */

static json_t *item_new(const struct completion *all, enum item_kind kind, struct text label,
                        struct text inserted, struct text detail)
{
    return json_pack("{so si so s{sO so}}", "label", json_of_text(label), "kind", (int)kind,
                     "detail", json_of_text(detail), "textEdit", "range", all->range, "newText",
                     json_of_text(inserted));
}

static json_t *plain_item(const struct completion *all, enum item_kind kind, const char *label,
                          const char *detail)
{
    return item_new(all, kind, text_of(label), text_of(label), text_of(detail));
}

static void set_documentation(json_t **item, struct lsp_markup *markup)
{
    if (markup->markdown)
        lsp_set(item, "documentation", lsp_markup_finish(markup));
    else
        lsp_set(item, "documentation", json_of_buffer(&markup->text));
}

/* Items that have one keep the order of their table. */
static void set_order(json_t **item, size_t order)
{
    lsp_set(item, "sortText", json_sprintf("%04zu", order));
}

static void add_to_snippet(struct buffer *snippet, struct text text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (strchr("$}\\", text.data[i]))
            buffer_add_char(snippet, '\\');
        buffer_add_char(snippet, text.data[i]);
    }
}

static void add_placeholder(struct buffer *snippet, size_t index, struct text name)
{
    buffer_printf(snippet, "%s${%zu:", index > 0 ? ", " : "", index + 1);
    add_to_snippet(snippet, name);
    buffer_add_char(snippet, '}');
}

/* Frees `snippet`. */
static void set_snippet(const struct completion *all, json_t **item, struct buffer *snippet)
{
    lsp_set(item, "insertTextFormat", json_integer(FORMAT_SNIPPET));
    lsp_set(item, "textEdit",
            json_pack("{sO so}", "range", all->range, "newText", json_of_buffer(snippet)));
}

/* The language's own words */

static void add_form(struct completion *all, const char *mnemonic, const struct language_form *form)
{
    struct buffer snippet = {0};
    struct lsp_markup markup = {all->lsp->client.markdown_completion};
    json_t *item = plain_item(all, ITEM_KEYWORD, mnemonic, form->syntax);
    buffer_printf(&snippet, "%s%s", mnemonic, form->operand_count > 0 ? " " : "");
    for (size_t i = 0; i < form->operand_count; i++)
        add_placeholder(&snippet, i, text_of(form->operands[i].name));
    set_snippet(all, &item, &snippet);
    lsp_describe_form(&markup, form);
    set_documentation(&item, &markup);
    if (all->lsp->client.label_details)
        lsp_set(&item, "labelDetails",
                json_pack("{ss}", "detail", form->syntax + strlen(mnemonic)));
    lsp_append(&all->items, item);
}

static void add_mnemonic(void *context, const char *mnemonic)
{
    struct completion *all = context;
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t count = language_forms(all->cursor.dialect, text_of(mnemonic), forms);
    while (all->lsp->settings.no_pseudo && count > 0 && forms[count - 1].pseudo)
        count--;
    if (all->snippets) {
        for (size_t i = 0; i < count; i++)
            add_form(all, mnemonic, &forms[i]);
    } else if (count > 0) {
        struct lsp_markup markup = {all->lsp->client.markdown_completion};
        json_t *item = plain_item(all, ITEM_KEYWORD, mnemonic, forms[0].syntax);
        lsp_describe_mnemonic(&markup, all->cursor.dialect, text_of(mnemonic));
        set_documentation(&item, &markup);
        lsp_append(&all->items, item);
    }
}

static void add_directives(struct completion *all)
{
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        const struct directive_info *info = &directive_infos[i];
        if (!dialect_in(all->cursor.dialect, info->dialects))
            continue;
        json_t *item = plain_item(all, ITEM_KEYWORD, info->name, info->operands);
        lsp_set(&item, "documentation", json_string(info->description));
        lsp_append(&all->items, item);
    }
}

static void add_registers(struct completion *all, enum reg first, enum reg end)
{
    for (enum reg reg = first; reg < end; reg++) {
        json_t *item = plain_item(all, ITEM_VARIABLE, reg_name(reg), reg_group_of(reg)->use);
        set_order(&item, reg);
        lsp_append(&all->items, item);
    }
}

/* A service is found by its name, and becomes its number. */
static void add_services(struct completion *all)
{
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        const struct syscall_info *info = syscall_find(number);
        if (!info || !dialect_in(all->cursor.dialect, info->dialects))
            continue;
        char digits[12];
        snprintf(digits, sizeof digits, "%u", (unsigned)number);
        json_t *item =
            item_new(all, ITEM_VALUE, text_of(info->name), text_of(digits), text_of(digits));
        lsp_set(&item, "documentation", json_string(info->description));
        if (all->lsp->client.label_details)
            lsp_set(&item, "labelDetails", json_pack("{ss}", "description", digits));
        set_order(&item, number);
        lsp_append(&all->items, item);
    }
}

/* The program's names */

static enum item_kind kind_of(const struct name_definition *definition)
{
    static const enum item_kind kinds[] = {
        [NAME_LABEL] = ITEM_FUNCTION,
        [NAME_MACRO] = ITEM_METHOD,
        [NAME_PARAMETER] = ITEM_PROPERTY,
        [NAME_EQV] = ITEM_VALUE,
    };
    return lsp_labels_data(definition) ? ITEM_FIELD : kinds[definition->kind];
}

static void set_call(const struct completion *all, json_t **item,
                     const struct name_definition *macro)
{
    struct text parameters[MOST_PARAMETERS];
    size_t count = lsp_macro_parameters(macro, parameters, MOST_PARAMETERS);
    struct buffer snippet = {0};
    add_to_snippet(&snippet, span_text(macro->span));
    buffer_add_char(&snippet, '(');
    for (size_t i = 0; i < count; i++)
        add_placeholder(&snippet, i, text_from(parameters[i], 1));
    buffer_add_char(&snippet, ')');
    set_snippet(all, item, &snippet);
}

static void add_name(void *context, const struct name_definition *definition)
{
    struct completion *all = context;
    struct text name = span_text(definition->span);
    if (!(all->kinds & 1U << definition->kind))
        return;

    /* Once the list is long, only what matches is worth its place. */
    size_t count = json_array_size(all->items);
    if (count >= MAX_ITEMS / 2) {
        all->incomplete = true;
        if (count >= MAX_ITEMS ||
            !text_equal_nocase(text_slice(name, 0, all->typed.size), all->typed))
            return;
    }
    struct lsp_markup markup = {all->lsp->client.markdown_completion};
    json_t *item =
        item_new(all, kind_of(definition), name, name, text_of(lsp_definition_kind(definition)));
    lsp_describe_definition(&markup, definition);
    set_documentation(&item, &markup);
    if (definition->parameters > 0 && all->snippets)
        set_call(all, &item, definition);
    lsp_append(&all->items, item);
}

/* What fits where */

static unsigned directive_takes(const struct lsp_cursor *cursor)
{
    switch ((enum directive)cursor->operation.value) {
    case DIRECTIVE_GLOBL:
        return LANGUAGE_LABEL;
    case DIRECTIVE_WORD:
        return LANGUAGE_LABEL | LANGUAGE_CONSTANT;
    case DIRECTIVE_EQV:
        return cursor->operand > 0 ? ~0U : 0;
    case DIRECTIVE_MACRO:
    case DIRECTIVE_END_MACRO:
    case DIRECTIVE_INCLUDE:
        return 0;
    default:
        return LANGUAGE_CONSTANT;
    }
}

static void choose_operands(struct completion *all)
{
    const struct lsp_cursor *cursor = &all->cursor;
    unsigned takes = ~0U; /* a macro's argument may be anything */
    if (cursor->form_count > 0)
        takes = lsp_cursor_takes(cursor);
    else if (cursor->operation.kind == TOKEN_DIRECTIVE)
        takes = directive_takes(cursor);

    if (takes & LANGUAGE_GENERAL)
        add_registers(all, REG_ZERO, REG_F0);
    if (takes & LANGUAGE_FLOAT)
        add_registers(all, REG_F0, REG_HI);
    if (takes & LANGUAGE_LABEL)
        all->kinds |= 1U << NAME_LABEL;
    if (takes)
        all->kinds |= 1U << NAME_EQV | 1U << NAME_PARAMETER;
    if (lsp_cursor_chooses_service(cursor)) {
        add_services(all);
        all->incomplete = true; /* so that a digit closes the list */
    }
}

static void choose_operations(struct completion *all)
{
    add_directives(all);
    if (text_starts_with(all->typed, "."))
        return;
    all->kinds = 1U << NAME_MACRO | 1U << NAME_PARAMETER;
    if (!lsp_is_among_data(all->cursor.dialect, all->cursor.word))
        language_each_mnemonic(all->cursor.dialect, add_mnemonic, all);
}

/* A space opens the list only for services, or it would be in the way on every line. */
static bool is_wanted(const struct completion *all, json_t *params)
{
    const struct lsp_cursor *cursor = &all->cursor;
    if (!cursor->in_code || (all->typed.size > 0 && isdigit((unsigned char)all->typed.data[0])))
        return false;
    if (text_is(text_of_json(lsp_member(params, "context.triggerCharacter")), " "))
        return lsp_cursor_chooses_service(cursor);
    return true;
}

json_t *lsp_completion(struct lsp_call *call)
{
    struct completion all = {call->lsp, lsp_cursor_at(call->lsp->settings.dialect, call->cursor),
                             .items = json_array()};
    struct span word = all.cursor.word;
    all.typed = text_slice(span_text(word), 0, call->cursor.offset - word.offset);
    word.size = (uint32_t)all.typed.size; /* what follows may be the next operand */
    all.range = lsp_range(NULL, word);
    all.snippets = call->lsp->client.snippets && all.cursor.ends_statement;
    if (is_wanted(&all, call->params)) {
        if (all.cursor.operation.size == 0)
            choose_operations(&all);
        else
            choose_operands(&all);
        name_index_each_visible(&call->analysis->names, word.file, word.line, add_name, &all);
    }
    json_decref(all.range);
    return json_pack("{sb so}", "isIncomplete", all.incomplete, "items", all.items);
}
