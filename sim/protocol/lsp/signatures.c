/* The forms of the instruction or macro whose operands are being typed. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/cursor.h"
#include "protocol/lsp/describe.h"
#include "protocol/lsp/methods.h"
#include "protocol/utf16.h"
#include "source/limits.h"

struct help {
    const struct lsp *lsp;
    struct lsp_cursor cursor;
    json_t *signatures;
    size_t active;
    bool chosen; /* the active one has an operand where the cursor is */
};

struct signature {
    struct buffer label;
    json_t *parameters;
};

/* `meaning` may be NULL. */
static void add_parameter(const struct help *help, struct signature *signature, struct text name,
                          const char *meaning)
{
    if (json_array_size(signature->parameters) > 0)
        buffer_add_string(&signature->label, ", ");
    int start = (int)utf16_length(buffer_text(&signature->label));
    buffer_add_text(&signature->label, name);
    json_t *label = help->lsp->client.label_offsets
                        ? json_pack("[ii]", start, start + (int)utf16_length(name))
                        : json_of_text(name);
    lsp_append(&signature->parameters,
               json_pack("{so ss*}", "label", label, "documentation", meaning));
}

/* Frees `signature`. */
static void add_signature(struct help *help, struct signature *signature, const char *meaning)
{
    if (!help->chosen && help->cursor.operand < json_array_size(signature->parameters)) {
        help->active = json_array_size(help->signatures);
        help->chosen = true;
    }
    lsp_append(&help->signatures,
               json_pack("{so so ss*}", "label", json_of_buffer(&signature->label), "parameters",
                         signature->parameters, "documentation", meaning));
}

static void add_form(struct help *help, const struct language_form *form)
{
    struct signature signature = {.parameters = json_array()};
    buffer_add(&signature.label, form->syntax, strcspn(form->syntax, " "));
    if (form->operand_count > 0)
        buffer_add_char(&signature.label, ' ');
    for (size_t i = 0; i < form->operand_count; i++) {
        struct text name = text_of(form->operands[i].name);
        add_parameter(help, &signature, name, language_operand(name));
    }
    add_signature(help, &signature, form->description);
}

static void add_macro(void *context, const struct name_definition *macro)
{
    struct help *help = context;
    struct text name = span_text(macro->span);
    if (macro->kind != NAME_MACRO || !text_equal(name, token_text(&help->cursor.operation)))
        return;
    struct text parameters[MOST_PARAMETERS];
    size_t count = lsp_macro_parameters(macro, parameters, MOST_PARAMETERS);
    struct signature signature = {.parameters = json_array()};
    buffer_printf(&signature.label, "%.*s(", TEXT_ARG(name));
    for (size_t i = 0; i < count; i++)
        add_parameter(help, &signature, parameters[i], NULL);
    buffer_add_char(&signature.label, ')');
    add_signature(help, &signature, NULL);
}

json_t *lsp_signature_help(struct lsp_call *call)
{
    struct help help = {call->lsp, lsp_cursor_at(call->lsp->settings.dialect, call->cursor),
                        json_array()};
    for (size_t i = 0; i < help.cursor.form_count; i++)
        add_form(&help, &help.cursor.forms[i]);
    name_index_each_visible(&call->analysis->names, call->file, call->cursor.line, add_macro,
                            &help);
    if (!help.cursor.in_code || !help.chosen) {
        json_decref(help.signatures);
        return json_null();
    }
    return json_pack("{so si si}", "signatures", help.signatures, "activeSignature",
                     (int)help.active, "activeParameter", (int)help.cursor.operand);
}
