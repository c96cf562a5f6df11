#include "assemble/language.h"

#include "assemble/forms.h"
#include "source/lexer.h"

_Static_assert((int)LANGUAGE_MOST_FORMS == (int)MOST_FORMS, "every form can be listed");
_Static_assert((int)LANGUAGE_MOST_OPERANDS == (int)MOST_ARGS, "every operand can be listed");

static bool find(const struct dialect *dialect, struct text name, struct forms *forms)
{
    struct mnemonic_index index;
    forms_index(&index, dialect);
    return forms_find(&index, name, forms);
}

const char *language_mnemonic(const struct dialect *dialect, struct text name)
{
    struct forms forms;
    return find(dialect, name, &forms) ? forms.items[0].mnemonic : NULL;
}

void language_each_mnemonic(const struct dialect *dialect,
                            void (*visit)(void *context, const char *mnemonic), void *context)
{
    struct mnemonic_index index;
    forms_index(&index, dialect);
    size_t cursor = 0;
    for (const char *mnemonic; (mnemonic = forms_next_mnemonic(&index, &cursor));)
        visit(context, mnemonic);
}

static unsigned takes_of(enum slot slot)
{
    static const struct {
        struct arg sample;
        enum language_takes takes;
    } kinds[] = {
        {{.kind = ARG_GENERAL}, LANGUAGE_GENERAL},
        {{.kind = ARG_FLOAT}, LANGUAGE_FLOAT},
        {{.kind = ARG_NUMBER}, LANGUAGE_CONSTANT},
        {{.kind = ARG_NUMBER, .based = true}, LANGUAGE_CONSTANT},
        {{.kind = ARG_LABEL}, LANGUAGE_LABEL},
    };
    if (slot == SLOT_C0)
        return LANGUAGE_COPROCESSOR0;
    unsigned takes = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (slot_takes(slot, &kinds[i].sample))
            takes |= kinds[i].takes;
    }
    return takes;
}

size_t language_forms(const struct dialect *dialect, struct text name,
                      struct language_form forms[LANGUAGE_MOST_FORMS])
{
    struct forms found;
    find(dialect, name, &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct form *form = &found.items[i];
        form_describe(form, forms[i].syntax, sizeof forms[i].syntax);
        forms[i].dialect = dialect;
        forms[i].description = form_description(form);
        forms[i].pseudo = form->rule != NULL;
        forms[i].operand_count = form_slot_count(form);
        for (size_t n = 0; n < forms[i].operand_count; n++) {
            forms[i].operands[n].name = slot_name(form->slots[n]);
            forms[i].operands[n].takes = takes_of(form->slots[n]);
        }
    }
    return found.count;
}

const char *language_operand(struct text word)
{
    for (enum slot slot = NO_SLOT + 1; slot < SLOT_COUNT; slot++) {
        if (text_is(word, slot_name(slot)))
            return slot_wanted(slot);
    }
    return NULL;
}

const char *language_name_problem(const struct dialect *dialect, enum name_kind kind,
                                  struct text name)
{
    struct lexer lexer = {name, .forgiving = true, .dialect = dialect};
    struct token token;
    if (name.size == 0)
        return "it is empty";
    if (!lexer_next(&lexer, &token) || token.size != name.size || token.kind == TOKEN_BAD)
        return "a name has letters, digits, '_', '.' and '$', and does not start with a digit";
    if (kind == NAME_PARAMETER) {
        bool marked =
            token.kind == TOKEN_PARAMETER || (token.kind == TOKEN_NAME && name.data[0] == '$');
        return marked ? NULL : "a parameter starts with '%'";
    }
    switch (token.kind) {
    case TOKEN_NAME:
        return language_mnemonic(dialect, name) ? "it is an instruction" : NULL;
    case TOKEN_REGISTER:
    case TOKEN_FLOAT_REGISTER:
        return "it is a register";
    case TOKEN_DIRECTIVE:
        return "it is a directive";
    case TOKEN_INTEGER:
    case TOKEN_REAL:
        return "it is a number";
    default:
        return "it is not a name";
    }
}
