#include "classroom/sheets/class_sheet.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/columns.h"
#include "classroom/sheets/person_names.h"
#include "support/find.h"

#include <ctype.h>

/* The pretended column of a name that is put together from a first and a last. */
#define WHOLE_NAME NOT_FOUND

struct text class_sheet_id(const struct class_sheet *sheet, const struct csv_row *row,
                           size_t column)
{
    struct text cell = csv_cell(row, column);
    if (sheet->site == SITE_MOODLE && column == sheet->columns.id)
        return cell_last_digits(cell);
    if (text_starts_with(cell, "#"))
        return text_from(cell, 1);
    return cell;
}

void class_sheet_add_name(struct buffer *out, const struct class_sheet *sheet,
                          const struct csv_row *row)
{
    struct text first = csv_cell(row, sheet->columns.first_name);
    struct text last = csv_cell(row, sheet->columns.last_name);
    buffer_add_text(out, csv_cell(row, sheet->columns.name));
    buffer_add_text(out, first);
    if (first.size > 0 && last.size > 0)
        buffer_add_char(out, ' ');
    buffer_add_text(out, last);
}

bool class_sheet_is_student(const struct class_sheet *sheet, const struct csv_row *row)
{
    if (row <= sheet->header || row == sheet->maxima)
        return false;

    /* While the column of ids is being looked for, any row may be a student's. */
    return sheet->columns.id == NOT_FOUND || class_sheet_id(sheet, row, sheet->columns.id).size > 0;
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
    if (cell_last_digits(id).size < id.size)
        return id;
    while (id.size > 1 && id.data[0] == '0')
        id = text_from(id, 1);
    return id;
}

void class_sheet_add_id_key(struct buffer *out, struct text id)
{
    id = without_zeros(without_decimals(id));
    for (size_t i = 0; i < id.size; i++)
        buffer_add_char(out, ascii_lower(id.data[i]));
}

/* False if nothing is left of `value` to go by. */
static bool make_key(struct buffer *key, size_t column, struct text value)
{
    buffer_printf(key, "%zu:", column);
    size_t start = key->size;
    if (column == WHOLE_NAME)
        person_name_add_key(key, value);
    else
        class_sheet_add_id_key(key, value);
    return key->size > start;
}

static void index_cell(struct class_sheet *sheet, struct csv_row *row, size_t column,
                       struct text value)
{
    struct pool *pool = &sheet->table.pool;
    struct buffer key = {0};
    bool telling = make_key(&key, column, value);
    struct text kept = pool_take(pool, &key);
    if (telling)
        pool->failed |=
            !map_put(&sheet->rows, kept, map_get(&sheet->rows, kept) ? (void *)sheet : row);
}

/* The cell itself is mended, since the site would not know the id in the sheet to upload either. */
static void index_id(struct class_sheet *sheet, struct csv_row *row, size_t column)
{
    struct text cell = csv_cell(row, column), id = without_decimals(cell);
    if (id.size < cell.size)
        row->cells[column] = id;
    index_cell(sheet, row, column, class_sheet_id(sheet, row, column));
}

static void index_rows(struct class_sheet *sheet)
{
    struct buffer name = {0};
    VEC_EACH(struct csv_row, row, &sheet->table.rows) {
        if (!class_sheet_is_student(sheet, row))
            continue;
        VEC_EACH(const size_t, column, &sheet->columns.ids)
            index_id(sheet, row, *column);
        buffer_truncate(&name, 0);
        class_sheet_add_name(&name, sheet, row);
        index_cell(sheet, row, WHOLE_NAME, text_trim(buffer_text(&name)));
    }
    buffer_free(&name);
}

bool class_sheet_load(struct class_sheet *sheet, const char *path, const struct roster *roster,
                      struct buffer *error)
{
    sheet->path = path;
    if (!csv_table_load(&sheet->table, path, error))
        return false;
    bool found = columns_find(sheet, roster);
    if (found)
        index_rows(sheet);
    if (sheet->table.pool.failed)
        return buffer_fail(error, "out of memory");
    return found ||
           buffer_fail(
               error, "%s needs a heading that says who each row is, such as id, username or email",
               path);
}

void class_sheet_free(struct class_sheet *sheet)
{
    map_free(&sheet->rows);
    csv_table_free(&sheet->table);
}

bool class_sheet_shares_ids(const struct class_sheet *sheet, enum course_site origin)
{
    return sheet->site == origin && origin != SITE_BRIGHTSPACE && origin != SITE_NONE;
}

static const struct csv_row *look_up(const struct class_sheet *sheet, size_t column,
                                     struct text value)
{
    struct buffer key = {0};
    make_key(&key, column, value);
    const void *found = map_get(&sheet->rows, buffer_text(&key));
    buffer_free(&key);
    return found == sheet ? NULL : found;
}

const struct csv_row *class_sheet_row_of(const struct class_sheet *sheet, struct text id)
{
    return look_up(sheet, sheet->columns.id, id);
}

static bool names_another(const struct class_sheet *sheet, const struct csv_row *row,
                          struct text name)
{
    struct buffer own = {0};
    class_sheet_add_name(&own, sheet, row);
    bool other = own.size > 0 && !person_names_agree(buffer_text(&own), name);
    buffer_free(&own);
    return other;
}

/* The row that has `id` in any column. One student's number may be another's in the next column;
 * then only `name` can settle it. */
static const struct csv_row *find_by_id(const struct class_sheet *sheet, struct text id,
                                        struct text name)
{
    const struct csv_row *found = NULL, *named = NULL;
    bool several = false;
    VEC_EACH(const size_t, column, &sheet->columns.ids) {
        const struct csv_row *row = look_up(sheet, *column, id);
        if (!row)
            continue;
        several |= found && row != found;
        found = row;
        if (row == look_up(sheet, WHOLE_NAME, name))
            named = row;
    }
    return several ? named : found;
}

static const struct csv_row *find_by_any_id(const struct class_sheet *sheet, struct person person)
{
    const char *ids[] = {person.login, person.email, person.id};
    const struct csv_row *row = NULL;
    for (size_t i = 0; !row && i < COUNT_OF(ids); i++)
        row = find_by_id(sheet, text_of(ids[i]), text_of(person.name));
    return row;
}

/* Brightspace's download numbers students in a way that its export does not, so a row may have the
 * same number by chance. */
static const struct csv_row *find_from_brightspace(const struct class_sheet *sheet,
                                                   struct person person)
{
    struct text name = text_of(person.name);
    const struct csv_row *row = find_by_any_id(sheet, person);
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

const struct csv_row *class_sheet_find(const struct class_sheet *sheet, enum course_site origin,
                                       struct person person)
{
    if (person_is_anonymous(person))
        return NULL;
    if (class_sheet_shares_ids(sheet, origin))
        return class_sheet_row_of(sheet, text_of(person.id));
    if (origin == SITE_BRIGHTSPACE)
        return find_from_brightspace(sheet, person);

    /* A number that a student typed, or that another site gave, may be a classmate's here. */
    const struct csv_row *row = find_by_any_id(sheet, person);
    const struct csv_row *named = look_up(sheet, WHOLE_NAME, text_of(person_known_as(person)));
    if (row && named && named != row)
        return NULL;
    if (row)
        return row;
    return named;
}

struct student **class_sheet_match_rows(const struct class_sheet *sheet, struct roster *roster)
{
    struct student **students =
        pool_array(&roster->pool, sheet->table.rows.count, sizeof *students);
    VEC_EACH(struct student, student, &roster->students) {
        const struct csv_row *row = class_sheet_find(sheet, roster->site, student->person);
        if (row && students)
            students[row - sheet->table.rows.items] = student;
    }
    return students;
}
