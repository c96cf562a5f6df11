#include "classroom/adjust/row_students.h"

#include "classroom/sheets/person_names.h"

/* What the cells of a row have said so far. */
struct evidence {
    struct student_matches matches; /* who fits all the cells that fit anybody */
    struct text word;               /* the first of those cells */
    struct text contrary;           /* a cell that fits only others */
};

static bool holds(struct student_matches matches, const struct student *student)
{
    for (size_t i = 0; i < matches.count; i++) {
        if (matches.items[i] == student)
            return true;
    }
    return false;
}

static void weigh(struct evidence *evidence, struct text word, struct student_matches found)
{
    if (found.count == 0 || evidence->contrary.size > 0)
        return;
    if (evidence->matches.count == 0) {
        *evidence = (struct evidence){found, word};
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < evidence->matches.count; i++) {
        if (holds(found, evidence->matches.items[i]))
            evidence->matches.items[kept++] = evidence->matches.items[i];
    }
    if (kept == 0)
        evidence->contrary = word;
    else
        evidence->matches.count = kept;
}

/* One student's login may be another's id, so a column of logins is searched as such first. */
static struct student_matches find_in_column(struct class_index *index,
                                             const struct class_sheet *sheet, size_t column,
                                             struct text word)
{
    const struct sheet_columns *columns = &sheet->columns;
    struct student_matches found = {0};
    if (column == columns->login || column == columns->email)
        found = class_index_find(index, word, KNOWN_BY_ACCOUNT);
    if (found.count > 0)
        return found;
    if (column == columns->id)
        return class_index_find(index, word, KNOWN_BY_ANYTHING);
    return class_index_find(index, word, KNOWN_BY_ID | KNOWN_BY_ACCOUNT);
}

/* The id as it is written comes first. Moodle's "Participant 7" is then cut down to its digits,
 * which must not happen to "Team 7". So in another language the row must have a name to check. */
static struct student_matches find_main(struct class_index *index, const struct class_sheet *sheet,
                                        const struct csv_row *row)
{
    size_t column = sheet->columns.id;
    struct text cell = csv_cell(row, column), id = class_sheet_id(sheet, row, column);
    struct student_matches found = find_in_column(index, sheet, column, cell);
    if (found.count > 0 || id.size == cell.size)
        return found;
    if (text_starts_with(cell, "#"))
        return find_in_column(index, sheet, column, id);
    bool has_name = sheet->columns.name != column && csv_cell(row, sheet->columns.name).size > 0;
    bool is_participant = text_starts_with(cell, "Participant") || has_name;
    if (index->roster->site == SITE_MOODLE && is_participant)
        return class_index_find(index, id, KNOWN_BY_ID);
    return found;
}

static void doubt_name(const struct student *student, struct text name, struct buffer *remark)
{
    struct person person = student->person;
    if (name.size > 0 && *person.name && !person_is_anonymous(person) &&
        !person_names_overlap(name, text_of(person.name)))
        buffer_printf(remark, "the row has this id, but the name '%.*s'", TEXT_ARG(name));
}

static struct student_matches conclude(const struct class_index *index, struct evidence evidence,
                                       struct text main_word, struct buffer *remark)
{
    if (evidence.contrary.size > 0)
        buffer_printf(remark, "'%.*s' and '%.*s' are different students", TEXT_ARG(evidence.word),
                      TEXT_ARG(evidence.contrary));
    else if (student_matches_are_clear(evidence.matches))
        return evidence.matches;
    else if (evidence.matches.count > 0)
        class_index_explain(index, evidence.word, evidence.matches, remark);
    else if (main_word.size > 0)
        class_index_explain(index, main_word, evidence.matches, remark);
    else
        buffer_add_string(remark, "the row does not say whom it is for");
    return (struct student_matches){0};
}

struct student_matches row_students_find(struct class_index *index, const struct class_sheet *sheet,
                                         const struct csv_row *row, struct buffer *remark)
{
    const struct sheet_columns *columns = &sheet->columns;
    struct evidence evidence = {0};
    struct text id = csv_cell(row, columns->id);
    weigh(&evidence, id, find_main(index, sheet, row));
    bool id_fits = evidence.matches.count > 0;
    VEC_EACH(const size_t, column, &columns->ids) {
        struct text word = class_sheet_id(sheet, row, *column);
        if (*column != columns->id)
            weigh(&evidence, word, find_in_column(index, sheet, *column, word));
    }
    struct buffer written = {0};
    if (columns->name != columns->id)
        class_sheet_add_name(&written, sheet, row);
    struct text name = text_trim(pool_take(&index->pool, &written));
    weigh(&evidence, name, class_index_find(index, name, KNOWN_BY_NAME | KNOWN_BY_GROUP));

    struct student_matches matches = conclude(index, evidence, id.size > 0 ? id : name, remark);
    if (matches.count > 0 && !id_fits && id.size > 0)
        buffer_printf(remark, "'%.*s' fits no student, so the row went by '%.*s'", TEXT_ARG(id),
                      TEXT_ARG(evidence.word));
    else if (matches.count == 1 && !matches.is_group)
        doubt_name(matches.items[0], name, remark);
    return matches;
}
