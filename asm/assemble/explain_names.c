#include "assemble/constants.h"
#include "assemble/explain.h"
#include "assemble/fixes.h"
#include "assemble/labels.h"
#include "assemble/neighbours.h"
#include "diagnostics/fix.h"
#include "source/eqv.h"
#include "source/number.h"

#include <inttypes.h>

enum {
    OTHER_USES_SHOWN = 5,
    LONGEST_REGISTER_NAME = 8,
};

/* Registers */

static enum reg register_in_any_case(struct text name)
{
    char lower[LONGEST_REGISTER_NAME];
    for (size_t i = 0; i < name.size && i < sizeof lower; i++)
        lower[i] = ascii_lower(name.data[i]);
    return name.size <= sizeof lower ? reg_parse_any((struct text){lower, name.size}) : REG_NONE;
}

/* The registers that there are of the family that `name`, such as $t10, tries to extend. */
static const char *register_family(struct text name)
{
    static const char *const families[] = {"$t0 to $t9",  "$s0 to $s7",  "$a0 to $a3",
                                           "$v0 and $v1", "$k0 and $k1", "$f0 to $f31"};
    if (name.size > 1 && is_digit(name.data[1]))
        return "$0 to $31";
    for (size_t i = 0; name.size > 2 && is_digit(name.data[2]) && i < COUNT_OF(families); i++) {
        if (families[i][1] == name.data[1])
            return families[i];
    }
    return NULL;
}

static void suggest_register(struct reporter *reporter, struct diagnostic *error, struct text name,
                             struct span written)
{
    /* The letter o for a zero, and l for a one, are the commonest slips. */
    char digits[LONGEST_REGISTER_NAME];
    if (name.size <= sizeof digits) {
        memcpy(digits, name.data, name.size);
        char last = ascii_lower(name.data[name.size - 1]);
        digits[name.size - 1] = (char)(last == 'o' ? '0' : last == 'l' ? '1' : last);
        enum reg reg = reg_parse((struct text){digits, name.size});
        if (reg != REG_NONE) {
            REPORT_HELP(reporter, error, "did you mean '%s'?", reg_name(reg));
            fix_offer_change(reporter->messages, error, written, "%s", reg_name(reg));
            return;
        }
    }
    struct suggestion suggestion = suggest_for(name);
    for (enum reg reg = REG_ZERO; reg < REG_HI; reg++)
        suggest_consider(&suggestion, text_of(reg_name(reg)));
    report_suggestion(reporter, error, &suggestion);
    report_choices(reporter, error, &suggestion, written);
}

static struct diagnostic *explain_dollar_name(struct assembler *as, const struct module *module,
                                              struct text name, struct span span)
{
    struct reporter *reporter = &as->reporter;
    struct diagnostic *error = report_error(reporter, CODE_UNKNOWN_REGISTER, span,
                                            "there is no register '%.*s'", QUOTED(name));
    enum reg reg = register_in_any_case(name);
    struct diagnostics *all = reporter->messages;
    struct span written = error ? source_written_span(&as->source, name) : NOWHERE;
    if (text_is(name, "$s8")) {
        REPORT_HELP(reporter, error, "the saved registers are $s0 to $s7; register 30 is '$fp'");
        fix_offer_change(all, error, written, "$fp");
    } else if (reg < REG_HI) {
        REPORT_HELP(reporter, error, "register names are in lower case: '%s'", reg_name(reg));
        fix_offer_change(all, error, written, "%s", reg_name(reg));
    } else if (reg == REG_HI || reg == REG_LO) {
        REPORT_HELP(reporter, error, "hi and lo are read with 'mfhi' and 'mflo'");
    } else if (reg >= REG_VADDR && reg != REG_NONE) {
        REPORT_HELP(reporter, error,
                    "coprocessor 0's go by number: vaddr is $8, status $12, cause $13, epc $14");
    } else if (name.size > 2 && name.data[1] == 'r' && is_digit(name.data[2])) {
        REPORT_HELP(reporter, error, "a register's number has no 'r': $0 to $31");
        uint32_t number;
        if (number_integer(text_from(name, 2), &number) == INTEGER_FITS && number < 32)
            fix_offer_change(all, error, written, "$%" PRIu32, number);
    } else if (name.data[name.size - 1] == '.') {
        REPORT_HELP(reporter, error, "operands are parted by commas, not full stops");
        fix_offer_change(all, error, written, "%.*s,", (int)name.size - 1, name.data);
    } else if (label_find(as, module, text_from(name, 1))) {
        REPORT_HELP(reporter, error, "a label is written without '$'");
        fix_offer_change(all, error, written, "%.*s", TEXT_ARG(text_from(name, 1)));
    } else if (register_family(name)) {
        REPORT_HELP(reporter, error, "there are only %s", register_family(name));
    } else {
        suggest_register(reporter, error, name, written);
    }
    return error;
}

/* Reports a name that is an attempt at a register, and returns whether it is one. */
static bool explain_register_name(struct assembler *as, struct module *module, struct text name,
                                  struct span span)
{
    enum reg reg = register_in_any_case(name);
    struct diagnostic *error;
    if (name.data[0] == '$') {
        error = explain_dollar_name(as, module, name, span);
    } else if (reg < REG_HI) {
        error = report_error(&as->reporter, CODE_UNKNOWN_REGISTER, span,
                             "'%.*s' is not a register without its '$'", QUOTED(name));
        REPORT_HELP(&as->reporter, error, "write '%s'", reg_name(reg));
        if (error)
            fix_offer_change(as->reporter.messages, error, source_written_span(&as->source, name),
                             "%s", reg_name(reg));
    } else {
        return false;
    }

    /* A mistake in an .eqv is a single one, however often its name is used. */
    if (map_get(&module->unit.eqvs, span_text(span))) {
        eqv_explain(&as->source, &module->unit.eqvs, error, span);
        label_excuse(as, module, name);
    }
    return true;
}

/* Constants */

static bool explain_early_use(struct assembler *as, const struct module *module, struct text name,
                              struct span span)
{
    const struct eqv *eqv = map_get(&module->unit.eqvs, name);
    if (eqv && !eqv->refused) {
        struct diagnostic *error = report_error(&as->reporter, CODE_BAD_EQV, span,
                                                "'%.*s' is used above its .eqv", QUOTED(name));
        REPORT_NOTE(&as->reporter, error, eqv->span, "it has a meaning only below this line");
        fixes_move_eqv(as, error, eqv->span, span);
    }
    return eqv;
}

static bool hint_at_eqv(struct assembler *as, const struct module *module, struct diagnostic *error,
                        struct text name)
{
    const struct definition *found = error ? neighbours_find(as, DEFINES_EQV, name) : NULL;
    if (found) {
        REPORT_HELP(&as->reporter, error,
                    "%s:%" PRIu32 " has an .eqv for it, but that holds only where it is included",
                    found->path, found->line);
        fixes_include(as, error, module, found);
        return true;
    }
    struct suggestion suggestion = suggest_for(name);
    for (const struct eqv *eqv = as->source.last_eqv; error && eqv; eqv = eqv->previous) {
        if (!report_may_search(&as->reporter, eqv->span.size))
            break;
        if (map_get(&module->unit.eqvs, span_text(eqv->span)) == eqv)
            report_consider(&as->reporter, &suggestion, span_text(eqv->span));
    }
    VEC_EACH(struct named_value *, constant, &as->constants) {
        struct text known = token_text((*constant)->line.tokens);
        if (!error || (map_get(&module->constants, known) &&
                       !report_consider(&as->reporter, &suggestion, known)))
            break;
    }
    if (error)
        report_choices(&as->reporter, error, &suggestion, source_written_span(&as->source, name));
    return report_suggestion(&as->reporter, error, &suggestion);
}

/* Whether some line of the module, perhaps a later one, defines a label of that name. */
static bool is_label(struct assembler *as, struct text name)
{
    if (label_find(as, as->module, name))
        return true;
    for (size_t i = as->reporter.position; i < as->module->unit.end_line; i++) {
        struct line line = source_line_at(&as->source, i);
        if (!report_may_search(&as->reporter, 1))
            break;
        if (line_has_label(line) && text_equal(token_text(line.tokens), name))
            return true;
    }
    return false;
}

bool is_broken_label(struct assembler *as, struct text written)
{
    const struct source_unit *unit = &as->module->unit;
    for (size_t i = unit->first_line; i < unit->end_line && report_may_search(&as->reporter, 1);
         i++) {
        struct line line = source_line_at(&as->source, i);
        size_t colon = 1;
        while (colon < line.count && line.tokens[colon].kind != TOKEN_COLON)
            colon++;
        if (colon < line.count && text_equal(span_text(line_span(line, 0, colon - 1)), written))
            return true;
    }
    return false;
}

bool explain_constant_name(struct assembler *as, struct line line, size_t index)
{
    if (!line_has(line, index, TOKEN_NAME))
        return false;
    struct module *module = as->module;
    struct text name = token_text(&line.tokens[index]);
    if (map_get(&module->excused, name))
        return true;
    if (is_label(as, name))
        return false;

    struct span span = token_span(line, index);
    if (explain_register_name(as, module, name, span))
        return true;
    if (!module->unit.incomplete && !explain_early_use(as, module, name, span)) {
        struct diagnostic *error = report_error(&as->reporter, CODE_UNDEFINED_NAME, span,
                                                "'%.*s' is not defined", QUOTED(name));
        explain_origin(as, error, line, index);
        if (!hint_at_eqv(as, module, error, name))
            REPORT_HELP(
                &as->reporter, error, "%s",
                as->options->dialect->expressions
                    ? "a constant is defined like this: SIZE = 10"
                    : "a name for a constant or a register is defined above its use with .eqv");
    }
    label_excuse(as, module, name);
    return true;
}

/* Labels */

static struct suggestion closest_label(struct assembler *as, const struct module *module,
                                       const struct diagnostic *error, struct text name)
{
    struct suggestion suggestion = suggest_for(name);
    VEC_EACH(struct symbol *, each, &as->program->symbols) {
        const struct symbol *symbol = *each;
        bool visible = symbol->global || &as->modules[symbol->module] == module;
        if (!error ||
            (visible && !report_consider(&as->reporter, &suggestion, text_of(symbol->name))))
            break;
    }
    return suggestion;
}

static bool suggest_label(struct assembler *as, struct diagnostic *error,
                          const struct reference *label)
{
    struct suggestion suggestion =
        closest_label(as, &as->modules[label->module], error, label->name);
    fixes_respell_label(as, error, label, &suggestion);
    return report_suggestion(&as->reporter, error, &suggestion);
}

static bool opens_statement(struct span span)
{
    struct text before = text_trim(text_slice(source_line(span.file, span.line), 0, span.offset));
    return before.size == 0 || before.data[before.size - 1] == ':';
}

/* A label of that name that some module keeps to itself. */
static const struct symbol *find_private(const struct assembler *as, struct text name)
{
    const struct symbol *symbol = NULL;
    for (size_t i = 0; i < as->module_count && !symbol; i++)
        symbol = map_get(&as->modules[i].labels, name);
    return symbol;
}

/* An editor finds the modules of a program by itself. */
static void advise_on_neighbour(struct assembler *as, struct diagnostic *error, struct text name,
                                const struct definition *found)
{
    struct reporter *reporter = &as->reporter;
    if (!as->options->for_editor && found->exported)
        REPORT_HELP(reporter, error, "name that file too, or the whole folder");
    else if (!as->options->for_editor)
        REPORT_HELP(reporter, error,
                    ".include that file, or name it too and add '.globl %.*s' to it", QUOTED(name));
    else if (found->file->has_main && !neighbours_can_link(as, found))
        REPORT_HELP(reporter, error,
                    "that file is another program; move what both need to a file of its own");
    else if (!found->exported && neighbours_can_link(as, found))
        REPORT_HELP(reporter, error, ".include that file, or add '.globl %.*s' to it",
                    QUOTED(name));
    else
        REPORT_HELP(reporter, error, ".include that file");
}

static bool hint_at_neighbour(struct assembler *as, struct diagnostic *error, struct text name)
{
    const struct definition *found = error ? neighbours_find(as, DEFINES_LABEL, name) : NULL;
    if (!found)
        return false;
    REPORT_NOTE(&as->reporter, error, NOWHERE,
                "%s:%" PRIu32 " defines it, but that file is not part of the program", found->path,
                found->line);
    advise_on_neighbour(as, error, name, found);
    if (found->exported)
        error->exporter = arena_copy(&as->program->arena, text_of(found->path));
    else
        fixes_export_from_neighbour(as, error, name, found);
    return true;
}

static void list_other_uses(struct assembler *as, struct diagnostic *error,
                            const struct reference *label)
{
    size_t shown = 0;
    struct span last = label->span;
    VEC_EACH(const struct code_fixup, fixup, &as->code_fixups) {
        struct span span = fixup->label.span;
        if (!error || shown == OTHER_USES_SHOWN || !report_may_search(&as->reporter, 1))
            break;
        if (fixup->label.module != label->module || !text_equal(fixup->label.name, label->name) ||
            (span.file == last.file && span.line == last.line))
            continue;
        if (shown++ == 0)
            REPORT_NOTE(&as->reporter, error, NOWHERE, "the same name is also");
        REPORT_ITEM(&as->reporter, error, span, "used");
        last = span;
    }
}

static bool any_module_incomplete(const struct assembler *as)
{
    for (size_t i = 0; i < as->module_count; i++) {
        if (as->modules[i].unit.incomplete)
            return true;
    }
    return false;
}

/* Whether another error accounts for the label: a module that failed to define or export it. */
static bool excused_elsewhere(const struct assembler *as, struct text name)
{
    return any_module_incomplete(as) || map_get(&as->unexported, name);
}

/* A trial of another dialect must not take a misspelt label for a sign that the program is in it.
 */
static struct diagnostic *report_missing(struct assembler *as, const struct reference *label)
{
    if (as->options->dialect->idle_references && !as->options->stops_at_error)
        return report_warning(&as->reporter, CODE_UNDEFINED_LABEL, label->span,
                              "label '%.*s' is not defined, so the program fails if it comes to "
                              "use it",
                              QUOTED(label->name));
    return report_error(&as->reporter, CODE_UNDEFINED_LABEL, label->span,
                        "label '%.*s' is not defined", QUOTED(label->name));
}

static void report_undefined(struct assembler *as, struct module *module,
                             const struct reference *label)
{
    struct reporter *reporter = &as->reporter;
    const struct symbol *private = find_private(as, label->name);
    struct diagnostic *error;
    if (private) {
        error = report_error(reporter, CODE_PRIVATE_LABEL, label->span,
                             "label '%.*s' is private to another file", QUOTED(label->name));
        REPORT_NOTE(reporter, error, private->span, "it is defined here");
        REPORT_HELP(reporter, error, "add '.globl %.*s' to that file", QUOTED(label->name));
        fixes_export(as, error, label->name);
    } else {
        error = report_missing(as, label);
        eqv_explain(&as->source, &module->unit.eqvs, error, label->span);
        if (undotted_directive(label->name) != DIRECTIVE_COUNT) {
            REPORT_HELP(reporter, error, "if the directive '.%.*s' is meant, it needs its dot",
                        QUOTED(label->name));
            if (error && opens_statement(label->span) &&
                text_equal(span_text(label->span), label->name))
                fix_offer_change(reporter->messages, error, label->span, ".%.*s",
                                 TEXT_ARG(label->name));
        }
        fixes_define_label(as, error, label);
        const struct macro *macro = map_get(&module->macros.by_name, label->name);
        bool nearby = hint_at_neighbour(as, error, label->name);
        if (macro)
            REPORT_NOTE(reporter, error, macro->span, "it is a macro: use its name as a statement");
        else if (!suggest_label(as, error, label) && !nearby)
            hint_at_eqv(as, module, error, label->name);
    }
    list_other_uses(as, error, label);
}

/* Names such as $L2 are what compilers make, and no attempt at a register. */
static bool could_be_register(struct text name)
{
    return name.size <= 5 && !text_starts_with(name, "$L");
}

void explain_undefined_label(struct assembler *as, const struct reference *label)
{
    struct module *module = &as->modules[label->module];
    struct text name = label->name;
    if (map_get(&module->excused, name))
        return;
    label_excuse(as, module, name);
    if (!excused_elsewhere(as, name) && !explain_early_use(as, module, name, label->span) &&
        !(could_be_register(name) && !find_private(as, name) &&
          explain_register_name(as, module, name, label->span)))
        report_undefined(as, module, label);
}

void explain_missing_export(struct assembler *as, const struct export *export)
{
    struct module *module = as->module;
    struct text name = export->name;
    if (!module->unit.incomplete && !map_get(&module->excused, name)) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_UNDEFINED_LABEL, export->span,
                         ".globl names '%.*s', but this file has no such label", QUOTED(name));
        struct suggestion suggestion = {0};
        if (!map_get(&as->globals, name))
            suggestion = closest_label(as, module, error, name);
        if (report_suggestion(&as->reporter, error, &suggestion)) {
            report_choices(&as->reporter, error, &suggestion,
                           source_written_span(&as->source, name));
        } else {
            REPORT_HELP(&as->reporter, error,
                        "define it with '%.*s:', or remove this line; only the file that defines a "
                        "label lists it",
                        QUOTED(name));
            fixes_remove_export(as, error, export->span);
        }
    }
    report_allocated(&as->reporter, map_put(&as->unexported, name, module));
}
