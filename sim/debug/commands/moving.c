/* The commands that move through the run, start it again or change it. */
#include "debug/commands/handlers.h"

#include "system/devices/devices.h"

#include <inttypes.h>

static void show_position(struct interpreter *interpreter, bool expanded)
{
    const struct debugger *debugger = interpreter->debugger;
    interpreter->listed = NOWHERE;
    interpreter->expanded = expanded;
    if (interpreter->has_screen)
        return;
    report_position(&interpreter->out, debugger, expanded);
    VEC_EACH(const struct display, display, &debugger->displays)
        report_display(&interpreter->out, debugger, display);
}

void interpreter_show_position(struct interpreter *interpreter)
{
    show_position(interpreter, false);
}

static bool begin_move(struct interpreter *interpreter)
{
    struct debugger *debugger = interpreter->debugger;
    return debugger_require(debugger,
                            changes_begin(&debugger->changes, debugger_machine(debugger)));
}

/* Counts a stop at a breakpoint. A temporary one is spent, but must be reported first. */
static void count_hit(struct debugger *debugger, const struct outcome *outcome)
{
    struct breakpoint *breakpoint = outcome->breakpoint;
    if (breakpoint && breakpoint->temporary)
        breakpoints_delete(&debugger->breakpoints, breakpoint);
    else if (breakpoint)
        breakpoint->hits++;
}

/* Reports a move. Returns true, for a handler to return. */
static bool end_move(struct interpreter *interpreter, struct outcome outcome, bool by_instruction)
{
    struct debugger *debugger = interpreter->debugger;
    changes_end(&debugger->changes, debugger_machine(debugger));
    interpreter->listed = NOWHERE;
    if (debugger->broken)
        return true;
    bool live = report_outcome(&interpreter->out, debugger, &outcome);
    count_hit(debugger, &outcome);
    if (debugger->broken || !live)
        return true;
    const struct devices *devices = debugger_devices(debugger);
    if (!interpreter->has_screen && outcome.stop == STOP_INTERRUPTED && devices &&
        devices_listening(devices))
        buffer_add_string(&interpreter->out,
                          "To press a key for the program, type as in 'key a'.\n");
    /* On a screen the highlights say it, so there is only room for a step's. */
    if (!interpreter->has_screen || outcome.reason == REASON_ARRIVED)
        report_changes(&interpreter->out, debugger, by_instruction);
    show_position(interpreter, by_instruction);
    return true;
}

static bool can_go_forward(struct interpreter *interpreter)
{
    enum stop ended = debugger_ended(interpreter->debugger);
    return !ended || refuse(interpreter,
                            "the program has %s; go back with 'reverse-step', or start "
                            "again with 'run'",
                            ended == STOP_FAULT ? "crashed" : "ended");
}

static struct outcome move_repeatedly(struct debugger *debugger, uint64_t count, enum stride stride,
                                      enum direction direction)
{
    if (stride == STRIDE_INSTRUCTION && count > 1)
        return move_instructions(debugger, count, direction);
    for (;;) {
        struct outcome outcome = move_by(debugger, stride, direction);
        bool arrived =
            stride == STRIDE_ALL ? outcome.breakpoint != NULL : outcome.reason == REASON_ARRIVED;
        if (--count == 0 || !arrived || debugger->broken)
            return outcome;
        count_hit(debugger, &outcome);
        if (direction == BACKWARD && debugger_is_interrupted(debugger))
            return (struct outcome){REASON_MACHINE_STOP, STOP_INTERRUPTED, .backward = true};
    }
}

static bool move(struct interpreter *interpreter, struct text arguments, enum stride stride,
                 enum direction direction)
{
    struct debugger *debugger = interpreter->debugger;
    uint64_t count = 1;
    if (arguments.size > 0 && !read_count(interpreter, arguments, &count))
        return false;
    if (count == 0)
        return refuse(interpreter, "the count must be at least 1");
    if (direction == FORWARD && !can_go_forward(interpreter))
        return false;
    bool leaves_call = stride == STRIDE_OUT && !move_out_leaves_handler(debugger);
    if (leaves_call && search_depth(debugger_machine(debugger)) == 0)
        return refuse(interpreter, "the program is not inside a call");
    if (!begin_move(interpreter))
        return true;

    struct outcome outcome = move_repeatedly(debugger, count, stride, direction);
    if (leaves_call && direction == FORWARD && outcome.reason == REASON_ARRIVED) {
        const struct machine *machine = debugger_machine(debugger);
        buffer_add_string(&interpreter->out, "Returned with $v0 = ");
        format_value(&interpreter->out, machine, (struct value){VALUE_WORD, machine->reg[REG_V0]},
                     FORMAT_NATURAL);
        buffer_add_char(&interpreter->out, '\n');
    }
    return end_move(interpreter, outcome, stride <= STRIDE_INSTRUCTION_OVER);
}

#define MOVES(id, stride)                                                        \
    bool do_##id(struct interpreter *interpreter, struct text arguments)         \
    {                                                                            \
        return move(interpreter, arguments, stride, FORWARD);                    \
    }                                                                            \
    bool do_reverse_##id(struct interpreter *interpreter, struct text arguments) \
    {                                                                            \
        return move(interpreter, arguments, stride, BACKWARD);                   \
    }

MOVES(stepi, STRIDE_INSTRUCTION)
MOVES(nexti, STRIDE_INSTRUCTION_OVER)
MOVES(step, STRIDE_LINE)
MOVES(next, STRIDE_LINE_OVER)
MOVES(finish, STRIDE_OUT)
MOVES(continue, STRIDE_ALL)

bool do_until(struct interpreter *interpreter, struct text arguments)
{
    struct location location = {0};
    if (!can_go_forward(interpreter) ||
        (arguments.size > 0 && !read_location(interpreter, arguments, &location)))
        return false;
    if (begin_move(interpreter))
        end_move(interpreter,
                 move_until(interpreter->debugger, arguments.size > 0 ? &location : NULL), false);
    location_free(&location);
    return true;
}

static void report_no_origin(struct buffer *out, const struct debugger *debugger,
                             struct place place)
{
    const struct timeline *timeline = debugger->timeline;
    const struct devices *devices = debugger_devices(debugger);
    bool by_device = devices && place.reg == REG_NONE && devices_own(devices, place.address);
    struct value value;
    place_read(timeline->machine, place, &value);
    buffer_add_string(out, by_device ? "No instruction has written " : "Nothing has written ");
    format_place(out, timeline->machine, place);
    buffer_add_string(out, by_device ? ": it holds " : ": it has held ");
    format_value(out, timeline->machine, value, FORMAT_NATURAL);
    if (by_device)
        buffer_add_string(out, ", which comes from its device.\n");
    else
        buffer_printf(out, " since the start of %s.\n",
                      timeline_first(timeline) ? "history" : "the program");
}

bool do_origin(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    struct place place;
    if (!read_place(interpreter, arguments, false, &place))
        return false;
    if (place.reg == PLACE_PC)
        return do_reverse_stepi(interpreter, text_of(""));
    if (!begin_move(interpreter))
        return true;
    struct outcome outcome = move_to_origin(debugger, place);
    if (outcome.reason != REASON_NO_HISTORY)
        return end_move(interpreter, outcome, false);
    changes_end(&debugger->changes, debugger_machine(debugger));
    report_no_origin(&interpreter->out, debugger, place);
    return true;
}

bool do_goto(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    uint64_t step;
    if (!read_count(interpreter, arguments, &step) ||
        (step > timeline_now(debugger->timeline) && !can_go_forward(interpreter)))
        return false;
    return !begin_move(interpreter) || end_move(interpreter, move_to_step(debugger, step), false);
}

bool do_start(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    debugger_restart(interpreter->debugger);
    if (!interpreter->debugger->broken)
        show_position(interpreter, false);
    return true;
}

bool do_run(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    if (arguments.size > 0)
        return refuse(interpreter, "'run' takes nothing after it; start phobos with --stdin FILE "
                                   "for input, or with the arguments after --");
    debugger_restart(debugger);
    if (debugger->broken || !begin_move(interpreter))
        return true;
    struct outcome outcome = search_here(debugger);
    return end_move(interpreter,
                    outcome.breakpoint ? outcome : move_by(debugger, STRIDE_ALL, FORWARD), false);
}

bool do_reload(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    struct debugger *debugger = interpreter->debugger;
    const struct debug_target *target = &debugger->target;
    if (!target->reload)
        return refuse(interpreter, "this program cannot be loaded again; 'start' restarts it");
    struct program *program = target->reload(target->context, &interpreter->out);
    if (!program)
        return refuse(interpreter, "the program was not reloaded, so this is still the old one");
    interpreter->listed = NOWHERE;
    debugger_replace_program(debugger, program, &interpreter->out);
    if (debugger->broken)
        return true;
    buffer_add_string(&interpreter->out, "Reloaded. The program is at its start.\n");
    show_position(interpreter, false);
    return true;
}

/* Cuts "PLACE = VALUE" at the sign that is no part of an operator or a character. */
static bool cut_assignment(struct text *left, struct text *right)
{
    for (size_t i = 1; i < left->size; i++) {
        if (left->data[i] == '=' && !strchr("=!<>'", left->data[i - 1]) &&
            (i + 1 == left->size || left->data[i + 1] != '=')) {
            *right = (struct text){left->data + i + 1, left->size - i - 1};
            left->size = i;
            return true;
        }
    }
    return false;
}

static bool check_assignment(struct interpreter *interpreter, struct place place,
                             struct value value)
{
    uint32_t size = value_type_size(place.type);
    int64_t number = value_integer(value), limit = INT64_C(1) << (size < 4 ? 8 * size : 32);
    enum stop ended = debugger_ended(interpreter->debugger);
    if (place.reg == REG_ZERO)
        return refuse(interpreter, "$zero is always 0");
    if (place.count > 1)
        return refuse(interpreter, "'set' changes one value at a time");
    if (!value_type_is_real(place.type) && value_type_is_real(value.type))
        return refuse(interpreter, "that place holds a whole number; for the bits of a float, "
                                   "write *(float *)ADDRESS");
    if (place.reg == PLACE_PC &&
        !machine_fetch(debugger_machine(interpreter->debugger), (uint32_t)number))
        return refuse(interpreter,
                      "there is no instruction at 0x%08" PRIx32
                      "; give a label, as in 'set $pc = loop'",
                      (uint32_t)number);
    if (size < 4 && (number >= limit || number < -limit / 2))
        return refuse(interpreter, "%" PRId64 " does not fit in %s", number,
                      size == 1 ? "a byte" : "a halfword");
    return ended == STOP_FAULT || can_go_forward(interpreter);
}

/* A jump to where there is no code fails only after its delay slot. */
static void undo_crash(struct debugger *debugger)
{
    const struct progress *now = &debugger_machine(debugger)->now;
    bool jumped = !now->ended;
    move_to_step(debugger, now->steps - 1);
    if (jumped && now->in_delay_slot && !debugger->broken)
        move_to_step(debugger, now->steps - 1);
}

bool do_set(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    struct machine *machine = debugger_machine(debugger);
    struct text rest = arguments, right, first = words_take(&rest);
    if ((text_is(first, "var") || text_is(first, "variable")) && !words_take_symbol(&rest, "="))
        arguments = rest;
    if (!cut_assignment(&arguments, &right))
        return refuse(interpreter, "write it as 'set $t0 = 5' or 'set array[2] = -1'");
    if (strchr("+-*/%&|^", arguments.data[arguments.size - 1]))
        return refuse(interpreter, "'set' takes a plain '=', as in 'set $t0 = $t0 + 1'");

    struct place place;
    struct value value;
    if (!read_place(interpreter, arguments, false, &place))
        return false;
    struct expression *expression = read_expression(interpreter, right);
    bool known = expression && expression_value(expression, machine, &value, &interpreter->error);
    expression_free(expression);
    if (!known || !check_assignment(interpreter, place, value))
        return false;
    if (!begin_move(interpreter))
        return true;

    bool crashed = debugger_ended(debugger) && machine->now.steps > 0;
    if (crashed) {
        buffer_add_string(&interpreter->out, "Went back to before the instruction that failed.\n");
        undo_crash(debugger);
    }
    if (!debugger->broken)
        debugger_set(debugger, place, value);
    changes_end(&debugger->changes, machine);
    report_changes(&interpreter->out, debugger, true);
    if (crashed || place.reg == PLACE_PC)
        show_position(interpreter, false);
    return true;
}
