#include "assemble/data.h"
#include "assemble/explain.h"
#include "assemble/fixes.h"
#include "assemble/labels.h"
#include "assemble/neighbours.h"
#include "diagnostics/fix.h"
#include "source/number.h"

#include <inttypes.h>

/* How a line is mended with the advice's `cure`. */
enum cure_kind {
    CURE_WORD,     /* it replaces the word, unless it is NULL */
    CURE_ALONE,    /* likewise, if there are no operands */
    CURE_SWAP,     /* likewise, and the two operands change places */
    CURE_REGISTER, /* it replaces the statement, with the only operand for each @ */
    CURE_REMOVAL,  /* the statement goes */
};

struct advice {
    const char *word, *text, *cure;
    enum cure_kind kind;
};

/* Words from other assembly languages and other MIPS assemblers. */
static const struct advice foreign_mnemonics[] = {
    {"mov", "did you mean 'move'?", "move"},
    {"mv", "did you mean 'move'?", "move"},
    {"call", "a function is called with 'jal'", "jal"},
    {"bal", "a function is called with 'jal'", "jal"},
    {"ret", "a function returns with 'jr $ra'", "jr $ra", CURE_ALONE},
    {"return", "a function returns with 'jr $ra'", "jr $ra", CURE_ALONE},
    {"jmp", "did you mean 'j'?", "j"},
    {"jump", "did you mean 'j'?", "j"},
    {"goto", "did you mean 'j'?", "j"},
    {"sys", "did you mean 'syscall'?", "syscall"},
    {"ecall", "did you mean 'syscall'?", "syscall"},
    {"mod", "did you mean 'rem'?", "rem"},
    {"muli", "'mul' takes a constant too", "mul"},
    {"divi", "'div' with three operands takes a constant too", "div"},
    {"beqi", "'beq' takes a constant too", "beq"},
    {"inc", "add one with 'addi $t0, $t0, 1'", "addi @, @, 1", CURE_REGISTER},
    {"dec", "subtract one with 'addi $t0, $t0, -1'", "addi @, @, -1", CURE_REGISTER},
    {"cmp", "branches compare for themselves, as in 'blt $t0, $t1, label'"},
    {"push", "push with 'addiu $sp, $sp, -4' and then 'sw $t0, 0($sp)'",
     "addiu $sp, $sp, -4\nsw @, 0($sp)", CURE_REGISTER},
    {"pop", "pop with 'lw $t0, 0($sp)' and then 'addiu $sp, $sp, 4'",
     "lw @, 0($sp)\naddiu $sp, $sp, 4", CURE_REGISTER},
    {"li.s", "put the number in .data with .float, and load it with 'l.s'"},
    {"li.d", "put the number in .data with .double, and load it with 'l.d'"},
    {"c.gt.s", "swap the operands and use 'c.lt.s'", "c.lt.s", CURE_SWAP},
    {"c.ge.s", "swap the operands and use 'c.le.s'", "c.le.s", CURE_SWAP},
    {"c.gt.d", "swap the operands and use 'c.lt.d'", "c.lt.d", CURE_SWAP},
    {"c.ge.d", "swap the operands and use 'c.le.d'", "c.le.d", CURE_SWAP},
};

static const struct advice foreign_directives[] = {
    {".string", "did you mean '.asciiz'?", ".asciiz"},
    {".asciz", "did you mean '.asciiz'?", ".asciiz"},
    {".equ", "did you mean '.eqv'?", ".eqv"},
    {".int", "did you mean '.word'?", ".word"},
    {".long", "did you mean '.word'?", ".word"},
    {".short", "did you mean '.half'?", ".half"},
    {".char", "did you mean '.byte'?", ".byte"},
    {".skip", "did you mean '.space'?", ".space"},
    {".zero", "did you mean '.space'?", ".space"},
    {".endm", "did you mean '.end_macro'?", ".end_macro"},
    {".code", "did you mean '.text'?", ".text"},
    {".rdata", "did you mean '.data'?", ".data"},
    {".bss", "did you mean '.data'?", ".data"},
    {".end", "the program needs no mark at its end", NULL, CURE_REMOVAL},
    {".ent", "a function needs only its label", NULL, CURE_REMOVAL},
};

static const struct advice *find_advice(const struct advice *table, size_t count, struct text word)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal_nocase(word, text_of(table[i].word)))
            return &table[i];
    }
    return NULL;
}

/* Where the word that opens a line was written. */
static struct span written_word(const struct assembler *as, struct line line)
{
    return source_written_span(&as->source, token_text(line.tokens));
}

static void offer_template(struct diagnostics *all, struct diagnostic *to, struct line line,
                           const char *template)
{
    struct buffer text = {0};
    for (const char *c = template; *c; c++) {
        if (*c == '@')
            buffer_add_text(&text, span_text(token_span(line, 1)));
        else
            buffer_add_char(&text, *c);
    }
    if (!text.failed)
        fix_offer_change(all, to, line_span(line, 0, 1), "%s", buffer_string(&text));
    buffer_free(&text);
}

static void give_advice(struct assembler *as, struct diagnostic *to, struct line line,
                        const struct advice *advice)
{
    struct diagnostics *all = as->reporter.messages;
    REPORT_HELP(&as->reporter, to, "%s", advice->text);
    if ((advice->kind == CURE_WORD && advice->cure) ||
        (advice->kind == CURE_ALONE && line.count == 1))
        fix_offer_change(all, to, written_word(as, line), "%s", advice->cure);
    if (!line_is_written(line, 0))
        return;
    struct span statement = line_span(line, 0, line.count - 1);
    if (advice->kind == CURE_SWAP && line.count == 3)
        fix_offer_change(all, to, statement, "%s %.*s, %.*s", advice->cure,
                         TEXT_ARG(span_text(token_span(line, 2))),
                         TEXT_ARG(span_text(token_span(line, 1))));
    else if (advice->kind == CURE_REGISTER && line.count == 2 && line_has(line, 1, TOKEN_REGISTER))
        offer_template(all, to, line, advice->cure);
    else if (advice->kind == CURE_REMOVAL)
        fix_offer_removal(all, to, statement);
}

void explain_unknown_directive(struct assembler *as, struct line line)
{
    struct text name = token_text(line.tokens);
    struct diagnostic *warning =
        report_mars_warning(&as->reporter, CODE_UNKNOWN_DIRECTIVE, token_span(line, 0),
                            "there is no directive '%.*s', so this line is skipped", QUOTED(name));
    if (!warning)
        return;
    const struct advice *advice =
        find_advice(foreign_directives, COUNT_OF(foreign_directives), name);
    if (advice && text_is(name, ".equ") && as->options->dialect->expressions) {
        REPORT_HELP(&as->reporter, warning, "a constant is defined like this: SIZE = 10");
        return;
    }
    if (advice) {
        give_advice(as, warning, line, advice);
        return;
    }
    struct suggestion suggestion = suggest_for(name);
    const struct dialect *dialect = as->options->dialect;
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++) {
        if (dialect_in(dialect, directive_infos[i].dialects))
            suggest_consider(&suggestion, text_of(directive_infos[i].name));
    }
    report_suggestion(&as->reporter, warning, &suggestion);
    struct text rest = text_from(name, suggestion.best.size);
    if (rest.size > 0 && is_digit(rest.data[0]) &&
        directive_find(dialect, text_slice(name, 0, suggestion.best.size)) != DIRECTIVE_COUNT)
        fix_offer_change(as->reporter.messages, warning, written_word(as, line), "%.*s %.*s",
                         TEXT_ARG(suggestion.best), TEXT_ARG(rest));
    else
        report_choices(&as->reporter, warning, &suggestion, written_word(as, line));
}

enum directive undotted_directive(struct text name)
{
    for (enum directive directive = 0; directive < DIRECTIVE_COUNT; directive++) {
        const struct directive_info *info = &directive_infos[directive];
        if (info->dialects == IN_ALL && text_equal_nocase(name, text_of(info->name + 1)))
            return directive;
    }
    return DIRECTIVE_COUNT;
}

bool explain_starts_statement(const struct assembler *as, struct line line, size_t index)
{
    return line_has(line, index, TOKEN_DIRECTIVE) ||
           (line_has(line, index, TOKEN_NAME) &&
            (is_mnemonic(as, token_text(&line.tokens[index])) ||
             map_get(&as->module->macros.by_name, token_text(&line.tokens[index]))));
}

/* The closest mnemonic or macro. A mnemonic that takes the line's operands is preferred, and a
 * word that stands alone can only be one that does. */
static struct suggestion closest_operation(struct assembler *as, struct line line)
{
    struct args args = args_read(line);
    struct suggestion fitting = suggest_for(token_text(line.tokens));
    struct suggestion any = fitting;
    struct forms forms;

    /* Of equally close ones, take what the word starts with: bge for bgeq. */
    struct text shorter = {line.tokens->data, line.tokens->size - 1};
    if (forms_find(&as->mnemonics, shorter, &forms) && forms_match(&forms, &args))
        suggest_consider(&fitting, text_of(forms.items[0].mnemonic));
    size_t cursor = 0;
    for (const char *mnemonic; (mnemonic = forms_next_mnemonic(&as->mnemonics, &cursor));) {
        forms_find(&as->mnemonics, text_of(mnemonic), &forms);
        report_consider(&as->reporter, forms_match(&forms, &args) ? &fitting : &any,
                        text_of(mnemonic));
    }
    VEC_EACH(const struct macro *, macro, &as->module->macros.all) {
        if (!report_consider(&as->reporter, &fitting, (*macro)->name))
            break;
    }
    return fitting.best.size > 0 || line.count == 1 ? fitting : any;
}

/* Finds the .macro line of a macro that is defined further down. */
static struct span later_macro(struct assembler *as, struct text name)
{
    for (size_t i = as->reporter.position;
         i < as->module->unit.end_line && report_may_search(&as->reporter, 1); i++) {
        struct line line = line_statement(source_line_at(&as->source, i));
        if (line_opens_with(line, DIRECTIVE_MACRO) && line.count > 1 &&
            text_equal(token_text(&line.tokens[1]), name))
            return token_span(line, 1);
    }
    return NOWHERE;
}

static bool is_real_instruction(struct text name)
{
    for (size_t i = 0; i < INSN_COUNT; i++) {
        if (text_equal_nocase(name, text_of(isa_insns[i].mnemonic)))
            return true;
    }
    return false;
}

/* The mnemonic that opens a word such as add$t0; empty if there is none. */
static struct text glued_mnemonic(const struct assembler *as, struct text name)
{
    const char *dollar = memchr(name.data, '$', name.size);
    struct text before = {name.data, dollar ? (size_t)(dollar - name.data) : 0};
    return before.size > 0 && is_mnemonic(as, before) ? before : (struct text){0};
}

static void advise_on_operation(struct assembler *as, struct diagnostic *error, struct line line)
{
    struct reporter *reporter = &as->reporter;
    struct text name = token_text(line.tokens);
    const struct definition *macro = neighbours_find(as, DEFINES_MACRO, name);
    const struct advice *advice = find_advice(foreign_mnemonics, COUNT_OF(foreign_mnemonics), name);
    struct suggestion suggestion = closest_operation(as, line);
    struct text glued = glued_mnemonic(as, name);

    /* Whatever else it resembles, a word that something jumps to is a label. */
    bool alone = line.count == 1 && line_is_written(line, 0);
    bool is_label = alone && !macro && fixes_is_operand(as, name);
    if (is_label)
        fixes_add_colon(as, error, token_span(line, 0));

    if (macro) {
        REPORT_HELP(reporter, error,
                    "%s:%" PRIu32
                    " defines a macro of that name; .include that file above this line",
                    macro->path, macro->line);
        fixes_include(as, error, as->module, macro);
    } else if (advice) {
        give_advice(as, error, line, advice);
    } else if (is_real_instruction(name)) {
        REPORT_NOTE(reporter, error, NOWHERE, "real MIPS processors have it, but %s does not",
                    as->options->dialect->title);
    } else if (glued.size > 0) {
        REPORT_HELP(reporter, error, "put a space after '%.*s'", QUOTED(glued));
        fix_offer_change(reporter->messages, error, written_word(as, line), "%.*s %.*s",
                         TEXT_ARG(glued), TEXT_ARG(text_from(name, glued.size)));
    } else if (report_suggestion(reporter, error, &suggestion)) {
        report_choices(reporter, error, &suggestion, written_word(as, line));
    } else if (line.count == 1) {
        REPORT_HELP(reporter, error, "if it is a label, it needs a ':' after it");
        if (alone && !is_label)
            fixes_add_colon(as, error, token_span(line, 0));
    }
    if (in_data(as))
        REPORT_NOTE(reporter, error, NOWHERE, "this line is in a data segment");
}

/* Carries on as if the directive had its dot, as far as that prevents false errors. */
static void assume_directive(struct assembler *as, enum directive directive)
{
    if (directive == DIRECTIVE_DATA || directive == DIRECTIVE_TEXT)
        as->section = directive == DIRECTIVE_DATA ? SECTION_DATA : SECTION_TEXT;
    else if (data_is_value_type(directive))
        as->value_type = directive;
    else if (directive != DIRECTIVE_SPACE && directive != DIRECTIVE_ALIGN)
        as->module->unit.incomplete = true;
}

/* Finds a label that is not one word, or that has no colon. */
static bool explain_label(struct assembler *as, struct line line)
{
    struct reporter *reporter = &as->reporter;
    struct text name = token_text(line.tokens);
    size_t colon = 1;
    while (line_has(line, colon, TOKEN_NAME) || line_has(line, colon, TOKEN_MINUS) ||
           line_has(line, colon, TOKEN_INTEGER))
        colon++;
    if (explain_starts_statement(as, line, 1)) {
        struct diagnostic *error = report_error(reporter, CODE_BAD_LABEL, token_span(line, 0),
                                                "the label '%.*s' has no colon", QUOTED(name));
        REPORT_HELP(reporter, error, "write '%.*s:'", QUOTED(name));
        fixes_add_colon(as, error, token_span(line, 0));
        if (line_has(line, 1, TOKEN_DIRECTIVE) && data_is_value_type(line.tokens[1].value))
            as->value_type = line.tokens[1].value;
    } else if (line_has(line, colon, TOKEN_COLON)) {
        struct span span = line_span(line, 0, colon - 1);
        struct diagnostic *error =
            report_error(reporter, CODE_BAD_LABEL, span, "a label must be a single word");
        REPORT_HELP(reporter, error, "it may have letters, digits and '_', but no spaces or '-'");
        if (!line_has_arguments(line))
            fixes_join_label(as, error, span);
    } else {
        return false;
    }
    return true;
}

static void explain_unknown_name(struct assembler *as, struct line line)
{
    struct reporter *reporter = &as->reporter;
    struct text name = token_text(line.tokens);
    struct span span = token_span(line, 0);
    enum directive directive = undotted_directive(name);
    if (explain_label(as, line))
        return;
    if (directive != DIRECTIVE_COUNT) {
        const char *dotted = directive_infos[directive].name;
        struct diagnostic *error =
            report_error(reporter, CODE_UNKNOWN_INSTRUCTION, span,
                         "'%.*s' is not a directive without its dot", QUOTED(name));
        REPORT_HELP(reporter, error, "write '%s'", dotted);
        fix_offer_change(reporter->messages, error, written_word(as, line), "%s", dotted);
        assume_directive(as, directive);
        return;
    }
    if (as->module->unit.incomplete)
        return;

    struct span definition = later_macro(as, name);
    if (definition.file) {
        if (!map_get(&as->module->excused, name))
            REPORT_NOTE(reporter,
                        report_error(reporter, CODE_BAD_MACRO, span,
                                     "macro '%.*s' is used above its definition", QUOTED(name)),
                        definition, "move this above the first use");
        return;
    }
    struct diagnostic *error =
        report_error(reporter, CODE_UNKNOWN_INSTRUCTION, span,
                     "there is no instruction or macro '%.*s'", QUOTED(name));
    explain_origin(as, error, line, 0);
    if (error)
        advise_on_operation(as, error, line);
}

/* Other assemblers start a comment with a semicolon. */
static bool explain_semicolon(struct assembler *as, struct line line)
{
    struct span span = token_span(line, 0);
    struct text before =
        text_trim_blanks(text_slice(source_line(span.file, span.line), 0, span.offset));
    if (before.size == 0 || before.data[before.size - 1] != ';' ||
        !as->options->dialect->semicolons)
        return false;
    struct diagnostic *error =
        report_error(&as->reporter, CODE_COMMENT_STYLE, span,
                     "';' starts another statement, but '%.*s' is no instruction",
                     QUOTED(token_text(line.tokens)));
    REPORT_HELP(&as->reporter, error, "a comment starts with '#' and runs to the end of the line");
    return true;
}

void explain_unknown_statement(struct assembler *as, struct line line)
{
    const struct token *first = line.tokens;
    if (explain_semicolon(as, line))
        return;
    if (first->kind == TOKEN_NAME) {
        explain_unknown_name(as, line);
        label_excuse(as, as->module, token_text(first));
    } else if (line_has(line, 1, TOKEN_COLON)) {
        report_error(&as->reporter, CODE_BAD_LABEL, token_span(line, 0),
                     "'%.*s' is a number, so it cannot be a label", QUOTED(token_text(first)));
    } else if (!(as->misplaced && data_can_start_with(first))) {
        explain_origin(as,
                       report_error(&as->reporter, CODE_UNKNOWN_INSTRUCTION, token_span(line, 0),
                                    "a statement starts with an instruction, but %.*s is %s",
                                    QUOTED(token_text(first)), token_description(first)),
                       line, 0);
    }
}
