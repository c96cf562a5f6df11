#include "classroom/download/pasted.h"

#include "classroom/download/html.h"
#include "judge/parsing/pattern.h"
#include "platform/child.h"
#include "platform/disk.h"
#include "source/encoding.h"
#include "support/find.h"
#include "support/utf8.h"

/* docs/limits.md lists the same numbers. */
enum {
    MOST_DEPTH = 512,
    MOST_SECONDS = 2,
};

enum {
    MOST_PLAIN_BYTES = 32 << 10
};

/* `names` are separated by spaces. */
static bool is_among(struct text tag, const char *names)
{
    for (struct text rest = text_of(names); rest.size > 0;) {
        if (text_equal(tag, text_split(&rest, ' ')))
            return true;
    }
    return false;
}

static bool is_hidden(struct text tag)
{
    return is_among(tag, "head title style script h1"); /* h1 is Canvas's headline */
}

static bool is_block(struct text tag)
{
    return is_among(tag, "p div pre li ul ol dt dd tr table h2 h3 h4 h5 h6 hr section article "
                         "blockquote address");
}

/* The soft hyphen, and the spaces and marks of no width. */
static bool is_invisible(uint32_t code)
{
    return code == 0xad || code == 0x200b || code == 0x200e || code == 0x200f || code == 0x2060 ||
           code == 0xfeff;
}

/* Editors put these in place of spaces, to keep a browser from joining them. */
static bool stands_for_space(uint32_t code)
{
    return code == 0xa0 || (code >= 0x2002 && code <= 0x200a) || code == 0x202f;
}

struct rendering {
    struct buffer *out;
    struct text items; /* what is left of the tree */
    bool after_break;  /* so a newline in the page only lays out its markup */
};

static void add_text(struct rendering *rendering, struct text text)
{
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        if (is_invisible(code) || (code == '\n' && rendering->after_break))
            continue;
        if (stands_for_space(code))
            code = ' ';
        utf8_add(rendering->out, code);
        rendering->after_break = false;
    }
}

static void end_line(struct rendering *rendering)
{
    struct text text = buffer_text(rendering->out);
    if (text.size > 0 && !text_ends_with_nocase(text, "\n"))
        buffer_add_char(rendering->out, '\n');
    rendering->after_break = true;
}

/* Takes the next item, and sets `*text` to what follows its mark. */
static enum html_mark take_item(struct rendering *rendering, struct text *text)
{
    struct text item = text_split(&rendering->items, '\0');
    *text = text_from(item, 1);
    return item.size > 0 ? (enum html_mark)item.data[0] : HTML_CLOSE;
}

static void skip_element(struct rendering *rendering)
{
    struct text text;
    for (size_t open = 1; open > 0;) {
        enum html_mark mark = take_item(rendering, &text);
        if (mark == HTML_OPEN)
            open++;
        else if (mark == HTML_CLOSE)
            open--;
    }
}

/* Adds the element that has just opened. False if the elements lie too deep. */
static bool add_element(struct rendering *rendering, struct text tag, int depth)
{
    if (depth > MOST_DEPTH)
        return false;
    if (text_is(tag, "br")) {
        buffer_add_char(rendering->out, '\n');
        rendering->after_break = true;
    }
    if (is_block(tag))
        end_line(rendering);
    struct text text;
    for (enum html_mark mark; (mark = take_item(rendering, &text)) != HTML_CLOSE;) {
        if (mark == HTML_TEXT)
            add_text(rendering, text);
        else if (is_hidden(text))
            skip_element(rendering);
        else if (!add_element(rendering, text, depth + 1))
            return false;
    }
    if (is_block(tag))
        end_line(rendering);
    if (is_among(tag, "td th"))
        buffer_add_char(rendering->out, '\t');
    return true;
}

/* False if the elements lie too deep. */
static bool render(struct buffer *out, struct text html)
{
    struct buffer items = {0};
    html_list_tree(&items, html, MOST_DEPTH);
    struct rendering rendering = {out, buffer_text(&items), true};
    struct text root;
    take_item(&rendering, &root);
    bool whole = add_element(&rendering, root, 0);
    out->failed |= items.failed;
    buffer_free(&items);
    return whole;
}

/* The whole life of the child process. */
static bool write_text(void *page, int descriptor)
{
    struct text html = *(struct text *)page;
    child_confine(descriptor, MOST_SECONDS);

    /* A page that opens with deep nesting is refused at once, and not when its time is up. */
    struct buffer text = {0};
    if (html.size > MOST_PLAIN_BYTES && !render(&text, text_slice(html, 0, MOST_PLAIN_BYTES)))
        return false;
    buffer_truncate(&text, 0);
    return render(&text, html) && !text.failed &&
           disk_write_all(descriptor, buffer_text(&text)) == 0;
}

/* On some pages a parser takes quadratic time or memory, and on some Gumbo aborts. It has no limits
 * of its own, so it works in a process that has. */
static enum pasted_status read_apart(struct buffer *out, struct text html)
{
    struct child child;
    if (!child_start(&child, write_text, &html))
        return PASTED_NO_PROCESS;
    while (child_receive(&child, out)) {
    }
    enum child_end end = child_wait(&child);
    if (end == CHILD_LOST)
        return PASTED_NO_PROCESS;
    return end == CHILD_SUCCEEDED ? PASTED_READ : PASTED_TOO_INTRICATE;
}

/* Whether a page is short, and has only the tags that editors wrap lines in. None of those makes
 * a parser copy or move elements, so such a page is not worth the cost of a process. `html` ends in
 * a NUL. */
static bool is_plain(struct text html)
{
    static const char *const openings[] = {"p",    "br",   "div",  "span",  "pre", "html",
                                           "head", "meta", "body", "title", "h1",  "!doctype"};
    if (html.size > MOST_PLAIN_BYTES)
        return false;
    for (text_split(&html, '<'); html.size > 0; text_split(&html, '<')) {
        struct text name = text_from(html, text_starts_with(html, "/"));
        name.size = strcspn(name.data, " \t\r\n/>");
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(openings); i++)
            is_known |= text_equal_nocase(name, text_of(openings[i]));
        if (!is_known)
            return false;
    }
    return true;
}

static bool has_markup(struct text page)
{
    struct pattern_groups groups;
    return text_has(page, "</") ||
           pattern_find_once("(?i)<(?:br|p|pre|div|body|html)[\\s/>]|&#?\\w{2,32};", page, &groups);
}

enum pasted_status pasted_read(struct buffer *out, struct text page)
{
    struct buffer decoded = {0};
    encoding_decode(&decoded, page);
    enum pasted_status status = PASTED_READ;
    struct text html = buffer_text(&decoded);
    if (!has_markup(html))
        buffer_add_text(out, page);
    else if (!is_plain(html))
        status = read_apart(out, html);
    else if (!render(out, html))
        status = PASTED_TOO_INTRICATE;
    out->failed |= decoded.failed;
    buffer_free(&decoded);
    return status;
}
