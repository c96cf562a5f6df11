/* What the cells of a sheet look like, which tells what a column holds whatever the language of its
 * heading. */
#ifndef PHOBOS_CLASSROOM_SHEETS_CELLS_H
#define PHOBOS_CLASSROOM_SHEETS_CELLS_H

#include "classroom/sheets/class_sheet.h"

/* Empty, or the dash that Moodle writes for nothing. */
bool cell_is_blank(struct text cell);

bool cell_has_digit(struct text cell);

/* Whether there is a number from 2000 to 2099 in it, as there is in a date of any language. */
bool cell_has_year(struct text cell);

/* Reads a number such as 7, 7.5, 7,5 or 1.000,00, whose last point or comma is its decimal mark. */
bool cell_parse_number(struct text cell, double *number);

/* The digits that it ends in. */
struct text cell_last_digits(struct text cell);

/* How many columns are searched for what their cells look like. A site's own come first. */
size_t columns_searched(const struct class_sheet *sheet);

/* Whether the cell of every student passes `test`, or that of any does. */
bool column_all(const struct class_sheet *sheet, size_t column, bool (*test)(struct text cell));
bool column_any(const struct class_sheet *sheet, size_t column, bool (*test)(struct text cell));

/* Whether no two rows have the same text in it, other than none. */
bool column_is_distinct(const struct class_sheet *sheet, size_t column);

#endif
