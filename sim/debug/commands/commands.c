/* Finding a command and running it. */
#include "debug/commands/handlers.h"

#include "support/suggest.h"

const struct command_row commands_table[] = {
#define GROUP(title) {.summary = (title)},
#define COMMAND(id, name, aliases, ...) {name, aliases, commands_##id, __VA_ARGS__},
#include "debug/commands/commands.def"
#undef COMMAND
#undef GROUP
};

const size_t commands_table_size = COUNT_OF(commands_table);

/* Commands of gdb's that have no place here, and what to do instead. */
static const struct {
    const char *names, *advice;
} absent_commands[] = {
    {"jump j return", "to go on elsewhere, type 'set $pc = LABEL'"},
    {"printf output echo call", "'print' shows a value, and 'display' does so at every stop"},
    {"source", "to run a file of commands, start phobos with -x FILE"},
    {"kill starti", "'start' begins a new run"},
    {"record rec", "every run is recorded, so you can always go back"},
    {"layout tui", "the full screen is the default on a terminal, and Tab enlarges a pane"},
};

/* What to do about a refusal of the engine's. */
static const char *const advice_on_refusal[] = {
    [REFUSAL_ENDED] = "go back with 'reverse-step', or start again with 'run'",
    [REFUSAL_NO_INSTRUCTION] = "give a label, as in 'set $pc = loop'",
    [REFUSAL_NO_KEYBOARD] = "start phobos with --mmio",
    [REFUSAL_WATCHES_PC] = "use 'break' or 'step'",
    [REFUSAL_WATCHES_CODE] = "to stop when it runs, use 'break'",
};

void interpreter_close(struct interpreter *interpreter)
{
    buffer_free(&interpreter->out);
    buffer_free(&interpreter->again);
    buffer_free(&interpreter->error);
}

static bool is_among(struct text word, const char *names)
{
    for (struct text rest = text_of(names), name; (name = scan_word(&rest)).size > 0;) {
        if (text_equal_nocase(name, word))
            return true;
    }
    return false;
}

static void explain_unknown(struct buffer *error, struct text word, const char *advice,
                            struct text nearest)
{
    buffer_printf(error, "there is no command '%.*s'; ", TEXT_ARG(word));
    if (advice)
        buffer_add_string(error, advice);
    else if (nearest.size > 0)
        buffer_printf(error, "did you mean '%.*s'?", TEXT_ARG(nearest));
    else if (scan_is_digit(word.data[0]))
        buffer_add_string(error, "to give the program input, 'continue' until it asks");
    else
        buffer_add_string(error, "'help' lists them");
}

static const char *advice_for(struct text word)
{
    for (size_t i = 0; i < COUNT_OF(absent_commands); i++) {
        if (is_among(word, absent_commands[i].names))
            return absent_commands[i].advice;
    }
    return NULL;
}

const struct command_row *commands_named(struct text word)
{
    for (size_t i = 0; i < commands_table_size; i++) {
        const struct command_row *command = &commands_table[i];
        if (command->run && (is_among(word, command->name) || is_among(word, command->aliases)))
            return command;
    }
    return NULL;
}

const struct command_row *commands_find(struct text word, struct buffer *error)
{
    const struct command_row *named = commands_named(word);
    if (named)
        return named;
    const struct command_row *end = commands_table + commands_table_size, *shortest = NULL;
    struct suggestion suggestion = suggest_for(word);
    for (const struct command_row *command = commands_table; command < end; command++) {
        if (!command->run)
            continue;
        suggest_consider(&suggestion, text_of(command->name));
        if (scan_abbreviates(word, command->name) &&
            (!shortest || strlen(command->name) < strlen(shortest->name)))
            shortest = command;
    }
    const char *advice = advice_for(word);
    if (!shortest || advice) {
        explain_unknown(error, word, advice, suggestion.best);
        return NULL;
    }

    /* "ste" is step, though stepi starts so too. */
    size_t size = error->size;
    bool ambiguous = false;
    buffer_printf(error, "'%.*s' could be %s", TEXT_ARG(word), shortest->name);
    for (const struct command_row *command = commands_table; command < end; command++) {
        if (command->run && command != shortest && scan_abbreviates(word, command->name)) {
            buffer_printf(error, " or %s", command->name);
            ambiguous |= !scan_abbreviates(text_of(shortest->name), command->name);
        }
    }
    if (!ambiguous)
        buffer_truncate(error, size);
    return ambiguous ? NULL : shortest;
}

bool commands_refuse(struct interpreter *interpreter, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buffer_vprintf(&interpreter->error, format, args);
    va_end(args);
    return false;
}

bool commands_advise(struct interpreter *interpreter, enum refusal refusal)
{
    if (advice_on_refusal[refusal])
        buffer_printf(&interpreter->error, "; %s", advice_on_refusal[refusal]);
    return refusal == REFUSAL_NONE;
}

void commands_repeat_as(struct interpreter *interpreter, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buffer_truncate(&interpreter->again, 0);
    buffer_vprintf(&interpreter->again, format, args);
    va_end(args);
}

struct scope interpreter_scope(const struct interpreter *interpreter)
{
    struct scope scope = debugger_scope(interpreter->debugger);
    if (interpreter->listed.file)
        scope.file = interpreter->listed.file;
    return scope;
}

struct expression *commands_read_expression(struct interpreter *interpreter, struct text text)
{
    return expression_parse(text, interpreter_scope(interpreter), &interpreter->error);
}

bool commands_read_location(struct interpreter *interpreter, struct text text,
                            struct location *location)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    if (text_trim(text).size == 0)
        return location_of_address(location, machine,
                                   frames_selected(interpreter->debugger).resume_pc,
                                   &interpreter->error);
    return location_parse(location, text, interpreter_scope(interpreter), machine,
                          &interpreter->error);
}

bool commands_read_place(struct interpreter *interpreter, struct text text, bool whole_label,
                         struct place *place)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    if (text_trim(text).size == 0)
        return commands_refuse(interpreter,
                               "name a register or memory, such as $t0, array+8 or 4($sp)");
    struct expression *expression = commands_read_expression(interpreter, text);
    bool found = expression && expression_place(expression, machine, place, &interpreter->error);
    if (found && whole_label && expression_label(expression) && !expression_count(expression)) {
        uint32_t size = value_type_size(place->type);
        place->count = (place_label_size(machine->program, place->address) + size - 1) / size;
    }
    expression_free(expression);
    return found;
}

bool commands_read_count(struct interpreter *interpreter, struct text text, uint64_t *count)
{
    if (text.size == 0)
        return commands_refuse(interpreter, "a number is missing");
    return scan_parse_number(text, count) ||
           commands_refuse(interpreter, "expected a number, not '%.*s'", TEXT_ARG(text));
}

static bool dispatch(struct interpreter *interpreter, struct text line)
{
    struct text rest = line, word = scan_word(&rest);
    for (size_t i = 1; i < word.size; i++) {
        if (strchr("/$*", word.data[i]))
            word.size = i;
    }
    rest = text_trim((struct text){word.data + word.size, line.size - word.size});
    const struct command_row *command = commands_find(word, &interpreter->error);
    if (!command)
        return false;
    if (command->flags & BARE && rest.size > 0)
        return commands_refuse(interpreter, "'%s' takes nothing after it", command->name);
    if (command->flags & REPEATS)
        buffer_add_text(&interpreter->again, line);
    return command->run(interpreter, rest);
}

static void check_memory(struct interpreter *interpreter)
{
    debugger_require(interpreter->debugger, !interpreter->out.failed);
    interpreter->quit |= interpreter->debugger->broken;
}

struct session_status interpreter_advance(struct interpreter *interpreter, uint64_t budget)
{
    struct debugger *debugger = interpreter->debugger;
    struct session_status status = debugger_advance(debugger, budget);
    if (interpreter->moving && !debugger->move && !debugger->broken) {
        interpreter->moving = false;
        commands_report_move(interpreter);
    }
    check_memory(interpreter);
    return status;
}

void interpreter_begin(struct interpreter *interpreter, struct text line)
{
    if (interpreter->moving) {
        debugger_cancel_move(interpreter->debugger);
        interpreter_advance(interpreter, 1);
    }
    if (interpreter->debugger->broken)
        return;
    struct buffer again = interpreter->again;
    interpreter->again = (struct buffer){0};
    line = text_trim(line);
    if (line.size == 0)
        line = buffer_text(&again);
    buffer_truncate(&interpreter->error, 0);
    if (line.size > 0 && memchr(line.data, '\0', line.size))
        interpreter->refused =
            !commands_refuse(interpreter, "a command cannot hold a NUL character");
    else
        interpreter->refused = line.size > 0 && line.data[0] != '#' && !dispatch(interpreter, line);
    buffer_free(&again);

    if (interpreter->refused) {
        buffer_truncate(&interpreter->again, 0);
        buffer_add_string(&interpreter->out, "error: ");
        format_source(&interpreter->out, buffer_text(&interpreter->error));
        buffer_add_char(&interpreter->out, '\n');
    }
    check_memory(interpreter);
}

void interpreter_execute(struct interpreter *interpreter, struct text line)
{
    interpreter_begin(interpreter, line);
    while (interpreter->moving && !interpreter->debugger->broken)
        interpreter_advance(interpreter, NO_STEP_LIMIT);
}

bool commands_quit(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    interpreter->quit = true;
    return true;
}
