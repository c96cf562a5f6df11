/* The list to review, for the terminal. */
#include "classroom/reports/reports.h"

enum {
    MOST_LINES = 12,   /* for a code whose lines may be cut short */
    MOST_STUDENTS = 8, /* on a line */
    WIDTH = 100,       /* to which a cure is wrapped */
};

/* These are few unless the class is in trouble, and each one needs its own decision. */
static bool is_listed_whole(enum review_code code)
{
    return code == REVIEW_GRADE_CHANGED || code == REVIEW_NOBODY_PASSES ||
           code == REVIEW_PASSED_BY_NOTHING || code == REVIEW_MISSING_FILE ||
           code == REVIEW_ADJUSTMENT_MATCH || code == REVIEW_ADJUSTMENT_ORDER;
}

static void add_student(struct buffer *out, const struct results *results, const char *id)
{
    const struct graded *graded = results_find(results, id);
    buffer_add_string(out, id);
    if (graded && *graded->name)
        buffer_printf(out, " %s", graded->name);
}

/* The items from `first` up to `end`, which share a detail. */
static void add_line(struct buffer *out, const struct results *results,
                     const struct review_item *first, const struct review_item *end)
{
    size_t count = (size_t)(end - first);
    if (first->code == REVIEW_NOBODY_PASSES) {
        buffer_printf(out, "  %s, tried by %zu\n", first->detail, count);
        return;
    }
    size_t shown = count;
    if (count > MOST_STUDENTS && first->code != REVIEW_GRADE_CHANGED)
        shown = MOST_STUDENTS;
    buffer_add_string(out, "  ");
    size_t start = out->size;
    for (size_t i = 0; i < shown; i++) {
        if (out->size > start)
            buffer_add_string(out, ", ");
        add_student(out, results, first[i].student);
    }
    if (shown < count)
        buffer_printf(out, " and %zu more", count - shown);
    if (out->size > start && *first->detail)
        buffer_add_string(out, ": ");
    buffer_printf(out, "%s\n", first->detail);
}

static void add_cure(struct buffer *out, const struct review_kind *kind)
{
    size_t line_start = out->size;
    buffer_printf(out, "  [%s]", kind->name);
    for (struct text words = text_of(kind->cure); words.size > 0;) {
        struct text word = text_split(&words, ' ');
        if (out->size - line_start + 1 + word.size > WIDTH) {
            buffer_add_char(out, '\n');
            line_start = out->size;
            buffer_add_string(out, "   ");
        }
        buffer_printf(out, " %.*s", TEXT_ARG(word));
    }
    buffer_add_char(out, '\n');
}

/* The items from `first` up to `end`, which share a code. */
static void add_kind(struct buffer *out, const struct results *results,
                     const struct review_item *first, const struct review_item *end)
{
    const struct review_kind *kind = &review_kinds[first->code];
    buffer_add_char(out, '\n');
    review_add_heading(out, first, end);
    buffer_add_string(out, ":\n");
    size_t left_out = 0, lines = 0;
    for (const struct review_item *item = first, *next; item < end; item = next) {
        next = review_end_of_detail(&results->review, item);
        if (lines++ < MOST_LINES || is_listed_whole(item->code))
            add_line(out, results, item, next);
        else
            left_out++;
    }
    if (left_out > 0)
        buffer_printf(out, "  and %zu more, in results.json\n", left_out);
    add_cure(out, kind);
}

void report_review_text(struct buffer *out, const struct results *results)
{
    const struct review *review = &results->review;
    if (review->items.count == 0)
        return;
    buffer_add_string(out, "\nTO REVIEW\n");
    for (const struct review_item *item = review->items.items, *end;
         item <= VEC_LAST(&review->items); item = end) {
        end = review_end_of_code(review, item);
        add_kind(out, results, item, end);
    }
}
