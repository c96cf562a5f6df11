#include "analysis/measure/lines.h"

#include "analysis/measure/ranking.h"

#include <inttypes.h>

static int compare_lines(const void *a, const void *b)
{
    const struct line_count *left = a, *right = b;
    if (left->file != right->file)
        return left->file < right->file ? -1 : 1;
    return (left->span.line > right->span.line) - (left->span.line < right->span.line);
}

static void add_to(struct line_count *line, uint64_t runs, uint64_t instructions)
{
    line->runs = runs > line->runs ? runs : line->runs;
    line->instructions += instructions;
}

static void merge_equal_lines(line_counts *lines)
{
    if (lines->count == 0)
        return;
    qsort(lines->items, lines->count, sizeof *lines->items, compare_lines);
    struct line_count *kept = lines->items;
    for (const struct line_count *next = kept + 1; next < lines->items + lines->count; next++) {
        if (compare_lines(kept, next) == 0)
            add_to(kept, next->runs, next->instructions);
        else
            *++kept = *next;
    }
    lines->count = (size_t)(kept - lines->items) + 1;
}

bool lines_gather(line_counts *lines, const struct program *program, const struct code_index *index,
                  const uint64_t runs[])
{
    struct map first_lines = {0}; /* by path, since a file may be included more than once */
    bool enough_memory = VEC_RESERVE(lines, program->statements.count);
    for (size_t i = 0; enough_memory && i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.items[i];
        struct line_count *line = &lines->items[lines->count++];
        *line = (struct line_count){span_outermost(statement->span), i};
        struct text path = text_of(line->span.file->path);
        const struct line_count *first = map_get(&first_lines, path);
        if (first)
            line->file = first->file;
        else
            enough_memory = map_put(&first_lines, path, line);
        for (uint32_t word = 0; word < statement->words; word++) {
            uint32_t number = code_index_find(index, statement->address + 4 * word);
            if (number < index->count) /* what ran outside the code is on no line */
                add_to(line, runs[number], runs[number]);
        }
    }
    map_free(&first_lines);
    merge_equal_lines(lines);
    return enough_memory;
}

void lines_write_hottest(const line_counts *lines, struct sheet *sheet, uint64_t total)
{
    static const struct name columns[] = {{"instructions", "Instructions"},
                                          {NULL, "Share"},
                                          {"runs", "Runs"},
                                          {"place", "Line"},
                                          {NULL, "Source"}};
    ranking order = {0};
    for (size_t i = 0; i < lines->count; i++) {
        if (lines->items[i].runs > 0)
            sheet->out.failed |=
                !VEC_PUSH(&order, (struct ranked){lines->items[i].instructions, i});
    }
    ranking_sort(&order);
    sheet_open_table(sheet, "lines", columns, COUNT_OF(columns));
    for (size_t i = 0; i < order.count && sheet_wants_row(sheet, i); i++) {
        const struct line_count *line = &lines->items[order.items[i].index];
        sheet_row(sheet,
                  (struct cell[]){cell_number(line->instructions),
                                  cell_share(line->instructions, total), cell_number(line->runs),
                                  cell_place(line->span), cell_excerpt(line->span)});
    }
    sheet_close_table(sheet);
    VEC_FREE(&order);
}

/* The lines of one file. */
struct file_lines {
    const struct line_count *items;
    size_t count;
};

static struct file_lines file_from(const line_counts *lines, size_t first)
{
    struct file_lines file = {lines->items + first, 1};
    while (first + file.count < lines->count && file.items[file.count].file == file.items->file)
        file.count++;
    return file;
}

static size_t count_covered(const struct line_count lines[], size_t count)
{
    size_t covered = 0;
    for (size_t i = 0; i < count; i++)
        covered += lines[i].runs > 0;
    return covered;
}

/* Appends the lines that never ran, as in "7, 12-19". */
static void add_missed(struct buffer *out, struct file_lines file)
{
    for (size_t first = 0, end; first < file.count; first = end + 1) {
        for (end = first; end < file.count && file.items[end].runs == 0;)
            end++;
        if (end > first)
            buffer_printf(out, "%s%" PRIu32, out->size > 0 ? ", " : "",
                          file.items[first].span.line);
        if (end > first + 1)
            buffer_printf(out, "-%" PRIu32, file.items[end - 1].span.line);
    }
}

void lines_write_coverage(const line_counts *lines, struct sheet *sheet)
{
    static const struct name columns[] = {{"file", "File"},
                                          {"lines", "Lines of code"},
                                          {"covered", "Lines run"},
                                          {"coverage", "Coverage"},
                                          {"missed", "Never run"}};
    size_t covered = count_covered(lines->items, lines->count);
    sheet_section(sheet, (struct name){"coverage", "Coverage"});
    sheet_fact(sheet, columns[1], cell_number(lines->count));
    sheet_fact(sheet, columns[2], cell_number(covered));
    sheet_fact(sheet, columns[3], cell_share(covered, lines->count));

    sheet_open_table(sheet, "files", columns, COUNT_OF(columns));
    for (size_t first = 0; first < lines->count;) {
        struct file_lines file = file_from(lines, first);
        struct buffer missed = {0};
        add_missed(&missed, file);
        covered = count_covered(file.items, file.count);
        sheet_row(sheet,
                  (struct cell[]){cell_string(file.items->span.file->path), cell_number(file.count),
                                  cell_number(covered), cell_share(covered, file.count),
                                  cell_text(buffer_text(&missed))});
        sheet->out.failed |= missed.failed;
        buffer_free(&missed);
        first += file.count;
    }
    sheet_close_table(sheet);
}

static void write_listed_line(struct sheet *sheet, const struct source_file *file, uint32_t number,
                              const struct line_count *line)
{
    struct cell runs = !line            ? NO_CELL
                       : line->runs > 0 ? cell_number(line->runs)
                                        : cell_string("never");
    sheet_row(sheet,
              (struct cell[]){runs, cell_number(number), cell_text(source_line(file, number))});
}

static void write_file_listing(struct file_lines lines, struct sheet *sheet)
{
    const struct source_file *file = lines.items->span.file;
    const struct name columns[] = {{NULL, "Runs"}, {NULL, "Line"}, {NULL, file->path}};
    sheet_open_table(sheet, NULL, columns, COUNT_OF(columns));
    uint32_t next = 1;
    for (const struct line_count *line = lines.items; line < lines.items + lines.count; line++) {
        for (; next < line->span.line && next <= file->line_count; next++)
            write_listed_line(sheet, file, next, NULL);
        write_listed_line(sheet, file, line->span.line, line);
        next = line->span.line + 1;
    }
    for (; next > 1 && next <= file->line_count; next++)
        write_listed_line(sheet, file, next, NULL);
    sheet_close_table(sheet);
}

void lines_write_listing(const line_counts *lines, struct sheet *sheet)
{
    if (sheet->json) { /* a program has no use for the text, nor for lines without code */
        static const struct name columns[] = {{"place"}, {"runs"}};
        sheet_open_table(sheet, "listing", columns, COUNT_OF(columns));
        VEC_EACH(const struct line_count, line, lines)
            sheet_row(sheet, (struct cell[]){cell_place(line->span), cell_number(line->runs)});
        sheet_close_table(sheet);
        return;
    }
    for (size_t first = 0; first < lines->count;) {
        struct file_lines file = file_from(lines, first);
        write_file_listing(file, sheet);
        first += file.count;
    }
}
