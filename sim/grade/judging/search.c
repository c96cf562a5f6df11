#include "grade/judging/search.h"

#include "grade/common/words.h"
#include "grade/judging/cursor.h"
#include "grade/judging/numerals.h"
#include "support/utf8.h"

#include <utf8proc.h>

enum {
    MOST_WORD_BYTES = 40 /* that are shown on each side of a match */
};

static void add_significant(struct buffer *out, struct text text, unsigned flags)
{
    struct cursor cursor = {text, flags};
    for (int c; (c = cursor_next(&cursor)) >= 0;)
        buffer_add_char(out, (char)c);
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
        return text_has(trail, "\n") ? after == '\n' : trail.size == 0 || is_space(after);
    return !(start > 0 && is_word_byte(before) && is_word_byte(core.data[0])) &&
           !(trail.size > 0 && is_word_byte(after) && is_word_byte(core.data[core.size - 1]));
}

/* One end of a match, as it moves on through the actual text from each candidate to the next. */
struct edge {
    struct cursor cursor;
    size_t passed; /* of the bytes that matter */
    struct numeral number;
    size_t number_end; /* of that one, which is the first that does not lie before the edge */
};

/* The offset in the actual text after `count` bytes that matter. */
static size_t edge_move(struct edge *edge, size_t count)
{
    for (; edge->passed < count; edge->passed++)
        cursor_next(&edge->cursor);
    return edge->cursor.at;
}

/* The number that `offset` lies strictly inside; empty if there is none. */
static struct text number_around(struct edge *edge, size_t offset)
{
    struct text text = edge->cursor.text;
    while (edge->number_end <= offset && edge->number_end < text.size) {
        if (!numeral_next(text, &edge->number_end, &edge->number))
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

/* Whether the part of `number` that lies in `match` is another number. Zeros that only pad it, as
 * in 007 and 6.0, change nothing, and the "0x" of a prompt or the "N" of NaN is no number. */
static bool cuts_number(struct text number, struct text match)
{
    if (number.size == 0)
        return false;
    size_t start = match.data > number.data ? (size_t)(match.data - number.data) : 0;
    size_t end = (size_t)(match.data + match.size - number.data);
    struct text part = text_slice(number, start, end), after = text_from(number, end);
    if (text_is(part, "0x") || has_only(part, "-.NaInfity"))
        return false;
    size_t point = text_find(number, text_of("."));
    bool pads_fraction = point <= end && has_only(after, ".0") && !text_has(part, "E");
    return !has_only(text_slice(number, 0, start), "0x") || (after.size > 0 && !pads_fraction);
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

/* The match from `start` to `end`, with the rest of the words that it begins and ends in. */
static struct text words_around(struct text text, size_t start, size_t end)
{
    for (size_t added = 0; added < MOST_WORD_BYTES && splits_word(text, start); added++)
        start--;
    for (size_t added = 0; added < MOST_WORD_BYTES && splits_word(text, end); added++)
        end++;
    return text_slice(text, start, end);
}

struct search {
    struct text wanted, actual;
    unsigned flags;
    struct edge start, end;
    struct match match;
    struct text near_miss; /* the first longer number or word that holds the text */
};

/* Weighs the place where the bytes that matter from `first` up to `end` agree. True if that settles
 * the search. */
static bool consider(struct search *search, size_t first, size_t end)
{
    struct text actual = search->actual;
    size_t from = edge_move(&search->start, first + 1) - 1, to = edge_move(&search->end, end);
    struct text found = text_slice(actual, from, to);
    struct text number = number_around(&search->start, from);
    if (!cuts_number(number, found))
        number = number_around(&search->end, to);
    if (cuts_number(number, found)) {
        if (search->near_miss.size == 0)
            search->near_miss = number;
        return false;
    }
    struct text words = words_around(actual, from, to);
    bool is_whole = words.size == found.size;
    if (!is_whole && search->flags & COMPARE_WHOLE_WORDS) {
        if (search->near_miss.size == 0)
            search->near_miss = words;
        return false;
    }
    if (!search->match.found)
        search->match = (struct match){true, .offset = to, .inside = words};
    if (is_whole)
        search->match.inside = text_of("");
    return is_whole;
}

static char byte_or_newline(struct text text, size_t offset)
{
    if (offset < text.size)
        return text.data[offset];
    return '\n';
}

/* The two texts are the bytes that matter of the wanted and the actual one. */
static void scan(struct search *search, struct text needle, struct text haystack)
{
    for (size_t from = 0, at; (at = text_find(text_from(haystack, from), needle)) != NOT_FOUND;) {
        size_t start = from + at, end = start + needle.size;
        if (is_set_off(search->wanted, search->flags, byte_or_newline(haystack, start - 1),
                       byte_or_newline(haystack, end)) &&
            consider(search, start, end))
            return;
        from = start + 1;
    }
}

struct match search_for(struct text wanted, struct text actual, unsigned flags,
                        struct buffer *phrase)
{
    const struct edge edge = {{actual, flags}};
    struct search search = {wanted, actual, flags, edge, edge, {.offset = NOT_FOUND}};
    struct buffer needle = {0}, haystack = {0};
    add_significant(&needle, wanted, flags);
    add_significant(&haystack, actual, flags);
    if (needle.failed || haystack.failed)
        search.match.failure = "out of memory";
    else if (needle.size == 0)
        search.match = (struct match){true};
    else
        scan(&search, buffer_text(&needle), buffer_text(&haystack));
    buffer_free(&needle);
    buffer_free(&haystack);

    if (!search.match.found && phrase) {
        buffer_add_string(phrase, "lacks ");
        add_quoted(phrase, wanted);
        if (search.near_miss.size > 0) {
            buffer_add_string(phrase, ", except as part of ");
            add_quoted(phrase, search.near_miss);
        }
    }
    return search.match;
}
