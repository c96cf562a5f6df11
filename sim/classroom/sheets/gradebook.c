#include "classroom/sheets/gradebook.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/upload.h"
#include "support/find.h"

#define WRITTEN_NUMBER "\\d[\\d.,]*(?:\\h\\d{3}[\\d.,]*)?"

/* How each site heads a column of grades. Group 1 is the title, and group 2 any maximum. In other
 * languages than English, Brightspace's maximum is the number within < and > whose label has a
 * word like "max", or else the only one. */
static const char *const heading_patterns[SITE_COUNT] = {
    [SITE_CANVAS] = "\\A(.*?) ?\\(\\d+\\)\\z",
    [SITE_BLACKBOARD] =
        "\\A(.*?) ?(?:\\[[^\\d\\[\\]]*(" WRITTEN_NUMBER ")?[^\\[\\]]*\\] ?)?\\|\\d+\\z",
    [SITE_BRIGHTSPACE] = "(?i)\\A(?|(.*?) Points Grade(?: <.*?MaxPoints:([\\d.,]+).*| <.*)?|"
                         "(.*) <[^<>]*?m[aá](?:x|ks|ss)[^<>:]*:([\\d.,]+)[^<>]*>|"
                         "(.*) <[^<>:]*:([\\d.,]++)[^<>\\d]*>|(.*) <[^<>]*:\\d[^<>]*>)\\z",
};

const char *gradebook_file_name(enum course_site site)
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

const char *gradebook_expected_name(const struct gradebook *gradebook, enum course_site origin)
{
    if (gradebook->sheet.header)
        return gradebook_file_name(gradebook->sheet.site);
    if (origin == SITE_CANVAS || origin == SITE_MOODLE || origin == SITE_BLACKBOARD)
        return gradebook_file_name(origin);
    return NULL;
}

static bool parse_heading(const struct gradebook *gradebook, size_t column,
                          struct pattern_groups *groups)
{
    return gradebook->grade_heading &&
           pattern_find(gradebook->grade_heading, csv_cell(gradebook->sheet.header, column),
                        groups);
}

bool gradebook_holds_grades(const struct gradebook *gradebook, size_t column)
{
    struct pattern_groups groups;
    return column == gradebook->sheet.columns.grade || parse_heading(gradebook, column, &groups);
}

enum fit {
    FIT_NONE,
    FIT_POSSIBLE,
    FIT_EXACT,
};

/* How well a column fits `wanted`. One that the teacher has `named` need not be headed as grades.
 */
static enum fit fit_of(const struct gradebook *gradebook, size_t column, struct text wanted,
                       bool named)
{
    struct pattern_groups groups;
    struct text heading = csv_cell(gradebook->sheet.header, column);
    if (text_equal_nocase(heading, wanted) ||
        (parse_heading(gradebook, column, &groups) && text_equal_nocase(groups.at[1], wanted)))
        return FIT_EXACT;
    if (named && text_equal_nocase(text_slice(heading, 0, wanted.size), wanted))
        return FIT_POSSIBLE;
    if (!named && gradebook_holds_grades(gradebook, column))
        return FIT_POSSIBLE;
    return FIT_NONE;
}

static bool choose_column(struct gradebook *gradebook, const char *assignment, const char *named,
                          struct buffer *error)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    if (!named && sheet->columns.grade != NOT_FOUND) {
        gradebook->column = sheet->columns.grade; /* a worksheet is always of one assignment */
        return true;
    }
    struct text wanted = text_of(named ? named : assignment);
    size_t count = sheet->header->count, ties = 0;
    enum fit best = FIT_NONE;
    gradebook->column = count;
    for (size_t i = 0; i < count; i++) {
        enum fit fit = fit_of(gradebook, i, wanted, named != NULL);
        if (fit > best) {
            best = fit;
            gradebook->column = i;
            ties = 0;
        }
        if (fit == best)
            ties++;
    }
    if (best == FIT_NONE && !named && sheet->site != SITE_MOODLE && sheet->site != SITE_BRIGHTSPACE)
        return true;

    /* The only column of grades, if it has another title and is in use, may be another
     * assignment's. */
    bool is_doubtful =
        !named && best == FIT_POSSIBLE && column_any(sheet, gradebook->column, cell_has_digit);
    if (best != FIT_NONE && ties == 1 && !is_doubtful)
        return true;
    buffer_fail(error,
                "cannot tell which column of %s is '%s'; choose with --column from:", sheet->path,
                wanted.data);
    for (size_t i = 0; i < count; i++) {
        if (fit_of(gradebook, i, wanted, named != NULL) == best)
            buffer_fail(error, "\n  %s", sheet->header->cells[i].data);
    }
    return false;
}

/* The column's maximum as the sheet writes it; empty if it does not. */
static struct text written_maximum(const struct gradebook *gradebook)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    if (sheet->maxima)
        return csv_cell(sheet->maxima, gradebook->column);
    VEC_EACH(const struct csv_row, row, &sheet->table.rows) {
        struct text cell = csv_cell(row, sheet->columns.maximum);
        if (cell.size > 0 && sheet->columns.maximum != gradebook->column &&
            class_sheet_is_student(sheet, row))
            return cell;
    }
    struct pattern_groups groups;
    if (parse_heading(gradebook, gradebook->column, &groups))
        return groups.at[2];
    return text_of("");
}

/* 1,000 is a thousand or one. Only Moodle is known never to set thousands apart. */
static bool is_ambiguous(const struct class_sheet *sheet, struct text number)
{
    struct pattern_groups groups;
    return sheet->site != SITE_MOODLE &&
           pattern_find_once("\\A[1-9]\\d{0,2}(?:[.,]\\d{3})+\\z", number, &groups);
}

static bool has_decimal_comma(struct text number)
{
    number.size -= cell_last_digits(number).size;
    return text_ends_with_nocase(number, ",");
}

/* Leaves the maximum 0 unless the sheet clearly gives it. */
static void read_maximum(struct gradebook *gradebook)
{
    struct text written = written_maximum(gradebook);
    double maximum;
    gradebook->maximum = 0;
    if (cell_parse_number(written, &maximum) && maximum < (double)MOST_COLUMN_POINTS &&
        !is_ambiguous(&gradebook->sheet, written)) {
        gradebook->maximum = gradebook->written_maximum = maximum;
        gradebook->decimal_comma = has_decimal_comma(written);
    }
}

static bool find_maximum(struct gradebook *gradebook, double given, struct buffer *error)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    bool is_new = gradebook->column == sheet->header->count;
    if (!is_new)
        read_maximum(gradebook);
    if (given > 0)
        gradebook->maximum = given;
    if (is_new || gradebook->maximum > 0)
        return true;
    return buffer_fail(
        error,
        "%s gives no clear maximum for the column '%.*s', so the scores cannot be scaled "
        "to it; say what full marks are there with --out-of POINTS",
        sheet->path, TEXT_ARG(csv_cell(sheet->header, gradebook->column)));
}

static bool load_sheet(struct gradebook *gradebook, const char *path, const struct roster *roster,
                       struct buffer *error)
{
    if (!class_sheet_load(&gradebook->sheet, path, roster, error))
        return false;
    const char *pattern = heading_patterns[gradebook->sheet.site];
    if (pattern)
        gradebook->grade_heading = pattern_new(text_of(pattern), false, error);
    return !pattern || gradebook->grade_heading;
}

bool gradebook_load(struct gradebook *gradebook, const struct gradebook_options *options,
                    const char *assignment, const struct roster *roster, struct buffer *error)
{
    return load_sheet(gradebook, options->path, roster, error) &&
           choose_column(gradebook, assignment, options->column, error) &&
           find_maximum(gradebook, options->maximum, error);
}

bool gradebook_load_for_results(struct gradebook *gradebook,
                                const struct gradebook_options *options,
                                const struct results *results, struct buffer *error)
{
    struct roster roster = {0};
    bool ok = roster_of_results(&roster, results) || buffer_fail(error, "out of memory");
    ok = ok && gradebook_load(gradebook, options, results->assignment, &roster, error);
    roster_free(&roster);
    return ok;
}

void gradebook_free(struct gradebook *gradebook)
{
    pattern_free(gradebook->grade_heading);
    class_sheet_free(&gradebook->sheet);
}

static bool has_item(const struct review *review, enum review_code code)
{
    VEC_EACH(const struct review_item, item, &review->items) {
        if (item->code == code)
            return true;
    }
    return false;
}

const char *gradebook_write(struct buffer *out, const struct gradebook *gradebook,
                            struct results *results, struct buffer *notices)
{
    struct review *review = &results->review;
    const struct class_sheet *sheet = &gradebook->sheet;
    const char *file = gradebook_expected_name(gradebook, course_site_find(results->site));
    if (!sheet->header)
        return upload_make(out, results, review) ? file : NULL;

    /* A merge may be given a sheet that the grading never saw. */
    if (!has_item(review, REVIEW_SHEET_COLUMNS))
        class_sheet_review_columns(sheet, (struct sheet_use){.grades = gradebook->column},
                                   REVIEW_SHEET_COLUMNS, review);
    upload_fill(out, gradebook, results, review);
    const char *heading = results->assignment;
    if (gradebook->column < sheet->header->count)
        heading = sheet->header->cells[gradebook->column].data;
    buffer_printf(notices, "The grades are in the column '%s' of %s.\n", heading, file);
    return file;
}

/* A site writes 7.5 as 7.50, so its export is not taken for the upload even if the grades agree. */
static bool is_written_as(struct text cell, double score)
{
    double number;
    return cell_parse_number(cell, &number) && number == score &&
           cell.size == strlen(score_text(score).digits);
}

/* Whether the column has the score of everyone who had work to grade. The first release did not
 * scale scores to a maximum that it could not find. */
static bool has_scores(const struct gradebook *gradebook, const struct results *results)
{
    enum course_site origin = course_site_find(results->site);
    bool any = false;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        const struct csv_row *row =
            class_sheet_find(&gradebook->sheet, origin, upload_person(graded));
        if (!row || graded->incomplete)
            continue;
        struct text cell = csv_cell(row, gradebook->column);
        bool has_score = is_written_as(cell, graded->score) ||
                         is_written_as(cell, upload_scale(gradebook, results, graded->score));
        if (!has_score && !*graded->problem && !text_equal_nocase(cell, text_of("EX")))
            return false;
        any |= has_score || (cell.size > 0 && gradebook_holds_grades(gradebook, gradebook->column));
    }
    return any;
}

static bool has_scores_alone(struct gradebook *gradebook, const struct results *results)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    size_t of_grades = 0;
    for (size_t i = 0; i < sheet->header->count; i++)
        of_grades += gradebook_holds_grades(gradebook, i);
    for (size_t i = 0; i < sheet->header->count; i++) {
        bool is_alone = of_grades == (size_t)gradebook_holds_grades(gradebook, i);
        if (!is_alone || i == sheet->columns.id || i == sheet->columns.maximum)
            continue;
        gradebook->column = i;
        read_maximum(gradebook);
        if (has_scores(gradebook, results))
            return true;
    }
    return false;
}

bool gradebook_was_written(const char *path, const struct results *results)
{
    struct gradebook gradebook = {0};
    struct roster roster = {0};
    struct buffer unheard = {0};
    bool written = roster_of_results(&roster, results) &&
                   load_sheet(&gradebook, path, &roster, &unheard) &&
                   has_scores_alone(&gradebook, results);
    buffer_free(&unheard);
    roster_free(&roster);
    gradebook_free(&gradebook);
    return written;
}
