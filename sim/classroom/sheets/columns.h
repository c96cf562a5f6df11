/* Finding out which site a sheet is from, and what its columns hold. For this folder. */
#ifndef PHOBOS_CLASSROOM_SHEETS_COLUMNS_H
#define PHOBOS_CLASSROOM_SHEETS_COLUMNS_H

#include "classroom/sheets/class_sheet.h"

/* Sets the header, the site and the columns of a sheet whose table is loaded. False if no column
 * says who each row is. */
bool columns_find(struct class_sheet *sheet, const struct roster *roster);

/* The column of "Participant 7" in any language, if the sheet is Moodle's worksheet; or NOT_FOUND.
 */
size_t worksheet_find_participants(const struct class_sheet *sheet, const struct roster *roster);

/* Finds the columns that only a worksheet has, once those of ids and names are known. */
void worksheet_find_columns(struct class_sheet *sheet, const struct roster *roster);

/* Finds the date in a status such as "Submitted - Extension granted until: DATE". */
bool worksheet_find_extension(struct text status, struct text *date);

#endif
