#include "debug/location.h"

#include "debug/format.h"
#include "debug/scan.h"
#include "support/suggest.h"

#include <inttypes.h>

enum {
    FURTHEST_MOVE = 1000, /* lines that are searched, each way, for one that has moved */
    NEIGHBOURS = 3,       /* lines each way that tell equal lines apart */
};

void location_free(struct location *location)
{
    VEC_FREE(&location->addresses);
    *location = (struct location){0};
}

static void refuse_file(struct buffer *error, const struct program *program, struct text name)
{
    struct suggestion suggestion = suggest_for(name);
    VEC_EACH(const struct source_file *const, file, &program->files)
        suggest_consider(&suggestion, text_of(format_file_name(*file)));
    buffer_printf(error, "the program has no file called '%.*s'", TEXT_ARG(name));
    if (suggestion.best.size > 0)
        buffer_printf(error, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
}

bool location_parse_line(struct text text, struct scope scope, struct span *line,
                         struct buffer *error)
{
    text = text_trim(text);
    size_t start = text.size;
    while (start > 0 && scan_is_digit(text.data[start - 1]))
        start--;
    uint64_t number;
    if (start == text.size || (start > 0 && text.data[start - 1] != ':') ||
        !scan_parse_number((struct text){text.data + start, text.size - start}, &number))
        return false;

    struct text name = {text.data, start > 0 ? start - 1 : 0};
    const struct source_file *file =
        name.size ? debug_index_find_file(scope.index, name) : scope.file;
    uint32_t last = file && file->text.size > 0 ? file->line_count : UINT32_MAX;
    *line = (struct span){0};
    if (!file && name.size > 0)
        refuse_file(error, scope.index->program, name);
    else if (!file)
        buffer_add_string(error, "there are no source lines here; name a label or an address");
    else if (number == 0 || number > last)
        buffer_printf(error, "%s has no line %s", format_file_name(file),
                      number ? "that far down" : "0");
    else
        *line = (struct span){.file = file, .line = (uint32_t)number};
    return true;
}

static bool add_address(struct location *location, uint32_t address, struct buffer *error)
{
    if (VEC_PUSH(&location->addresses, address))
        return true;
    buffer_add_string(error, "out of memory");
    location_free(location);
    return false;
}

bool location_of_line(struct location *location, const struct debug_index *index, struct span line,
                      struct buffer *error)
{
    *location = (struct location){0};
    const struct line_entry *entries;
    size_t count = debug_index_find_line(index, line.file, line.line, &entries);
    if (count == 0) {
        buffer_printf(error, "there is no code at or after %s:%" PRIu32,
                      format_file_name(line.file), line.line);
        return false;
    }
    location->line = (struct span){.file = line.file, .line = entries->line};
    for (size_t i = 0; i < count; i++) {
        if (!add_address(location, entries[i].address, error))
            return false;
    }
    return true;
}

bool location_of_syscalls(struct location *location, const struct debug_index *index,
                          struct buffer *error)
{
    *location = (struct location){0};
    VEC_EACH(const uint32_t, address, &index->syscalls) {
        if (!add_address(location, *address, error))
            return false;
    }
    return index->syscalls.count > 0 || buffer_fail(error, "the program has no syscall");
}

bool location_of_address(struct location *location, const struct machine *machine, uint32_t address,
                         struct buffer *error)
{
    const struct program *program = machine->program;
    *location = (struct location){.line = program_span_at(program, address)};
    enum region region = memory_map_region(&program->map, address);
    bool text = region_is_text(region);
    if (address % 4 == 0 && (text || program->writable_text) && machine_is_filled(machine, address))
        return add_address(location, address, error);
    buffer_add_string(error, "there is no instruction at ");
    format_value(error, machine, (struct value){VALUE_WORD, address}, FORMAT_ADDRESS);
    if (!text && region != REGION_NONE)
        buffer_add_string(error, "; to stop when data changes, use 'watch'");
    return false;
}

bool location_parse(struct location *location, struct text text, struct scope scope,
                    const struct machine *machine, struct buffer *error)
{
    *location = (struct location){0};
    struct span line;
    if (location_parse_line(text, scope, &line, error))
        return line.file && location_of_line(location, scope.index, line, error);

    scan_symbol(&text, "*"); /* as gdb writes an address */
    struct expression *expression = expression_parse(text, scope, error);
    struct value value;
    bool found = expression && expression_value(expression, machine, &value, error) &&
                 location_of_address(location, machine, (uint32_t)value_integer(value), error);
    if (found && expression_label(expression)) {
        location->label = expression_label(expression);
        location->line = span_outermost(location->line);
    }
    expression_free(expression);
    return found;
}

const struct source_file *location_follow_file(const struct debug_index *index,
                                               const struct source_file *file)
{
    return file ? debug_index_find_file(index, text_of(file->path)) : NULL;
}

static bool lines_match(struct span old, const struct source_file *file, int64_t line, int offset)
{
    return text_equal(text_trim(source_line(old.file, old.line + (uint32_t)offset)),
                      text_trim(source_line(file, (uint32_t)(line + offset))));
}

/* The line of `file` whose neighbourhood is most like the old one's, and of those the nearest. The
 * line itself counts for more, but may have been edited. */
static uint32_t follow_line(struct span old, const struct source_file *file)
{
    uint32_t best = old.line;
    int best_score = 0;
    for (int tried = 0; tried <= 2 * FURTHEST_MOVE && best_score < 3 * NEIGHBOURS; tried++) {
        int64_t line = old.line + (int64_t)(tried % 2 ? (tried + 1) / 2 : -tried / 2);
        if (line < 1 || line > file->line_count)
            continue;
        int score = 0;
        for (int offset = -NEIGHBOURS; offset <= NEIGHBOURS; offset++) {
            if (lines_match(old, file, line, offset))
                score += offset == 0 ? NEIGHBOURS : 1;
        }
        if (score > best_score) {
            best = (uint32_t)line;
            best_score = score;
        }
    }
    return best;
}

bool location_follow(struct location *location, const struct location *old,
                     const struct debug_index *index, const struct machine *machine,
                     struct buffer *error)
{
    *location = (struct location){0};
    const struct source_file *file = location_follow_file(index, old->line.file);
    if (old->label) {
        struct text name = text_of(old->label->name);
        const struct symbol *label = debug_index_find_label(index, name, file);
        if (!label)
            debug_index_refuse_label(error, index, name);
        if (!label || !location_of_address(location, machine, label->address, error))
            return false;
        location->label = label;
        location->line = span_outermost(location->line);
        return true;
    }
    if (!old->line.file)
        return location_of_address(location, machine, old->addresses.items[0], error);
    if (!file) {
        refuse_file(error, index->program, text_of(old->line.file->path));
        return false;
    }
    struct span line = {.file = file, .line = follow_line(old->line, file)};
    return location_of_line(location, index, line, error);
}
