#include "judge/compare/search.h"

#include "judge/compare/cursor.h"
#include "judge/compare/numerals.h"
#include "support/find.h"
#include "support/search.h"
#include "support/utf8.h"

#include <utf8proc.h>

enum {
    FIRST_PART_BYTES = 32,
    MOST_WORD_BYTES = 40,    /* that are shown on each side of a match */
    MOST_PADDED_BYTES = 400, /* a longer number is not searched again for each match in it */
};

/* Moves bytes that matter from the cursor to `out`. False if there were none left. */
static bool add_significant(struct buffer *out, struct text_cursor *cursor, size_t most)
{
    size_t count = 0;
    for (int c; count < most && (c = text_cursor_next(cursor)) >= 0; count++)
        buffer_add_char(out, (char)c);
    return count > 0 && !out->failed;
}

/* White space around a text that is searched for may not have to be there, but it still ends a word
 * or a line: "6\n" is not in "60". These are the bytes that then stand around a match. */
static bool is_set_off(struct text wanted, unsigned flags, char before, char after)
{
    struct text core = text_trim(wanted);
    if (flags & COMPARE_EXACT || core.size == 0)
        return true;
    size_t start = (size_t)(core.data - wanted.data);
    struct text trail = text_from(wanted, start + core.size);
    if (!(flags & COMPARE_ANY_SPACING))
        return text_has(trail, "\n") ? after == '\n' : trail.size == 0 || ascii_is_space(after);
    return !(start > 0 && text_is_word_byte(before) && text_is_word_byte(core.data[0])) &&
           !(trail.size > 0 && text_is_word_byte(after) &&
             text_is_word_byte(core.data[core.size - 1]));
}

/* One end of a match, as it moves on through the actual text from each candidate to the next. */
struct edge {
    struct text_cursor cursor;
    size_t passed; /* of the bytes that matter */
    struct numeral number;
    size_t number_end; /* of that one, which is the first that does not lie before the edge */
};

/* The offset in the actual text after `count` bytes that matter. */
static size_t edge_move(struct edge *edge, size_t count)
{
    for (; edge->passed < count; edge->passed++)
        text_cursor_next(&edge->cursor);
    return edge->cursor.at;
}

/* The number that `offset` lies strictly inside; empty if there is none. */
static struct text number_around(struct edge *edge, size_t offset)
{
    struct text text = edge->cursor.text;
    while (edge->number_end <= offset && edge->number_end < text.size) {
        size_t end = offset < text.size ? offset + 1 : text.size; /* its sign may lie before it */
        if (!numeral_next_before(text, &edge->number_end, end, &edge->number))
            edge->number.text = text_from(text, text.size);
    }
    if (edge->number_end <= offset || edge->number.text.data >= text.data + offset)
        return text_of("");
    return edge->number.text;
}

static bool has_only(struct text text, const char *bytes)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!strchr(bytes, text.data[i]))
            return false;
    }
    return true;
}

/* What it means that an end of a match lies inside a number. */
enum cut {
    CUT_NOTHING, /* only zeros that pad it are left out, as from 007 and 6.0 */
    CUT_DOUBTFUL,
    CUT_NUMBER, /* the match holds another number */
};

/* In disk-1 and --5--, the dash may be no sign. */
static bool has_doubtful_sign(struct text text, struct text number)
{
    if (number.data == text.data || number.data[0] != '-')
        return false;
    char before = number.data[-1];
    return text_is_word_byte(before) || before == ')' || before == '-';
}

static enum cut judge_cut(struct text text, struct text number, struct text match)
{
    if (number.size > MOST_PADDED_BYTES)
        return CUT_NUMBER;
    size_t start = match.data > number.data ? (size_t)(match.data - number.data) : 0;
    size_t end = (size_t)(match.data + match.size - number.data);
    struct text before = text_slice(number, 0, start), part = text_slice(number, start, end);
    struct text after = text_from(number, end);

    /* The "0x" of a prompt, or the "N" of NaN, is no number. */
    if (text_is(part, "0x") || has_only(part, "-.NaInfity"))
        return CUT_NOTHING;
    size_t point = text_find(number, text_of("."));
    if (after.size > 0 && !(point <= end && has_only(after, ".0") && !text_has(part, "E")))
        return CUT_NUMBER;
    if (has_only(before, "0x"))
        return CUT_NOTHING;
    if (has_doubtful_sign(text, number) && has_only(text_from(before, 1), "0"))
        return CUT_DOUBTFUL;
    return CUT_NUMBER;
}

/* Whether the character that the byte at `offset` belongs to is a letter, an accent or a digit. */
static bool is_in_word(struct text text, size_t offset)
{
    if (offset >= text.size)
        return false;
    for (int back = 0; back < 3 && offset > 0 && (text.data[offset] & 0xc0) == 0x80; back++)
        offset--;
    uint32_t code;
    if (utf8_decode(text_from(text, offset), &code) == 0)
        return true; /* a stray byte is most likely a letter of Latin-1 */
    char class = utf8proc_category_string((utf8proc_int32_t)code)[0];
    return class == 'L' || class == 'M' || class == 'N';
}

static bool splits_word(struct text text, size_t offset)
{
    return offset > 0 && is_in_word(text, offset - 1) && is_in_word(text, offset);
}

struct search {
    struct text wanted, actual;
    struct output_seams seams;
    unsigned flags;
    struct edge start, end;
    struct compare_result match;
    struct text longer_word; /* the first that holds the text, if only whole words will do */
};

/* The index of the first seam at or after `offset`. */
static size_t seam_from(const struct search *search, size_t offset)
{
    size_t at;
    SEARCH_SORTED(at, search->seams.count, search->seams.offsets[probe] < offset);
    return at;
}

static bool is_seam(const struct search *search, size_t offset)
{
    size_t at = seam_from(search, offset);
    return at < search->seams.count && search->seams.offsets[at] == offset;
}

/* As much of a number around `offset` as was printed without a read. */
static struct text within_seams(const struct search *search, struct text number, size_t offset)
{
    if (number.size == 0)
        return number;
    const uint32_t *seams = search->seams.offsets;
    size_t start = (size_t)(number.data - search->actual.data), end = start + number.size;
    size_t next = seam_from(search, offset);
    if (next > 0 && seams[next - 1] > start)
        start = seams[next - 1];
    if (next < search->seams.count && seams[next] < end)
        end = seams[next];
    return text_slice(search->actual, start, end);
}

/* Weighs the end of `match` at `*offset`. False if it cuts a number. If it cuts a word, `*offset`
 * moves to that word's end, by `step` at a time. */
static bool weigh_end(struct search *search, struct edge *edge, struct text match, size_t *offset,
                      int step)
{
    if (is_seam(search, *offset))
        return true;
    struct text number = within_seams(search, number_around(edge, *offset), *offset);
    if (number.size > 0) {
        size_t start = (size_t)(number.data - search->actual.data);
        enum cut cut = judge_cut(search->actual, number, match);
        if (cut == CUT_DOUBTFUL && is_seam(search, start))
            cut = CUT_NUMBER;
        if (cut == CUT_NUMBER && search->match.longer_number.size == 0)
            search->match.longer_number = number;
        if (cut != CUT_DOUBTFUL || step > 0)
            return cut != CUT_NUMBER;
        *offset = start - 1;
    }
    for (int moved = 0; moved < MOST_WORD_BYTES && splits_word(search->actual, *offset); moved++)
        *offset += (size_t)step;
    return true;
}

/* Weighs the place where the bytes that matter from `first` up to `end` agree. True if that settles
 * the search. */
static bool consider(struct search *search, size_t first, size_t end)
{
    size_t from = edge_move(&search->start, first + 1) - 1, to = edge_move(&search->end, end);
    struct text found = text_slice(search->actual, from, to);
    size_t words_from = from, words_to = to;
    if (!weigh_end(search, &search->start, found, &words_from, -1) ||
        !weigh_end(search, &search->end, found, &words_to, 1))
        return false;
    struct text words = text_slice(search->actual, words_from, words_to);
    bool is_whole = words.size == found.size;
    if (!is_whole && search->flags & COMPARE_WHOLE_WORDS) {
        if (search->longer_word.size == 0)
            search->longer_word = words;
        return false;
    }
    if (!search->match.found)
        search->match = (struct compare_result){true, .offset = to, .inside = words};
    if (is_whole)
        search->match.inside = text_of("");
    return is_whole || search->flags & COMPARE_FIRST_FIND;
}

static char byte_or_newline(struct text text, size_t offset)
{
    if (offset < text.size)
        return text.data[offset];
    return '\n';
}

/* The two texts are the bytes that matter of the wanted one and of the actual one, which has more
 * unless it is `whole`. Looks from `*from` on, and moves that. True if the search is settled. */
static bool scan(struct search *search, struct text needle, struct text haystack, bool whole,
                 size_t *from)
{
    for (size_t at; (at = text_find(text_from(haystack, *from), needle)) != NOT_FOUND;) {
        size_t start = *from + at, end = start + needle.size;
        if (end == haystack.size && !whole)
            return false;
        if (is_set_off(search->wanted, search->flags, byte_or_newline(haystack, start - 1),
                       byte_or_newline(haystack, end)) &&
            consider(search, start, end))
            return true;
        *from = start + 1;
    }
    return false;
}

/* Reads the actual text in ever larger parts, since each step of a long dialogue searches all that
 * is left of the output and finds its text near the start. False when out of memory. */
static bool scan_in_parts(struct search *search, struct text needle)
{
    struct text_cursor cursor = {search->actual, search->flags};
    struct buffer haystack = {0};
    size_t from = 0;
    bool more;
    do
        more = add_significant(&haystack, &cursor, haystack.size + needle.size + FIRST_PART_BYTES);
    while (!scan(search, needle, buffer_text(&haystack), !more, &from) && more);
    bool failed = haystack.failed;
    buffer_free(&haystack);
    return !failed;
}

struct compare_result compare_search(struct text wanted, struct text actual,
                                     struct output_seams seams, unsigned flags,
                                     struct buffer *phrase)
{
    const struct edge edge = {{actual, flags}};
    struct search search = {wanted, actual, seams, flags, edge, edge, {.offset = NOT_FOUND}};
    struct buffer needle = {0};
    add_significant(&needle, &(struct text_cursor){wanted, flags}, SIZE_MAX);
    if (needle.size == 0 && !needle.failed)
        search.match = (struct compare_result){true};
    else if (needle.failed || !scan_in_parts(&search, buffer_text(&needle)))
        search.match.failure = "out of memory";
    buffer_free(&needle);

    if (search.match.found) {
        search.match.longer_number = text_of("");
    } else {
        struct text whole = search.longer_word;
        if (whole.size == 0)
            whole = search.match.longer_number;
        buffer_add_string(phrase, "lacks ");
        utf8_add_quoted(phrase, wanted);
        if (whole.size > 0) {
            buffer_add_string(phrase, ", except as part of ");
            utf8_add_quoted(phrase, whole);
        }
    }
    return search.match;
}
