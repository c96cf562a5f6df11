#include "classroom/adjust/adjustment_sheets.h"

#include "classroom/adjust/adjust.h"
#include "classroom/adjust/amounts.h"
#include "classroom/adjust/row_students.h"
#include "classroom/sheets/cells.h"
#include "platform/disk.h"
#include "support/find.h"
#include "support/utf8.h"

#define POINTS_HEADINGS "points|point|pts"
#define SCORE_HEADINGS "score"
#define COMMENT_HEADINGS "comment|comments"

/* docs/limits.md lists the first two. */
enum {
    MOST_COMMENT_BYTES = 16 << 10,
    MOST_ROWS_OF_STUDENT = 1000,
    MOST_PROBLEMS_LISTED = 20,
};

struct adjusted_student {
    VEC(struct adjustment) rows;
};

/* One sheet on its way in. */
struct sheet_reading {
    struct adjustment_sheets *sheets;
    struct class_index *index;
    double full_marks;
    struct class_sheet sheet;
    size_t points, score, comment; /* their columns, or NOT_FOUND */
    size_t problem_count;
    bool any_unknown; /* some row is for nobody */
    struct buffer problems;
};

static void add_problem(struct sheet_reading *reading, const struct csv_row *row,
                        const char *format, ...) PRINTF_LIKE(3, 4);

static void add_problem(struct sheet_reading *reading, const struct csv_row *row,
                        const char *format, ...)
{
    if (++reading->problem_count > MOST_PROBLEMS_LISTED)
        return;
    buffer_printf(&reading->problems, "\n  %s:%u: ", reading->sheet.path, row->line);
    va_list args;
    va_start(args, format);
    buffer_vprintf(&reading->problems, format, args);
    va_end(args);
}

static size_t find_only_column(struct sheet_reading *reading, const char *headings)
{
    const struct csv_row *header = reading->sheet.header;
    size_t found = NOT_FOUND;
    for (size_t i = 0; i < header->count; i++) {
        if (csv_find_column(&(struct csv_row){&header->cells[i], 1}, headings) == NOT_FOUND)
            continue;
        if (found != NOT_FOUND)
            add_problem(reading, header, "two columns are headed '%.*s'; put the second's in rows",
                        TEXT_ARG(csv_cell(header, i)));
        found = i;
    }
    return found;
}

static bool is_used(const struct sheet_reading *reading, size_t column)
{
    const struct sheet_columns *columns = &reading->sheet.columns;
    VEC_EACH(const size_t, id, &columns->ids) {
        if (*id == column)
            return true;
    }
    return column == reading->points || column == reading->score || column == reading->comment ||
           column == columns->name || column == columns->first_name || column == columns->last_name;
}

static bool is_filled(struct text cell)
{
    return !cell_is_blank(cell);
}

static bool is_amount_or_blank(struct text cell)
{
    double points;
    return cell_is_blank(cell) || !amount_read(cell, 0, &points);
}

/* A column of numbers under another heading is likely to be the marks, if no column is. */
static void check_other_columns(struct sheet_reading *reading)
{
    const struct class_sheet *sheet = &reading->sheet;
    bool has_marks = reading->points != NOT_FOUND || reading->score != NOT_FOUND;
    for (size_t i = 0; i < sheet->header->count; i++) {
        struct text heading = csv_cell(sheet->header, i);
        if (is_used(reading, i) || heading.size == 0 || !column_any(sheet, i, is_filled))
            continue;
        if (!has_marks && column_all(sheet, i, is_amount_or_blank))
            add_problem(reading, sheet->header,
                        "head the column '%.*s' points if it is added, or score if it is the grade",
                        TEXT_ARG(heading));
        review_add(&reading->sheets->review, REVIEW_ADJUST_COLUMNS, "", "'%.*s' in %s",
                   TEXT_ARG(heading), sheet->path);
    }
}

static void find_columns(struct sheet_reading *reading)
{
    reading->points = find_only_column(reading, POINTS_HEADINGS);
    reading->score = find_only_column(reading, SCORE_HEADINGS);
    reading->comment = find_only_column(reading, COMMENT_HEADINGS);
    size_t id = reading->sheet.columns.id;
    if (reading->points == NOT_FOUND && reading->score == NOT_FOUND &&
        reading->comment == NOT_FOUND)
        add_problem(reading, reading->sheet.header,
                    "no column is headed points (to add), score (to set) or comment");
    else if (id == reading->points || id == reading->score || id == reading->comment)
        add_problem(reading, reading->sheet.header, "no column is headed id");
    else
        check_other_columns(reading);
}

/* A comma that is not in quotes moves what follows it one column on. So -1,5 would be taken for -1,
 * and a comment would lose its end. */
static bool check_commas(struct sheet_reading *reading, const struct csv_row *row)
{
    const struct class_sheet *sheet = &reading->sheet;
    for (size_t i = 0; i < row->count; i++) {
        struct text cell = csv_cell(row, i);
        bool follows_amount = i > 0 && (i - 1 == reading->points || i - 1 == reading->score) &&
                              cell_has_digit(csv_cell(row, i - 1));
        bool may_be_decimals = follows_amount && i == reading->comment &&
                               sheet->table.separator == ',' &&
                               cell_last_digits(cell).size == cell.size;
        if (cell.size == 0 || (csv_cell(sheet->header, i).size > 0 && !may_be_decimals))
            continue;
        add_problem(reading, row, "'%.*s' %s; put a number or a comment that has a '%c' in quotes",
                    TEXT_ARG(cell), may_be_decimals ? "may be decimals" : "is under no heading",
                    sheet->table.separator);
        return false;
    }
    return true;
}

static bool read_amount(struct sheet_reading *reading, const struct csv_row *row, size_t column,
                        double *points)
{
    struct text cell = csv_cell(row, column);
    const char *problem =
        cell_is_blank(cell) ? NULL : amount_read(cell, reading->full_marks, points);
    if (!problem && column == reading->score && *points < 0)
        problem = "is below 0; to take points off, put it under points";
    if (problem)
        add_problem(reading, row, "'%.*s' %s", TEXT_ARG(cell), problem);
    return !problem;
}

static const char *read_comment(struct text cell, struct pool *pool)
{
    struct buffer lines = {0};
    for (struct text rest = cell_is_blank(cell) ? text_of("") : cell; rest.size > 0;) {
        buffer_separate(&lines, "\n");
        struct text line = text_split(&rest, '\n');
        if (text_ends_with_nocase(line, "\r"))
            line.size--;
        utf8_add_printable(&lines, line);
    }
    return pool_take(pool, &lines).data;
}

/* False if the row has a problem, or nothing to apply. */
static bool read_adjustment(struct sheet_reading *reading, const struct csv_row *row,
                            struct adjustment *adjustment)
{
    if (!check_commas(reading, row) ||
        !read_amount(reading, row, reading->points, &adjustment->points) ||
        !read_amount(reading, row, reading->score, &adjustment->score))
        return false;
    adjustment->sets_score = is_filled(csv_cell(row, reading->score));
    struct text comment = csv_cell(row, reading->comment);
    if (adjustment->sets_score && adjustment->points != 0) {
        add_problem(reading, row, "it has both points to add and a score to set; keep one");
        return false;
    }
    if (comment.size > MOST_COMMENT_BYTES) {
        add_problem(reading, row, "the comment is longer than %d bytes", MOST_COMMENT_BYTES);
        return false;
    }
    adjustment->comment = read_comment(comment, &reading->sheets->pool);
    return adjustment_counts(adjustment) || *adjustment->comment;
}

/* NULL when out of memory. */
static struct adjusted_student *entry_for(struct adjustment_sheets *sheets, const char *id)
{
    struct adjusted_student *entry = map_get(&sheets->by_id, text_of(id));
    if (entry)
        return entry;
    entry = pool_array(&sheets->pool, 1, sizeof *entry);
    if (entry && VEC_PUSH(&sheets->students, entry) &&
        map_put(&sheets->by_id, pool_text(&sheets->pool, text_of(id)), entry))
        return entry;
    sheets->pool.failed = true;
    return NULL;
}

static void give(struct sheet_reading *reading, const struct csv_row *row, const char *id,
                 struct adjustment adjustment)
{
    struct adjustment_sheets *sheets = reading->sheets;
    struct adjusted_student *entry = entry_for(sheets, id);
    if (entry && entry->rows.count == MOST_ROWS_OF_STUDENT)
        add_problem(reading, row, "'%s' has more than %d rows", id, MOST_ROWS_OF_STUDENT);
    else if (entry)
        sheets->pool.failed |= !VEC_PUSH(&entry->rows, adjustment);
    struct buffer text = {0};
    adjustment_describe(&text, &adjustment);
    sheets->hash = text_hash(text_hash(sheets->hash, text_of(id)), buffer_text(&text));
    buffer_free(&text);
}

static void read_row(struct sheet_reading *reading, const struct csv_row *row)
{
    struct adjustment adjustment = {0};
    if (!read_adjustment(reading, row, &adjustment))
        return;
    struct buffer remark = {0};
    struct student_matches matches =
        row_students_find(reading->index, &reading->sheet, row, &remark);
    if (matches.count == 0) {
        add_problem(reading, row, "%s", buffer_string(&remark));
        reading->any_unknown = true;
    }
    VEC_EACH(const struct student *const, student, &matches) {
        give(reading, row, (*student)->person.id, adjustment);
        if (remark.size > 0)
            review_add(&reading->sheets->review, REVIEW_ADJUSTMENT_MATCH, (*student)->person.id,
                       "%s:%u: %s", reading->sheet.path, row->line, buffer_string(&remark));
    }
    buffer_free(&remark);
}

static bool read_rows(struct sheet_reading *reading, struct buffer *error)
{
    const struct class_sheet *sheet = &reading->sheet;
    find_columns(reading);
    bool has_columns = reading->problem_count == 0;
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        if (has_columns && row > sheet->header && row != sheet->maxima)
            read_row(reading, row);
    }
    if (reading->problem_count == 0)
        return true;
    buffer_fail(error, "the adjustments in %s are not clear, so nothing was changed:%s",
                sheet->path, buffer_string(&reading->problems));
    if (reading->problem_count > MOST_PROBLEMS_LISTED)
        buffer_fail(error, "\n  and %zu more", reading->problem_count - MOST_PROBLEMS_LISTED);
    if (reading->any_unknown)
        buffer_fail(error, "\nThe ids are those of grades.csv. A student who handed in nothing is "
                           "known only if the class was graded with --sheet.");
    return false;
}

static bool check_is_new(const char *const paths[], size_t index, struct buffer *error)
{
    for (size_t i = 0; i < index; i++) {
        if (disk_is_same_file(paths[i], paths[index]))
            return buffer_fail(error, "%s is given twice, so its points would count twice",
                               paths[index]);
    }
    return true;
}

bool adjustment_sheets_load(struct adjustment_sheets *sheets, const char *const paths[],
                            size_t count, const struct roster *roster, double full_marks,
                            struct buffer *error)
{
    *sheets = (struct adjustment_sheets){count, .hash = TEXT_HASH_START};
    if (count == 0)
        return true;
    struct class_index index;
    class_index_make(&index, roster);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct sheet_reading reading = {sheets, &index, full_marks};
        ok = check_is_new(paths, i, error) &&
             class_sheet_load(&reading.sheet, paths[i], roster, error) &&
             read_rows(&reading, error);
        class_sheet_free(&reading.sheet);
        buffer_free(&reading.problems);
    }
    error->failed |= index.pool.failed || sheets->pool.failed || sheets->review.pool.failed;
    class_index_free(&index);
    return ok && !error->failed;
}

void adjustment_sheets_free(struct adjustment_sheets *sheets)
{
    VEC_EACH(struct adjusted_student *, student, &sheets->students)
        VEC_FREE(&(*student)->rows);
    VEC_FREE(&sheets->students);
    map_free(&sheets->by_id);
    review_free(&sheets->review);
    pool_free(&sheets->pool);
}

struct adjustment_list adjustment_sheets_find(const struct adjustment_sheets *sheets,
                                              const char *id)
{
    const struct adjusted_student *student = map_get(&sheets->by_id, text_of(id));
    if (!student)
        return (struct adjustment_list){0};
    return (struct adjustment_list){student->rows.items, student->rows.count};
}
