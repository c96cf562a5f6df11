/* A column is known by its English heading or, failing that, by its cells. Its place counts last,
 * since a teacher may have moved or removed columns. */
#include "classroom/sheets/columns.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/person_names.h"
#include "judge/parsing/pattern.h"
#include "support/find.h"

#define ID_HEADINGS                                                                              \
    "id|identifier|username|orgdefinedid|student id|user id|sid|sis user id|sis login id|login|" \
    "github username|student repository name|roster identifier|id number|" EMAIL_HEADINGS
#define EMAIL_HEADINGS "email|email address"
#define NAME_HEADINGS "full name|student|name"
#define TIME_HEADINGS                                                                             \
    "submitted|submitted at|submission time|submission timestamp|submission date|date submitted|" \
    "last modified (submission)|timestamp|time|date"

/* A column of extensions goes by many names, and one that was passed over would cost points. */
#define DEADLINE_PATTERN "(?i)exten[ds]|(?<![a-z])due(?:date|(?![a-z]))|deadline"

enum {
    MOST_OPENING_ROWS = 50,  /* of titles and the like, before the first student */
    BLACKBOARD_USERNAMES = 2 /* after the last and the first name */
};

static size_t count_filled(const struct csv_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (csv_cell(row, i).size > 0)
            count++;
    }
    return count;
}

/* The first row with a heading that is known. Headings in another language still fill their row, as
 * no title does. */
static const struct csv_row *find_header(const struct csv_table *table)
{
    const struct csv_row *fullest = table->rows.items;
    for (size_t i = 0; i < table->rows.count && i < MOST_OPENING_ROWS; i++) {
        const struct csv_row *row = &table->rows.items[i];
        if (row->count > 1 && csv_find_column(row, ID_HEADINGS "|" NAME_HEADINGS) != NOT_FOUND)
            return row;
        if (count_filled(row) > count_filled(fullest))
            fullest = row;
    }
    return fullest;
}

static bool has_heading(const struct class_sheet *sheet, const char *headings)
{
    return csv_find_column(sheet->header, headings) != NOT_FOUND;
}

static bool has_heading_like(struct class_sheet *sheet, const char *source)
{
    struct pattern *pattern = pattern_new(text_of(source), false, NULL);
    sheet->table.pool.failed |= !pattern;
    struct pattern_groups groups;
    bool found = false;
    for (size_t i = 0; pattern && !found && i < sheet->header->count; i++)
        found = pattern_find(pattern, csv_cell(sheet->header, i), &groups);
    pattern_free(pattern);
    return found;
}

static size_t first_column_of(const struct class_sheet *sheet, bool (*test)(struct text cell))
{
    for (size_t i = 0; i < sheet->header->count; i++) {
        if (column_all(sheet, i, test))
            return i;
    }
    return NOT_FOUND;
}

static bool is_hash(struct text cell)
{
    return text_is(cell, "#");
}

static bool is_hashed_id(struct text cell)
{
    return cell.size > 1 && cell.data[0] == '#';
}

static bool is_email(struct text cell)
{
    return text_has(cell, "@") && !text_has(cell, " ");
}

/* `otherwise`, unless one of the `headings` is there. */
static size_t headed_or(const struct class_sheet *sheet, const char *headings, size_t otherwise)
{
    size_t column = csv_find_column(sheet->header, headings);
    if (column == NOT_FOUND)
        return otherwise;
    return column;
}

static void find_by_headings(struct class_sheet *sheet)
{
    const struct csv_row *header = sheet->header;
    struct sheet_columns *columns = &sheet->columns;
    columns->name = csv_find_column(header, NAME_HEADINGS);
    columns->first_name = csv_find_column(header, "first name");
    columns->last_name = csv_find_column(header, "last name");
    if (columns->name != NOT_FOUND)
        columns->first_name = columns->last_name = NOT_FOUND;
    columns->login = csv_find_column(header, "username|sis login id");
    columns->submitted = csv_find_column(header, TIME_HEADINGS);
    columns->maximum = csv_find_column(header, "maximum grade");

    struct pattern *deadline = pattern_new(text_of(DEADLINE_PATTERN), false, NULL);
    sheet->table.pool.failed |= !deadline;
    struct pattern_groups groups;
    for (size_t i = 0; deadline && i < header->count; i++) {
        if (pattern_find(deadline, csv_cell(header, i), &groups))
            columns->deadlines.items[columns->deadlines.count++] = i;
    }
    pattern_free(deadline);
}

static bool is_canvas(struct class_sheet *sheet, enum course_site origin)
{
    if (!has_heading(sheet, "id"))
        return false;
    return has_heading(sheet, "student") || has_heading_like(sheet, "\\ALastName\\z") ||
           (origin == SITE_CANVAS && has_heading_like(sheet, "\\(\\d+\\)\\z"));
}

static bool is_blackboard(struct class_sheet *sheet, enum course_site origin)
{
    if (has_heading_like(sheet, "\\|\\d+\\z"))
        return true;
    return has_heading(sheet, "username") &&
           (origin == SITE_BLACKBOARD || has_heading(sheet, "last name"));
}

static enum course_site site_of(struct class_sheet *sheet, const struct roster *roster)
{
    if (sheet->columns.end_of_line != NOT_FOUND)
        return SITE_BRIGHTSPACE;
    if (is_canvas(sheet, roster->site))
        return SITE_CANVAS;
    if (is_blackboard(sheet, roster->site))
        return SITE_BLACKBOARD;
    if (worksheet_find_participants(sheet, roster) != NOT_FOUND)
        return SITE_MOODLE;
    return SITE_NONE;
}

/* The row has no id, unless the ids are the names among which it says "Points Possible". */
static const struct csv_row *find_maxima(const struct class_sheet *sheet)
{
    size_t label = headed_or(sheet, "student|last name", 0);
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        struct text cell = csv_cell(row, label);
        bool has_id = sheet->columns.id != label && csv_cell(row, sheet->columns.id).size > 0;
        if (row > sheet->header && !has_id && text_has(cell, "Points") &&
            text_has(cell, "Possible"))
            return row;
    }
    return NULL;
}

/* One column or two, and in how many rows they hold somebody of the class. */
struct sighting {
    size_t column, second, rows;
};

static struct sighting sight_ids(const struct class_sheet *sheet, const struct roster *roster)
{
    struct sighting best = {NOT_FOUND, NOT_FOUND, 0};
    for (size_t i = 0; i < columns_searched(sheet); i++) {
        size_t rows = 0;
        VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
            if (roster_find(roster, csv_cell(row, i)) != NULL)
                rows++;
        }
        if (rows > best.rows && column_is_distinct(sheet, i))
            best = (struct sighting){i, NOT_FOUND, rows};
    }

    /* A few small ids are in any column of numbers by chance. */
    size_t rows_below = (size_t)(VEC_LAST(&sheet->table.rows) - sheet->header);
    if (2 * best.rows < rows_below && 2 * best.rows < roster->students.count)
        return (struct sighting){NOT_FOUND, NOT_FOUND, 0};
    return best;
}

static void try_names(struct sighting *best, const struct class_sheet *sheet,
                      const struct map *names, size_t column, size_t second)
{
    struct buffer key = {0};
    size_t rows = 0;
    for (const struct csv_row *row = sheet->header + 1; row <= VEC_LAST(&sheet->table.rows);
         row++) {
        buffer_truncate(&key, 0);
        person_name_add_key(&key, csv_cell(row, column));
        person_name_add_key(&key, csv_cell(row, second));
        if (map_get(names, buffer_text(&key)) != NULL)
            rows++;
    }
    buffer_free(&key);
    if (rows > best->rows)
        *best = (struct sighting){column, second, rows};
}

/* Tries the column that is headed as names or, without one, each column and each two neighbours. */
static struct sighting sight_names(struct class_sheet *sheet, const struct roster *roster)
{
    struct pool *pool = &sheet->table.pool;
    struct map names = {0};
    VEC_EACH(struct student, student, &roster->students) {
        struct buffer key = {0};
        person_name_add_key(&key, text_of(person_known_as(student->person)));
        struct text kept = pool_take(pool, &key);
        if (kept.size > 0)
            pool->failed |= !map_put(&names, kept, student);
    }
    struct sighting best = {NOT_FOUND, NOT_FOUND, 0};
    size_t count = columns_searched(sheet);
    if (sheet->columns.name != NOT_FOUND) {
        try_names(&best, sheet, &names, sheet->columns.name, NOT_FOUND);
        count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (i != sheet->columns.id)
            try_names(&best, sheet, &names, i, NOT_FOUND);
    }
    for (size_t i = 0; sheet->site != SITE_MOODLE && i + 1 < count; i++) {
        if (i != sheet->columns.id && i + 1 != sheet->columns.id) {
            try_names(&best, sheet, &names, i, i + 1);
            try_names(&best, sheet, &names, i + 1, i);
        }
    }
    map_free(&names);
    return best;
}

/* In a sheet of no site, with no known heading for ids, names may have to serve for them. */
static size_t find_plain_id(struct class_sheet *sheet, const struct roster *roster)
{
    struct sighting ids = sight_ids(sheet, roster), names = sight_names(sheet, roster);
    if (ids.rows > 0 && ids.rows >= names.rows)
        return ids.column;
    if (sheet->columns.name != NOT_FOUND)
        return sheet->columns.name;
    if (sheet->columns.email == NOT_FOUND && names.second == NOT_FOUND)
        return names.column;
    return sheet->columns.email;
}

static size_t find_username(const struct class_sheet *sheet, const struct roster *roster)
{
    size_t column = csv_find_column(sheet->header, "username");
    if (column == NOT_FOUND && roster->site == SITE_BLACKBOARD)
        column = sight_ids(sheet, roster).column;
    if (column == NOT_FOUND && !has_heading(sheet, "last name") &&
        sheet->header->count > BLACKBOARD_USERNAMES + 1)
        column = BLACKBOARD_USERNAMES;
    return column;
}

static size_t find_id(struct class_sheet *sheet, const struct roster *roster)
{
    if (sheet->site == SITE_MOODLE)
        return worksheet_find_participants(sheet, roster);
    size_t column = NOT_FOUND;
    if (sheet->site == SITE_BLACKBOARD)
        column = find_username(sheet, roster);
    if (sheet->site == SITE_BRIGHTSPACE)
        column = headed_or(sheet, "username|orgdefinedid", first_column_of(sheet, is_hashed_id));
    if (column == NOT_FOUND)
        column = csv_find_column(sheet->header, ID_HEADINGS);
    if (column == NOT_FOUND)
        column = find_plain_id(sheet, roster);

    /* A sheet whose first row is a student's has no headings. */
    if (roster_find(roster, csv_cell(sheet->header, column)) &&
        !has_heading(sheet, ID_HEADINGS "|" NAME_HEADINGS))
        return NOT_FOUND;
    return column;
}

static void add_id_column(struct sheet_columns *columns, size_t column)
{
    VEC_EACH(const size_t, known, &columns->ids) {
        if (*known == column)
            return;
    }
    if (column != NOT_FOUND)
        columns->ids.items[columns->ids.count++] = column;
}

static void list_id_columns(struct class_sheet *sheet)
{
    struct sheet_columns *columns = &sheet->columns;
    add_id_column(columns, columns->id);
    for (struct text rest = text_of(ID_HEADINGS); rest.size > 0;) {
        const char *heading = pool_string(&sheet->table.pool, text_split(&rest, '|'));
        add_id_column(columns, csv_find_column(sheet->header, heading));
    }
    add_id_column(columns, columns->email);
    for (size_t i = 0; sheet->site == SITE_BRIGHTSPACE && i < columns_searched(sheet); i++) {
        if (column_all(sheet, i, is_hashed_id))
            add_id_column(columns, i);
    }
}

static void find_names(struct class_sheet *sheet, const struct roster *roster)
{
    struct sheet_columns *columns = &sheet->columns;
    if (columns->name != NOT_FOUND || columns->first_name != NOT_FOUND ||
        columns->last_name != NOT_FOUND)
        return;
    struct sighting names = sight_names(sheet, roster);
    if (names.second == NOT_FOUND) {
        columns->name = names.column;
    } else {
        columns->first_name = names.column;
        columns->last_name = names.second;
    }
}

bool columns_find(struct class_sheet *sheet, const struct roster *roster)
{
    struct pool *pool = &sheet->table.pool;
    struct sheet_columns *columns = &sheet->columns;
    sheet->header = find_header(&sheet->table);
    columns->ids.items = pool_array(pool, sheet->header->count, sizeof(size_t));
    columns->deadlines.items = pool_array(pool, sheet->header->count, sizeof(size_t));
    if (pool->failed)
        return false;
    columns->id = columns->grade = columns->changeable = NOT_FOUND;
    columns->comments = columns->comments_format = columns->group = columns->status = NOT_FOUND;
    find_by_headings(sheet);
    columns->email = headed_or(sheet, EMAIL_HEADINGS, first_column_of(sheet, is_email));
    columns->end_of_line =
        headed_or(sheet, "end of line indicator", first_column_of(sheet, is_hash));

    sheet->site = site_of(sheet, roster);
    columns->id = find_id(sheet, roster);
    if (columns->id == NOT_FOUND)
        return false;
    sheet->maxima = find_maxima(sheet);
    list_id_columns(sheet);
    find_names(sheet, roster);
    if (sheet->site == SITE_MOODLE)
        worksheet_find_columns(sheet, roster);
    if (sheet->site == SITE_BLACKBOARD) {
        columns->comments = csv_find_column(sheet->header, "feedback to learner");
        columns->comments_format = csv_find_column(sheet->header, "feedback format");
    }
    return true;
}
