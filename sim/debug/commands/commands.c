/* Finding a command and running it. */
#include "debug/commands/handlers.h"

#include "support/suggest.h"

const struct command_info command_infos[] = {
#define GROUP(title) {.summary = (title)},
#define COMMAND(id, name, aliases, ...) {name, aliases, do_##id, __VA_ARGS__},
#include "debug/commands/commands.def"
#undef COMMAND
#undef GROUP
};

const size_t command_info_count = COUNT_OF(command_infos);

/* Commands of gdb's that have no place here, and what to do instead. */
static const struct {
    const char *names, *advice;
} absent_commands[] = {
    {"frame f up down", "'backtrace' shows the calls, and 'reverse-finish' goes back to a caller"},
    {"jump j return", "to go on elsewhere, type 'set $pc = LABEL'"},
    {"printf output echo call", "'print' shows a value, and 'display' does so at every stop"},
    {"source", "to run a file of commands, start phobos with -x FILE"},
    {"kill starti", "'start' begins a new run"},
    {"record rec", "every run is recorded, so you can always go back"},
    {"layout tui", "the full screen is the default on a terminal, and Tab enlarges a pane"},
};

void interpreter_close(struct interpreter *interpreter)
{
    buffer_free(&interpreter->out);
    buffer_free(&interpreter->again);
    buffer_free(&interpreter->error);
}

static bool is_among(struct text word, const char *names)
{
    for (struct text rest = text_of(names), name; (name = words_take(&rest)).size > 0;) {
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
    else if (words_is_digit(word.data[0]))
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

const struct command_info *command_info_named(struct text word)
{
    for (size_t i = 0; i < command_info_count; i++) {
        const struct command_info *command = &command_infos[i];
        if (command->run && (is_among(word, command->name) || is_among(word, command->aliases)))
            return command;
    }
    return NULL;
}

const struct command_info *command_info_find(struct text word, struct buffer *error)
{
    const struct command_info *named = command_info_named(word);
    if (named)
        return named;
    const struct command_info *end = command_infos + command_info_count, *shortest = NULL;
    struct suggestion suggestion = suggest_for(word);
    for (const struct command_info *command = command_infos; command < end; command++) {
        if (!command->run)
            continue;
        suggest_consider(&suggestion, text_of(command->name));
        if (words_abbreviates(word, command->name) &&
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
    for (const struct command_info *command = command_infos; command < end; command++) {
        if (command->run && command != shortest && words_abbreviates(word, command->name)) {
            buffer_printf(error, " or %s", command->name);
            ambiguous |= !words_abbreviates(text_of(shortest->name), command->name);
        }
    }
    if (!ambiguous)
        buffer_truncate(error, size);
    return ambiguous ? NULL : shortest;
}

bool refuse(struct interpreter *interpreter, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buffer_vprintf(&interpreter->error, format, args);
    va_end(args);
    return false;
}

void repeat_as(struct interpreter *interpreter, const char *format, ...)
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
    scope.file = interpreter->listed.file ? interpreter->listed.file : scope.file;
    return scope;
}

struct expression *read_expression(struct interpreter *interpreter, struct text text)
{
    return expression_parse(text, interpreter_scope(interpreter), &interpreter->error);
}

bool read_location(struct interpreter *interpreter, struct text text, struct location *location)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    if (text_trim(text).size == 0)
        return location_of_address(location, machine, debugger_pc(interpreter->debugger),
                                   &interpreter->error);
    return location_parse(location, text, interpreter_scope(interpreter), machine,
                          &interpreter->error);
}

bool read_place(struct interpreter *interpreter, struct text text, bool whole_label,
                struct place *place)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    if (text_trim(text).size == 0)
        return refuse(interpreter, "name a register or memory, such as $t0, array+8 or 4($sp)");
    struct expression *expression = read_expression(interpreter, text);
    bool found = expression && expression_place(expression, machine, place, &interpreter->error);
    if (found && whole_label && expression_label(expression) && !expression_count(expression)) {
        uint32_t size = value_type_size(place->type);
        place->count = (label_extent(machine->program, place->address) + size - 1) / size;
    }
    expression_free(expression);
    return found;
}

bool read_count(struct interpreter *interpreter, struct text text, uint64_t *count)
{
    if (text.size == 0)
        return refuse(interpreter, "a number is missing");
    return words_parse_number(text, count) ||
           refuse(interpreter, "expected a number, not '%.*s'", TEXT_ARG(text));
}

static bool dispatch(struct interpreter *interpreter, struct text line)
{
    struct text rest = line, word = words_take(&rest);
    for (size_t i = 1; i < word.size; i++) {
        if (strchr("/$*", word.data[i]))
            word.size = i;
    }
    rest = text_trim((struct text){word.data + word.size, line.size - word.size});
    const struct command_info *command = command_info_find(word, &interpreter->error);
    if (!command)
        return false;
    if (command->flags & BARE && rest.size > 0)
        return refuse(interpreter, "'%s' takes nothing after it", command->name);
    if (command->flags & REPEATS)
        buffer_add_text(&interpreter->again, line);
    return command->run(interpreter, rest);
}

void interpreter_execute(struct interpreter *interpreter, struct text line)
{
    struct buffer again = interpreter->again;
    interpreter->again = (struct buffer){0};
    line = text_trim(line);
    line = line.size > 0 ? line : buffer_text(&again);
    buffer_truncate(&interpreter->error, 0);
    if (line.size > 0 && memchr(line.data, '\0', line.size))
        interpreter->refused = !refuse(interpreter, "a command cannot hold a NUL character");
    else
        interpreter->refused = line.size > 0 && line.data[0] != '#' && !dispatch(interpreter, line);
    buffer_free(&again);

    if (interpreter->refused) {
        buffer_truncate(&interpreter->again, 0);
        buffer_add_string(&interpreter->out, "error: ");
        format_source(&interpreter->out, buffer_text(&interpreter->error));
        buffer_add_char(&interpreter->out, '\n');
    }
    debugger_require(interpreter->debugger, !interpreter->out.failed);
    interpreter->quit |= interpreter->debugger->broken;
}

bool do_quit(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    interpreter->quit = true;
    return true;
}
