#include "assemble/directives.h"

#include "assemble/data.h"
#include "assemble/explain.h"
#include "assemble/fixes.h"
#include "assemble/labels.h"
#include "diagnostics/fix.h"
#include "source/eqv.h"

#include <inttypes.h>

enum {
    LARGEST_ALIGNMENT = 30,
    LARGEST_SMALL_DATUM = 8, /* that SPIM puts near $gp */
};

static const struct directive_info *info_of(struct line line)
{
    return &directive_infos[line.tokens[0].value];
}

static void show_usage(struct assembler *as, struct diagnostic *message, struct line line)
{
    REPORT_HELP(&as->reporter, message, "write it like this: %s %s", info_of(line)->name,
                info_of(line)->operands);
}

/* The section that a directive switches to, or SECTION_COUNT. */
static enum section section_of(struct line line)
{
    switch (line.tokens[0].value) {
    case DIRECTIVE_TEXT:
        return SECTION_TEXT;
    case DIRECTIVE_KTEXT:
        return SECTION_KERNEL_TEXT;
    case DIRECTIVE_DATA:
    case DIRECTIVE_RDATA:
    case DIRECTIVE_SDATA:
        return SECTION_DATA;
    case DIRECTIVE_KDATA:
        return SECTION_KERNEL_DATA;
    default:
        return SECTION_COUNT;
    }
}

static void switch_section(struct assembler *as, struct line line)
{
    as->section = section_of(line);
    as->section_expansion = line.expansion;
    as->packed = as->packed && !in_data(as);
    as->misplaced = false;
    bool addressed = line_has(line, 1, TOKEN_INTEGER);
    if (addressed) {
        check_integer(as, line, 1);
        as->counters[as->section] = line.tokens[1].value;
        as->overflowed = false;
    }

    /* A colon after the directive is a common slip that does no harm. */
    size_t used = addressed || line_has(line, 1, TOKEN_COLON) ? 2 : 1;
    if (line.count > used) {
        struct diagnostic *warning =
            report_warning(&as->reporter, CODE_BAD_DIRECTIVE, line_span(line, used, line.count - 1),
                           "%s takes only an address, so this is skipped", info_of(line)->name);
        REPORT_HELP(&as->reporter, warning, "start a new line after %s", info_of(line)->name);
        if (explain_starts_statement(as, line, used) || line_has(line, used + 1, TOKEN_COLON))
            fix_offer_line_break(as->reporter.messages, warning, token_span(line, used));
    }
}

/* Reads the last operand, at `index`, which is a number that is not negative. */
static bool read_size(struct assembler *as, struct line line, size_t index, uint32_t *size)
{
    if (line.count == index + 1 && line_has(line, index, TOKEN_INTEGER)) {
        *size = line.tokens[index].value;
        check_integer(as, line, index);
        if (*size > INT32_MAX)
            explain_origin(as,
                           report_error(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, index),
                                        "%s takes a number from 0 to %" PRId32 ", not %.*s",
                                        info_of(line)->name, INT32_MAX,
                                        QUOTED(token_text(&line.tokens[index]))),
                           line, index);
        return *size <= INT32_MAX;
    }
    if (explain_arithmetic(as, line) || explain_constant_name(as, line, index))
        return false;

    size_t wrong = line_has(line, index, TOKEN_INTEGER) ? index + 1 : index;
    wrong = wrong < line.count ? wrong : 0;
    struct diagnostic *error =
        report_error(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, wrong), "%s takes %s",
                     info_of(line)->name, index > 1 ? "a name and a size" : "one integer");
    explain_origin(as, error, line, wrong);
    show_usage(as, error, line);
    return false;
}

/* Code is aligned to a word at most, since a gap in it could not be run. */
static void align_in_text(struct assembler *as, uint32_t power)
{
    labels_align(as, power < 2 ? 1U << power : 4);
    if (as->options->dialect->aligns_data_always && power <= LARGEST_ALIGNMENT) {
        uint32_t *data =
            &as->counters[as->section == SECTION_TEXT ? SECTION_DATA : SECTION_KERNEL_DATA];
        *data += -*data % (1U << power);
    }
}

static void align(struct assembler *as, struct line line)
{
    uint32_t power;
    if (!in_data(as) && as->options->dialect->words_in_text) {
        if (read_size(as, line, 1, &power))
            align_in_text(as, power);
    } else if (!in_data(as)) {
        struct diagnostic *error = report_error(&as->reporter, CODE_BAD_DIRECTIVE,
                                                token_span(line, 0), ".align is only for data");
        REPORT_HELP(&as->reporter, error, "instructions are always aligned, so remove it");
        if (error && !line.expansion && fixes_data_follows(as))
            fixes_add_data(as, error, line);
        else if (!line.expansion)
            fix_offer_removal(as->reporter.messages, error, line_span(line, 0, line.count - 1));
    } else if (!read_size(as, line, 1, &power)) {
        return;
    } else {
        if (power > LARGEST_ALIGNMENT)
            REPORT_HELP(&as->reporter,
                        REPORT_ADVICE(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, 1),
                                      "this moves past the end of data memory"),
                        "the operand is a power of two: .align 2 aligns to 4 bytes");
        as->packed |= power == 0;
        labels_align(as, power > LARGEST_ALIGNMENT ? INT32_MAX : 1U << power);
    }
}

static bool add_export(struct assembler *as, struct line line, size_t index)
{
    struct export export = {token_text(&line.tokens[index]), token_span(line, index),
                            as->reporter.position};
    return count_statement(as, export.span) &&
           report_allocated(&as->reporter, VEC_PUSH(&as->module->exports, export));
}

static void declare_extern(struct assembler *as, struct line line)
{
    uint32_t size;
    if (!read_size(as, line, 2, &size)) {
        if (line.count > 1)
            label_excuse(as, as->module, token_text(&line.tokens[1]));
    } else if (line_has(line, 1, TOKEN_NAME)) {
        if (size > LARGEST_SMALL_DATUM && as->options->dialect->small_externs)
            add_export(as, line, 1);
        else
            label_define_extern(as, line, 1, size);
    } else {
        report_warning(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, 1),
                       "'%.*s' is no name, so nothing can use this space",
                       QUOTED(token_text(&line.tokens[1])));
        as->extern_counter += size;
    }
}

static bool check_name(struct assembler *as, struct line line)
{
    bool named = line_has(line, 1, TOKEN_NAME);
    if (!named)
        show_usage(as,
                   report_error(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, line.count > 1),
                                "%s starts with the name of a label", info_of(line)->name),
                   line);
    return named;
}

/* .comm and .lcomm reserve data, whatever the section. */
static void declare_common(struct assembler *as, struct line line)
{
    uint32_t size;
    if (!check_name(as, line))
        return;
    if (!read_size(as, line, 2, &size)) {
        label_excuse(as, as->module, token_text(&line.tokens[1]));
        return;
    }
    enum section section = as->section;
    as->section = in_data(as) ? section : SECTION_DATA;
    bool global = line_opens_with(line, DIRECTIVE_COMM);
    if (global && add_export(as, line, 1))
        labels_align(as, 4);
    struct symbol *label = label_define(as, line_after(line, 1));
    if (label && !global && size <= LARGEST_SMALL_DATUM) {
        label->address = as->extern_counter;
        label->size = size;
        as->extern_counter += size;
    } else if (label) {
        reserve_space(as, line, size);
    }
    as->section = section;
}

static void list_exports(struct assembler *as, struct line line)
{
    for (size_t i = 1; i < line.count || i == 1; i++) {
        if (!line_has(line, i, TOKEN_NAME)) {
            show_usage(as,
                       report_error(&as->reporter, CODE_BAD_DIRECTIVE,
                                    token_span(line, i < line.count ? i : 0),
                                    ".globl takes the names of labels"),
                       line);
            return;
        }
        if (!add_export(as, line, i))
            return;
    }
}

/* True where such data may go. Otherwise says so, once until the next section starts. */
static bool require_data(struct assembler *as, struct line line)
{
    const struct dialect *dialect = as->options->dialect;
    bool words = line_opens_with(line, DIRECTIVE_WORD) || line_opens_with(line, DIRECTIVE_SPACE);
    if (in_data(as) || dialect->data_in_text || (words && dialect->words_in_text))
        return true;
    if (!as->misplaced) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_MISSING_DATA, token_span(line, 0),
                         "%s belongs in a data segment, but this is code", info_of(line)->name);
        REPORT_HELP(&as->reporter, error,
                    "put a .data line above the data, and a .text line above the code after it");
        fixes_add_data(as, error, line);
        as->misplaced = true;
    }
    return false;
}

/* Preprocessing has dealt with every .include that is right. */
static void refuse_include(struct assembler *as, struct line line)
{
    struct diagnostic *error = report_error(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, 0),
                                            ".include takes the name of a file in double quotes");
    if (line.count == 2 && line_has(line, 1, TOKEN_NAME) && line_is_written(line, 1))
        fix_offer_change(as->reporter.messages, error, token_span(line, 1), "\"%.*s\"",
                         TEXT_ARG(token_text(&line.tokens[1])));
    as->module->unit.incomplete = true;
}

void assemble_directive(struct assembler *as, struct line line)
{
    struct reporter *reporter = &as->reporter;
    enum directive directive = line.tokens[0].value;
    uint32_t size;
    switch (directive) {
    case DIRECTIVE_TEXT:
    case DIRECTIVE_KTEXT:
    case DIRECTIVE_DATA:
    case DIRECTIVE_KDATA:
    case DIRECTIVE_RDATA:
    case DIRECTIVE_SDATA:
        switch_section(as, line);
        break;
    case DIRECTIVE_SPACE:
        if (require_data(as, line) && read_size(as, line, 1, &size))
            reserve_space(as, line, size);
        break;
    case DIRECTIVE_ALIGN:
        align(as, line);
        break;
    case DIRECTIVE_GLOBL:
        list_exports(as, line);
        break;
    case DIRECTIVE_EXTERN:
        declare_extern(as, line);
        break;
    case DIRECTIVE_COMM:
    case DIRECTIVE_LCOMM:
        declare_common(as, line);
        break;
    case DIRECTIVE_LAB:
        if (check_name(as, line) && label_define(as, line_after(line, 1)))
            as->placed[as->section].count--; /* alignment does not move it */
        break;
    case DIRECTIVE_EQV:
        eqv_define(&as->source, &as->late_eqvs, line, true);
        break;
    case DIRECTIVE_MACRO:
        report_error(reporter, CODE_BAD_MACRO, token_span(line, 0),
                     "a macro cannot be defined here");
        break;
    case DIRECTIVE_END_MACRO:
        if (!as->module->unit.incomplete)
            report_error(reporter, CODE_BAD_MACRO, token_span(line, 0),
                         "there is no .macro for this to end");
        break;
    case DIRECTIVE_INCLUDE:
        refuse_include(as, line);
        break;
    case DIRECTIVE_SET:
        if (!as->options->dialect->takes_set)
            report_mars_warning(reporter, CODE_UNKNOWN_DIRECTIVE, token_span(line, 0),
                                ".set has no effect, and is skipped");
        break;
    default:
        if (directive_is_note(directive))
            break;
        as->value_type = directive;
        if (require_data(as, line))
            assemble_values(as, line, 1);
    }
}

size_t directive_first_value(struct line line)
{
    enum directive directive = line.tokens[0].value;
    if (directive == DIRECTIVE_EXTERN || directive == DIRECTIVE_COMM ||
        directive == DIRECTIVE_LCOMM)
        return 2;
    if (data_is_value_type(directive) || section_of(line) != SECTION_COUNT ||
        directive == DIRECTIVE_SPACE || directive == DIRECTIVE_ALIGN)
        return 1;
    return line.count;
}

void salvage_directive(struct assembler *as, struct line line)
{
    if (section_of(line) != SECTION_COUNT) {
        line.count = 1;
        switch_section(as, line);
    } else if (line_opens_with(line, DIRECTIVE_EXTERN)) {
        label_excuse(as, as->module, token_text(&line.tokens[1]));
    } else if (line_opens_with(line, DIRECTIVE_INCLUDE) || line_opens_with(line, DIRECTIVE_GLOBL)) {
        as->module->unit.incomplete = true;
    } else if (data_is_value_type(line.tokens[0].value)) {
        as->value_type = line.tokens[0].value;
    }
}
