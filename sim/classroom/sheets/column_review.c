/* Telling the teacher what each column of a sheet was taken for. */
#include "classroom/sheets/class_sheet.h"
#include "support/find.h"

enum {
    LONGEST_LINE = 1500, /* short of what a review would cut */
    LONGEST_HEADING = 200,
};

enum purpose {
    FOR_GRADES,
    FOR_MAXIMUM,
    FOR_COMMENTS,
    FOR_LOCKS,
    FOR_GROUPS,
    FOR_TIMES,
    FOR_DEADLINES,
    FOR_IDENTITY,
    FOR_NOTHING,
    PURPOSE_COUNT
};

static const char *const phrases[PURPOSE_COUNT] = {
    [FOR_GRADES] = "used for the grades",
    [FOR_MAXIMUM] = "used for the maximum",
    [FOR_COMMENTS] = "used for feedback",
    [FOR_LOCKS] = "used for which grades are locked",
    [FOR_GROUPS] = "used for groups",
    [FOR_TIMES] = "used for submission times",
    [FOR_DEADLINES] = "used for extensions",
    [FOR_IDENTITY] = "used for who each row is",
    [FOR_NOTHING] = "ignored",
};

static void note(enum purpose purposes[], const struct class_sheet *sheet, size_t column,
                 enum purpose purpose)
{
    if (column < sheet->header->count)
        purposes[column] = purpose;
}

static void find_purposes(enum purpose purposes[], const struct class_sheet *sheet,
                          struct sheet_use use)
{
    const struct sheet_columns *columns = &sheet->columns;
    for (size_t i = 0; i < sheet->header->count; i++)
        purposes[i] = FOR_NOTHING;
    VEC_EACH(const size_t, column, &columns->ids)
        note(purposes, sheet, *column, FOR_IDENTITY);
    note(purposes, sheet, columns->name, FOR_IDENTITY);
    note(purposes, sheet, columns->first_name, FOR_IDENTITY);
    note(purposes, sheet, columns->last_name, FOR_IDENTITY);
    if (use.times) {
        note(purposes, sheet, columns->submitted, FOR_TIMES);
        note(purposes, sheet, columns->status, FOR_DEADLINES);
        VEC_EACH(const size_t, column, &columns->deadlines)
            note(purposes, sheet, *column, FOR_DEADLINES);
    }
    if (use.grades != NOT_FOUND) {
        note(purposes, sheet, columns->maximum, FOR_MAXIMUM);
        note(purposes, sheet, columns->comments, FOR_COMMENTS);
        note(purposes, sheet, columns->comments_format, FOR_COMMENTS);
        note(purposes, sheet, columns->changeable, FOR_LOCKS);
        note(purposes, sheet, columns->group, FOR_GROUPS);
        note(purposes, sheet, use.grades, FOR_GRADES);
    }
}

static void add_heading(struct buffer *list, const struct class_sheet *sheet, size_t column)
{
    struct text heading = text_slice(csv_cell(sheet->header, column), 0, LONGEST_HEADING);
    buffer_separate(list, ", ");
    if (heading.size > 0)
        buffer_printf(list, "'%.*s'", TEXT_ARG(heading));
    else
        buffer_printf(list, "column %zu", column + 1);
}

void class_sheet_review_columns(const struct class_sheet *sheet, struct sheet_use use,
                                enum review_code code, struct review *review)
{
    size_t count = sheet->header->count;
    enum purpose *purposes = pool_array(&review->pool, count, sizeof *purposes);
    if (!purposes)
        return;
    find_purposes(purposes, sheet, use);
    if (sheet->table.encoding == ENCODING_WINDOWS_1252)
        review_add(
            review, code, "",
            "all were read as Windows-1252; if letters are garbled, save the sheet as UTF-8");
    struct buffer list = {0};
    for (enum purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
        for (size_t i = 0; i < count; i++) {
            if (purposes[i] == purpose)
                add_heading(&list, sheet, i);
            if (list.size > LONGEST_LINE || (list.size > 0 && i + 1 == count)) {
                review_add(review, code, "", "%s: %s", phrases[purpose], buffer_string(&list));
                buffer_truncate(&list, 0);
            }
        }
    }
    review->pool.failed |= list.failed;
    buffer_free(&list);
}
