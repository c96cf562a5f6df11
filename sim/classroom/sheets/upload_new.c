/* A sheet to upload that is made without the site's export. */
#include "classroom/reports/reports.h"
#include "classroom/sheets/upload.h"

static void add_cells(struct csv_writer *csv, const char *const cells[])
{
    for (; *cells; cells++)
        csv_add_string(csv, *cells);
    csv_end_row(csv);
}

#define ADD_ROW(csv, ...) add_cells(csv, (const char *const[]){__VA_ARGS__, NULL})

/* Whether the site's own number for a student is known. If not, that is for the teacher. */
static bool has_number(const struct graded *graded, struct review *review)
{
    if (person_is_anonymous(upload_person(graded))) {
        review_add(review, REVIEW_ANONYMOUS, graded->id, "%s", "");
        return false;
    }
    if (!roster_id_is_number(graded->id)) {
        review_add(review, REVIEW_NO_ROW, graded->id, "the id is not one of the site's numbers");
        return false;
    }
    return true;
}

static bool make_canvas(struct buffer *out, const struct results *results, struct review *review)
{
    struct csv_writer csv = {out, ','};
    size_t start = out->size, rows = 0;
    ADD_ROW(&csv, "Student", "ID", "SIS User ID", "SIS Login ID", "Section", results->assignment);
    ADD_ROW(&csv, "Points Possible", "", "", "", "", score_text(results->max_score).digits);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (has_number(graded, review)) {
            ADD_ROW(&csv, graded->name, graded->id, "", "", "", report_grade(graded).digits);
            rows++;
        }
    }
    if (rows == 0) {
        buffer_truncate(out, start);
        return false;
    }
    review_add(
        review, REVIEW_NEW_COLUMN, "",
        "'%s' in canvas.csv, out of %s; an assignment of just that title takes them unscaled",
        results->assignment, score_text(results->max_score).digits);
    return true;
}

static bool make_moodle(struct buffer *out, const struct results *results, struct review *review)
{
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (roster_id_is_group(graded->id)) {
            review_add(review, REVIEW_NO_SHEET, "",
                       "the download is of groups, and only the worksheet says who is in them");
            return false;
        }
    }
    struct csv_writer csv = {out, ','};
    struct score_text most = score_text(results->max_score);
    struct buffer participant = {0};
    ADD_ROW(&csv, "Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)");
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (!has_number(graded, review))
            continue;
        buffer_truncate(&participant, 0);
        buffer_printf(&participant, "Participant %s", graded->id);
        struct score_text grade = report_grade(graded);
        if (!graded->incomplete)
            grade = score_text(
                upload_limit(SITE_MOODLE, graded, graded->score, results->max_score, review));
        ADD_ROW(&csv, buffer_string(&participant), graded->name, grade.digits, most.digits, "-");
    }
    out->failed |= participant.failed;
    buffer_free(&participant);
    review_add(review, REVIEW_MAY_BE_GROUPS, "",
               "moodle.csv assumes a site in English, work by individuals and a maximum of %s",
               most.digits);
    return true;
}

static void make_blackboard(struct buffer *out, const struct results *results,
                            struct review *review)
{
    struct csv_writer csv = {out, ',', .quote_all = true};
    ADD_ROW(&csv, "Username", results->assignment);
    VEC_EACH(const struct graded, graded, &results->submissions)
        ADD_ROW(&csv, graded->id, report_grade(graded).digits);
    review_add(review, REVIEW_NEW_COLUMN, "", "'%s' in blackboard.csv, out of %s",
               results->assignment, score_text(results->max_score).digits);
}

bool upload_make(struct buffer *out, const struct results *results, struct review *review)
{
    switch (course_site_find(results->site)) {
    case SITE_CANVAS:
        return make_canvas(out, results, review);
    case SITE_MOODLE:
        return make_moodle(out, results, review);
    case SITE_BLACKBOARD:
        make_blackboard(out, results, review);
        return true;
    case SITE_BRIGHTSPACE:
        review_add(review, REVIEW_NO_SHEET, "", "Brightspace's download has no user names");
        return false;
    default:
        return false;
    }
}
