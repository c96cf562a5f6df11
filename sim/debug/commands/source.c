/* The commands that show code: its lines and its instructions. */
#include "debug/commands/handlers.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    LISTED_LINES = 10,
    MOST_DISASSEMBLED = 1 << 16,
    USUAL_DISASSEMBLED = 24, /* instructions each way, if no label comes sooner */
};

/* Reads the line that a location or a data label is on, or that the selected frame is at. */
static bool read_line(struct interpreter *interpreter, struct text text, struct span *line)
{
    const struct debugger *debugger = interpreter->debugger;
    struct scope scope = interpreter_scope(interpreter);
    if (location_parse_line(text, scope, line, &interpreter->error))
        return line->file != NULL;
    const struct symbol *label = debug_index_find_label(scope.index, text, scope.file);
    const struct source_file *file =
        text.size > 0 ? debug_index_find_file(scope.index, text) : NULL;
    struct location location = {0};
    if (text.size == 0) {
        *line = frames_selected(debugger).span;
    } else if (label && label->span.file) {
        *line = label->span;
    } else if (file && !label) {
        *line = (struct span){.file = file, .line = 1};
    } else if (commands_read_location(interpreter, text, &location)) {
        *line = location.line;
        location_free(&location);
    } else {
        return false;
    }
    return line->file ||
           commands_refuse(interpreter, "there is no source for that; try 'disassemble'");
}

/* Cuts "FROM,TO" at its comma. */
static bool cut_range(struct text *from, struct text *to)
{
    const char *comma = from->size > 0 ? memchr(from->data, ',', from->size) : NULL;
    if (!comma)
        return false;
    *to = text_trim((struct text){comma + 1, (size_t)(from->data + from->size - comma - 1)});
    *from = text_trim((struct text){from->data, (size_t)(comma - from->data)});
    return true;
}

static void list_line(struct interpreter *interpreter, const struct source_file *file,
                      uint32_t line)
{
    const struct debugger *debugger = interpreter->debugger;
    struct span here = frames_selected(debugger).span;
    const struct breakpoint *breakpoint = debugger_breakpoint_on(debugger, file, line);
    buffer_printf(&interpreter->out, "%c%s%4" PRIu32 "  ", report_breakpoint_mark(breakpoint),
                  here.file == file && here.line == line ? "=>" : "  ", line);
    utf8_add_printable(&interpreter->out, source_line(file, line));
    buffer_add_char(&interpreter->out, '\n');
}

static uint32_t lines_before(uint32_t line, uint32_t count)
{
    return line > count ? line - count : 1;
}

/* Reads WHERE or FROM,TO, where either end may be left out. */
static bool read_page(struct interpreter *interpreter, struct text text, struct span *line,
                      struct range *page)
{
    struct text to;
    uint64_t last = 0;
    bool range = cut_range(&text, &to), ends = range && to.size > 0;
    if (!read_line(interpreter, ends && text.size == 0 ? to : text, line) ||
        (ends && !commands_read_count(interpreter, to, &last)))
        return false;
    if (!range)
        page->first = lines_before(line->line, LISTED_LINES / 2);
    else if (ends && text.size == 0)
        page->first = lines_before(line->line, LISTED_LINES - 1);
    else
        page->first = line->line;
    if (!ends)
        last = page->first + (uint64_t)LISTED_LINES - 1;
    page->last = last < line->file->line_count ? (uint32_t)last : line->file->line_count;
    return last >= page->first ||
           commands_refuse(interpreter, "the last line comes before the first");
}

static bool turn_page(struct interpreter *interpreter, bool back, struct span *line,
                      struct range *page)
{
    uint32_t count = line->file->line_count;
    if (back ? page->first == 1 : page->last == count)
        return commands_refuse(interpreter, "that was the %s of %s", back ? "start" : "end",
                               format_file_name(line->file));
    uint32_t last = count - page->last > LISTED_LINES ? page->last + LISTED_LINES : count;
    *page = back ? (struct range){lines_before(page->first, LISTED_LINES), page->first - 1}
                 : (struct range){page->last + 1, last};
    line->line = page->first + (page->last - page->first) / 2;
    return true;
}

bool commands_list(struct interpreter *interpreter, struct text arguments)
{
    struct span line = interpreter->listed;
    struct range page = interpreter->page;
    bool back = text_is(arguments, "-");
    bool turns = back || text_is(arguments, "+") || (arguments.size == 0 && line.file);
    if (turns || text_is(arguments, "."))
        arguments.size = 0;
    if (!(turns && line.file) && !read_page(interpreter, arguments, &line, &page))
        return false;
    if (line.file->text.size == 0)
        return commands_refuse(interpreter, "the text of %s is not at hand; try 'disassemble'",
                               line.file->path);
    if (turns && !turn_page(interpreter, back, &line, &page))
        return false;

    for (uint32_t number = page.first; !interpreter->has_screen && number <= page.last; number++)
        list_line(interpreter, line.file, number);
    interpreter->listed = line;
    interpreter->page = page;
    commands_repeat_as(interpreter, back ? "list -" : "list");
    return true;
}

static bool read_address(struct interpreter *interpreter, struct text text, uint32_t *address)
{
    struct location location;
    if (!commands_read_location(interpreter, text, &location))
        return false;
    *address = location.addresses.items[0];
    location_free(&location);
    return true;
}

/* The instructions around `address` that share its label. */
static struct range block_around(const struct machine *machine, uint32_t address)
{
    const struct symbol *label = program_symbol_before(machine->program, address);
    struct range block = {address, address};
    for (int i = 0; i < USUAL_DISASSEMBLED; i++) {
        if (machine_is_filled(machine, block.first - 4) &&
            program_symbol_before(machine->program, block.first - 4) == label)
            block.first -= 4;
        if (machine_is_filled(machine, block.last + 4) &&
            program_symbol_before(machine->program, block.last + 4) == label)
            block.last += 4;
    }
    return block;
}

bool commands_disassemble(struct interpreter *interpreter, struct text arguments)
{
    const struct machine *machine = debugger_machine(interpreter->debugger);
    const struct program *program = machine->program;
    struct text to;
    struct range block;
    bool range = cut_range(&arguments, &to);
    if (!read_address(interpreter, arguments, &block.first) ||
        (range && !read_address(interpreter, to, &block.last)))
        return false;
    if (!range)
        block = block_around(machine, block.first);
    if (block.last < block.first || (block.last - block.first) / 4 >= MOST_DISASSEMBLED)
        return commands_refuse(interpreter,
                               "the range must run forward, over %d instructions at most",
                               MOST_DISASSEMBLED);

    struct buffer *out = &interpreter->out;
    for (uint64_t next = block.first; next <= block.last; next += 4) {
        uint32_t address = (uint32_t)next;
        const struct symbol *label = program_symbol_before(program, address);
        struct span line = program_span_at(program, address);
        if (label && label->address == address && format_label(out, program, address))
            buffer_add_string(out, ":\n");
        if (line.file &&
            (address == block.first || debug_index_starts_line(program, address, false))) {
            buffer_add_string(out, "  ");
            report_source_line(out, line);
            buffer_add_char(out, '\n');
        }
        report_instruction(out, interpreter->debugger, address);
    }
    return true;
}
