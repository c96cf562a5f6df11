#include "grade/reports/gradebook.h"

#include "grade/common/markup.h"
#include "grade/common/pattern.h"
#include "grade/common/words.h"
#include "grade/reports/reports.h"
#include "support/utf8.h"

#include <ctype.h>

/* How each site heads a column of grades. Group 1 is the title, and group 2 any maximum. */
static const char *const heading_patterns[SITE_COUNT] = {
    [SITE_CANVAS] = "\\A(.*?) ?\\(\\d+\\)\\z",
    [SITE_MOODLE] = "(?i)\\A(Grade)\\z",
    [SITE_BLACKBOARD] = "\\A(.*?) ?(?:\\[[^\\d\\]]*([\\d.,]*)[^\\]]*\\] ?)?\\|\\d+\\z",
    [SITE_BRIGHTSPACE] = "(?i)\\A(.*?) Points Grade(?: <.*?MaxPoints:([\\d.,]+).*| <.*)?\\z",
};

const char *gradebook_file_name(enum site site)
{
    static const char *const names[SITE_COUNT] = {
        [SITE_NONE] = "sheet.csv",
        [SITE_CANVAS] = "canvas.csv",
        [SITE_MOODLE] = "moodle.csv",
        [SITE_BLACKBOARD] = "blackboard.csv",
        [SITE_BRIGHTSPACE] = "brightspace.csv",
        [SITE_GRADESCOPE] = "sheet.csv",
    };
    return names[site];
}

static bool is_grade_column(const struct sheet *sheet, size_t column, struct groups *groups)
{
    const char *pattern = heading_patterns[sheet->site];
    return pattern && pattern_find_once(pattern, row_cell(sheet->header, column), groups);
}

/* How well a column fits `wanted`: 0 for not at all. A column that the user `named` may be any. */
static int fitness(const struct sheet *sheet, size_t column, struct text wanted, bool named)
{
    struct groups groups;
    struct text heading = row_cell(sheet->header, column);
    bool holds_grades = is_grade_column(sheet, column, &groups);
    if (text_equal_nocase(heading, wanted) ||
        (holds_grades && text_equal_nocase(groups.at[1], wanted)))
        return 2;
    return named ? text_equal_nocase(text_slice(heading, 0, wanted.size), wanted) : holds_grades;
}

static bool is_grade(struct text cell)
{
    return cell.size > 0 && isdigit((unsigned char)cell.data[0]);
}

static bool has_grades(const struct sheet *sheet, size_t column)
{
    VEC_EACH(const struct row, row, &sheet->table.rows) {
        if (sheet_is_student(sheet, row) && is_grade(row_cell(row, column)))
            return true;
    }
    return false;
}

bool gradebook_load(struct gradebook *gradebook, const char *path, enum site origin,
                    const char *assignment, const char *column, struct buffer *error)
{
    const struct sheet *sheet = &gradebook->sheet;
    if (!sheet_load(&gradebook->sheet, path, origin, error))
        return false;
    struct text wanted = text_of(column ? column : assignment);
    size_t ties = 0, count = sheet->header->count;
    int best = 0;
    gradebook->column = count;
    for (size_t i = 0; i < count; i++) {
        int fit = fitness(sheet, i, wanted, column != NULL);
        ties = fit > best ? 1 : ties + (fit == best && fit > 0);
        gradebook->column = fit > best ? i : gradebook->column;
        best = fit > best ? fit : best;
    }
    bool may_add = !column && sheet->site != SITE_MOODLE && sheet->site != SITE_BRIGHTSPACE;

    /* The only column of grades, if it has another title and is in use, may be another
     * assignment's. Moodle's worksheet is always of one. */
    bool doubtful =
        !column && best == 1 && sheet->site != SITE_MOODLE && has_grades(sheet, gradebook->column);
    if ((ties == 1 && !doubtful) || (ties == 0 && may_add))
        return true;
    fail(error, "cannot tell which column of %s is '%s'; choose with --column from:", path,
         wanted.data);
    for (size_t i = 0; i < count; i++) {
        if (ties == 0 || fitness(sheet, i, wanted, column != NULL) == best)
            fail(error, "\n  %s", sheet->header->cells[i].data);
    }
    return false;
}

void gradebook_free(struct gradebook *gradebook)
{
    sheet_free(&gradebook->sheet);
}

struct filling {
    const struct sheet *sheet;
    const struct results *results;
    size_t column, comments;
    double maximum;                 /* of the column */
    bool comma;                     /* is the sheet's decimal mark */
    const struct graded **owners;   /* of each row */
    size_t *written, written_count; /* the columns, in order */
    struct csv_writer csv;
};

/* The column's maximum as the sheet writes it; empty if it does not. */
static struct text find_maximum(const struct sheet *sheet, size_t column)
{
    size_t own_column = row_find(sheet->header, "maximum grade");
    VEC_EACH(const struct row, row, &sheet->table.rows) {
        if (sheet_is_maxima(sheet, row))
            return row_cell(row, column);
        if (own_column != NOT_FOUND && sheet_is_student(sheet, row))
            return row_cell(row, own_column);
    }
    struct groups groups;
    return is_grade_column(sheet, column, &groups) ? groups.at[2] : text_of("");
}

static void set_scale(struct filling *filling, struct buffer *notices)
{
    struct text written = find_maximum(filling->sheet, filling->column);
    char digits[32] = {0};
    filling->comma = !text_has(written, ".") && text_has(written, ",");
    for (size_t i = 0, size = 0; i < written.size && size + 1 < sizeof digits; i++) {
        if (written.data[i] != ',' || filling->comma)
            digits[size++] = (char)(written.data[i] == ',' ? '.' : written.data[i]);
    }
    double maximum = strtod(digits, NULL), own = filling->results->max_score;
    bool known = maximum > 0 && maximum < 1e9;
    filling->maximum = known && own > 0 ? maximum : own;
    if (!known && filling->column < filling->sheet->header->count)
        buffer_printf(notices, "The sheet gives no maximum for it, so the scores are out of %s.\n",
                      score_text(own).digits);
    else if (filling->maximum != own)
        buffer_printf(notices,
                      "The sheet's column is out of %s, so the scores in it are scaled from %s.\n",
                      score_text(maximum).digits, score_text(own).digits);
}

/* Finds whose each row is. Where names had to be matched and some student fits no row, a row that
 * seems to have handed in nothing may be theirs, so it gets no zero. */
static void match_owners(struct filling *filling, struct buffer *notices)
{
    const struct sheet *sheet = filling->sheet;
    enum site origin = site_find(filling->results->site);
    size_t lost = 0;
    VEC_EACH(const struct graded, graded, &filling->results->submissions) {
        const struct row *row = sheet_find(
            sheet, origin, (struct person){graded->id, graded->name, graded->email, graded->login});
        const struct graded **owner = row ? &filling->owners[row - sheet->table.rows.items] : NULL;
        if (owner && !*owner) {
            *owner = graded;
            continue;
        }
        buffer_printf(notices, "%s%s%s fits no one row of %s; enter that grade yourself.\n",
                      graded->id, *graded->name ? " " : "", graded->name, sheet->path);
        lost++;
        if (owner)
            buffer_printf(notices, "Check the grade of %s too, who fits the same row.\n",
                          (*owner)->id);
    }
    if (lost == 0 || sheet_shares_ids(sheet, origin))
        return;
    buffer_add_string(
        notices, "The rows of students with nothing to grade are therefore left as they were.\n");
    for (size_t i = 0; i < sheet->table.rows.count; i++) {
        if (filling->owners[i] && *filling->owners[i]->problem)
            filling->owners[i] = NULL;
    }
}

static void add_grade(struct filling *filling, double score)
{
    double own = filling->results->max_score;
    struct score_text grade = score_text(own > 0 ? score * filling->maximum / own : 0);
    char *point = strchr(grade.digits, '.');
    if (point && filling->comma)
        *point = ',';
    csv_add_string(&filling->csv, grade.digits);
}

static void add_comments(struct csv_writer *csv, const struct graded *graded)
{
    struct buffer remarks = {0}, html = {0};
    add_remarks(&remarks, graded);
    markup_add(&html, buffer_string(&remarks)); /* Moodle shows them as HTML */
    csv_add(csv, buffer_text(&html));
    buffer_free(&remarks);
    buffer_free(&html);
}

static bool is_among(size_t column, const size_t columns[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (columns[i] == column)
            return true;
    }
    return false;
}

/* The grades of other assignments are left out, so that an old export cannot undo newer ones. The
 * columns that a site looks for by their place go back there, wherever the teacher moved them. */
static void choose_columns(struct filling *filling)
{
    static const char *const leading[SITE_COUNT][8] = {
        [SITE_CANVAS] = {"student", "id", "sis user id", "sis login id", "integration id",
                         "root account", "section"},
        [SITE_BRIGHTSPACE] = {"orgdefinedid", "username"},
    };
    const struct sheet *sheet = filling->sheet;
    size_t *written = filling->written, count = 0;
    for (const char *const *heading = leading[sheet->site]; *heading; heading++) {
        size_t column = row_find(sheet->header, *heading);
        if (column != NOT_FOUND)
            written[count++] = column;
    }
    size_t leaders = count, last = row_find(sheet->header, "end of line indicator");
    struct groups groups;
    for (size_t i = 0; i < sheet->header->count || i == filling->column; i++) {
        if (i != last && !is_among(i, written, leaders) &&
            (i == filling->column || !is_grade_column(sheet, i, &groups)))
            written[count++] = i;
    }
    if (last != NOT_FOUND)
        written[count++] = last;
    filling->written_count = count;
}

static void fill_row(struct filling *filling, const struct row *row)
{
    const struct sheet *sheet = filling->sheet;
    const struct graded *owner = filling->owners[row - sheet->table.rows.items];
    bool is_new = filling->column == sheet->header->count;
    struct text old = row_cell(row, filling->column);
    if (owner && (owner->incomplete || text_equal_nocase(old, text_of("EX")) ||
                  (*owner->problem && is_grade(old))))
        owner = NULL; /* an excuse, or a grade for work that was handed in some other way, stands */
    for (size_t k = 0; k < filling->written_count; k++) {
        size_t i = filling->written[k];
        if (i == filling->column && owner)
            add_grade(filling, owner->score);
        else if (i == filling->column && is_new && row == sheet->header)
            csv_add_string(&filling->csv, filling->results->assignment);
        else if (i == filling->column && is_new && sheet_is_maxima(sheet, row))
            add_grade(filling, filling->results->max_score);
        else if (i == filling->comments && owner && row_cell(row, i).size == 0)
            add_comments(&filling->csv, owner);
        else
            csv_add(&filling->csv, i < row->count ? row->cells[i] : text_of(""));
    }
    csv_end_row(&filling->csv);
}

static void add_utf16(struct buffer *out, struct text text)
{
    buffer_add(out, "\xff\xfe", 2);
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        const uint16_t pair[] = {(uint16_t)(0xd7c0 + (code >> 10)),
                                 (uint16_t)(0xdc00 + (code & 0x3ff))};
        buffer_add(out, code > 0xffff ? (const void *)pair : &code, code > 0xffff ? 4 : 2);
    }
}

static void fill(struct buffer *out, const struct gradebook *gradebook,
                 const struct results *results, struct buffer *notices)
{
    const struct sheet *sheet = &gradebook->sheet;
    struct buffer text = {0};
    struct filling filling = {
        sheet,
        results,
        gradebook->column,
        sheet->site == SITE_MOODLE ? row_find(sheet->header, "feedback comments") : NOT_FOUND,
        .owners = calloc(sheet->table.rows.count, sizeof *filling.owners),
        .written = calloc(sheet->header->count + 1, sizeof *filling.written),
        .csv = {&text, sheet->table.separator}};
    if (filling.owners && filling.written) {
        choose_columns(&filling);
        buffer_printf(notices, "The grades are in the column '%s' of %s.\n",
                      filling.column < sheet->header->count
                          ? sheet->header->cells[filling.column].data
                          : results->assignment,
                      gradebook_file_name(sheet->site));
        set_scale(&filling, notices);
        match_owners(&filling, notices);
        for (const struct row *row = sheet->header; row <= VEC_LAST(&sheet->table.rows); row++)
            fill_row(&filling, row);
    }
    buffer_add_string(out, sheet->table.marked ? "\xef\xbb\xbf" : "");
    (sheet->table.utf16 ? add_utf16 : buffer_add_text)(out, buffer_text(&text));
    out->failed |= !filling.owners || !filling.written || text.failed;
    free(filling.owners);
    free(filling.written);
    buffer_free(&text);
}

static void add_cells(struct csv_writer *csv, const char *const cells[])
{
    for (; *cells; cells++)
        csv_add_string(csv, *cells);
    csv_end_row(csv);
}

#define ADD_ROW(csv, ...) add_cells(csv, (const char *const[]){__VA_ARGS__, NULL})

static void make_new(struct csv_writer *csv, enum site site, const struct results *results)
{
    struct score_text most = score_text(results->max_score);
    if (site == SITE_CANVAS) {
        ADD_ROW(csv, "Student", "ID", "SIS User ID", "SIS Login ID", "Section",
                results->assignment);
        ADD_ROW(csv, "Points Possible", "", "", "", "", most.digits);
    } else if (site == SITE_MOODLE) {
        ADD_ROW(csv, "Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)");
    } else {
        ADD_ROW(csv, "Username", results->assignment);
    }
    VEC_EACH(const struct graded, graded, &results->submissions) {
        struct score_text score =
            graded->incomplete ? (struct score_text){""} : score_text(graded->score);
        struct buffer participant = {0};
        buffer_printf(&participant, "Participant %s", graded->id);
        if (site == SITE_CANVAS)
            ADD_ROW(csv, graded->name, graded->id, "", "", "", score.digits);
        else if (site == SITE_MOODLE)
            ADD_ROW(csv, buffer_string(&participant), graded->name, score.digits, most.digits, "-");
        else
            ADD_ROW(csv, graded->id, score.digits);
        buffer_free(&participant);
    }
}

const char *gradebook_write(struct buffer *out, const struct gradebook *gradebook,
                            const struct results *results, struct review *review,
                            struct buffer *notices)
{
    (void)review;
    if (gradebook->sheet.header) {
        fill(out, gradebook, results, notices);
        return gradebook_file_name(gradebook->sheet.site);
    }
    enum site site = site_find(results->site);
    if (site == SITE_BRIGHTSPACE)
        buffer_add_string(notices,
                          "Brightspace's download has no user names. For a sheet to upload, export "
                          "its grades and name that file with --sheet.\n");
    else if (site == SITE_BLACKBOARD)
        buffer_add_string(notices,
                          "blackboard.csv makes a new column. To fill in the assignment's own, "
                          "export the Grade Center and name that file with --sheet.\n");
    if (site != SITE_CANVAS && site != SITE_MOODLE && site != SITE_BLACKBOARD)
        return NULL;
    make_new(&(struct csv_writer){out, ','}, site, results);
    return gradebook_file_name(site);
}

const char *gradebook_expected_name(const struct gradebook *gradebook, enum site origin)
{
    if (gradebook->sheet.header)
        return gradebook_file_name(gradebook->sheet.site);
    if (origin == SITE_CANVAS || origin == SITE_MOODLE || origin == SITE_BLACKBOARD)
        return gradebook_file_name(origin);
    return NULL;
}
