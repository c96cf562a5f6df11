#include "debug/commands/report.h"

#include "debug/variables.h"
#include "diagnostics/render.h"
#include "support/utf8.h"
#include "system/devices/devices.h"

#include <inttypes.h>

enum {
    LINE_WIDTH = 78,
    MOST_WORDS_LISTED = 8,
    MOST_VALUES_PRINTED = 200,
};

void report_source_line(struct buffer *out, struct span line)
{
    format_line_name(out, line);
    buffer_add_string(out, "  ");
    format_source(out, source_line(line.file, line.line));
}

void report_outermost_line(struct buffer *out, const struct machine *machine, uint32_t address)
{
    struct span line = span_outermost(program_span_at(machine->program, address));
    if (line.file)
        report_source_line(out, line);
    else
        format_value(out, machine, (struct value){VALUE_WORD, address}, FORMAT_ADDRESS);
    buffer_add_char(out, '\n');
}

const char *report_breakpoint_title(enum breakpoint_kind kind, bool temporary)
{
    if (kind == BREAK_ON_ACCESS)
        return "Watchpoint";
    return temporary ? "Temporary breakpoint" : "Breakpoint";
}

char report_breakpoint_mark(const struct breakpoint *breakpoint)
{
    if (!breakpoint)
        return ' ';
    return breakpoint->enabled ? '*' : 'o';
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
        buffer_add_string(out, "   ");
        report_outermost_line(out, machine, pc);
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
    if (place.reg != REG_NONE && place.type == VALUE_DOUBLE && debugger->index.as_single[place.reg])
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
        buffer_printf(&paragraph->item, "and %zu more word%s", more, text_plural(more));
        end_item(paragraph);
    }
}

void report_changes(struct buffer *out, const struct debugger *debugger, bool every_register)
{
    struct paragraph paragraph = {out};
    struct register_list registers = variables_of_registers(debugger);
    for (size_t i = 0; i < registers.count; i++) {
        struct place place = registers.items[i].place;
        if (variables_register_matters(debugger, place.reg) &&
            (every_register || place.reg != REG_AT))
            add_change(&paragraph, debugger, place, false);
    }
    add_changed_memory(&paragraph, debugger);
    if (paragraph.column > 0)
        buffer_add_char(out, '\n');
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
    if (size == 1)
        format_value(out, machine, value, FORMAT_CHARACTER);
    else
        format_value(out, machine, value, size == 2 ? FORMAT_HEX : FORMAT_ADDRESS);
}

static void add_values(struct buffer *out, const struct debugger *debugger, struct place place,
                       enum format format)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct datum *datum = program_datum_at(machine->program, place.address);
    if (!format && place.type == VALUE_CHAR && datum && place.count >= datum->size) {
        format_string(out, machine, place.address);
        return;
    }
    if (place.count > 1)
        buffer_add_char(out, '{');
    for (uint32_t i = 0; i < place.count && i < MOST_VALUES_PRINTED; i++) {
        if (i > 0)
            buffer_add_string(out, ", ");
        format_value(out, machine, variables_element(debugger, place, i).value, format);
    }
    if (place.count > MOST_VALUES_PRINTED)
        buffer_add_string(out, ", ...");
    if (place.count > 1)
        buffer_add_char(out, '}');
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
        place = variables_of_label(debugger, label).place;
        buffer_printf(out, " = 0x%08" PRIx32 ", which holds ", place.address);
    } else {
        buffer_add_string(out, " = ");
    }
    if (several || variable)
        add_values(out, debugger, place, format);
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

void report_sighting(struct buffer *out, const struct machine *machine,
                     const struct outcome *outcome)
{
    const struct sighting *sighting = &outcome->sighting;
    if (outcome->backward) {
        buffer_add_string(out, sighting->wrote ? "this line writes " : "this line reads ");
        format_place(out, machine, sighting->place);
        buffer_add_string(out, ": ");
    } else {
        format_place(out, machine, sighting->place);
        buffer_add_string(out, sighting->wrote ? " was written: " : " was read: ");
    }
    bool changed = sighting->wrote && sighting->before.bits != sighting->after.bits;
    if (sighting->wrote && !changed)
        buffer_add_string(out, "still ");
    format_value(out, machine, sighting->before, FORMAT_NATURAL);
    if (changed) {
        buffer_add_string(out, " -> ");
        format_value(out, machine, sighting->after, FORMAT_NATURAL);
    }
    buffer_add_char(out, '\n');
    if (!outcome->backward) {
        buffer_add_string(out, "by ");
        add_line(out, machine, sighting->pc);
    }
}

static void report_breakpoint(struct buffer *out, const struct debugger *debugger)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct outcome *outcome = &debugger->outcome;
    const struct breakpoint_hit *hit = &outcome->hit;
    buffer_printf(out, "%s %zu, ", report_breakpoint_title(hit->kind, hit->temporary), hit->number);
    if (hit->kind == BREAK_ON_ACCESS) {
        report_sighting(out, machine, outcome);
    } else {
        buffer_add_string(out, "in ");
        frames_add_name(out, machine->program, frames_get(debugger, 0));
        const struct syscall_info *service = syscall_find(machine->reg[REG_V0]);
        if (hit->kind == BREAK_AT_SYSCALL)
            buffer_printf(out, ", before syscall %" PRId32 " (%s)", (int32_t)machine->reg[REG_V0],
                          service ? service->name : "which does not exist");
        buffer_add_char(out, '\n');
    }
    if (hit->condition_failed)
        buffer_printf(out, "Its condition has no value: %s\n",
                      buffer_string(&outcome->condition_error));
}

static void report_machine_stop(struct buffer *out, const struct debugger *debugger)
{
    const struct process *process = session_process(debugger->session);
    const struct outcome *outcome = &debugger->outcome;
    render_diagnostics(out, &outcome->explanation, RENDER_PLAIN);
    if (outcome->backward)
        buffer_add_string(out, "Interrupted while going back.\n");
    else if (outcome->reason == REASON_CALL_RETURNED)
        buffer_printf(out, "The function has returned to the test, with $v0 = %" PRId32 ".\n",
                      (int32_t)process->machine->reg[REG_V0]);
    else if (outcome->service)
        buffer_printf(out, "Interrupted at a syscall, %s. Going on will try it again.\n",
                      outcome->service->name);
    else if (outcome->stop == STOP_EXIT)
        buffer_printf(out, "The program exited with status %" PRId32 ".\n",
                      process->state.exit_status);
    else if (outcome->stop == STOP_END_OF_CODE)
        buffer_add_string(out, "The program ran past its last instruction, which ends it.\n");
    else if (outcome->stop == STOP_HOST_FAILED)
        buffer_add_string(out, "The program was ended: its output could not be written.\n");
    else if (outcome->stop == STOP_FAULT)
        buffer_add_string(out, "Go back with 'reverse-step', or to where a value came from with "
                               "'origin $reg'.\n");
}

void report_outcome(struct buffer *out, const struct debugger *debugger)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct outcome *outcome = &debugger->outcome;
    if (outcome->left_call) {
        buffer_add_string(out, "Returned with $v0 = ");
        format_value(out, machine, (struct value){VALUE_WORD, machine->reg[REG_V0]},
                     FORMAT_NATURAL);
        buffer_add_char(out, '\n');
    } else if (outcome->reason == REASON_BREAKPOINT) {
        report_breakpoint(out, debugger);
    } else if (outcome->reason == REASON_ORIGIN) {
        buffer_add_string(out, "Origin: ");
        report_sighting(out, machine, outcome);
    } else if (outcome->reason == REASON_EDIT) {
        buffer_printf(out, "Origin: you changed it here, with '%s'.\n",
                      outcome->edit == EDIT_KEY ? "key" : "set");
    } else if (outcome->reason == REASON_NO_HISTORY && timeline_first(debugger->timeline) == 0) {
        buffer_add_string(out, "This is the start of the program.\n");
    } else if (outcome->reason == REASON_NO_HISTORY) {
        buffer_add_string(out, "History starts here: the input before it was too much to keep.\n");
    }
    render_diagnostics(out, &outcome->findings, RENDER_PLAIN);
    if (outcome->stop)
        report_machine_stop(out, debugger);
}

void report_no_origin(struct buffer *out, const struct debugger *debugger, struct place place)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct devices *devices = debugger_devices(debugger);
    bool by_device = devices && place.reg == REG_NONE && devices_own(devices, place.address);
    buffer_add_string(out, by_device ? "No instruction has written " : "Nothing has written ");
    format_place(out, machine, place);
    buffer_add_string(out, by_device ? ": it holds " : ": it has held ");
    format_value(out, machine, variables_at(debugger, place).value, FORMAT_NATURAL);
    if (by_device)
        buffer_add_string(out, ", which comes from its device.\n");
    else if (place.reg != REG_NONE && debugger->timeline->process->state.later_calls > 0)
        buffer_add_string(out, " since the test made this call.\n");
    else
        buffer_printf(out, " since the start of %s.\n",
                      timeline_first(debugger->timeline) ? "history" : "the program");
}
