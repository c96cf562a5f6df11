#include "classroom/sheets/comment_cell.h"

#include "classroom/reports/markup.h"
#include "classroom/reports/reports.h"
#include "classroom/sheets/cells.h"
#include "support/find.h"

/* This and a checksum of all that comes before it end the cell. */
#define SIGNATURE "phobos"

enum {
    MOST_CELL_BYTES = 30000, /* a spreadsheet takes 32,767 characters */
    CHECKSUM_DIGITS = 8,
};

/* A site may export a comment without its tags or with other entities, and its editor rewrites the
 * spaces. The letters and digits of the text itself come back as they went. */
static void add_letters(struct buffer *out, struct text html)
{
    while (html.size > 0) {
        char c = html.data[0];
        size_t end = 0;
        if (c == '<')
            end = text_find(html, text_of(">"));
        else if (c == '&')
            end = text_find(text_slice(html, 0, strlen("&#x10ffff;")), text_of(";"));
        else if (isalnum((unsigned char)c) && !(c & 0x80))
            buffer_add_char(out, c);
        html = text_from(html, end == NOT_FOUND ? 1 : end + 1);
    }
}

static void add_as_html(struct buffer *out, struct text feedback)
{
    struct buffer line = {0};
    buffer_add_string(out, "<pre>");
    while (feedback.size > 0) {
        buffer_truncate(&line, 0);
        buffer_add_text(&line, text_split(&feedback, '\n'));
        markup_printf(out, "%s<br>", buffer_string(&line));
    }
    buffer_add_string(out, "</pre>");
    out->failed |= line.failed;
    buffer_free(&line);
}

void comment_cell_add(struct buffer *out, const char *assignment, const struct graded *graded)
{
    static const unsigned ever_shorter[] = {FEEDBACK_TESTS | FEEDBACK_DETAILS | FEEDBACK_SUMS,
                                            FEEDBACK_TESTS | FEEDBACK_SUMS, FEEDBACK_SUMS};
    struct buffer text = {0}, letters = {0};
    size_t start = out->size;
    for (size_t i = 0; i < COUNT_OF(ever_shorter); i++) {
        buffer_truncate(out, start);
        buffer_truncate(&text, 0);
        feedback_add_parts(&text, assignment, graded, ever_shorter[i]);
        if (i > 0)
            buffer_add_string(&text, "\nThe details are too long to be shown here.\n");
        add_as_html(out, buffer_text(&text));
        if (out->size - start <= MOST_CELL_BYTES)
            break;
    }
    add_letters(&letters, text_from(buffer_text(out), start));
    buffer_printf(out, "<p><small>" SIGNATURE " %.*s</small></p>", CHECKSUM_DIGITS,
                  checksum_of(buffer_text(&letters)).digits);
    out->failed |= text.failed || letters.failed;
    buffer_free(&text);
    buffer_free(&letters);
}

bool comment_cell_may_be_replaced(struct text cell)
{
    if (cell_is_blank(cell))
        return true;
    if (cell.size > 2 * (size_t)MOST_CELL_BYTES)
        return false;
    struct buffer letters = {0}, ending = {0};
    add_letters(&letters, cell);
    size_t ending_size = strlen(SIGNATURE) + CHECKSUM_DIGITS;
    size_t size = letters.size > ending_size ? letters.size - ending_size : 0;
    buffer_printf(&ending, SIGNATURE "%.*s", CHECKSUM_DIGITS,
                  checksum_of(text_slice(buffer_text(&letters), 0, size)).digits);
    bool is_ours = text_equal(text_from(buffer_text(&letters), size), buffer_text(&ending));
    buffer_free(&letters);
    buffer_free(&ending);
    return is_ours && size > 0;
}
