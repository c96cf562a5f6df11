/* The commands that show the calls in progress, and select one of them. */
#include "debug/commands/handlers.h"

#include <inttypes.h>

enum {
    INNER_FRAMES = 12,
    OUTER_FRAMES = 4,
    MOST_FRAME_WORDS = 64,
};

static void show_frame(struct interpreter *interpreter, uint64_t number)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    struct debug_frame frame = frames_get(interpreter->debugger, number);
    struct buffer *out = &interpreter->out;
    buffer_printf(out, "#%-2" PRIu64 " ", number);
    frames_add_name(out, machine->program, frame);
    buffer_add_string(out, " at ");
    report_outermost_line(out, machine, frame.pc);
    if (frame.has_exception_pc) {
        buffer_add_string(out, "    entered from ");
        frames_add_function(out, machine->program, frame.function);
        buffer_add_string(out, " at ");
        report_outermost_line(out, machine, frame.exception_pc);
    }
}

bool commands_backtrace(struct interpreter *interpreter, struct text arguments)
{
    const struct debugger *debugger = interpreter->debugger;
    uint64_t forgotten = debugger_machine(debugger)->calls.forgotten;
    uint64_t count = frames_count(debugger), inner = INNER_FRAMES, outer = OUTER_FRAMES;
    if (arguments.size > 0 && !commands_read_count(interpreter, arguments, &inner))
        return false;
    if (arguments.size > 0 || forgotten > 0)
        outer = 0;
    for (uint64_t number = 0; number < count; number++) {
        if (number == inner && count - number > outer) {
            buffer_printf(&interpreter->out, "... %" PRIu64 " more\n",
                          count - outer - number + forgotten);
            number = count - outer - 1;
        } else {
            show_frame(interpreter, number);
        }
    }
    if (debugger->selected_frame > 0)
        buffer_printf(&interpreter->out, "Frame #%" PRIu64 " is selected.\n",
                      debugger->selected_frame);
    return true;
}

void commands_note_registers(struct interpreter *interpreter)
{
    if (interpreter->debugger->selected_frame > 0)
        buffer_add_string(&interpreter->out, "Registers are those of frame #0; 'info frame' shows "
                                             "what this one has on the stack.\n");
}

static bool select_frame(struct interpreter *interpreter, uint64_t number)
{
    struct debugger *debugger = interpreter->debugger;
    bool was_innermost = debugger->selected_frame == 0;
    if (!frames_select(debugger, number))
        return commands_refuse(
            interpreter, "no frame at level %" PRIu64 "; 'backtrace' shows the calls", number);
    interpreter->listed = NOWHERE;
    show_frame(interpreter, number);
    if (was_innermost)
        commands_note_registers(interpreter);
    return true;
}

bool commands_frame(struct interpreter *interpreter, struct text arguments)
{
    uint64_t number = interpreter->debugger->selected_frame;
    if (arguments.size > 0 && !commands_read_count(interpreter, arguments, &number))
        return false;
    return select_frame(interpreter, number);
}

/* As in gdb, `up` and `down` with a count go as far as they can, and refuse only without one. */

bool commands_up(struct interpreter *interpreter, struct text arguments)
{
    uint64_t selected = interpreter->debugger->selected_frame, count = 1;
    uint64_t room = frames_count(interpreter->debugger) - 1 - selected;
    if (arguments.size > 0 && !commands_read_count(interpreter, arguments, &count))
        return false;
    if (arguments.size == 0 && room == 0)
        return commands_refuse(interpreter, "initial frame selected; you can't go up");
    return select_frame(interpreter, selected + (count < room ? count : room));
}

bool commands_down(struct interpreter *interpreter, struct text arguments)
{
    uint64_t selected = interpreter->debugger->selected_frame, count = 1;
    if (arguments.size > 0 && !commands_read_count(interpreter, arguments, &count))
        return false;
    if (arguments.size == 0 && selected == 0)
        return commands_refuse(interpreter, "bottom (innermost) frame selected; you can't go down");
    return select_frame(interpreter, count < selected ? selected - count : 0);
}

bool commands_info_frame(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    const struct debugger *debugger = interpreter->debugger;
    const struct machine *machine = debugger_machine(debugger);
    struct debug_frame frame = frames_selected(debugger);
    struct buffer *out = &interpreter->out;
    buffer_add_string(out, "In ");
    frames_add_name(out, machine->program, frame);
    if (frame.in_handler) { /* it has no frame of its own, so the rest is about that function */
        buffer_add_string(out, ", which interrupted ");
        frames_add_function(out, machine->program, frame.function);
    }
    if (frame.has_caller) {
        buffer_add_string(out, ", which should return to ");
        format_value(out, machine, (struct value){VALUE_WORD, frame.return_address},
                     FORMAT_ADDRESS);
    }
    buffer_printf(out, ".\nIt has moved $sp by %" PRId32 " bytes",
                  (int32_t)(frame.sp - frame.entry_sp));
    if (frame.number > 0)
        buffer_printf(out, ", to 0x%08" PRIx32, frame.sp);
    buffer_add_string(out, ".\n");

    struct place words = variables_stack_of(frame);
    for (uint32_t i = 0; i < words.count && i < MOST_FRAME_WORDS; i++) {
        struct variable word = variables_element(debugger, words, i);
        if (!word.readable)
            break;
        /* In an expression $sp is frame 0's, so an outer frame's words go by their addresses. */
        if (frame.number > 0)
            buffer_printf(out, "  0x%08" PRIx32 "  ", word.place.address);
        else
            buffer_printf(out, "%5" PRIu32 "($sp)  ", 4 * i);
        format_value(out, machine, word.value, FORMAT_NATURAL);
        buffer_add_char(out, '\n');
    }
    return true;
}
