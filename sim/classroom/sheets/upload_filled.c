/* The site's exported sheet, with the grades filled in. */
#include "classroom/sheets/cells.h"
#include "classroom/sheets/comment_cell.h"
#include "classroom/sheets/upload.h"
#include "judge/submission/submission.h"
#include "source/encoding.h"
#include "support/find.h"
#include "support/utf8.h"

struct filling {
    const struct gradebook *gradebook;
    const struct class_sheet *sheet;
    const struct results *results;
    struct review *review;
    const struct graded **owners; /* of each row */
    bool any_lost;                /* some work fits no row, and may belong to any of them */
    LIST(size_t) written;         /* the columns, in order */
    struct csv_writer csv;
};

double upload_scale(const struct gradebook *gradebook, const struct results *results, double score)
{
    if (gradebook->maximum == 0 || results->max_score == 0)
        return score;
    return score_round(score * gradebook->maximum / results->max_score);
}

double upload_limit(enum course_site site, const struct graded *graded, double grade, double most,
                    struct review *review)
{
    if (most == 0 || grade <= most || (site != SITE_MOODLE && site != SITE_BRIGHTSPACE))
        return grade;
    if (site == SITE_BRIGHTSPACE) {
        review_add(review, REVIEW_ABOVE_MAXIMUM, graded->id, "%s of %s is uploaded as it is",
                   score_text(grade).digits, score_text(most).digits);
        return grade;
    }
    review_add(review, REVIEW_ABOVE_MAXIMUM, graded->id,
               "Moodle would skip %s, so it is uploaded as %s", score_text(grade).digits,
               score_text(most).digits);
    return most;
}

static void review_lost(struct filling *filling, const struct graded *graded)
{
    const struct class_sheet *sheet = filling->sheet;
    bool is_anonymous = person_is_anonymous(upload_person(graded));
    if (is_anonymous)
        review_add(filling->review, REVIEW_ANONYMOUS, graded->id, "%s", "");
    else if (roster_id_is_group(graded->id))
        review_add(filling->review, REVIEW_NO_ROW, graded->id,
                   "no row of %s has this name or group", sheet->path);
    else
        review_add(filling->review, REVIEW_NO_ROW, graded->id, "fits no one row of %s",
                   sheet->path);
    filling->any_lost |= is_anonymous || roster_id_is_group(graded->id) ||
                         !class_sheet_shares_ids(sheet, course_site_find(filling->results->site));
}

static void match_owners(struct filling *filling)
{
    const struct class_sheet *sheet = filling->sheet;
    enum course_site origin = course_site_find(filling->results->site);
    VEC_EACH(const struct graded, graded, &filling->results->submissions) {
        const struct csv_row *row = class_sheet_find(sheet, origin, upload_person(graded));
        if (!row) {
            review_lost(filling, graded);
            continue;
        }
        const struct graded **owner = &filling->owners[row - sheet->table.rows.items];
        if (*owner) {
            review_add(filling->review, REVIEW_NO_ROW, graded->id,
                       "fits the same row as %s, whose grade is in it", (*owner)->id);
            filling->any_lost = true;
        } else {
            *owner = graded;
        }
    }
}

static bool is_canvas_total(struct text heading)
{
    static const char *const totals[] = {"Current Score", "Current Points", "Current Grade",
                                         "Final Score",   "Final Points",   "Final Grade"};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        if (text_has(heading, totals[i]))
            return true;
    }
    return false;
}

/* A site takes these in as well, so an old export would undo what has been entered since. Canvas
 * takes every column but its totals, such as "Notes" and "Override Score". */
static bool could_undo(const struct filling *filling, size_t column)
{
    struct text heading = csv_cell(filling->sheet->header, column);
    if (gradebook_holds_grades(filling->gradebook, column))
        return true;
    if (filling->sheet->site == SITE_CANVAS)
        return column != filling->sheet->columns.name && !is_canvas_total(heading);
    if (filling->sheet->site == SITE_BRIGHTSPACE)
        return text_has(heading, " Grade") || text_ends_with_any(heading, "Symbol> Symbol");
    return false;
}

static void write_column(struct filling *filling, bool chosen[], size_t column)
{
    if (column == NOT_FOUND || chosen[column])
        return;
    chosen[column] = true;
    filling->written.items[filling->written.count++] = column;
}

/* The columns that a site looks for by their place go back there, wherever the teacher moved them.
 */
static void choose_columns(struct filling *filling, bool chosen[])
{
    static const char *const leading[SITE_COUNT][10] = {
        [SITE_CANVAS] = {"student", "last name", "first name", "id", "sis user id", "sis login id",
                         "integration id", "root account", "section"},
        [SITE_BRIGHTSPACE] = {"orgdefinedid", "username"},
    };
    const struct class_sheet *sheet = filling->sheet;
    size_t grades = filling->gradebook->column, last = sheet->columns.end_of_line;

    /* Where Canvas's own headings are in another language, all before the grades stays as it is. */
    if (sheet->site == SITE_CANVAS &&
        csv_find_column(sheet->header, "student|last name") == NOT_FOUND) {
        for (size_t i = 0; i < grades && !gradebook_holds_grades(filling->gradebook, i); i++)
            write_column(filling, chosen, i);
    }
    for (const char *const *heading = leading[sheet->site]; *heading; heading++)
        write_column(filling, chosen, csv_find_column(sheet->header, *heading));
    for (size_t i = 0; i < sheet->header->count; i++) {
        if (i != last && (i == grades || !could_undo(filling, i)))
            write_column(filling, chosen, i);
    }
    write_column(filling, chosen, grades);
    write_column(filling, chosen, last);
}

/* The grade in a cell, which may be a letter or a word; empty if it has none. Blackboard also
 * writes the state of an attempt there, as in "Needs Grading" or "In Progress(5.00)". In another
 * language a state cannot be told from a grade, so it counts as one. */
static struct text grade_in(const struct class_sheet *sheet, struct text cell)
{
    if (cell_is_blank(cell) || text_is(cell, "N/A"))
        return text_of("");
    if (sheet->site != SITE_BLACKBOARD)
        return cell;
    if (text_equal_nocase(cell, text_of("Needs Grading")) ||
        text_equal_nocase(cell, text_of("Needs Marking")) ||
        text_equal_nocase(cell, text_of("In Progress")))
        return text_of("");
    if (!text_has(cell, "("))
        return cell;
    text_split(&cell, '(');
    return text_split(&cell, ')');
}

static bool is_excuse(struct text cell)
{
    return text_equal_nocase(cell, text_of("EX")) || text_equal_nocase(cell, text_of("Excused")) ||
           text_equal_nocase(cell, text_of("Exempt"));
}

/* Whether the cell stays as it is, which is put on the review. A student with nothing to grade may
 * have handed in work in some other way, or since the download. */
static bool keeps_cell(struct filling *filling, const struct graded *owner, struct text old)
{
    struct review *review = filling->review;
    if (is_excuse(old)) {
        review_add(review, REVIEW_CELL_KEPT, owner->id, "excused");
        return true;
    }
    if (!*owner->problem || graded_is_set_by_hand(owner))
        return false;
    bool is_absent = strcmp(owner->problem, NOTHING_HANDED_IN) == 0;
    if (grade_in(filling->sheet, old).size > 0 || (is_absent && !cell_is_blank(old))) {
        review_add(review, REVIEW_CELL_KEPT, owner->id, "nothing to grade, but the sheet has %.*s",
                   TEXT_ARG(old));
        return true;
    }
    if (filling->any_lost)
        review_add(review, REVIEW_CELL_KEPT, owner->id,
                   "nothing to grade, but work that fits no row may be theirs");
    return filling->any_lost;
}

static double grade_of(const struct filling *filling, const struct graded *owner)
{
    const struct gradebook *gradebook = filling->gradebook;
    double most = gradebook->written_maximum > 0 ? gradebook->written_maximum : gradebook->maximum;
    return upload_limit(filling->sheet->site, owner,
                        upload_scale(gradebook, filling->results, owner->score), most,
                        filling->review);
}

static struct score_text grade_text(const struct filling *filling, double points)
{
    struct score_text grade = score_text(points);
    char *point = strchr(grade.digits, '.');
    if (point && filling->gradebook->decimal_comma)
        *point = ',';
    return grade;
}

static void review_change(struct filling *filling, const struct graded *owner,
                          const struct csv_row *row, double grade)
{
    struct text cell = csv_cell(row, filling->gradebook->column);
    struct text old = grade_in(filling->sheet, cell);
    double number;
    if (cell_parse_number(old, &number) && score_round(number) == grade)
        return;
    if (old.size > 0)
        review_add(filling->review, REVIEW_GRADE_CHANGED, owner->id, "from %.*s to %s",
                   TEXT_ARG(cell), grade_text(filling, grade).digits);
    if (text_is(csv_cell(row, filling->sheet->columns.changeable), "No"))
        review_add(filling->review, REVIEW_GRADE_LOCKED, owner->id, "%s", "");
}

static bool takes_feedback(struct filling *filling, const struct graded *owner,
                           const struct csv_row *row)
{
    size_t comments = filling->sheet->columns.comments;
    if (comments == NOT_FOUND)
        return false;

    /* Blackboard's comments go with the column of grades before them. */
    for (size_t i = filling->gradebook->column + 1; i < comments; i++) {
        if (filling->sheet->site == SITE_BLACKBOARD &&
            gradebook_holds_grades(filling->gradebook, i))
            return false;
    }
    if (filling->gradebook->column == filling->sheet->header->count)
        return false;
    if (comment_cell_may_be_replaced(csv_cell(row, comments)))
        return true;
    review_add(filling->review, REVIEW_COMMENT_KEPT, owner->id, "%s", "");
    return false;
}

static void add_feedback(struct filling *filling, const struct graded *owner)
{
    struct buffer html = {0};
    comment_cell_add(&html, filling->results->assignment, owner);
    csv_add(&filling->csv, buffer_text(&html));
    filling->csv.out->failed |= html.failed;
    buffer_free(&html);
}

static void fill_row(struct filling *filling, const struct csv_row *row)
{
    const struct class_sheet *sheet = filling->sheet;
    struct csv_writer *csv = &filling->csv;
    size_t grades = filling->gradebook->column;
    bool is_new = grades == sheet->header->count;
    const struct graded *owner = filling->owners[row - sheet->table.rows.items];
    if (owner && (owner->incomplete || keeps_cell(filling, owner, csv_cell(row, grades))))
        owner = NULL;
    double grade = owner ? grade_of(filling, owner) : 0;
    if (owner)
        review_change(filling, owner, row, grade);
    bool has_feedback = owner && takes_feedback(filling, owner, row);
    VEC_EACH(const size_t, column, &filling->written) {
        if (*column == grades && owner)
            csv_add_string(csv, grade_text(filling, grade).digits);
        else if (*column == grades && is_new && row == sheet->header)
            csv_add_string(csv, filling->results->assignment);
        else if (*column == grades && is_new && row == sheet->maxima)
            csv_add_string(csv,
                           grade_text(filling, upload_scale(filling->gradebook, filling->results,
                                                            filling->results->max_score))
                               .digits);
        else if (*column == sheet->columns.comments && has_feedback)
            add_feedback(filling, owner);
        else if (*column == sheet->columns.comments_format && has_feedback)
            csv_add_string(csv, "SMART_TEXT");
        else if (*column < row->count && *column < sheet->header->count)
            csv_add_unchanged(csv, row->cells[*column]);
        else
            csv_add_string(csv, "");
    }
    csv_end_row(csv);
}

static void review_column(const struct filling *filling)
{
    const struct gradebook *gradebook = filling->gradebook;
    const struct results *results = filling->results;
    const char *file = gradebook_file_name(filling->sheet->site);
    if (gradebook->column == filling->sheet->header->count)
        review_add(filling->review, REVIEW_NEW_COLUMN, "", "'%s' in %s", results->assignment, file);
    if (gradebook->maximum != 0 && gradebook->maximum != results->max_score)
        review_add(filling->review, REVIEW_SCALED, "",
                   "the column is out of %s, so the scores in "
                   "it are scaled from %s",
                   score_text(gradebook->maximum).digits, score_text(results->max_score).digits);
}

/* A site expects commas in a file that is named .csv, though Canvas and Moodle take semicolons too.
 * Blackboard wants every cell in quotes. */
static struct csv_writer writer_for(const struct class_sheet *sheet, struct buffer *out)
{
    struct csv_writer csv = {out, sheet->table.separator};
    if (sheet->site == SITE_BLACKBOARD)
        return (struct csv_writer){out, ',', .quote_all = true};
    if (sheet->site != SITE_NONE && csv.separator != ';')
        csv.separator = ',';
    return csv;
}

static void add_utf16(struct buffer *out, struct text text)
{
    buffer_add(out, "\xff\xfe", 2);
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        if (code > 0xffff) {
            buffer_add(out, &(uint16_t){(uint16_t)(0xd7c0 + (code >> 10))}, 2);
            code = 0xdc00 + (code & 0x3ff);
        }
        buffer_add(out, &(uint16_t){(uint16_t)code}, 2);
    }
}

/* A site gets UTF-8. Any other sheet stays in UTF-16 if it came so. */
static void add_encoded(struct buffer *out, const struct class_sheet *sheet, struct text text)
{
    enum encoding encoding = sheet->table.encoding;
    if (encoding_is_utf16(encoding) && sheet->site == SITE_NONE) {
        add_utf16(out, text);
        return;
    }
    if (encoding == ENCODING_UTF8_MARKED || encoding_is_utf16(encoding))
        buffer_add_string(out, "\xef\xbb\xbf");
    buffer_add_text(out, text);
}

void upload_fill(struct buffer *out, const struct gradebook *gradebook,
                 const struct results *results, struct review *review)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    struct buffer text = {0};
    struct pool pool = {0};
    struct filling filling = {gradebook, sheet, results, review, .csv = writer_for(sheet, &text)};
    filling.owners = pool_array(&pool, sheet->table.rows.count, sizeof *filling.owners);
    filling.written.items = pool_array(&pool, sheet->header->count + 1, sizeof(size_t));
    bool *chosen = pool_array(&pool, sheet->header->count + 1, sizeof *chosen);
    if (!pool.failed) {
        choose_columns(&filling, chosen);
        review_column(&filling);
        match_owners(&filling);
        for (const struct csv_row *row = sheet->header; row <= VEC_LAST(&sheet->table.rows); row++)
            fill_row(&filling, row);
    }
    add_encoded(out, sheet, buffer_text(&text));
    out->failed |= pool.failed || text.failed;
    pool_free(&pool);
    buffer_free(&text);
}
