#include "assemble/fixes.h"

#include "assemble/data.h"
#include "diagnostics/fix.h"
#include "source/encoding.h"
#include "source/lexer.h"
#include "source/path.h"
#include "support/find.h"

/* Whether a message is to get a fix that may take a look through the whole program. */
static bool may_search(struct assembler *as, const struct diagnostic *to)
{
    return to && report_may_fix(&as->reporter, as->source.bytes_used + as->source.tokens_used);
}

/* Lines as they are written */

enum {
    TOKENS_READ = 3
};

/* The first few tokens of a line of a file. */
static struct line read_opening(const struct source_file *file, uint32_t number,
                                struct token tokens[TOKENS_READ])
{
    struct lexer lexer = {source_line(file, number), .forgiving = true};
    struct line line = {tokens, 0, file, NULL, number};
    while (line.count < TOKENS_READ && lexer_next(&lexer, &tokens[line.count]))
        line.count++;
    return line;
}

static bool is_blank(const struct source_file *file, uint32_t number)
{
    return text_trim(source_line(file, number)).size == 0;
}

/* Where a statement starts, counting the labels above it and the comments that touch those. A blank
 * line above a label parts it from others, which may mark the end of what came before. */
static struct span start_with_labels(const struct source_file *file, uint32_t number, bool only_one)
{
    struct token tokens[TOKENS_READ];
    bool labelled = line_has_label(read_opening(file, number, tokens));
    uint32_t first = number;
    for (uint32_t above = number - 1; above > 0 && !(labelled && only_one); above--) {
        struct line line = read_opening(file, above, tokens);
        if (line.count == 2 && line_has_label(line)) {
            labelled = true;
            first = above;
        } else if (line.count > 0 || (labelled && is_blank(file, above))) {
            break;
        }
    }
    while (first > 1 && !is_blank(file, first - 1) &&
           read_opening(file, first - 1, tokens).count == 0)
        first--;
    return span_line_start((struct span){file, .line = first});
}

static struct span start_of_statement(const struct source_file *file, uint32_t number)
{
    return start_with_labels(file, number, false);
}

/* Of the labels above data that lies among code, all but the nearest are the code's. */
static struct span start_of_data(struct line line)
{
    return start_with_labels(line.file, line.number, true);
}

/* Segments */

static bool is_directive_of_data(struct line statement)
{
    return line_has(statement, 0, TOKEN_DIRECTIVE) &&
           (data_is_value_type(statement.tokens[0].value) ||
            line_opens_with(statement, DIRECTIVE_SPACE));
}

static bool starts_section(struct line statement)
{
    return line_opens_with(statement, DIRECTIVE_TEXT) ||
           line_opens_with(statement, DIRECTIVE_DATA) ||
           line_opens_with(statement, DIRECTIVE_KTEXT) ||
           line_opens_with(statement, DIRECTIVE_KDATA);
}

static bool is_code(const struct assembler *as, struct line statement)
{
    return line_has(statement, 0, TOKEN_NAME) &&
           (is_mnemonic(as, token_text(statement.tokens)) ||
            map_get(&as->module->macros.by_name, token_text(statement.tokens)));
}

bool fixes_data_follows(const struct assembler *as)
{
    for (size_t i = as->reporter.position + 1; i < as->module->unit.end_line; i++) {
        struct line statement = line_statement(source_line_at(&as->source, i));
        if (statement.count > 0)
            return is_directive_of_data(statement);
    }
    return false;
}

void fixes_add_text(struct assembler *as, struct diagnostic *to, struct line line)
{
    if (!may_search(as, to))
        return;
    /* The fault is in a macro only if that went to .data itself. */
    struct span span = token_span(line, 0);
    while (span.expansion && span.expansion != as->section_expansion)
        span = span.expansion->site;
    const char *directive = as->section == SECTION_KERNEL_DATA ? ".ktext" : ".text";
    struct fix_draft draft = fix_begin(as->reporter.messages, to);
    fix_replace(&draft, start_of_statement(span.file, span.line), "%s\n", directive);
    fix_offer(&draft, "Add '%s' above the code", directive);
}

/* The next line of code that is outside any macro and in the current section; else an empty one. */
static struct line next_code(const struct assembler *as)
{
    bool in_macro = false;
    for (size_t i = as->reporter.position + 1; i < as->module->unit.end_line; i++) {
        struct line statement = line_statement(source_line_at(&as->source, i));
        in_macro = (in_macro || line_opens_with(statement, DIRECTIVE_MACRO)) &&
                   !line_opens_with(statement, DIRECTIVE_END_MACRO);
        if (in_macro)
            continue;
        if (starts_section(statement))
            break;
        if (is_code(as, statement))
            return statement;
    }
    return (struct line){0};
}

void fixes_add_data(struct assembler *as, struct diagnostic *to, struct line line)
{
    if (line.expansion || !may_search(as, to))
        return;
    bool kernel = as->section == SECTION_KERNEL_TEXT;
    const char *data = kernel ? ".kdata" : ".data";
    const char *text = kernel ? ".ktext" : ".text";
    struct fix_draft draft = fix_begin(as->reporter.messages, to);
    fix_replace(&draft, start_of_data(line), "%s\n", data);
    struct line code = next_code(as);
    if (code.count == 0) {
        fix_offer(&draft, "Add '%s' above the data", data);
    } else if (code.file != line.file || code.number > line.number) {
        fix_replace(&draft, start_of_statement(code.file, code.number), "%s\n", text);
        fix_offer(&draft, "Add '%s' above the data, and '%s' below it", data, text);
    }
}

/* Labels */

void fixes_add_colon(struct assembler *as, struct diagnostic *to, struct span span)
{
    struct token tokens[TOKENS_READ];
    if (to && read_opening(span.file, span.line, tokens).count > 0 &&
        tokens[0].offset == span.offset)
        fix_offer_insertion(as->reporter.messages, to, span_end(span), ":");
}

void fixes_define_label(struct assembler *as, struct diagnostic *to, const struct reference *label)
{
    struct token tokens[TOKENS_READ];
    if (!to || read_opening(label->span.file, label->span.line, tokens).count != 1 ||
        tokens[0].data != label->name.data || !may_search(as, to))
        return;
    VEC_EACH(const struct code_fixup, fixup, &as->code_fixups) {
        if (fixup->label.module == label->module && text_equal(fixup->label.name, label->name)) {
            fixes_add_colon(as, to, label->span);
            return;
        }
    }
}

void fixes_remove_export(struct assembler *as, struct diagnostic *to, struct span span)
{
    struct token tokens[TOKENS_READ];
    struct line line = read_opening(span.file, span.line, tokens);
    if (line.count == 2 && !span.expansion)
        fix_offer_removal(as->reporter.messages, to, line_span(line, 0, 1));
}

/* The respelling of one name's uses. */
struct respelling {
    struct assembler *as;
    const struct reference *label;
    struct text name;
    struct fix_draft draft;
    struct map done; /* a use in a macro or an .eqv is met many times; the keys are addresses */
};

static void respell_use(struct respelling *job, const struct reference *use)
{
    struct text address = {(const char *)&use->name.data, sizeof use->name.data};
    if (!job->draft.to || use->module != job->label->module ||
        !text_equal(use->name, job->label->name) || map_get(&job->done, address))
        return;
    if (!report_may_fix(&job->as->reporter, job->as->program->files.count) ||
        !map_put(&job->done, address, job))
        job->draft.to = NULL;
    fix_replace(&job->draft, source_written_span(&job->as->source, use->name), "%.*s",
                TEXT_ARG(job->name));
}

void fixes_respell_label(struct assembler *as, struct diagnostic *to, const struct reference *label,
                         const struct suggestion *suggestion)
{
    for (size_t i = 0; i < suggest_choice_count(suggestion) && may_search(as, to); i++) {
        struct respelling job = {as, label, suggestion->closest[i],
                                 fix_begin(as->reporter.messages, to)};
        VEC_EACH(const struct data_fixup, fixup, &as->data_fixups)
            respell_use(&job, &fixup->label);
        VEC_EACH(const struct code_fixup, fixup, &as->code_fixups)
            respell_use(&job, &fixup->label);
        if (job.draft.count > 1)
            fix_offer(&job.draft, "Change all %zu to '%.*s'", job.draft.count, QUOTED(job.name));
        else
            fix_offer(&job.draft, "Change to '%.*s'", QUOTED(job.name));
        map_free(&job.done);
    }
}

static void offer_export(struct assembler *as, struct diagnostic *to, struct text name,
                         struct span definition)
{
    struct fix_draft draft = fix_begin(as->reporter.messages, to);
    fix_replace(&draft, span_line_start(definition), ".globl %.*s\n", TEXT_ARG(name));
    fix_offer(&draft, "Add '.globl %.*s' to %s", QUOTED(name),
              path_name(text_of(definition.file->path)).data);
}

void fixes_export_from_neighbour(struct assembler *as, struct diagnostic *to, struct text name,
                                 const struct definition *found)
{
    if (!to || !report_may_fix(&as->reporter, found->file->bytes.size) ||
        !neighbours_can_link(as, found))
        return;
    /* An edit outlives the assembler, so it needs a file of the Program's. */
    struct buffer decoded = {0};
    encoding_decode(&decoded, found->file->bytes);
    struct arena *arena = &as->program->arena;
    struct text text = {arena_copy(arena, buffer_text(&decoded)), decoded.size};
    const struct source_file *file =
        text.data && !decoded.failed ? source_file_new(arena, found->path, text) : NULL;
    if (report_allocated(&as->reporter, file))
        offer_export(as, to, name, (struct span){file, .line = found->line});
    buffer_free(&decoded);
}

void fixes_export(struct assembler *as, struct diagnostic *to, struct text name)
{
    size_t offered = 0;
    for (size_t i = 0; to && i < as->module_count && offered < SUGGEST_MOST_CHOICES; i++) {
        const struct symbol *symbol = map_get(&as->modules[i].labels, name);
        if (!symbol)
            continue;
        offer_export(as, to, name, span_outermost(symbol->span));
        offered++;
    }
}

/* The span of the last tokens of a line if they are operands and are written as `text`. */
static struct span ending_written_as(struct line line, struct text text)
{
    line = line_statement(line);
    for (size_t first = line.count; first-- > 1;) {
        struct span span = line_span(line, first, line.count - 1);
        if (text_equal(span_text(span), text))
            return span;
        if (span.size > text.size)
            break;
    }
    return NOWHERE;
}

bool fixes_is_operand(struct assembler *as, struct text name)
{
    if (!report_may_fix(&as->reporter, as->source.tokens_used))
        return false;
    for (size_t i = as->module->unit.first_line; i < as->module->unit.end_line; i++) {
        if (ending_written_as(source_line_at(&as->source, i), name).line)
            return true;
    }
    return false;
}

void fixes_join_label(struct assembler *as, struct diagnostic *to, struct span span)
{
    if (!may_search(as, to))
        return;
    struct text written = span_text(span);
    struct buffer name = {0};
    struct lexer lexer = {written, .forgiving = true};
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.kind != TOKEN_MINUS) {
            buffer_separate(&name, "_");
            buffer_add_text(&name, token_text(&token));
        }
    }

    struct fix_draft draft = fix_begin(as->reporter.messages, name.failed ? NULL : to);
    fix_replace(&draft, span, "%s", buffer_string(&name));
    uint32_t done = 0; /* a file that is included twice gives its lines twice */
    for (size_t i = as->module->unit.first_line; i < as->module->unit.end_line; i++) {
        struct span use = ending_written_as(source_line_at(&as->source, i), written);
        if (use.file == span.file && use.line > done) {
            fix_replace(&draft, use, "%s", buffer_string(&name));
            done = use.line;
        }
    }
    fix_offer(&draft, "Change to '%.*s'", QUOTED(buffer_text(&name)));
    buffer_free(&name);
}

/* Constants and macros */

void fixes_move_eqv(struct assembler *as, struct diagnostic *to, struct span definition,
                    struct span use)
{
    struct token tokens[TOKENS_READ];
    use = span_outermost(use);
    if (!may_search(as, to) || definition.file != use.file || definition.line <= use.line ||
        !line_opens_with(read_opening(definition.file, definition.line, tokens), DIRECTIVE_EQV))
        return;
    struct text text = text_trim_blanks(source_line(definition.file, definition.line));
    struct fix_draft draft = fix_begin(as->reporter.messages, to);
    fix_replace(&draft, start_of_statement(use.file, use.line), "%.*s\n", TEXT_ARG(text));
    fix_remove(&draft, span_of_part(definition, text));
    fix_offer(&draft, "Move the .eqv above its use");
}

void fixes_include(struct assembler *as, struct diagnostic *to, const struct module *module,
                   const struct definition *found)
{
    const struct source_file *file = module->unit.file;
    struct text path = text_of(found->path);
    struct text name = path_name(path);
    if (!to || !found->file->only_defines || text_has(name, "\"") ||
        !text_equal(path_folder(path), path_folder(text_of(file->path))) ||
        text_is(path, file->path) || !may_search(as, to))
        return;
    struct token tokens[TOKENS_READ];
    uint32_t first = 1;
    while (first < file->line_count && read_opening(file, first, tokens).count == 0)
        first++;
    struct fix_draft draft = fix_begin(as->reporter.messages, to);
    fix_replace(&draft, span_line_start((struct span){file, .line = first}), ".include \"%s\"\n",
                name.data);
    fix_offer(&draft, "Add '.include \"%s\"'", name.data);
}
