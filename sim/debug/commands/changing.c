/* The commands that change the run. */
#include "debug/commands/handlers.h"

#include "debug/edits.h"
#include "system/devices/key_script.h"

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

static bool read_assignment(struct interpreter *interpreter, struct text text, struct place *place,
                            struct value *value)
{
    struct text rest = text, right, first = scan_word(&rest);
    if ((text_is(first, "var") || text_is(first, "variable")) && !scan_symbol(&rest, "="))
        text = rest;
    if (!cut_assignment(&text, &right))
        return commands_refuse(interpreter, "write it as 'set $t0 = 5' or 'set array[2] = -1'");
    if (strchr("+-*/%&|^", text.data[text.size - 1]))
        return commands_refuse(interpreter, "'set' takes a plain '=', as in 'set $t0 = $t0 + 1'");
    if (!commands_read_place(interpreter, text, false, place))
        return false;
    const struct machine *machine = debugger_machine(interpreter->debugger);
    struct expression *expression = commands_read_expression(interpreter, right);
    bool known = expression && expression_value(expression, machine, value, &interpreter->error);
    expression_free(expression);
    if (known && place->count > 1)
        return commands_refuse(interpreter, "'set' changes one value at a time");
    return known;
}

bool commands_set(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    uint64_t step = timeline_now(debugger->timeline);
    struct place place = {0};
    struct value value = {0};
    if (!read_assignment(interpreter, arguments, &place, &value) ||
        !commands_advise(interpreter, debugger_set(debugger, place, value, &interpreter->error)))
        return false;
    bool went_back = timeline_now(debugger->timeline) < step;
    if (went_back)
        buffer_add_string(&interpreter->out, "Went back to before the instruction that failed.\n");
    report_changes(&interpreter->out, debugger, true);
    if (went_back || place.reg == PLACE_PC)
        interpreter_show_position(interpreter);
    return true;
}

bool commands_key(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    struct key_event event = {0};
    bool is_key = key_script_next(&arguments, &event) && arguments.size == 0 && !event.stop &&
                  !event.pause_ms && !event.pause_sleeps;
    if (!is_key && debugger_has_keyboard(debugger))
        return commands_refuse(interpreter,
                               "give one key, as in 'key a', 'key <space>' or 'key <enter>'");
    enum refusal refusal = debugger_press_key(debugger, event.key, &interpreter->error);
    if (refusal == REFUSAL_ENDED)
        return commands_refuse(interpreter, "; go back first, or 'start' again");
    if (!commands_advise(interpreter, refusal))
        return false;
    buffer_printf(&interpreter->out, "Pressed key %d", event.key);
    if (debugger_machine(debugger)->now.interrupt)
        buffer_add_string(&interpreter->out, ", and an interrupt comes next");
    buffer_add_string(&interpreter->out, ".\n");
    return true;
}
