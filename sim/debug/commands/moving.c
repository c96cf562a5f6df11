/* The commands that move through the run or start it again. */
#include "debug/commands/handlers.h"

#include "system/devices/devices.h"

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

void commands_report_move(struct interpreter *interpreter)
{
    const struct debugger *debugger = interpreter->debugger;
    const struct outcome *outcome = &debugger->outcome;
    const struct move *move = &interpreter->move;
    if (outcome->reason == REASON_NO_ORIGIN) {
        report_no_origin(&interpreter->out, debugger, move->place);
        return;
    }
    interpreter->listed = NOWHERE;
    report_outcome(&interpreter->out, debugger);
    if (stop_is_final(outcome->stop))
        return;
    const struct devices *devices = debugger_devices(debugger);
    if (!interpreter->has_screen && outcome->stop == STOP_INTERRUPTED && devices &&
        devices_listening(devices))
        buffer_add_string(&interpreter->out,
                          "To press a key for the program, type as in 'key a'.\n");
    bool by_instruction = move->kind == MOVE_INSTRUCTION || move->kind == MOVE_INSTRUCTION_OVER;
    /* On a screen the highlights say it, so there is only room for a step's. */
    if (!interpreter->has_screen || outcome->reason == REASON_ARRIVED)
        report_changes(&interpreter->out, debugger, by_instruction);
    show_position(interpreter, by_instruction);
}

static bool begin_move(struct interpreter *interpreter, struct move move)
{
    interpreter->move = move;
    interpreter->moving = commands_advise(
        interpreter, debugger_begin_move(interpreter->debugger, move, &interpreter->error));
    return interpreter->moving;
}

static bool begin_counted(struct interpreter *interpreter, struct text arguments, struct move move)
{
    move.count = 1;
    if (arguments.size > 0 && !commands_read_count(interpreter, arguments, &move.count))
        return false;
    if (move.count == 0)
        return commands_refuse(interpreter, "the count must be at least 1");
    return begin_move(interpreter, move);
}

#define MOVES(id, kind)                                                                      \
    bool commands_##id(struct interpreter *interpreter, struct text arguments)               \
    {                                                                                        \
        return begin_counted(interpreter, arguments, (struct move){kind});                   \
    }                                                                                        \
    bool commands_reverse_##id(struct interpreter *interpreter, struct text arguments)       \
    {                                                                                        \
        return begin_counted(interpreter, arguments, (struct move){kind, .backward = true}); \
    }

MOVES(stepi, MOVE_INSTRUCTION)
MOVES(nexti, MOVE_INSTRUCTION_OVER)
MOVES(step, MOVE_LINE)
MOVES(next, MOVE_LINE_OVER)
MOVES(finish, MOVE_OUT)
MOVES(continue, MOVE_CONTINUE)

bool commands_until(struct interpreter *interpreter, struct text arguments)
{
    /* An ended run is refused whatever the location is. */
    if (arguments.size == 0 || debugger_ended(interpreter->debugger))
        return begin_move(interpreter, (struct move){MOVE_PAST_LOOP});
    struct location location;
    if (!commands_read_location(interpreter, arguments, &location))
        return false;
    bool begun = begin_move(interpreter, (struct move){MOVE_TO_LOCATION, .location = &location});
    location_free(&location);
    return begun;
}

bool commands_origin(struct interpreter *interpreter, struct text arguments)
{
    struct move move = {MOVE_TO_ORIGIN};
    if (!commands_read_place(interpreter, arguments, false, &move.place))
        return false;
    if (move.place.reg == PLACE_PC)
        move = (struct move){MOVE_INSTRUCTION, .backward = true};
    return begin_move(interpreter, move);
}

bool commands_goto(struct interpreter *interpreter, struct text arguments)
{
    struct move move = {MOVE_TO_STEP};
    return commands_read_count(interpreter, arguments, &move.step) && begin_move(interpreter, move);
}

bool commands_start(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    debugger_restart(interpreter->debugger);
    if (!interpreter->debugger->broken)
        show_position(interpreter, false);
    return true;
}

bool commands_run(struct interpreter *interpreter, struct text arguments)
{
    if (arguments.size > 0)
        return commands_refuse(interpreter,
                               "'run' takes nothing after it; start phobos with --stdin FILE "
                               "for input, or with the arguments after --");
    return begin_move(interpreter, (struct move){MOVE_FROM_START});
}

bool commands_reload(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    struct debugger *debugger = interpreter->debugger;
    const struct debug_target *target = &debugger->target;
    if (!target->reload)
        return commands_refuse(interpreter,
                               "this program cannot be loaded again; 'start' restarts it");
    struct program *program = target->reload(target->context, &interpreter->out);
    if (!program)
        return commands_refuse(interpreter,
                               "the program was not reloaded, so this is still the old one");
    interpreter->listed = NOWHERE;
    debugger_replace_program(debugger, program, &interpreter->out);
    if (debugger->broken)
        return true;
    buffer_add_string(&interpreter->out, "Reloaded. The program is at its start.\n");
    show_position(interpreter, false);
    return true;
}
