#include "cli/reference.h"

#include "assemble/manual.h"
#include "cli/options.h"
#include "diagnostics/codes.h"
#include "session/setting_types.h"
#include "support/utf8.h"
#include "system/syscalls.h"

#include <ctype.h>

enum {
    PAGE_COLUMNS = 80
};

/* Appends words from the current column on, wrapping to `indent`, and ends the line. */
static void add_wrapped(struct buffer *out, size_t indent, const char *words)
{
    const char *line = strrchr(buffer_string(out), '\n');
    size_t column = strlen(line ? line + 1 : buffer_string(out));
    for (bool first = true; *words; first = false) {
        size_t size = strcspn(words, " ");
        if (first ? column > indent : column + 1 + size >= PAGE_COLUMNS) {
            buffer_add_char(out, '\n');
            column = 0;
        }
        size_t gap = column < indent ? indent - column : !first && column > 0;
        buffer_repeat(out, ' ', gap);
        buffer_add(out, words, size);
        column += gap + size;
        words += size + strspn(words + size, " ");
    }
    buffer_add_char(out, '\n');
}

/* Instructions and directives */

/* Says once what each operand name in the forms stands for. */
static void add_terms(struct buffer *out, const struct language_form forms[], size_t count)
{
    struct manual_term terms[MANUAL_MOST_TERMS];
    size_t term_count = manual_terms(forms, count, terms);
    if (term_count > 0)
        buffer_add_string(out, "\nwhere\n");
    for (size_t i = 0; i < term_count; i++) {
        buffer_printf(out, "  %.*s ", TEXT_ARG(terms[i].name));
        add_wrapped(out, 16, terms[i].meaning);
    }
}

static void add_sample(struct buffer *out, const struct language_form *form)
{
    buffer_add_string(out, "    example: ");
    manual_add_example(out, form);
    buffer_add_char(out, '\n');
}

static bool add_instruction(struct buffer *out, const struct dialect *dialect, struct text name)
{
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t count = language_forms(dialect, name, forms);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s%s\n", forms[i].syntax,
                      forms[i].pseudo ? "    (pseudo-instruction)" : "");
        add_wrapped(out, 4, forms[i].description);
        if (strchr(forms[i].syntax, ' '))
            add_sample(out, &forms[i]);
    }
    add_terms(out, forms, count);
    if (text_equal_nocase(name, text_of("syscall")))
        buffer_add_string(out, "\n'phobos help syscalls' lists the services.\n");
    return count > 0;
}

static void add_directive_entry(struct buffer *out, const struct directive_info *info)
{
    buffer_printf(out, "%s%s%s\n", info->name, *info->operands ? " " : "", info->operands);
    add_wrapped(out, 4, info->description);
}

static bool add_directive(struct buffer *out, const struct dialect *dialect, struct text name)
{
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        const char *spelled = directive_infos[i].name;
        if (!dialect_in(dialect, directive_infos[i].dialects))
            continue;
        if (text_equal_nocase(name, text_of(spelled)) ||
            text_equal_nocase(name, text_of(spelled + 1))) {
            add_directive_entry(out, &directive_infos[i]);
            return true;
        }
    }
    return false;
}

static void list_directives(struct buffer *out, const struct dialect *dialect)
{
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        if (dialect_in(dialect, directive_infos[i].dialects))
            add_directive_entry(out, &directive_infos[i]);
    }
}

struct instruction_list {
    struct buffer *out;
    const struct dialect *dialect;
};

static void list_instruction(void *context, const char *mnemonic)
{
    const struct instruction_list *list = context;
    struct language_form forms[LANGUAGE_MOST_FORMS];
    language_forms(list->dialect, text_of(mnemonic), forms);
    buffer_printf(list->out, "%c %s ", forms[0].pseudo ? '*' : ' ', forms[0].syntax);
    add_wrapped(list->out, 28, forms[0].description);
}

static void list_instructions(struct buffer *out, const struct dialect *dialect)
{
    language_each_mnemonic(dialect, list_instruction, &(struct instruction_list){out, dialect});
    buffer_add_string(out,
                      "\nA * marks a pseudo-instruction. 'phobos help NAME' has every form.\n");
}

/* Adds an instruction or a directive that only another dialect has, and says which. */
static bool add_from_elsewhere(struct buffer *out, struct text name)
{
    for (const struct dialect *other = dialects; other < dialects + DIALECT_COUNT; other++) {
        if (add_instruction(out, other, name) || add_directive(out, other, name)) {
            buffer_printf(out, "\nThis is %s's, and needs --dialect %s.\n", other->title,
                          other->name);
            return true;
        }
    }
    return false;
}

/* Registers */

static void add_register_group(struct buffer *out, const struct reg_group *group)
{
    manual_add_registers(out, group);
    buffer_add_char(out, ' ');
    add_wrapped(out, 20, group->use);
}

static void list_registers(struct buffer *out, const struct dialect *dialect)
{
    (void)dialect;
    for (const struct reg_group *group = reg_groups; group->use; group++)
        add_register_group(out, group);
}

static bool add_register(struct buffer *out, struct text name)
{
    enum reg reg = isdigit((unsigned char)name.data[0]) ? REG_NONE : reg_parse_any(name);
    const struct reg_group *group = reg_group_of(reg);
    if (group)
        add_register_group(out, group);
    return group != NULL;
}

/* Syscalls and codes */

static void add_syscall_entry(struct buffer *out, uint32_t number)
{
    buffer_printf(out, "%3u  %s ", (unsigned)number, syscall_find(number)->name);
    add_wrapped(out, 21, syscall_find(number)->description);
}

static void list_syscalls(struct buffer *out, const struct dialect *dialect)
{
    (void)dialect;
    buffer_add_string(out, "Put the number in $v0 and any arguments in their registers, then run "
                           "syscall.\n\n");
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        if (syscall_find(number))
            add_syscall_entry(out, number);
    }
}

static bool add_syscall(struct buffer *out, struct text name)
{
    uint64_t asked;
    bool numbered = setting_parse_number(name.data, &asked);
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        const struct syscall_info *info = syscall_find(number);
        if (info && (numbered ? asked == number : text_equal_nocase(name, text_of(info->name)))) {
            add_syscall_entry(out, number);
            return true;
        }
    }
    return false;
}

static bool add_code(struct buffer *out, struct text name)
{
    if (name.size > 2 && name.data[0] == '[' && name.data[name.size - 1] == ']')
        name = (struct text){name.data + 1, name.size - 2};
    enum code code = code_find(name);
    if (code == CODE_COUNT)
        return false;
    const struct code_info *info = &code_infos[code];
    buffer_printf(out, "[%s]\n", info->name);
    add_wrapped(out, 0, info->explanation);
    if (*info->example)
        buffer_add_string(out, "\nThis program has the mistake:\n\n");
    utf8_add_lines(out, "    ", text_of(info->example));
    return true;
}

static void list_codes(struct buffer *out, const struct dialect *dialect)
{
    (void)dialect;
    buffer_add_string(out,
                      "Each message ends with one of these. 'phobos help CODE' says more.\n\n");
    for (size_t code = 0; code < CODE_COUNT; code++) {
        struct buffer sentence = {0};
        buffer_add_text(&sentence, manual_first_sentence(code_infos[code].explanation));
        buffer_printf(out, "%s ", code_infos[code].name);
        add_wrapped(out, 22, buffer_string(&sentence));
        buffer_free(&sentence);
    }
}

static void list_guides(struct buffer *out, const struct dialect *dialect)
{
    (void)dialect;
    for (const struct manual_guide *guide = manual_guides; guide->name; guide++) {
        if (guide != manual_guides)
            buffer_add_char(out, '\n');
        add_wrapped(out, 0, guide->text);
        buffer_add_char(out, '\n');
        utf8_add_lines(out, "    ", text_of(guide->example));
    }
}

/* Finding the topic */

static const struct list {
    const char *name;
    void (*add)(struct buffer *out, const struct dialect *dialect);
} lists[] = {
    {"instructions", list_instructions},
    {"directives", list_directives},
    {"registers", list_registers},
    {"syscalls", list_syscalls},
    {"codes", list_codes},
    {"macros", list_guides},
};

static bool add_list(struct buffer *out, const struct dialect *dialect, struct text name)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (text_equal_nocase(name, text_of(lists[i].name))) {
            lists[i].add(out, dialect);
            return true;
        }
    }
    return false;
}

static void consider_mnemonic(void *suggestion, const char *mnemonic)
{
    suggest_consider(suggestion, text_of(mnemonic));
}

void reference_suggest(const struct dialect *dialect, struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        suggest_consider(suggestion, text_of(lists[i].name));
    language_each_mnemonic(dialect, consider_mnemonic, suggestion);
    size_t dot_left_out = !text_starts_with(suggestion->typed, ".");
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        if (dialect_in(dialect, directive_infos[i].dialects))
            suggest_consider(suggestion, text_of(directive_infos[i].name + dot_left_out));
    }
    for (size_t code = 0; code < CODE_COUNT; code++)
        suggest_consider(suggestion, text_of(code_infos[code].name));
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        if (syscall_find(number))
            suggest_consider(suggestion, text_of(syscall_find(number)->name));
    }
}

bool reference_add(struct buffer *out, const struct dialect *dialect, const char *topic)
{
    struct text name = text_of(topic);
    return add_list(out, dialect, name) || add_instruction(out, dialect, name) ||
           add_directive(out, dialect, name) || add_code(out, name) || add_syscall(out, name) ||
           add_register(out, name) || add_from_elsewhere(out, name);
}
