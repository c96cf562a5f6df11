/* The `info` command. */
#include "debug/commands/handlers.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    COLUMN_WIDTH = 40,
    MOST_FRAME_WORDS = 64,
};

static void add_register(struct buffer *out, const struct machine *machine, enum reg reg)
{
    struct place place = {reg, 0, 1, VALUE_WORD};
    struct value value;
    size_t start = out->size;
    place_read(machine, place, &value);
    format_place(out, machine, place);
    format_pad(out, start, 8);
    format_value(out, machine, value, FORMAT_HEX);
    buffer_add_string(out, "  ");
    if (reg < REG_F0 || reg >= REG_HI) {
        if (!looks_like_address(machine->program, (uint32_t)value.bits) ||
            !format_label(out, machine->program, (uint32_t)value.bits))
            format_value(out, machine, value, FORMAT_DECIMAL);
        return;
    }
    format_value(out, machine, value, FORMAT_FLOAT);
    if (reg % 2 == 0) {
        place.type = VALUE_DOUBLE;
        place_read(machine, place, &value);
        format_pad(out, start, 35);
        buffer_add_string(out, " as a double ");
        format_value(out, machine, value, FORMAT_FLOAT);
    }
}

static void add_register_pair(struct interpreter *interpreter, enum reg left, enum reg right)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    struct buffer *out = &interpreter->out;
    size_t start = out->size;
    add_register(out, machine, left);
    if (right != REG_NONE) {
        buffer_add_char(out, ' ');
        format_pad(out, start, COLUMN_WIDTH);
        add_register(out, machine, right);
    }
    buffer_add_char(out, '\n');
}

static enum reg register_called(struct text name)
{
    return text_is(name, "pc") || text_is(name, "$pc") ? PLACE_PC : reg_parse_any(name);
}

static bool info_registers(struct interpreter *interpreter, struct text arguments)
{
    for (struct text rest = arguments, name; (name = words_take(&rest)).size > 0;) {
        if (register_called(name) == REG_NONE)
            return refuse(interpreter, "there is no register called %.*s", TEXT_ARG(name));
    }
    if (arguments.size == 0) {
        for (enum reg reg = REG_ZERO; reg < REG_S0; reg++)
            add_register_pair(interpreter, reg, reg + REG_S0);
        add_register_pair(interpreter, REG_HI, REG_LO);
        add_register_pair(interpreter, PLACE_PC, REG_NONE);
    }
    for (struct text name; (name = words_take(&arguments)).size > 0;)
        add_register_pair(interpreter, register_called(name), REG_NONE);
    return true;
}

static bool info_float(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    for (enum reg reg = REG_F0; reg < REG_HI; reg++)
        add_register_pair(interpreter, reg, REG_NONE);
    add_register_pair(interpreter, REG_FLAGS, REG_NONE);
    return true;
}

static bool info_all_registers(struct interpreter *interpreter, struct text arguments)
{
    info_registers(interpreter, text_of(""));
    add_register_pair(interpreter, REG_STATUS, REG_CAUSE);
    add_register_pair(interpreter, REG_EPC, REG_VADDR);
    return info_float(interpreter, arguments);
}

static bool info_frame(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    const struct machine *machine = debugger_machine(interpreter->debugger);
    const struct call_stack *calls = &machine->calls;
    const struct frame *frame = calls->frames.count > 0 ? VEC_LAST(&calls->frames) : NULL;
    uint32_t sp = machine->reg[REG_SP], top = frame ? frame->sp : machine->program->map.sp;
    struct buffer *out = &interpreter->out;
    buffer_add_string(out, "In ");
    report_function(out, interpreter->debugger, calls_depth(calls));
    if (frame) {
        buffer_add_string(out, ", which should return to ");
        format_value(out, machine, (struct value){VALUE_WORD, frame->return_address},
                     FORMAT_ADDRESS);
    }
    buffer_printf(out, ".\nIt has moved $sp by %" PRId32 " bytes.\n", (int32_t)(sp - top));
    struct value value;
    for (uint32_t i = 0; i < MOST_FRAME_WORDS && sp + 4 * (uint64_t)i < top &&
                         place_read(machine, place_in_memory(sp + 4 * i, VALUE_WORD), &value);
         i++) {
        buffer_printf(out, "%5" PRIu32 "($sp)  ", 4 * i);
        format_value(out, machine, value, FORMAT_NATURAL);
        buffer_add_char(out, '\n');
    }
    return true;
}

static bool info_labels(struct interpreter *interpreter, struct text arguments)
{
    struct buffer *out = &interpreter->out;
    size_t size = out->size;
    VEC_EACH(struct symbol *const, entry, &interpreter->debugger->target.setup.program->symbols) {
        const struct symbol *label = *entry;
        if (arguments.size > 0 && !words_abbreviates(arguments, label->name))
            continue;
        size_t start = out->size;
        buffer_printf(out, "0x%08" PRIx32 "  %s  ", label->address, label->code ? "code" : "data");
        utf8_add_printable(out, text_of(label->name));
        if (label->span.file) {
            buffer_add_char(out, ' ');
            format_pad(out, start, COLUMN_WIDTH);
            format_line_name(out, label->span);
        }
        buffer_add_char(out, '\n');
    }
    buffer_add_string(out, out->size > size ? "" : "There are no such labels.\n");
    return true;
}

static bool info_program(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    const struct timeline *timeline = interpreter->debugger->timeline;
    buffer_printf(&interpreter->out,
                  "The program has run %" PRIu64 " instructions%s.\n"
                  "Its history goes back to instruction %" PRIu64 " and takes %.1f MB.\n",
                  timeline_now(timeline),
                  debugger_ended(interpreter->debugger) ? ", and has ended" : "",
                  timeline_first(timeline), (double)timeline_bytes(timeline) / 1e6);
    return true;
}

/* Of those that start alike, the first is the one meant. */
const struct info_topic info_topics[] = {
    {"registers", info_registers},
    {"all-registers", info_all_registers},
    {"frame", info_frame},
    {"float", info_float},
    {"breakpoints", info_breakpoints},
    {"watchpoints", info_breakpoints},
    {"display", info_displays},
    {"stack", do_backtrace},
    {"labels", info_labels},
    {"program", info_program},
    {0},
};

bool do_info(struct interpreter *interpreter, struct text arguments)
{
    struct text word = words_take(&arguments);
    for (const struct info_topic *topic = info_topics; topic->name; topic++) {
        if (words_abbreviates(word, topic->name))
            return topic->run(interpreter, text_trim(arguments));
    }
    refuse(interpreter, "'info' needs one of");
    for (const struct info_topic *topic = info_topics; topic->name; topic++)
        refuse(interpreter, "%s %s", topic == info_topics ? ":" : ",", topic->name);
    return false;
}
