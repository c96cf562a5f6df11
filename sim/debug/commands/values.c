/* The commands that show values and memory. */
#include "debug/commands/handlers.h"

#include <inttypes.h>

enum {
    MAX_EXAMINED = 1 << 16,
    USUAL_EXAMINED = 64, /* of a label's data, when no count is given */
};

/* What follows a slash, as in x/8xb. Zero stands for what is left out. */
struct layout {
    uint64_t count;
    enum format format;
    char size;
};

static bool refuse_format(struct interpreter *interpreter, struct text letters, bool for_memory)
{
    commands_refuse(interpreter,
                    "'/%.*s' is not a format; use d, u, x, t (binary), c, f, s, a or i",
                    TEXT_ARG(letters));
    if (for_memory)
        commands_refuse(interpreter, ", with a size of b, h, w or g");
    return false;
}

static bool read_layout(struct interpreter *interpreter, struct text *arguments, bool for_memory,
                        struct layout *layout)
{
    *layout = (struct layout){0};
    if (!scan_symbol(arguments, "/"))
        return true;
    struct text letters = scan_word(arguments), digits = {letters.data, 0};
    while (for_memory && digits.size < letters.size && scan_is_digit(letters.data[digits.size]))
        digits.size++;
    if (scan_parse_number(digits, &layout->count) && layout->count - 1 >= MAX_EXAMINED)
        return commands_refuse(interpreter, "the count must be from 1 to %d", MAX_EXAMINED);
    for (size_t i = digits.size; i < letters.size; i++) {
        char letter = letters.data[i];
        if (for_memory && !layout->size && strchr("bhwg", letter))
            layout->size = letter;
        else if (!layout->format && strchr(for_memory ? "duxtcfsai" : "duxtbcfsai", letter))
            layout->format = letter == 'b' ? FORMAT_BINARY : (enum format)letter;
        else
            return refuse_format(interpreter, letters, for_memory);
    }
    *arguments = text_trim(*arguments);
    return true;
}

static struct expression *read_formatted(struct interpreter *interpreter, struct text arguments,
                                         enum format *format)
{
    struct layout layout;
    if (!read_layout(interpreter, &arguments, false, &layout))
        return NULL;
    *format = layout.format;
    if (arguments.size > 0)
        return commands_read_expression(interpreter, arguments);
    commands_refuse(interpreter, "name a value, such as $t0, array[2] or 4($sp)");
    return NULL;
}

bool commands_print(struct interpreter *interpreter, struct text arguments)
{
    enum format format;
    struct expression *expression = read_formatted(interpreter, arguments, &format);
    bool shown = expression && report_expression(&interpreter->out, interpreter->debugger,
                                                 expression, format, &interpreter->error);
    expression_free(expression);
    return shown;
}

bool commands_info_displays(struct interpreter *interpreter, struct text arguments)
{
    (void)arguments;
    const struct debugger *debugger = interpreter->debugger;
    VEC_EACH(const struct display, display, &debugger->displays)
        report_display(&interpreter->out, debugger, display);
    if (debugger->displays.count == 0)
        buffer_add_string(&interpreter->out, "Nothing is displayed.\n");
    return true;
}

bool commands_display(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    if (arguments.size == 0)
        return commands_info_displays(interpreter, arguments);
    struct display display = {debugger->displays_made + 1};
    display.expression = read_formatted(interpreter, arguments, &display.format);
    if (!display.expression)
        return false;
    if (debugger_require(debugger, VEC_PUSH(&debugger->displays, display))) {
        debugger->displays_made++;
        report_display(&interpreter->out, debugger, &display);
    } else {
        expression_free(display.expression);
    }
    return true;
}

static bool is_listed(struct text list, uint64_t number)
{
    for (uint64_t first, last; scan_parse_range(scan_word(&list), &first, &last);) {
        if (first <= number && number <= last)
            return true;
    }
    return false;
}

bool commands_undisplay(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    for (struct text rest = arguments, word; (word = scan_word(&rest)).size > 0;) {
        bool known = false;
        VEC_EACH(const struct display, display, &debugger->displays)
            known |= is_listed(word, display->number);
        if (!known)
            return commands_refuse(interpreter, "no display has the number '%.*s'", TEXT_ARG(word));
    }
    size_t kept = 0;
    VEC_EACH(struct display, display, &debugger->displays) {
        if (arguments.size == 0 || is_listed(arguments, display->number))
            expression_free(display->expression);
        else
            debugger->displays.items[kept++] = *display;
    }
    debugger->displays.count = kept;
    return true;
}

/* The type of what `x` shows: by the size asked for, else by the format, else as declared. */
static enum value_type examined_type(struct layout layout, enum value_type declared)
{
    switch (layout.size) {
    case 'b':
        return VALUE_BYTE;
    case 'h':
        return VALUE_HALF;
    case 'w':
        return VALUE_WORD;
    case 'g':
        return VALUE_DOUBLE;
    default:
        break;
    }
    if (layout.format == FORMAT_CHARACTER)
        return VALUE_CHAR;
    if (layout.format == FORMAT_ADDRESS)
        return VALUE_WORD;
    if (layout.format == FORMAT_FLOAT && !value_type_is_real(declared))
        return VALUE_FLOAT;
    return declared;
}

/* Shows up to `most` values from `*address` on one line, and returns how many. */
static uint64_t examine_row(struct buffer *out, const struct machine *machine, uint32_t *address,
                            enum value_type type, enum format format, uint64_t most)
{
    struct value value = {VALUE_WORD, *address};
    format_value(out, machine, value, FORMAT_ADDRESS);
    buffer_add_char(out, ':');
    if (format == FORMAT_STRING || format == FORMAT_INSTRUCTION) {
        buffer_add_string(out, "  ");
        if (format == FORMAT_INSTRUCTION)
            format_value(out, machine, value, format);
        *address += format == FORMAT_STRING ? format_string(out, machine, *address) : 4;
        return 1;
    }
    uint32_t size = value_type_size(type);
    uint64_t shown = 0, fitting = size < 4 ? 8 : 16 / size;
    if (format == FORMAT_BINARY)
        fitting = (size + 3) / size;
    for (; shown < most && shown < fitting; shown++, *address += size) {
        if (!place_read(machine, place_in_memory(*address, type), &value)) {
            buffer_add_string(out, "  <no memory>");
            return most;
        }
        buffer_add_string(out, "  ");
        size_t start = out->size;
        format_value(out, machine, value, format);
        if (shown + 1 < most && shown + 1 < fitting)
            format_pad(out, start, size < 4 ? 2 + 2 * size : 10);
    }
    return shown;
}

/* With no count, a label stands for all of its data. */
static void fit_to_label(struct layout *layout, const struct program *program, struct place place)
{
    if (place.type == VALUE_CHAR && !layout->format && !layout->size)
        layout->format = FORMAT_STRING;
    if (layout->format == FORMAT_STRING || layout->format == FORMAT_INSTRUCTION)
        return;
    uint32_t count = place_label_size(program, place.address) /
                     value_type_size(examined_type(*layout, place.type));
    layout->count = count < USUAL_EXAMINED ? count : USUAL_EXAMINED;
}

bool commands_examine(struct interpreter *interpreter, struct text arguments)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    struct layout layout;
    if (!read_layout(interpreter, &arguments, true, &layout))
        return false;
    if (arguments.size == 0)
        return commands_refuse(interpreter, "name an address, as in 'x array' or 'x/8 $sp'");
    struct expression *expression = commands_read_expression(interpreter, arguments);
    struct place place;
    bool found = expression && expression_target(expression, machine, &place, &interpreter->error);
    bool labelled = found && expression_label(expression) && !expression_count(expression);
    expression_free(expression);
    if (!found)
        return false;

    const struct program *program = machine->program;
    if (place.type == VALUE_WORD && program_datum_at(program, place.address))
        place.type = value_type_seen(machine, place.address);
    if (!layout.format && !layout.size && program_statement_at(program, place.address))
        layout.format = FORMAT_INSTRUCTION;
    if (labelled && !layout.count)
        fit_to_label(&layout, program, place);
    if (!layout.count)
        layout.count = place.count < MAX_EXAMINED ? place.count : MAX_EXAMINED;

    enum value_type type = examined_type(layout, place.type);
    uint32_t address = place.address;
    for (uint64_t left = layout.count; left > 0; buffer_add_char(&interpreter->out, '\n'))
        left -= examine_row(&interpreter->out, machine, &address, type, layout.format, left);
    interpreter->has_examined = layout.format != FORMAT_INSTRUCTION;
    interpreter->examined = place.address;

    char format = FORMAT_DECIMAL;
    if (layout.format)
        format = (char)layout.format;
    else if (type == VALUE_CHAR)
        format = FORMAT_CHARACTER;
    else if (value_type_is_real(type))
        format = FORMAT_FLOAT;
    commands_repeat_as(interpreter, "x/%" PRIu64 "%c%c 0x%" PRIx32, layout.count, format,
                       " bh w   g"[value_type_size(type)], address);
    return true;
}
