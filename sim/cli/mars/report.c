#include "cli/mars/report.h"

#include "cli/output.h"
#include "platform/std_stream.h"
#include "platform/this_process.h"
#include "source/path.h"
#include "support/bytes.h"
#include "support/utf8.h"
#include "system/numbers.h"

#include <inttypes.h>

#define REFUSAL "Processing terminated due to errors.\n"

enum {
    WORDS_IN_ROW = 4
};

static void add_absolute_path(struct buffer *out, const char *path)
{
    char *folder = path_is_absolute(text_of(path)) ? NULL : this_process_folder();
    if (folder) {
        utf8_add_printable(out, text_of(folder));
        if (!text_ends_with_nocase(text_of(folder), "/"))
            buffer_add_char(out, '/');
    }
    free(folder);
    utf8_add_printable(out, text_of(path));
}

/* The line of each macro call that led to `span`, outermost first, and then its own. */
static void add_line_chain(struct buffer *out, struct span span)
{
    if (span.expansion) {
        add_line_chain(out, span.expansion->site);
        buffer_add_string(out, "->");
    }
    buffer_printf(out, "%" PRIu32, span.line);
}

static void add_message(struct buffer *out, const struct diagnostic *message)
{
    struct span span = message->span;

    /* MARS looks for labels when the macro calls are forgotten. */
    if (message->code == CODE_UNDEFINED_LABEL || message->code == CODE_PRIVATE_LABEL)
        span.expansion = NULL;
    buffer_add_string(out, message->severity == SEVERITY_ERROR ? "Error in " : "Warning in ");
    if (span.file)
        add_absolute_path(out, span_outermost(span).file->path);
    if (span.file && span.line > 0) {
        buffer_add_string(out, " line ");
        add_line_chain(out, span);
        buffer_printf(out, " column %" PRIu32, span_column(span));
    }
    buffer_add_string(out, span.file ? ": " : "");
    utf8_add_printable(out, text_of(message->text));
    for (const struct remark *remark = message->remarks; remark; remark = remark->next) {
        if (remark->kind == REMARK_HELP) {
            buffer_add_string(out, "; ");
            utf8_add_printable(out, text_of(remark->text));
        }
    }
    buffer_add_char(out, '\n');
}

static bool is_given_by_mars(const struct diagnostic *message)
{
    return message->severity != SEVERITY_NOTE && !message->tolerated && !message->beyond_mars;
}

void mars_report_assembly(struct buffer *out, const struct diagnostics *messages, bool refused)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if (is_given_by_mars(*message))
            add_message(out, *message);
    }
    if (messages->warnings + messages->errors > 0)
        buffer_add_char(out, '\n');
    if (refused)
        buffer_add_string(out, REFUSAL);
}

void mars_print_own_messages(const struct diagnostics *messages)
{
    struct buffer out = {0};
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if (!is_given_by_mars(*message) && !(*message)->beyond_mars)
            render_diagnostic(&out, *message, output_style(false));
    }
    std_stream_write(STD_ERROR, buffer_text(&out));
    buffer_free(&out);
}

/* The source of the instruction at `address`, unless the program has overwritten it. */
static struct span source_at(const struct machine *machine, uint32_t address)
{
    uint32_t assembled, present;
    bool unchanged = program_word_at(machine->program, address, &assembled) &&
                     machine_peek(machine, address, &present, sizeof present) &&
                     assembled == present;
    return unchanged ? span_outermost(program_span_at(machine->program, address)) : NOWHERE;
}

static void add_fault(struct buffer *out, const struct process *process)
{
    const struct fault *fault = &process->machine->now.fault;
    buffer_add_string(out, "Error in ");
    if (fault->trap == TRAP_BAD_JUMP) {
        buffer_add_string(out, ": ");
    } else {
        struct span span = source_at(process->machine, fault->pc);
        if (span.file) {
            add_absolute_path(out, span.file->path);
            buffer_printf(out, " line %" PRIu32, span.line);
        }
        buffer_printf(out, ": Runtime exception at 0x%08" PRIx32 ": ", fault->pc);
    }
    process_describe_fault(out, process);
    buffer_add_string(out, "\n\n" REFUSAL);
}

static void add_word(struct buffer *out, enum notation notation, uint32_t word)
{
    if (notation == NOTATION_HEX)
        buffer_printf(out, "0x%08" PRIx32, word);
    else if (notation == NOTATION_DECIMAL)
        number_add_integer(out, (int32_t)word);
    else
        dump_ascii_word(out, word);
}

/* An even floating-point register shows as a single and then, with the next one, as a double. */
static void add_register(struct buffer *out, enum notation notation, const uint32_t reg[],
                         enum reg which)
{
    bool is_float = which >= REG_F0;
    if (is_float && notation == NOTATION_DECIMAL)
        number_add_float(out, float_from_bits(reg[which]));
    else
        add_word(out, notation, reg[which]);
    if (!is_float || which % 2 != 0)
        return;

    uint64_t pair = (uint64_t)reg[which + 1] << 32 | reg[which];
    buffer_add_char(out, '\t');
    if (notation == NOTATION_HEX) {
        buffer_printf(out, "0x%016" PRIx64, pair);
    } else if (notation == NOTATION_DECIMAL) {
        number_add_double(out, double_from_bits(pair));
    } else {
        dump_ascii_word(out, reg[which + 1]);
        dump_ascii_word(out, reg[which]);
    }
}

static void add_memory(struct buffer *out, const struct mars_settings *settings,
                       const struct machine *machine, struct range range)
{
    for (uint64_t at = range.first; at <= range.last && !out->failed; at += 4) {
        uint32_t address = (uint32_t)at, word;
        bool opens_row = (address - range.first) / 4 % WORDS_IN_ROW == 0;
        if (opens_row && address != range.first)
            buffer_add_char(out, '\n');
        if (opens_row && !settings->brief)
            buffer_printf(out, "Mem[0x%08" PRIx32 "]\t", address);
        if (machine_peek(machine, address, &word, sizeof word))
            add_word(out, settings->notation, word);
        else
            buffer_printf(out, "Invalid address: %" PRId32, (int32_t)address);
        buffer_add_char(out, '\t');
    }
    buffer_add_char(out, '\n');
}

/* MARS counts fetches from user text, so dropping off its end counts one more. */
static uint64_t instruction_count(const struct machine *machine, enum stop stop)
{
    const struct progress *now = &machine->now;
    bool dropped_off =
        stop == STOP_END_OF_CODE && range_has(machine->program->map.regions[REGION_TEXT], now->pc);
    return now->steps - now->steps_outside_text + dropped_off;
}

void mars_report_run(struct buffer *out, const struct mars_settings *settings,
                     const struct process *process, enum stop stop)
{
    const struct machine *machine = process->machine;
    if (stop == STOP_FAULT)
        add_fault(out, process);
    else if (stop == STOP_STEP_LIMIT)
        buffer_printf(out, "\nProgram terminated when maximum step limit %" PRId32 " reached.\n",
                      settings->max_steps);
    buffer_add_char(out, '\n');

    if (settings->count_instructions)
        buffer_printf(out, "%" PRIu64 "\n\n", instruction_count(machine, stop));
    VEC_EACH(const struct shown_register, shown, &settings->registers) {
        if (!settings->brief)
            buffer_printf(out, "$%s\t", shown->name);
        add_register(out, settings->notation, machine->reg, shown->reg);
        buffer_add_char(out, '\n');
    }
    VEC_EACH(const struct range, range, &settings->ranges)
        add_memory(out, settings, machine, *range);
}
