/* All that `phobos help` says of the language, as records for a client to list and search. */
#include "assemble/manual.h"
#include "diagnostics/codes.h"
#include "protocol/lsp/methods.h"
#include "system/syscalls.h"

/* Takes `parts`. A topic is shown by its title, and found by its names: at first, only that. */
static json_t *topic_new(const char *title, struct text summary, json_t *parts)
{
    return json_pack("{ss s[s] so so}", "title", title, "names", title, "summary",
                     json_of_text(summary), "parts", parts);
}

/* Instructions */

static json_t *part_of_form(const struct language_form *form)
{
    json_t *part = json_pack("{ss ss}", "syntax", form->syntax, "text", form->description);
    if (form->operand_count > 0) {
        struct buffer example = {0};
        manual_add_example(&example, form);
        lsp_set(&part, "example", json_of_buffer(&example));
    }
    if (form->pseudo) {
        struct buffer expansion = {0};
        manual_add_expansion(&expansion, form);
        lsp_set(&part, "becomes", json_of_buffer(&expansion));
    }
    return part;
}

static json_t *terms_of(const struct language_form forms[], size_t count)
{
    struct manual_term terms[MANUAL_MOST_TERMS];
    size_t term_count = manual_terms(forms, count, terms);
    json_t *all = json_array();
    for (size_t i = 0; i < term_count; i++)
        lsp_append(&all, json_pack("{so ss}", "name", json_of_text(terms[i].name), "meaning",
                                   terms[i].meaning));
    return all;
}

struct mnemonic_list {
    const struct dialect *dialect;
    bool pseudo; /* it is of those that name no machine instruction */
    json_t *topics;
};

static void add_mnemonic(void *context, const char *mnemonic)
{
    struct mnemonic_list *list = context;
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t count = language_forms(list->dialect, text_of(mnemonic), forms);
    if (forms[0].pseudo != list->pseudo)
        return;
    json_t *parts = json_array();
    for (size_t i = 0; i < count; i++)
        lsp_append(&parts, part_of_form(&forms[i]));
    struct buffer full_name = {0};
    manual_add_full_name(&full_name, mnemonic);
    json_t *topic = topic_new(mnemonic, text_of(forms[0].description), parts);
    lsp_set(&topic, "fullName", json_of_buffer(&full_name));
    lsp_set(&topic, "terms", terms_of(forms, count));
    lsp_append(&list->topics, topic);
}

static json_t *mnemonics(const struct dialect *dialect, bool pseudo)
{
    struct mnemonic_list list = {dialect, pseudo, json_array()};
    language_each_mnemonic(dialect, add_mnemonic, &list);
    return list.topics;
}

static json_t *instructions(const struct dialect *dialect)
{
    return mnemonics(dialect, false);
}

static json_t *pseudo_instructions(const struct dialect *dialect)
{
    return mnemonics(dialect, true);
}

/* The rest */

static json_t *directives(const struct dialect *dialect)
{
    json_t *topics = json_array();
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        const struct directive_info *info = &directive_infos[i];
        if (!dialect_in(dialect, info->dialects))
            continue;
        json_t *parts = json_pack("[{ss++ ss}]", "syntax", info->name, *info->operands ? " " : "",
                                  info->operands, "text", info->description);
        lsp_append(&topics, topic_new(info->name, text_of(info->description), parts));
    }
    return topics;
}

static json_t *syscalls(const struct dialect *dialect)
{
    json_t *topics = json_array();
    for (unsigned number = 0; number < SYSCALL_END; number++) {
        const struct syscall_info *info = syscall_find(number);
        if (!info || !dialect_in(dialect, info->dialects))
            continue;
        struct buffer title = {0};
        buffer_printf(&title, "%u %s", number, info->name);
        json_t *parts = json_pack("[{ss so}]", "text", info->description, "example",
                                  json_sprintf("li $v0, %u\nsyscall", number));
        json_t *topic = topic_new(buffer_string(&title), text_of(info->description), parts);
        lsp_set(&topic, "names", json_pack("[so]", info->name, json_sprintf("%u", number)));
        lsp_append(&topics, topic);
        buffer_free(&title);
    }
    return topics;
}

static json_t *registers(const struct dialect *dialect)
{
    (void)dialect;
    json_t *topics = json_array();
    for (const struct reg_group *group = reg_groups; group->use; group++) {
        struct buffer title = {0};
        manual_add_registers(&title, group);
        json_t *names = json_array();
        for (enum reg reg = group->first; reg <= group->last; reg++) {
            lsp_append(&names, json_string(reg_name(reg)));
            if (reg < REG_F0)
                lsp_append(&names, json_sprintf("$%u", (unsigned)reg));
        }
        json_t *topic = topic_new(buffer_string(&title), text_of(group->use),
                                  json_pack("[{ss}]", "text", group->use));
        lsp_set(&topic, "names", names);
        lsp_append(&topics, topic);
        buffer_free(&title);
    }
    return topics;
}

static json_t *explained(const char *name, const char *text, const char *example)
{
    json_t *parts = json_pack("[{ss ss*}]", "text", text, "example", *example ? example : NULL);
    return topic_new(name, manual_first_sentence(text), parts);
}

static json_t *guides(const struct dialect *dialect)
{
    (void)dialect;
    json_t *topics = json_array();
    for (const struct manual_guide *guide = manual_guides; guide->name; guide++)
        lsp_append(&topics, explained(guide->name, guide->text, guide->example));
    return topics;
}

static json_t *codes(const struct dialect *dialect)
{
    (void)dialect;
    json_t *topics = json_array();
    for (const struct code_info *info = code_infos; info < code_infos + CODE_COUNT; info++)
        lsp_append(&topics, explained(info->name, info->explanation, info->example));
    return topics;
}

json_t *lsp_help(struct lsp_call *call)
{
    static const struct {
        const char *name, *title, *about;
        json_t *(*topics)(const struct dialect *dialect);
    } sections[] = {
        {"instructions", "Instructions", "What the processor itself can do.", instructions},
        {"pseudo-instructions", "Pseudo-instructions",
         "Shorthand that the assembler turns into real instructions.", pseudo_instructions},
        {"syscalls", "Syscalls",
         "Put the number in $v0 and any arguments in their registers, then run syscall.", syscalls},
        {"directives", "Directives", "Orders to the assembler, such as to lay out data.",
         directives},
        {"registers", "Registers", "What each is for, by convention.", registers},
        {"macros", "Macros", "Names of your own for lines and for numbers.", guides},
        {"codes", "Errors and warnings", "What each message means, and how to mend it.", codes},
    };
    json_t *all = json_array();
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        lsp_append(&all, json_pack("{ss ss ss so}", "name", sections[i].name, "title",
                                   sections[i].title, "about", sections[i].about, "topics",
                                   sections[i].topics(call->lsp->settings.dialect)));
    return json_pack("{so}", "sections", all);
}
