#include "diagnostics/span.h"

#include "support/utf8.h"

/* Counts the lines, and stores where each starts unless `starts` is NULL. */
static uint32_t index_lines(struct text text, uint32_t *starts)
{
    bool has_cr = text.size > 0 && memchr(text.data, '\r', text.size);
    uint32_t count = 0;
    for (size_t at = 0; at < text.size; at++, count++) {
        if (starts)
            starts[count] = (uint32_t)at;
        if (!has_cr) {
            const char *end = memchr(text.data + at, '\n', text.size - at);
            at = end ? (size_t)(end - text.data) : text.size;
            continue;
        }
        while (at < text.size && text.data[at] != '\n' && text.data[at] != '\r')
            at++;
        if (at + 1 < text.size && text.data[at] == '\r' && text.data[at + 1] == '\n')
            at++;
    }
    return count;
}

struct source_file *source_file_new(struct arena *arena, const char *path, struct text text)
{
    uint32_t count = index_lines(text, NULL);
    struct source_file *file = arena_alloc(arena, sizeof *file);
    uint32_t *starts = arena_alloc(arena, ((size_t)count + 1) * sizeof *starts);
    path = arena_copy(arena, text_of(path));
    if (!file || !starts || !path)
        return NULL;
    index_lines(text, starts);
    starts[count] = (uint32_t)text.size;
    *file = (struct source_file){path, text, starts, count};
    return file;
}

struct text source_line(const struct source_file *file, uint32_t number)
{
    if (!file || number == 0 || number > file->line_count)
        return text_of("");
    uint32_t start = file->line_starts[number - 1];
    struct text line = {file->text.data + start, file->line_starts[number] - start};
    while (line.size > 0 && (line.data[line.size - 1] == '\n' || line.data[line.size - 1] == '\r'))
        line.size--;
    return line;
}

struct text span_text(struct span span)
{
    struct text line = source_line(span.file, span.line);
    size_t offset = span.offset < line.size ? span.offset : line.size;
    size_t rest = line.size - offset;
    return (struct text){line.data + offset, span.size < rest ? span.size : rest};
}

struct span span_of_part(struct span span, struct text part)
{
    span.offset = (uint32_t)(part.data - source_line(span.file, span.line).data);
    span.size = (uint32_t)part.size;
    return span;
}

struct span span_end(struct span span)
{
    span.offset += span.size;
    span.size = 0;
    return span;
}

struct span span_line_start(struct span span)
{
    struct text text = text_trim_blanks(source_line(span.file, span.line));
    text.size = 0;
    return span_of_part(span, text);
}

uint32_t span_column(struct span span)
{
    span.size = span.offset;
    span.offset = 0;
    return (uint32_t)utf8_length(span_text(span)) + 1;
}

struct span span_outermost(struct span span)
{
    while (span.expansion)
        span = span.expansion->site;
    return span;
}
