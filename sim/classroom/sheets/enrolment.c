/* Completing a class from its gradebook, which knows who is enrolled and who is in which group. */
#include "classroom/sheets/apply.h"
#include "classroom/sheets/cells.h"
#include "classroom/sheets/person_names.h"
#include "judge/parsing/times.h"
#include "support/find.h"

/* The id of a row, unless it is no student's or is not the only one with that id. */
static struct text unique_id(const struct class_sheet *sheet, const struct csv_row *row)
{
    struct text id = class_sheet_id(sheet, row, sheet->columns.id);
    if (class_sheet_row_of(sheet, id) != row)
        return text_of("");
    return id;
}

/* Moodle names a group's work after the group, with a number that is no participant's. */
struct grouping {
    const struct class_sheet *sheet;
    struct roster *roster;
    struct map works; /* a name's letters to its student, or to the grouping if it has several */
};

static struct text letters_of(struct text name, struct pool *pool)
{
    struct buffer letters = {0};
    person_name_add_letters(&letters, name);
    return pool_take(pool, &letters);
}

static void index_works(struct grouping *grouping)
{
    struct pool *pool = &grouping->roster->pool;
    VEC_EACH(struct student, student, &grouping->roster->students) {
        struct text key = letters_of(text_of(student->person.name), pool);
        void *work = student;
        if (map_get(&grouping->works, key))
            work = grouping;
        if (key.size > 0)
            pool->failed |= !map_put(&grouping->works, key, work);
    }
}

/* The work of the group that a row is in, or NULL. */
static struct student *work_of(struct grouping *grouping, const struct csv_row *row)
{
    struct text group = csv_cell(row, grouping->sheet->columns.group);
    void *work = map_get(&grouping->works, letters_of(group, &grouping->roster->pool));
    if (work == grouping)
        return NULL;
    return work;
}

/* Without a column of groups, a download of groups shows in names that are not those of the rows
 * with their numbers. One student may have changed their name, so most must differ. Blind marking
 * names all work "Participant", as the ids are. */
static bool has_foreign_names(const struct roster *roster, const struct class_sheet *sheet)
{
    size_t agreeing = 0, differing = 0;
    VEC_EACH(const struct student, student, &roster->students) {
        const struct csv_row *row = class_sheet_row_of(sheet, text_of(student->person.id));
        if (!row || csv_cell(row, sheet->columns.name).size == 0)
            continue;
        struct text name = text_of(student->person.name);
        if (person_names_overlap(name, csv_cell(row, sheet->columns.name)) ||
            person_names_overlap(name, csv_cell(row, sheet->columns.id)))
            agreeing++;
        else
            differing++;
    }
    return differing > agreeing && !roster_is_blind(roster);
}

/* Work that went to no group's members must not pass for that of the participant with its number.
 */
static bool is_participants(struct grouping *grouping, struct person person)
{
    const struct csv_row *row = class_sheet_row_of(grouping->sheet, text_of(person.id));
    return row && !work_of(grouping, row) &&
           person_names_agree(text_of(person.name), csv_cell(row, grouping->sheet->columns.name));
}

/* Each member of a group takes its place. The roster must have room for them. */
static void share_group_work(struct roster *roster, const struct class_sheet *sheet)
{
    struct grouping grouping = {sheet, roster};
    size_t count = roster->students.count;
    struct student *students = roster->students.items;
    bool *shared = pool_array(&roster->pool, count, sizeof *shared);
    if (!shared)
        return;
    bool is_of_groups = has_foreign_names(roster, sheet);
    if (sheet->columns.group != NOT_FOUND)
        index_works(&grouping);
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        struct student *work = work_of(&grouping, row);
        if (!work || unique_id(sheet, row).size == 0)
            continue;
        shared[work - students] = true;
        struct student member = *work;
        member.person.id = pool_string(&roster->pool, unique_id(sheet, row));
        member.group = work->person.name;
        member.notes = pool_printf(&roster->pool, "%sThis is the work of the group %s.\n",
                                   work->notes, work->person.name);
        students[roster->students.count++] = member;
    }
    for (size_t i = 0; i < count; i++)
        is_of_groups |= shared[i] || roster_id_is_group(students[i].person.id);
    for (size_t i = 0; is_of_groups && i < count; i++) {
        struct person *person = &students[i].person;
        if (!roster_id_is_group(person->id) && !is_participants(&grouping, *person))
            person->id = pool_printf(&roster->pool, GROUP_PREFIX "%s", person->id);
    }
    map_free(&grouping.works);

    size_t kept = 0;
    for (size_t i = 0; i < roster->students.count; i++) {
        if (i >= count || !shared[i])
            students[kept++] = students[i];
    }
    roster->students.count = kept;
    roster_sort(roster);
}

/* A Canvas quiz runs a name and an id together, so the id has gained any digits that end the name.
 * The row that it should have has those digits at the end of its own name. */
static void shorten_quiz_ids(struct roster *roster, const struct class_sheet *sheet)
{
    struct buffer name = {0};
    VEC_EACH(struct student, student, &roster->students) {
        const char *id = student->person.id;
        for (size_t cut = 1; !class_sheet_row_of(sheet, text_of(id)) && cut < strlen(id); cut++) {
            const struct csv_row *row = class_sheet_row_of(sheet, text_of(id + cut));
            if (!row)
                continue;
            buffer_truncate(&name, 0);
            buffer_add_text(&name, csv_cell(row, sheet->columns.name));
            buffer_add_text(&name, csv_cell(row, sheet->columns.first_name));
            if (text_equal(cell_last_digits(buffer_text(&name)), (struct text){id, cut}))
                student->person.id = id + cut;
        }
    }
    roster->pool.failed |= name.failed;
    buffer_free(&name);
    roster_sort(roster);
}

static void learn_from_row(const struct class_sheet *sheet, const struct csv_row *row,
                           struct person *person, struct pool *pool)
{
    struct buffer name = {0};
    class_sheet_add_name(&name, sheet, row);
    if (name.size > 0)
        person->name = pool_string(pool, buffer_text(&name));
    buffer_free(&name);
    if (!*person->email)
        person->email = pool_string(pool, csv_cell(row, sheet->columns.email));
    if (!*person->login)
        person->login = pool_string(pool, class_sheet_id(sheet, row, sheet->columns.login));
}

static bool refuse(const struct class_sheet *sheet, struct person example, struct buffer *error)
{
    if (person_is_anonymous(example))
        return buffer_fail(error,
                           "the download has anonymous ids, which fit no row of %s; grade without "
                           "--sheet, or turn anonymous grading off and download again",
                           sheet->path);
    if (roster_id_is_group(example.id))
        return buffer_fail(
            error,
            "no row of %s has the name or the group of a submission such as '%s'; is it "
            "the worksheet of this assignment, with its column of groups?",
            sheet->path, example.name);
    return buffer_fail(
        error,
        "no submission, such as that of '%s', fits a row of %s; is it the sheet of this "
        "class?",
        example.id, sheet->path);
}

bool enrolment_complete(struct roster *roster, const struct class_sheet *sheet,
                        struct buffer *error)
{
    size_t count = sheet->table.rows.count;
    if (!VEC_RESERVE(&roster->students, 2 * count)) /* so that no student moves below */
        return buffer_fail(error, "out of memory");
    if (roster->site == SITE_MOODLE && sheet->site == SITE_MOODLE)
        share_group_work(roster, sheet);
    if (roster->is_quiz && sheet->site == SITE_CANVAS)
        shorten_quiz_ids(roster, sheet);
    struct student **students = class_sheet_match_rows(sheet, roster);
    if (!students)
        return buffer_fail(error, "out of memory");

    /* Those who are added join the roster only afterwards, so that it stays in order till then. */
    size_t total = roster->students.count;
    bool any_fits = false;
    for (size_t i = 0; i < count; i++) {
        const struct csv_row *row = &sheet->table.rows.items[i];
        any_fits |= students[i] != NULL;
        if (!students[i] && unique_id(sheet, row).size > 0) {
            const char *id = pool_string(&roster->pool, unique_id(sheet, row));
            if (roster_find(roster, text_of(id)))
                id = pool_printf(&roster->pool, "#%s", id);
            students[i] = &roster->students.items[total++];
            *students[i] = (struct student){{id, "", "", ""}, NO_TIME, NO_TIME, .notes = ""};
        }
        if (students[i])
            learn_from_row(sheet, row, &students[i]->person, &roster->pool);
    }
    roster->students.count = total;
    struct person example = roster->students.items[0].person;
    roster_sort(roster);
    return any_fits || refuse(sheet, example, error);
}
