#include "assemble/pitt.h"

#include "diagnostics/fix.h"
#include "isa/registers.h"
#include "source/lexer.h"

enum {
    LEAST_BARE_LINES = 3, /* fewer are slips */
};

/* RISC-V has many of the same register names, and so has the GNU assembler's MIPS. */
static const char *const foreign_words[] = {"ecall", "ret", "a7", ".ent", ".set"};
static const char *const native_words[] = {"syscall", "v0", "push", "pop"};

struct survey {
    size_t bare_lines, dollar_lines;
    bool foreign, native;
    struct span first;      /* bare register */
    struct fix_draft *cure; /* or NULL */
};

static bool is_one_of(struct text word, const char *const words[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_is(word, words[i]))
            return true;
    }
    return false;
}

/* A label may have such a name too, as in "s1: .asciiz". */
static bool is_bare_register(const struct program *program, const struct token *token)
{
    struct text name = token_text(token);
    return token->kind == TOKEN_NAME && name.data[0] != '$' && reg_parse_any(name) < REG_HI &&
           !program_find_symbol(program, name);
}

static void survey_line(struct survey *survey, const struct program *program, struct span span)
{
    struct lexer lexer = {source_line(span.file, span.line), .forgiving = true};
    bool bare = false, dollar = false;
    for (struct token token; lexer_next(&lexer, &token);) {
        struct text word = token_text(&token);
        survey->foreign |= is_one_of(word, foreign_words, COUNT_OF(foreign_words));
        survey->native |= is_one_of(word, native_words, COUNT_OF(native_words));
        dollar |= token.kind == TOKEN_REGISTER;
        if (!is_bare_register(program, &token) ||
            text_starts_with(text_from(lexer.line, token.offset + token.size), ":"))
            continue;
        bare = true;
        span.offset = token.offset;
        span.size = token.size;
        if (!survey->first.file)
            survey->first = span;
        if (survey->cure)
            fix_replace(survey->cure, span, "$%.*s", TEXT_ARG(word));
    }
    survey->dollar_lines += dollar;
    survey->bare_lines += bare && !dollar;
}

static struct survey survey_program(const struct program *program, struct fix_draft *cure)
{
    struct survey survey = {.cure = cure};
    VEC_EACH(const struct source_file *const, file, &program->files) {
        for (uint32_t line = 1; line <= (*file)->line_count; line++)
            survey_line(&survey, program, (struct span){*file, .line = line});
    }
    return survey;
}

struct span pitt_recognise(const struct program *program)
{
    struct survey survey = survey_program(program, NULL);
    bool by_habit =
        survey.bare_lines >= LEAST_BARE_LINES && survey.bare_lines > survey.dollar_lines;
    return by_habit && survey.native && !survey.foreign ? survey.first : NOWHERE;
}

void pitt_report(struct diagnostics *messages, const struct program *program,
                 struct span bare_register)
{
    struct diagnostic *error =
        diagnostics_add(messages, SEVERITY_ERROR, CODE_PITT_MARS, bare_register,
                        "this program writes registers without '$', so it looks like one for "
                        "Pitt's fork of MARS, which phobos does not run");
    diagnostics_remark(messages, error, REMARK_HELP, NOWHERE,
                       "run it in that fork; for %s, write '$%.*s' here, and likewise every other "
                       "register",
                       program->dialect->title, TEXT_ARG(span_text(bare_register)));
    struct fix_draft cure = fix_begin(messages, error);
    survey_program(program, &cure);
    fix_offer(&cure, "Add '$' to every register");
}
