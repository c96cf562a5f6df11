#include "classroom/sheets/cells.h"

#include "support/utf8.h"

#include <ctype.h>

enum {
    MOST_COLUMNS_SEARCHED = 32
};

bool cell_is_blank(struct text cell)
{
    return cell.size == 0 || text_is(cell, "-");
}

bool cell_has_digit(struct text cell)
{
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] >= '0' && cell.data[i] <= '9')
            return true;
    }
    return false;
}

bool cell_has_year(struct text cell)
{
    size_t digits = 0;
    for (size_t i = 0; i <= cell.size; i++) {
        if (i < cell.size && isdigit((unsigned char)cell.data[i]))
            digits++;
        else if (digits == 4 && text_starts_with(text_from(cell, i - digits), "20"))
            return true;
        else
            digits = 0;
    }
    return false;
}

static bool parts_thousands(uint32_t code)
{
    return code == ' ' || code == 0xa0 || code == 0x202f || code == '\'' || code == 0x2019;
}

bool cell_parse_number(struct text cell, double *number)
{
    if (cell.size == 0 || !isdigit((unsigned char)cell.data[0]))
        return false;
    double digits = 0, divisor = 1;
    bool after_mark = false;
    while (cell.size > 0) {
        uint32_t code = utf8_next(&cell);
        if (code >= '0' && code <= '9') {
            digits = digits * 10 + (code - '0');
            if (after_mark)
                divisor *= 10;
        } else if (code == '.' || code == ',') {
            after_mark = true;
            divisor = 1;
        } else if (!parts_thousands(code)) {
            return false;
        }
    }
    *number = digits / divisor;
    return true;
}

struct text cell_last_digits(struct text cell)
{
    size_t start = cell.size;
    while (start > 0 && isdigit((unsigned char)cell.data[start - 1]))
        start--;
    return text_from(cell, start);
}

size_t columns_searched(const struct class_sheet *sheet)
{
    if (sheet->header->count > MOST_COLUMNS_SEARCHED)
        return MOST_COLUMNS_SEARCHED;
    return sheet->header->count;
}

bool column_all(const struct class_sheet *sheet, size_t column, bool (*test)(struct text cell))
{
    bool any = false;
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        if (!class_sheet_is_student(sheet, row))
            continue;
        if (!test(csv_cell(row, column)))
            return false;
        any = true;
    }
    return any;
}

bool column_any(const struct class_sheet *sheet, size_t column, bool (*test)(struct text cell))
{
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        if (class_sheet_is_student(sheet, row) && test(csv_cell(row, column)))
            return true;
    }
    return false;
}

bool column_is_distinct(const struct class_sheet *sheet, size_t column)
{
    struct map seen = {0};
    bool distinct = true;
    VEC_EACH(struct csv_row, row, &sheet->table.rows) {
        struct text cell = csv_cell(row, column);
        if (distinct && cell.size > 0 && class_sheet_is_student(sheet, row))
            distinct = !map_get(&seen, cell) && map_put(&seen, cell, row);
    }
    map_free(&seen);
    return distinct;
}
