#include "grade/submissions/sheet.h"

#include "grade/common/times.h"
#include "grade/common/words.h"

#include <ctype.h>

#define ID_HEADINGS                                                                              \
    "id|identifier|username|orgdefinedid|student id|user id|sid|sis user id|sis login id|login|" \
    "github username|student repository name|roster identifier|id number|" EMAIL_HEADINGS
#define EMAIL_HEADINGS "email|email address"
#define NAME_HEADINGS "full name|student|name"
#define TIME_HEADINGS                                                                             \
    "submitted|submitted at|submission time|submission timestamp|submission date|date submitted|" \
    "last modified (submission)|timestamp|time|date"
#define DUE_HEADINGS "due|due date|extension|deadline"

/* The pretended column of a name that is put together from a first and a last. */
#define WHOLE_NAME NOT_FOUND

static enum site site_of(const struct row *header)
{
    bool has_user = row_find(header, "username") != NOT_FOUND;
    if (row_find(header, "end of line indicator") != NOT_FOUND)
        return SITE_BRIGHTSPACE;
    if (row_find(header, "student") == 0 && row_find(header, "id") == 1)
        return SITE_CANVAS;
    if (row_find(header, "identifier") == 0)
        return SITE_MOODLE;
    return has_user && row_find(header, "last name") != NOT_FOUND ? SITE_BLACKBOARD : SITE_NONE;
}

/* A cell as submissions give it: Moodle writes "Participant 7", and Brightspace "#user". */
static struct text bare_id(const struct sheet *sheet, const struct row *row, size_t column)
{
    struct text cell = row_cell(row, column);
    if (sheet->site != SITE_MOODLE || column != sheet->id_column)
        return text_from(cell, text_starts_with(cell, "#"));
    size_t start = cell.size;
    while (start > 0 && isdigit((unsigned char)cell.data[start - 1]))
        start--;
    return text_from(cell, start);
}

static void add_name(struct buffer *out, const struct sheet *sheet, const struct row *row)
{
    size_t column = row_find(sheet->header, NAME_HEADINGS);
    if (column != NOT_FOUND) {
        buffer_add_text(out, row_cell(row, column));
        return;
    }
    buffer_add_text(out, row_cell(row, row_find(sheet->header, "first name")));
    buffer_repeat(out, ' ', out->size > 0);
    buffer_add_text(out, row_cell(row, row_find(sheet->header, "last name")));
}

static void make_key(struct buffer *key, size_t column, struct text value)
{
    buffer_truncate(key, 0);
    buffer_printf(key, "%zu:", column);
    for (size_t i = 0; i < value.size; i++)
        buffer_add_char(key, ascii_lower(value.data[i]));
}

static void index_cell(struct sheet *sheet, struct row *row, size_t column, struct text value)
{
    struct pool *pool = &sheet->table.pool;
    struct buffer key = {0};
    make_key(&key, column, value);
    struct text kept = pool_take(pool, &key);
    if (value.size > 0)
        pool->failed |=
            !map_put(&sheet->rows, kept, map_get(&sheet->rows, kept) ? (void *)sheet : row);
}

/* Steps through the columns that identify a student, from a `*headings` of ID_HEADINGS. */
static bool next_id_column(const struct sheet *sheet, struct text *headings, size_t *column)
{
    while (headings->size > 0) {
        char heading[32] = {0};
        struct text next = text_split(headings, '|');
        memcpy(heading, next.data, next.size);
        *column = row_find(sheet->header, heading);
        if (*column != NOT_FOUND && *column != sheet->id_column)
            return true;
    }
    return false;
}

static void index_rows(struct sheet *sheet)
{
    struct buffer name = {0};
    VEC_EACH(struct row, row, &sheet->table.rows) {
        if (!sheet_is_student(sheet, row))
            continue;
        index_cell(sheet, row, sheet->id_column, bare_id(sheet, row, sheet->id_column));
        size_t column;
        for (struct text rest = text_of(ID_HEADINGS); next_id_column(sheet, &rest, &column);)
            index_cell(sheet, row, column, bare_id(sheet, row, column));
        buffer_truncate(&name, 0);
        add_name(&name, sheet, row);
        index_cell(sheet, row, WHOLE_NAME, text_trim(buffer_text(&name)));
    }
    buffer_free(&name);
}

bool sheet_load(struct sheet *sheet, const char *path, enum site origin, struct buffer *error)
{
    sheet->path = path;
    if (!table_load(&sheet->table, path, error))
        return false;
    VEC_EACH(const struct row, row, &sheet->table.rows) {
        size_t column = row_find(row, ID_HEADINGS "|" NAME_HEADINGS);
        if (!sheet->header && column != NOT_FOUND && row->count > 1) {
            sheet->header = row;
            sheet->id_column = column;
            sheet->site = site_of(row);
        }
    }
    if (origin == SITE_MOODLE && sheet->site == SITE_NONE &&
        !(sheet->header && sheet_has_times(sheet))) {
        sheet->header = sheet->table.rows.items;
        sheet->id_column = 0;
        sheet->site = SITE_MOODLE;
    }
    if (!sheet->header)
        return fail(error,
                    "%s needs a heading that says who each row is, such as id, username or email",
                    path);
    index_rows(sheet);
    return !sheet->table.pool.failed || fail(error, "out of memory");
}

void sheet_free(struct sheet *sheet)
{
    map_free(&sheet->rows);
    table_free(&sheet->table);
}

bool sheet_is_student(const struct sheet *sheet, const struct row *row)
{
    return row > sheet->header && bare_id(sheet, row, sheet->id_column).size > 0 &&
           !text_has(row_cell(row, 0), "Points Possible");
}

bool sheet_shares_ids(const struct sheet *sheet, enum site origin)
{
    return sheet->site == origin && origin != SITE_BRIGHTSPACE && origin != SITE_NONE;
}

static const struct row *look_up(const struct sheet *sheet, size_t column, struct text value)
{
    struct buffer key = {0};
    make_key(&key, column, value);
    const void *found = map_get(&sheet->rows, buffer_text(&key));
    buffer_free(&key);
    return found == sheet ? NULL : found;
}

static const struct row *find_by_id(const struct sheet *sheet, struct text id)
{
    const struct row *row = look_up(sheet, sheet->id_column, id);
    size_t column;
    for (struct text rest = text_of(ID_HEADINGS); !row && next_id_column(sheet, &rest, &column);)
        row = look_up(sheet, column, id);
    return row;
}

const struct row *sheet_find(const struct sheet *sheet, enum site origin, struct person person)
{
    if (sheet_shares_ids(sheet, origin))
        return look_up(sheet, sheet->id_column, text_of(person.id));
    const char *ids[] = {person.login, person.email, person.id};
    const struct row *row = NULL;
    for (size_t i = 0; !row && i < COUNT_OF(ids); i++)
        row = find_by_id(sheet, text_of(ids[i]));
    struct text name = text_of(*person.name ? person.name : person.id);
    row = row ? row : look_up(sheet, WHOLE_NAME, name);

    if (row || origin != SITE_BRIGHTSPACE)
        return row;

    /* Some Brightspace sites put the user name before the name. */
    row = find_by_id(sheet, text_split(&name, ' '));
    name = text_from(name, text_starts_with(name, "- ") ? 2 : 0);
    const struct row *named = look_up(sheet, WHOLE_NAME, name);
    return named == row ? row : NULL;
}

static void learn_from_row(const struct sheet *sheet, const struct row *row, struct person *person,
                           struct pool *pool)
{
    struct buffer name = {0};
    add_name(&name, sheet, row);
    if (name.size > 0)
        person->name = pool_string(pool, buffer_text(&name));
    buffer_free(&name);
    if (!*person->email)
        person->email = pool_string(pool, row_cell(row, row_find(sheet->header, EMAIL_HEADINGS)));
    if (!*person->login)
        person->login = pool_string(
            pool, bare_id(sheet, row, row_find(sheet->header, "username|sis login id")));
}

/* For each row of the sheet, the student who fits it, or NULL. */
static struct student **match_rows(const struct sheet *sheet, struct roster *roster)
{
    struct student **students =
        pool_array(&roster->pool, sheet->table.rows.count, sizeof *students);
    VEC_EACH(struct student, student, &roster->students) {
        const struct row *row = sheet_find(sheet, roster->site, student->person);
        if (row && students)
            students[row - sheet->table.rows.items] = student;
    }
    return students;
}

void sheet_complete_roster(const struct sheet *sheet, struct roster *roster)
{
    size_t count = sheet->table.rows.count;
    if (!VEC_RESERVE(&roster->students, count)) { /* so that no student moves below */
        roster->pool.failed = true;
        return;
    }
    struct student **students = match_rows(sheet, roster);
    for (size_t i = 0; students && i < count; i++) {
        const struct row *row = &sheet->table.rows.items[i];
        struct text id = bare_id(sheet, row, sheet->id_column);
        if (!students[i] && sheet_is_student(sheet, row) && look_up(sheet, sheet->id_column, id)) {
            students[i] = &roster->students.items[roster->students.count++];
            *students[i] = (struct student){
                {pool_string(&roster->pool, id), "", "", ""}, NO_TIME, NO_TIME, .notes = ""};
        }
        if (students[i])
            learn_from_row(sheet, row, &students[i]->person, &roster->pool);
    }
    roster_sort(roster);
}

bool sheet_has_times(const struct sheet *sheet)
{
    return row_find(sheet->header, TIME_HEADINGS "|" DUE_HEADINGS) != NOT_FOUND;
}

bool sheet_apply_times(const struct sheet *sheet, struct roster *roster, const char *zone,
                       struct buffer *error)
{
    const size_t columns[] = {[TIME_OF_EVENT] = row_find(sheet->header, TIME_HEADINGS),
                              [TIME_OF_DEADLINE] = row_find(sheet->header, DUE_HEADINGS)};
    struct student **students = match_rows(sheet, roster);
    for (size_t i = 0; students && i < sheet->table.rows.count; i++) {
        const struct row *row = &sheet->table.rows.items[i];
        for (enum time_use use = 0; sheet_is_student(sheet, row) && use < COUNT_OF(columns);
             use++) {
            struct text cell = row_cell(row, columns[use]),
                        id = bare_id(sheet, row, sheet->id_column);
            if (cell.size == 0 || text_is(cell, "-"))
                continue;
            int64_t moment;
            const char *problem = time_parse(cell, zone, use, &moment);
            if (problem)
                return fail(error, "%s:%u: '%.*s' %s", sheet->path, row->line, TEXT_ARG(cell),
                            problem);
            if (!look_up(sheet, sheet->id_column, id))
                return fail(error, "%s:%u: '%.*s' has more than one row", sheet->path, row->line,
                            TEXT_ARG(id));
            if (students[i])
                *(use == TIME_OF_EVENT ? &students[i]->submitted : &students[i]->due) = moment;
            else
                roster_add_stray(
                    roster, pool_printf(&roster->pool, "%s:%u", sheet->path, row->line),
                    pool_printf(&roster->pool, "'%.*s' fits no student", TEXT_ARG(id)));
        }
    }
    return !roster->pool.failed || fail(error, "out of memory");
}
