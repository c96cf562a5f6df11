/* Moodle's grading worksheet, whose headings and cells are all in the site's language. Its columns
 * come in this order (mod/assign/gradingtable.php), and those in brackets may be missing:
 *
 *   participant, [name, email and other ids], status, [opening, due and cut-off dates], [group],
 *   [marker], grade, maximum, [workflow], grade can be changed, last modified (submission),
 *   [online text], last modified (grade), [feedback comments] */
#include "classroom/sheets/cells.h"
#include "classroom/sheets/columns.h"
#include "classroom/sheets/person_names.h"
#include "judge/parsing/pattern.h"
#include "support/find.h"

enum {
    SHORTEST_WORD_BYTES = 3, /* for "Participant"; "s1" is a user name */
    LONGEST_DATE_BYTES = 120,
    LONGEST_STATUS_BYTES = 1000,
};

static bool is_participant(struct text cell)
{
    struct text number = cell_last_digits(cell);
    struct text word = text_slice(cell, 0, cell.size - number.size);
    return number.size > 0 && word.size >= SHORTEST_WORD_BYTES && !cell_has_digit(word);
}

static bool is_number(struct text cell)
{
    double number;
    return cell_parse_number(cell, &number);
}

static bool is_grade_or_empty(struct text cell)
{
    return cell.size == 0 || is_number(cell);
}

static bool is_word(struct text cell)
{
    return !cell_is_blank(cell) && !is_number(cell) && !cell_has_year(cell);
}

static bool is_date(struct text cell)
{
    return cell.size <= LONGEST_DATE_BYTES && cell_has_year(cell) && !is_number(cell) &&
           !text_has(cell, "@");
}

static bool is_date_or_dash(struct text cell)
{
    return text_is(cell, "-") || is_date(cell);
}

static bool is_date_or_blank(struct text cell)
{
    return cell_is_blank(cell) || is_date(cell);
}

/* The number that every student has in a column; 0 if there is none. */
static double common_number(const struct class_sheet *sheet, size_t column)
{
    double common = 0;
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        double number;
        if (!class_sheet_is_student(sheet, row))
            continue;
        if (!cell_parse_number(csv_cell(row, column), &number) || number == 0 ||
            (common != 0 && number != common))
            return 0;
        common = number;
    }
    return common;
}

static bool has_decimals(struct text cell)
{
    return text_has(cell, ".") || text_has(cell, ",");
}

/* The grades beside the maximum may all be the same too, but they are no greater. */
static bool may_be_maximum(const struct class_sheet *sheet, size_t column)
{
    double number = common_number(sheet, column);
    if (sheet->columns.grade != NOT_FOUND)
        return column != sheet->columns.grade && number > 0;
    return number > common_number(sheet, column + 1) &&
           (column == 0 || number >= common_number(sheet, column - 1));
}

/* The maximum is the same in every row. It has decimals, unless a spreadsheet has dropped them;
 * then it must follow the grades. */
static size_t find_maximum(const struct class_sheet *sheet)
{
    size_t with_decimals = NOT_FOUND, after_grades = NOT_FOUND;
    size_t count_with_decimals = 0, count_after_grades = 0;
    for (size_t i = 0; i < columns_searched(sheet); i++) {
        if (!may_be_maximum(sheet, i))
            continue;
        if (column_all(sheet, i, has_decimals)) {
            with_decimals = i;
            count_with_decimals++;
        } else if (i > 0 && column_all(sheet, i - 1, is_grade_or_empty)) {
            after_grades = i;
            count_after_grades++;
        }
    }
    if (count_with_decimals == 1)
        return with_decimals;
    if (count_with_decimals == 0 && count_after_grades == 1)
        return after_grades;
    return NOT_FOUND;
}

/* The two columns of "last modified", from left to right. Each is NOT_FOUND if there are fewer. */
struct modified {
    size_t first, second;
};

static struct modified find_modified(const struct class_sheet *sheet)
{
    struct modified modified = {NOT_FOUND, NOT_FOUND};
    for (size_t i = 0; i < columns_searched(sheet); i++) {
        if (i != sheet->columns.id && i != sheet->columns.status &&
            column_all(sheet, i, is_date_or_dash))
            modified = (struct modified){modified.second, i};
    }
    return modified;
}

size_t worksheet_find_participants(const struct class_sheet *sheet, const struct roster *roster)
{
    size_t found = csv_find_column(sheet->header, "identifier"), most = 0;
    if (found != NOT_FOUND)
        return found;
    size_t headed = csv_find_column(sheet->header, "id"),
           logins = csv_find_column(sheet->header, "login");
    for (size_t i = 0; i < columns_searched(sheet); i++) {
        if ((headed != NOT_FOUND && i != headed) || i == logins || i == sheet->columns.login)
            continue;
        size_t rows = 0, alike = 0, known = 0;
        VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
            struct text cell = csv_cell(row, i);
            if (!class_sheet_is_student(sheet, row))
                continue;
            rows++;
            if (is_participant(cell))
                alike++;
            if (roster->site == SITE_MOODLE && roster_find(roster, cell_last_digits(cell)))
                known++;
        }
        if (2 * alike >= rows && alike > 0 && (found == NOT_FOUND || known > most) &&
            column_is_distinct(sheet, i)) {
            found = i;
            most = known;
        }
    }

    /* A word and a number might be any user name, unless the download or other columns agree. */
    if (most > 0 || (found != NOT_FOUND && find_modified(sheet).second != NOT_FOUND &&
                     find_maximum(sheet) != NOT_FOUND))
        return found;
    return NOT_FOUND;
}

bool worksheet_find_extension(struct text status, struct text *date)
{
    /* No other part of a status has a year, and the date comes after a colon in most languages. */
    if (status.size > LONGEST_STATUS_BYTES || !cell_has_year(status))
        return false;
    struct pattern_groups groups;
    *date = status;
    if (pattern_find_once("(?<!\\d)[:：]\\h*([^:：]*?\\d{4}.*?)(?: - (?!\\d)|(?: -)?\\z)", status,
                          &groups))
        *date = groups.at[1];
    return true;
}

static bool has_labelled_date(struct text cell)
{
    struct text date;
    return worksheet_find_extension(cell, &date) && date.size < cell.size;
}

static bool has_extension(struct text cell)
{
    return text_has(cell, " - ") && has_labelled_date(cell);
}

static bool is_filled(struct text cell)
{
    return !cell_is_blank(cell);
}

static bool is_in_moodles_order(const struct class_sheet *sheet)
{
    size_t maximum = sheet->columns.maximum;
    if (sheet->columns.id != 0 || maximum == NOT_FOUND || maximum < 2 ||
        !column_all(sheet, maximum - 1, is_grade_or_empty))
        return false;
    struct modified modified = find_modified(sheet);
    size_t next = maximum + 1;
    return modified.first > maximum && modified.second > maximum &&
           (next == sheet->header->count || next == modified.first || next == modified.second ||
            column_all(sheet, next, is_word));
}

/* A status matters only if it holds an extension. What students write themselves must not pass for
 * one, and comes after the grade unless it is their name. */
static size_t find_status(const struct class_sheet *sheet)
{
    size_t end = columns_searched(sheet);
    bool (*shows_status)(struct text cell) = has_extension;
    if (is_in_moodles_order(sheet)) {
        end = sheet->columns.maximum;
        shows_status = has_labelled_date;
    }
    for (size_t i = 0; i < end; i++) {
        if (i != sheet->columns.name && i != sheet->columns.group &&
            column_all(sheet, i, is_filled) && column_any(sheet, i, shows_status))
            return i;
    }
    return NOT_FOUND;
}

/* Whether the heading of one column is within another's, as in "Last modified (grade)". */
static bool heading_names(const struct class_sheet *sheet, size_t outer, size_t inner)
{
    return person_name_holds(csv_cell(sheet->header, outer), csv_cell(sheet->header, inner), 1);
}

/* This holds wherever the columns have been moved, so it counts before their order does. */
static size_t find_grade_by_headings(const struct class_sheet *sheet)
{
    struct modified modified = find_modified(sheet);
    size_t found = NOT_FOUND;
    for (size_t i = 0; i < columns_searched(sheet); i++) {
        if (i == sheet->columns.maximum || !column_all(sheet, i, is_grade_or_empty) ||
            heading_names(sheet, modified.first, i) == heading_names(sheet, modified.second, i))
            continue;
        if (found != NOT_FOUND)
            return NOT_FOUND;
        found = i;
    }
    return found;
}

/* Of the two, the one that is not the grade's. */
static size_t find_submitted(const struct class_sheet *sheet)
{
    struct modified modified = find_modified(sheet);
    if (modified.first == NOT_FOUND)
        return NOT_FOUND;
    bool first_is_grades = heading_names(sheet, modified.first, sheet->columns.grade);
    bool second_is_grades = heading_names(sheet, modified.second, sheet->columns.grade);
    if (first_is_grades && !second_is_grades)
        return modified.second;
    if (second_is_grades != first_is_grades || is_in_moodles_order(sheet))
        return modified.first;
    return NOT_FOUND;
}

/* Where some student's dates are overridden, the due date is the middle one of three. */
static size_t find_due_date(const struct class_sheet *sheet)
{
    if (!is_in_moodles_order(sheet))
        return NOT_FOUND;
    for (size_t i = sheet->columns.maximum - 2; i >= 4; i--) {
        if (column_all(sheet, i, is_date_or_blank) && column_all(sheet, i - 1, is_date_or_blank) &&
            column_all(sheet, i - 2, is_date_or_blank) && column_any(sheet, i - 1, is_date) &&
            !column_all(sheet, i - 3, is_date_or_blank))
            return i - 1;
    }
    return NOT_FOUND;
}

/* A download of groups' work has their names, under numbers that are not those of their rows. */
static bool names_are_groups(const struct class_sheet *sheet, const struct roster *roster)
{
    size_t own = 0;
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        const struct student *student =
            roster_find(roster, class_sheet_id(sheet, row, sheet->columns.id));
        own += student && person_names_agree(text_of(student->person.name),
                                             csv_cell(row, sheet->columns.name));
    }
    return own == 0 ||
           (2 * own <= roster->students.count && !column_is_distinct(sheet, sheet->columns.name));
}

static void find_names_and_groups(struct class_sheet *sheet, const struct roster *roster)
{
    struct sheet_columns *columns = &sheet->columns;
    bool is_headed = csv_find_column(sheet->header, "full name|student|name") != NOT_FOUND;
    columns->group = csv_find_column(sheet->header, "group");
    if (is_headed || roster->site != SITE_MOODLE)
        return;
    if (columns->name != NOT_FOUND && names_are_groups(sheet, roster)) {
        columns->group = columns->name;
        columns->name = NOT_FOUND;
    }

    /* The second column has the names, unless marking is blind and it is the status. */
    if (columns->name != NOT_FOUND || roster_is_blind(roster) || !is_in_moodles_order(sheet))
        return;
    size_t between = columns->maximum - 2 - (columns->group < columns->maximum);
    if (between >= 2 && columns->group != 1)
        columns->name = 1;
}

void worksheet_find_columns(struct class_sheet *sheet, const struct roster *roster)
{
    const struct csv_row *header = sheet->header;
    struct sheet_columns *columns = &sheet->columns;
    columns->comments = csv_find_column(header, "feedback comments");
    columns->changeable = csv_find_column(header, "grade can be changed");
    columns->status = csv_find_column(header, "status");
    columns->grade = csv_find_column(header, "grade");
    if (columns->grade == NOT_FOUND)
        columns->grade = find_grade_by_headings(sheet);
    if (columns->maximum == NOT_FOUND)
        columns->maximum = find_maximum(sheet);
    find_names_and_groups(sheet, roster);
    if (columns->status == NOT_FOUND)
        columns->status = find_status(sheet);
    if (columns->grade == NOT_FOUND && is_in_moodles_order(sheet))
        columns->grade = columns->maximum - 1;
    if (columns->submitted == NOT_FOUND)
        columns->submitted = find_submitted(sheet);
    size_t due = find_due_date(sheet);
    if (columns->deadlines.count == 0 && due != NOT_FOUND)
        columns->deadlines.items[columns->deadlines.count++] = due;
}
