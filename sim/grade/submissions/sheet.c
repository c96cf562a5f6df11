#include "grade/submissions/sheet.h"

#include "grade/common/pattern.h"
#include "grade/common/times.h"
#include "grade/common/words.h"
#include "grade/submissions/names.h"

#include <ctype.h>

#define ID_HEADINGS                                                                              \
    "id|identifier|username|orgdefinedid|student id|user id|sid|sis user id|sis login id|login|" \
    "github username|student repository name|roster identifier|id number|" EMAIL_HEADINGS
#define EMAIL_HEADINGS "email|email address"
#define NAME_HEADINGS "full name|student|name"
#define TIME_HEADINGS                                                                             \
    "submitted|submitted at|submission time|submission timestamp|submission date|date submitted|" \
    "last modified (submission)|timestamp|time|date"

/* A column of extensions goes by many names, and one that was passed over would cost points. */
#define DUE_PATTERN "(?i)exten[ds]|(?<![a-z])due(?:date|(?![a-z]))|deadline"

/* The pretended column of a name that is put together from a first and a last. */
#define WHOLE_NAME NOT_FOUND

static bool has_heading(const struct row *header, const char *headings)
{
    return row_find(header, headings) != NOT_FOUND;
}

/* A teacher may have moved or removed columns, so no heading's place counts. */
static enum site site_of(const struct row *header, enum site origin)
{
    if (has_heading(header, "end of line indicator"))
        return SITE_BRIGHTSPACE;
    if (has_heading(header, "student") && has_heading(header, "id"))
        return SITE_CANVAS;
    if (has_heading(header, "identifier"))
        return SITE_MOODLE;
    if (has_heading(header, "username") &&
        (origin == SITE_BLACKBOARD || has_heading(header, "last name")))
        return SITE_BLACKBOARD;
    return SITE_NONE;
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

/* A spreadsheet may write the id 4711 as 4711.0 or 4711,00. */
static struct text without_decimals(struct text id)
{
    size_t point = 0;
    while (point < id.size && isdigit((unsigned char)id.data[point]))
        point++;
    size_t end = point + 1;
    while (end < id.size && id.data[end] == '0')
        end++;
    bool whole = point > 0 && end == id.size && end > point + 1 && strchr(".,", id.data[point]);
    return whole ? text_slice(id, 0, point) : id;
}

/* It may drop the zeros of 004711 too. */
static struct text without_zeros(struct text id)
{
    for (size_t i = 0; i < id.size; i++) {
        if (!isdigit((unsigned char)id.data[i]))
            return id;
    }
    while (id.size > 1 && id.data[0] == '0')
        id = text_from(id, 1);
    return id;
}

/* False if nothing is left of `value` to go by. */
static bool make_key(struct buffer *key, size_t column, struct text value)
{
    buffer_printf(key, "%zu:", column);
    size_t start = key->size;
    if (column == WHOLE_NAME) {
        name_add_key(key, value);
    } else {
        value = without_zeros(without_decimals(value));
        for (size_t i = 0; i < value.size; i++)
            buffer_add_char(key, ascii_lower(value.data[i]));
    }
    return key->size > start;
}

static void index_cell(struct sheet *sheet, struct row *row, size_t column, struct text value)
{
    struct pool *pool = &sheet->table.pool;
    struct buffer key = {0};
    bool telling = make_key(&key, column, value);
    struct text kept = pool_take(pool, &key);
    if (telling)
        pool->failed |=
            !map_put(&sheet->rows, kept, map_get(&sheet->rows, kept) ? (void *)sheet : row);
}

static void find_columns(struct sheet *sheet)
{
    struct pool *pool = &sheet->table.pool;
    sheet->id_columns.items = pool_array(pool, sheet->header->count + 1, sizeof(size_t));
    sheet->due_columns.items = pool_array(pool, sheet->header->count, sizeof(size_t));
    if (pool->failed)
        return;
    sheet->id_columns.items[sheet->id_columns.count++] = sheet->id_column;
    for (struct text rest = text_of(ID_HEADINGS); rest.size > 0;) {
        size_t column = row_find(sheet->header, pool_string(pool, text_split(&rest, '|')));
        if (column != NOT_FOUND && column != sheet->id_column)
            sheet->id_columns.items[sheet->id_columns.count++] = column;
    }
    struct groups groups;
    for (size_t column = 0; column < sheet->header->count; column++) {
        if (pattern_find_once(DUE_PATTERN, row_cell(sheet->header, column), &groups))
            sheet->due_columns.items[sheet->due_columns.count++] = column;
    }
}

/* The cell itself is mended, since the site would not know the id in the sheet to upload either. */
static void index_id(struct sheet *sheet, struct row *row, size_t column)
{
    struct text cell = row_cell(row, column), id = without_decimals(cell);
    struct text *cells =
        id.size < cell.size ? pool_array(&sheet->table.pool, row->count, sizeof *cells) : NULL;
    if (cells) {
        memcpy(cells, row->cells, row->count * sizeof *cells);
        cells[column] = id;
        row->cells = cells;
    }
    index_cell(sheet, row, column, bare_id(sheet, row, column));
}

static void index_rows(struct sheet *sheet)
{
    struct buffer name = {0};
    VEC_EACH(struct row, row, &sheet->table.rows) {
        if (!sheet_is_student(sheet, row))
            continue;
        VEC_EACH(const size_t, column, &sheet->id_columns)
            index_id(sheet, row, *column);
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
            sheet->site = site_of(row, origin);
        }
    }
    if (origin == SITE_MOODLE && sheet->site == SITE_NONE &&
        !(sheet->header && has_heading(sheet->header, TIME_HEADINGS "|due|extension"))) {
        sheet->header = sheet->table.rows.items;
        sheet->id_column = 0;
        sheet->site = SITE_MOODLE;
    }
    if (!sheet->header)
        return fail(error,
                    "%s needs a heading that says who each row is, such as id, username or email",
                    path);
    find_columns(sheet);
    index_rows(sheet);
    return !sheet->table.pool.failed || fail(error, "out of memory");
}

void sheet_free(struct sheet *sheet)
{
    map_free(&sheet->rows);
    table_free(&sheet->table);
}

bool sheet_is_maxima(const struct sheet *sheet, const struct row *row)
{
    size_t column = row_find(sheet->header, "student");
    struct text cell = row_cell(row, column == NOT_FOUND ? 0 : column);
    return text_has(cell, "Points") && text_has(cell, "Possible"); /* whatever space is between */
}

bool sheet_is_student(const struct sheet *sheet, const struct row *row)
{
    return row > sheet->header && bare_id(sheet, row, sheet->id_column).size > 0 &&
           !sheet_is_maxima(sheet, row);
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

static bool names_another(const struct sheet *sheet, const struct row *row, struct text name)
{
    struct buffer own = {0};
    add_name(&own, sheet, row);
    bool other = own.size > 0 && !names_agree(buffer_text(&own), name);
    buffer_free(&own);
    return other;
}

/* The row that has `id` in any column. One student's number may be another's in the next column;
 * then only `name` can settle it. */
static const struct row *find_by_id(const struct sheet *sheet, struct text id, struct text name)
{
    const struct row *found = NULL, *named = NULL;
    bool several = false;
    VEC_EACH(const size_t, column, &sheet->id_columns) {
        const struct row *row = look_up(sheet, *column, id);
        several |= row && found && row != found;
        found = row ? row : found;
        named = row && row == look_up(sheet, WHOLE_NAME, name) ? row : named;
    }
    return several ? named : found;
}

static const struct row *find_by_any_id(const struct sheet *sheet, struct person person)
{
    const char *ids[] = {person.login, person.email, person.id};
    const struct row *row = NULL;
    for (size_t i = 0; !row && i < COUNT_OF(ids); i++)
        row = find_by_id(sheet, text_of(ids[i]), text_of(person.name));
    return row;
}

/* Brightspace's download numbers students in a way that its export does not, so a row may have the
 * same number by chance. */
static const struct row *find_from_brightspace(const struct sheet *sheet, struct person person)
{
    struct text name = text_of(person.name);
    const struct row *row = find_by_any_id(sheet, person);
    if (row && (sheet->site != SITE_BRIGHTSPACE || !names_another(sheet, row, name)))
        return row;
    row = look_up(sheet, WHOLE_NAME, name);
    if (row)
        return row;

    /* Some sites put the user name before the name. */
    row = find_by_id(sheet, text_split(&name, ' '), text_of(""));
    name = text_from(name, text_starts_with(name, "- ") ? 2 : 0);
    return look_up(sheet, WHOLE_NAME, name) == row ? row : NULL;
}

const struct row *sheet_find(const struct sheet *sheet, enum site origin, struct person person)
{
    if (sheet_shares_ids(sheet, origin))
        return look_up(sheet, sheet->id_column, text_of(person.id));
    if (origin == SITE_BRIGHTSPACE)
        return find_from_brightspace(sheet, person);

    /* A number that a student typed, or that another site gave, may be a classmate's here. */
    const struct row *row = find_by_any_id(sheet, person),
                     *named = look_up(sheet, WHOLE_NAME,
                                      text_of(*person.name ? person.name : person.id));
    return !row ? named : !named || named == row ? row : NULL;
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

/* The id of a row, unless it is no student's or is not the only one with that id. */
static struct text unique_id(const struct sheet *sheet, const struct row *row)
{
    struct text id = bare_id(sheet, row, sheet->id_column);
    return look_up(sheet, sheet->id_column, id) == row ? id : text_of("");
}

/* The only one of the first `count` students whose name is a group's, less its punctuation. */
static struct student *find_group(struct roster *roster, size_t count, struct text name)
{
    struct student *found = NULL;
    for (size_t i = 0; name.size > 0 && i < count; i++) {
        if (!text_equal_letters(text_of(roster->students.items[i].person.name), name))
            continue;
        if (found)
            return NULL;
        found = &roster->students.items[i];
    }
    return found;
}

/* Moodle names a group's work after the group, with a number that is no participant's. Each member
 * takes the group's place. The roster must have room for them. */
static void share_group_work(const struct sheet *sheet, struct roster *roster)
{
    size_t column = row_find(sheet->header, "group"), count = roster->students.count, kept = 0;
    struct student *students = roster->students.items;
    bool *shared = pool_array(&roster->pool, count, sizeof *shared);
    VEC_EACH(const struct row, row, &sheet->table.rows) {
        struct student *group = find_group(roster, count, row_cell(row, column));
        struct text id = unique_id(sheet, row);
        if (!shared || !group || id.size == 0)
            continue;
        shared[group - students] = true;
        struct student member = *group;
        member.person.id = pool_string(&roster->pool, id);
        member.notes = pool_printf(&roster->pool, "%sThis is the work of the group %s.\n",
                                   group->notes, group->person.name);
        students[roster->students.count++] = member;
    }
    if (roster->students.count == count)
        return;

    /* A group that the sheet does not know must not pass for the participant with its number. */
    for (size_t i = 0; i < count; i++) {
        struct person *person = &students[i].person;
        const struct row *row = look_up(sheet, sheet->id_column, text_of(person->id));
        if (!row || names_another(sheet, row, text_of(person->name)) ||
            find_group(roster, count, row_cell(row, column)))
            person->id = pool_printf(&roster->pool, "group-%s", person->id);
    }
    for (size_t i = 0; i < roster->students.count; i++) {
        if (i >= count || !shared[i])
            students[kept++] = students[i];
    }
    roster->students.count = kept;
    roster_sort(roster);
}

bool sheet_complete_roster(const struct sheet *sheet, struct roster *roster, struct buffer *error)
{
    size_t count = sheet->table.rows.count;
    if (!VEC_RESERVE(&roster->students, 2 * count)) /* so that no student moves below */
        return fail(error, "out of memory");
    if (roster->site == SITE_MOODLE && sheet->site == SITE_MOODLE)
        share_group_work(sheet, roster);
    struct student **students = match_rows(sheet, roster);
    if (!students)
        return fail(error, "out of memory");
    size_t known = roster->students.count;
    bool any_fits = false;
    for (size_t i = 0; i < count; i++) {
        const struct row *row = &sheet->table.rows.items[i];
        any_fits |= students[i] != NULL;
        if (!students[i] && unique_id(sheet, row).size > 0) {
            const char *id = pool_string(&roster->pool, unique_id(sheet, row));
            if (roster_has(roster, known, id))
                id = pool_printf(&roster->pool, "#%s", id);
            students[i] = &roster->students.items[roster->students.count++];
            *students[i] = (struct student){{id, "", "", ""}, NO_TIME, NO_TIME, .notes = ""};
        }
        if (students[i])
            learn_from_row(sheet, row, &students[i]->person, &roster->pool);
    }
    const char *example = roster->students.items[0].person.id;
    roster_sort(roster);
    return any_fits || fail(error,
                            "no submission, such as that of '%s', fits a row of %s; is it the "
                            "sheet of this class?",
                            example, sheet->path);
}

bool sheet_has_times(const struct sheet *sheet)
{
    return has_heading(sheet->header, TIME_HEADINGS) || sheet->due_columns.count > 0;
}

struct timing {
    const struct sheet *sheet;
    const char *zone;
    struct buffer *error;
};

/* Moves `*latest` on to the time in a cell, if there is one and it is later. */
static bool read_time(const struct timing *timing, const struct row *row, size_t column,
                      enum time_use use, int64_t *latest)
{
    struct text cell = row_cell(row, column);
    if (cell.size == 0 || text_is(cell, "-"))
        return true;
    int64_t moment = NO_TIME;
    const char *problem = time_parse(cell, timing->zone, use, &moment);
    *latest = moment > *latest ? moment : *latest;
    return !problem || fail(timing->error, "%s:%u: '%.*s' %s", timing->sheet->path, row->line,
                            TEXT_ARG(cell), problem);
}

bool sheet_apply_times(const struct sheet *sheet, struct roster *roster, const char *zone,
                       struct buffer *error)
{
    const struct timing timing = {sheet, zone, error};
    size_t times = row_find(sheet->header, TIME_HEADINGS);
    struct student **students = match_rows(sheet, roster);
    for (size_t i = 0; students && i < sheet->table.rows.count; i++) {
        const struct row *row = &sheet->table.rows.items[i];
        if (!sheet_is_student(sheet, row))
            continue;
        int64_t submitted = NO_TIME, due = NO_TIME;
        bool ok = read_time(&timing, row, times, TIME_OF_EVENT, &submitted);
        VEC_EACH(const size_t, column, &sheet->due_columns)
            ok = ok && read_time(&timing, row, *column, TIME_OF_DEADLINE, &due);
        if (!ok)
            return false;
        if (submitted == NO_TIME && due == NO_TIME)
            continue;
        struct text id = bare_id(sheet, row, sheet->id_column);
        if (!look_up(sheet, sheet->id_column, id))
            return fail(error, "%s:%u: '%.*s' has more than one row", sheet->path, row->line,
                        TEXT_ARG(id));
        if (!students[i])
            roster_add_stray(roster, pool_printf(&roster->pool, "%s:%u", sheet->path, row->line),
                             pool_printf(&roster->pool, "'%.*s' fits no student", TEXT_ARG(id)));
        if (students[i] && submitted != NO_TIME)
            students[i]->submitted = submitted;
        if (students[i] && due != NO_TIME)
            students[i]->due = due;
    }
    return !roster->pool.failed || fail(error, "out of memory");
}
