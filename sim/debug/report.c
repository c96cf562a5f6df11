#include "debug/report.h"

#include "diagnostics/render.h"
#include "support/utf8.h"
#include "system/syscalls.h"

#include <inttypes.h>

enum {
    LINE_WIDTH = 78,
    MOST_WORDS_LISTED = 8,
    MOST_VALUES_PRINTED = 200,
};

void report_callee(struct buffer *out, const struct debugger *debugger, uint64_t depth)
{
    const struct program *program = debugger->target.setup.program;
    uint32_t address = debugger_callee(debugger, depth);
    const struct symbol *label = atlas_function_at(program, address);
    if (label)
        utf8_add_printable(out, text_of(label->name));
    else if (address == program->entry)
        buffer_add_string(out, "the main program");
    else if (!format_label(out, program, address))
        buffer_printf(out, "0x%08" PRIx32, address);
}

void report_function(struct buffer *out, const struct debugger *debugger, uint64_t depth)
{
    if (debugger_in_handler(debugger, depth))
        buffer_add_string(out, "the exception handler");
    else
        report_callee(out, debugger, depth);
}

/* Appends "file:line  source", or the address and the instruction if there is no source. */
static void add_line(struct buffer *out, const struct machine *machine, uint32_t address)
{
    struct span line = program_span_at(machine->program, address);
    struct text source = line.file ? source_line(line.file, line.line) : (struct text){0};
    struct value word = {VALUE_WORD, address};
    if (line.file)
        format_line_name(out, line);
    else
        format_value(out, machine, word, FORMAT_ADDRESS);
    buffer_add_string(out, "  ");
    if (source.size > 0)
        format_source(out, source);
    else
        format_value(out, machine, word, FORMAT_INSTRUCTION);
    buffer_add_char(out, '\n');
}

void report_instruction(struct buffer *out, const struct debugger *debugger, uint32_t address)
{
    const struct machine *machine = debugger_machine(debugger);
    uint32_t word = 0;
    machine_peek(machine, address, &word, sizeof word);
    buffer_printf(out, "   %s 0x%08" PRIx32 "  %08" PRIx32 "  ",
                  address == machine->now.pc ? "->" : "  ", address, word);
    format_value(out, machine, (struct value){VALUE_WORD, address}, FORMAT_INSTRUCTION);
    buffer_add_char(out, '\n');
}

void report_position(struct buffer *out, const struct debugger *debugger, bool expanded)
{
    const struct machine *machine = debugger_machine(debugger);
    uint32_t pc = machine->now.pc;
    struct span line = program_span_at(machine->program, pc);
    if (line.expansion) {
        struct span use = span_outermost(line);
        buffer_add_string(out, "   ");
        format_line_name(out, use);
        buffer_add_string(out, "  ");
        format_source(out, source_line(use.file, use.line));
        buffer_add_char(out, '\n');
    }
    buffer_add_string(out, "=> ");
    add_line(out, machine, pc);

    const struct statement *statement = program_statement_at(machine->program, pc);
    if (!statement || (!expanded && statement->address == pc))
        return;
    if (!statement->mnemonic) {
        report_instruction(out, debugger, pc);
        return;
    }
    for (uint32_t i = 0; i < statement->words; i++)
        report_instruction(out, debugger, statement->address + 4 * i);
}

/* Items that fill lines. */
struct paragraph {
    struct buffer *out;
    struct buffer item;
    size_t column;
};

static void end_item(struct paragraph *paragraph)
{
    size_t width = utf8_width(buffer_text(&paragraph->item)) + 3;
    if (paragraph->column > 0 && paragraph->column + width > LINE_WIDTH) {
        buffer_add_char(paragraph->out, '\n');
        paragraph->column = 0;
    }
    buffer_printf(paragraph->out, "   %s", buffer_string(&paragraph->item));
    paragraph->column += width;
    buffer_truncate(&paragraph->item, 0);
}

static void add_change(struct paragraph *paragraph, const struct debugger *debugger,
                       struct place place, bool as_text)
{
    const struct machine *machine = debugger_machine(debugger);
    struct value values[2];
    if (!changes_find(&debugger->changes, machine, place, &values[0]))
        return;
    place_read(machine, place, &values[1]);
    struct buffer *item = &paragraph->item;
    if (place.reg != REG_NONE && place.type == VALUE_DOUBLE && debugger->atlas.as_single[place.reg])
        buffer_add_string(item, "(double)"); /* it is listed as a float too */
    format_place(item, machine, place);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        buffer_add_string(item, i == 0 ? ": " : " -> ");
        if (as_text)
            format_quoted(item, (struct text){(const char *)&values[i].bits, 4});
        else
            format_value(item, machine, values[i], FORMAT_NATURAL);
    }
    end_item(paragraph);
}

static void add_changed_register(struct paragraph *paragraph, const struct debugger *debugger,
                                 enum reg reg)
{
    const struct atlas *atlas = &debugger->atlas;
    struct place place = atlas_register(atlas, reg);
    bool in_double = value_type_is_real(place.type) && atlas->as_double[reg & ~1U];
    if (!in_double || atlas->as_single[reg]) {
        place.type = in_double ? VALUE_FLOAT : place.type;
        add_change(paragraph, debugger, place, false);
    }
    if (in_double && reg % 2 == 0)
        add_change(paragraph, debugger, (struct place){reg, 0, 1, VALUE_DOUBLE}, false);
}

/* Shows a word as the values that were declared there. Returns the address after them. */
static uint64_t add_changed_word(struct paragraph *paragraph, const struct debugger *debugger,
                                 uint32_t address)
{
    const struct program *program = debugger->target.setup.program;
    const struct datum *datum = program_datum_at(program, address);
    if (value_type_seen(debugger_machine(debugger), address) == VALUE_CHAR &&
        address - datum->address + 4 <= datum->size) {
        add_change(paragraph, debugger, place_in_memory(address, VALUE_WORD), true);
        return address + UINT64_C(4);
    }
    uint64_t next = address;
    while (next < address + UINT64_C(4)) {
        struct place place =
            place_in_memory((uint32_t)next, value_type_at(program, (uint32_t)next));
        if (place.type == VALUE_DOUBLE)
            place.address &= ~7U;
        else if (next % value_type_size(place.type) != 0)
            place.type = VALUE_BYTE;
        add_change(paragraph, debugger, place, false);
        next = place.address + (uint64_t)value_type_size(place.type);
    }
    return next;
}

/* What calls that have returned left below $sp is of no interest, but a store there is. */
static void add_changed_memory(struct paragraph *paragraph, const struct debugger *debugger)
{
    const struct changes *changes = &debugger->changes;
    const struct machine *machine = debugger_machine(debugger);
    size_t listed = 0, more = changes->word_count - changes->words.count;
    uint64_t next = 0;
    VEC_EACH(const struct changed_word, word, &changes->words) {
        bool popped = word->address < machine->reg[REG_SP] &&
                      memory_map_region(&machine->program->map, word->address) == REGION_STACK;
        if (word->address < next || (popped && changes->word_count > 1))
            continue;
        if (listed++ < MOST_WORDS_LISTED)
            next = add_changed_word(paragraph, debugger, word->address);
        else
            more++;
    }
    if (more > 0) {
        buffer_printf(&paragraph->item, "and %zu more word%s", more, more == 1 ? "" : "s");
        end_item(paragraph);
    }
}

void report_changes(struct buffer *out, const struct debugger *debugger, bool every_register)
{
    struct paragraph paragraph = {out};
    for (enum reg reg = REG_AT + !every_register; reg < REG_COUNT; reg++) {
        if (debugger_register_matters(debugger, reg))
            add_changed_register(&paragraph, debugger, reg);
    }

    add_changed_memory(&paragraph, debugger);
    buffer_add_string(out, paragraph.column > 0 ? "\n" : "");
    buffer_free(&paragraph.item);
}

/* A value on its own has room for a second reading. */
static void add_value_in_full(struct buffer *out, const struct machine *machine, struct value value)
{
    if (value_type_is_real(value.type)) {
        format_value(out, machine, value, FORMAT_FLOAT);
        return;
    }
    format_value(out, machine, value, FORMAT_DECIMAL);
    buffer_add_string(out, "  ");
    uint32_t size = value_type_size(value.type);
    format_value(out, machine, value,
                 size == 1   ? FORMAT_CHARACTER
                 : size == 2 ? FORMAT_HEX
                             : FORMAT_ADDRESS);
}

static void add_values(struct buffer *out, const struct machine *machine, struct place place,
                       enum format format)
{
    const struct datum *datum = program_datum_at(machine->program, place.address);
    if (!format && place.type == VALUE_CHAR && datum && place.count >= datum->size) {
        format_string(out, machine, place.address);
        return;
    }
    buffer_add_string(out, place.count > 1 ? "{" : "");
    for (uint32_t i = 0; i < place.count && i < MOST_VALUES_PRINTED; i++) {
        struct value value;
        place_read(machine, place, &value);
        buffer_add_string(out, i > 0 ? ", " : "");
        format_value(out, machine, value, format);
        place.address += value_type_size(place.type);
    }
    buffer_add_string(out, place.count > MOST_VALUES_PRINTED ? ", ...}"
                           : place.count > 1                 ? "}"
                                                             : "");
}

bool report_expression(struct buffer *out, const struct debugger *debugger,
                       const struct expression *expression, enum format format,
                       struct buffer *error)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct symbol *label = expression_label(expression);
    struct value value;
    struct place place;
    bool several = expression_count(expression) > 0;
    bool variable = label && !label->code && format != FORMAT_STRING && format != FORMAT_ADDRESS;
    if (several || variable ? !expression_place(expression, machine, &place, error)
                            : !expression_value(expression, machine, &value, error))
        return false;

    format_source(out, text_of(expression_text(expression)));
    if (variable && !several) {
        place.type = value_type_seen(machine, place.address);
        uint32_t count =
            label_extent(machine->program, place.address) / value_type_size(place.type);
        place.count = count > 0 ? count : 1;
        buffer_printf(out, " = 0x%08" PRIx32 ", which holds ", place.address);
    } else {
        buffer_add_string(out, " = ");
    }
    if (several || variable)
        add_values(out, machine, place, format);
    else if (format)
        format_value(out, machine, value, format);
    else
        add_value_in_full(out, machine, value);
    buffer_add_char(out, '\n');
    return true;
}

void report_display(struct buffer *out, const struct debugger *debugger,
                    const struct display *display)
{
    struct buffer error = {0};
    buffer_printf(out, "%zu: ", display->number);
    if (!report_expression(out, debugger, display->expression, display->format, &error)) {
        format_source(out, text_of(expression_text(display->expression)));
        buffer_printf(out, " has no value: %s\n", buffer_string(&error));
    }
    buffer_free(&error);
}

static void report_sighting(struct buffer *out, const struct debugger *debugger,
                            const struct outcome *outcome)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct sighting *sighting = &outcome->sighting;
    bool ahead = outcome->backward;
    buffer_add_string(out, ahead ? "this line " : "");
    buffer_add_string(out, !ahead ? "" : sighting->wrote ? "writes " : "reads ");
    format_place(out, machine, sighting->place);
    buffer_add_string(out, ahead ? ": " : sighting->wrote ? " was written: " : " was read: ");
    bool changed = sighting->wrote && sighting->before.bits != sighting->after.bits;
    buffer_add_string(out, sighting->wrote && !changed ? "still " : "");
    if (changed) {
        format_value(out, machine, sighting->before, FORMAT_NATURAL);
        buffer_add_string(out, " -> ");
    }
    format_value(out, machine, sighting->wrote ? sighting->after : sighting->before,
                 FORMAT_NATURAL);
    buffer_add_char(out, '\n');
    if (!ahead) {
        buffer_add_string(out, "by ");
        add_line(out, machine, sighting->pc);
    }
}

static void report_breakpoint(struct buffer *out, const struct debugger *debugger,
                              const struct outcome *outcome)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct breakpoint *breakpoint = outcome->breakpoint;
    if (breakpoint->kind == BREAK_ON_ACCESS) {
        buffer_printf(out, "Watchpoint %zu, ", breakpoint->number);
        report_sighting(out, debugger, outcome);
    } else {
        buffer_printf(out, "%s %zu, in ",
                      breakpoint->temporary ? "Temporary breakpoint" : "Breakpoint",
                      breakpoint->number);
        report_function(out, debugger, calls_depth(&machine->calls));
        const struct syscall_info *service = syscall_find(machine->reg[REG_V0]);
        if (breakpoint->kind == BREAK_AT_SYSCALL)
            buffer_printf(out, ", before syscall %" PRId32 " (%s)", (int32_t)machine->reg[REG_V0],
                          service ? service->name : "which does not exist");
        buffer_add_char(out, '\n');
    }
    if (outcome->condition_failed) {
        struct value value;
        buffer_add_string(out, "Its condition has no value: ");
        expression_value(breakpoint->condition, machine, &value, out);
        buffer_add_char(out, '\n');
    }
}

static void report_findings(struct buffer *out, struct debugger *debugger)
{
    render_diagnostics(out, debugger->findings, RENDER_PLAIN);
    diagnostics_free(debugger->findings);
}

static bool is_at_syscall(struct machine *machine)
{
    const struct decoded *insn = machine_fetch(machine, machine->now.pc);
    return insn && insn->insn == INSN_SYSCALL;
}

static void report_machine_stop(struct buffer *out, struct debugger *debugger, enum stop stop)
{
    const struct process *process = debugger->timeline->process;
    if (stop_is_final(stop))
        session_conclude(debugger->session, stop);
    report_findings(out, debugger);
    if (session_has_returned(debugger->session, stop)) {
        buffer_printf(out, "The function has returned to the test, with $v0 = %" PRId32 ".\n",
                      (int32_t)process->machine->reg[REG_V0]);
        if (debugger->stranding.stop)
            debugger->stranding.stop = STOP_END_OF_CODE; /* so it is no crash */
        return;
    }

    if (stop == STOP_EXIT) {
        buffer_printf(out, "The program exited with status %" PRId32 ".\n",
                      process->state.exit_status);
    } else if (stop == STOP_END_OF_CODE) {
        buffer_add_string(out, "The program ran past its last instruction, which ends it.\n");
    } else if (stop == STOP_INTERRUPTED && is_at_syscall(process->machine) &&
               syscall_find(process->machine->reg[REG_V0])) {
        buffer_printf(out, "Interrupted at a syscall, %s. Going on will try it again.\n",
                      syscall_find(process->machine->reg[REG_V0])->name);
    } else if (stop == STOP_HOST_FAILED) {
        buffer_add_string(out, "The program was ended: its output could not be written.\n");
    } else {
        struct diagnostics messages = {0};
        debugger_explain(debugger, stop, &messages);
        render_diagnostics(out, &messages, RENDER_PLAIN);
        diagnostics_free(&messages);
        if (stop == STOP_FAULT)
            buffer_add_string(out,
                              "Go back with 'reverse-step', or to where a value came from with "
                              "'origin $reg'.\n");
    }
}

bool report_outcome(struct buffer *out, struct debugger *debugger, const struct outcome *outcome)
{
    uint64_t first = timeline_first(debugger->timeline);
    switch (outcome->reason) {
    case REASON_BREAKPOINT:
    case REASON_WATCHPOINT:
        report_breakpoint(out, debugger, outcome);
        break;
    case REASON_ORIGIN:
        buffer_add_string(out, "Origin: ");
        report_sighting(out, debugger, outcome);
        break;
    case REASON_EDIT:
        buffer_printf(out, "Origin: you changed it here, with '%s'.\n", outcome->command);
        break;
    case REASON_NO_HISTORY:
        buffer_add_string(out, first == 0 ? "This is the start of the program.\n"
                                          : "History starts here: the input before it was too "
                                            "much to keep.\n");
        break;
    case REASON_MACHINE_STOP:
        if (outcome->backward)
            buffer_add_string(out, "Interrupted while going back.\n");
        else
            report_machine_stop(out, debugger, outcome->stop);
        return !stop_is_final(outcome->stop);
    default:
        break;
    }
    report_findings(out, debugger);
    return true;
}
