#include "classroom/download/pasted.h"

#include "judge/parsing/pattern.h"
#include "platform/child.h"
#include "platform/disk.h"
#include "source/encoding.h"
#include "support/arena.h"
#include "support/find.h"
#include "support/utf8.h"

#include <gumbo.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* docs/limits.md lists the same numbers. */
enum {
    MOST_DEPTH = 512,
    MOST_TREE_BYTES = 256 << 20,
    MOST_SECONDS = 2,
};

enum {
    MOST_PLAIN_BYTES = 32 << 10
};

static bool is_hidden(GumboTag tag)
{
    return tag == GUMBO_TAG_HEAD || tag == GUMBO_TAG_TITLE || tag == GUMBO_TAG_STYLE ||
           tag == GUMBO_TAG_SCRIPT || tag == GUMBO_TAG_H1; /* Canvas's headline */
}

static bool is_block(GumboTag tag)
{
    static const GumboTag blocks[] = {
        GUMBO_TAG_P,  GUMBO_TAG_DIV,     GUMBO_TAG_PRE,     GUMBO_TAG_LI,         GUMBO_TAG_UL,
        GUMBO_TAG_OL, GUMBO_TAG_DT,      GUMBO_TAG_DD,      GUMBO_TAG_TR,         GUMBO_TAG_TABLE,
        GUMBO_TAG_H2, GUMBO_TAG_H3,      GUMBO_TAG_H4,      GUMBO_TAG_H5,         GUMBO_TAG_H6,
        GUMBO_TAG_HR, GUMBO_TAG_SECTION, GUMBO_TAG_ARTICLE, GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_ADDRESS,
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (tag == blocks[i])
            return true;
    }
    return false;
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
    bool after_break; /* so a newline in the page only lays out its markup */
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

/* False if the elements lie too deep. */
static bool add_node(struct rendering *rendering, const GumboNode *node, int depth)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        add_text(rendering, text_of(node->v.text.text));
    if (node->type != GUMBO_NODE_ELEMENT || is_hidden(node->v.element.tag))
        return true;
    if (depth > MOST_DEPTH)
        return false;
    const GumboElement *element = &node->v.element;
    if (element->tag == GUMBO_TAG_BR) {
        buffer_add_char(rendering->out, '\n');
        rendering->after_break = true;
    }
    if (is_block(element->tag))
        end_line(rendering);
    for (unsigned i = 0; i < element->children.length; i++) {
        if (!add_node(rendering, element->children.data[i], depth + 1))
            return false;
    }
    if (is_block(element->tag))
        end_line(rendering);
    if (element->tag == GUMBO_TAG_TD || element->tag == GUMBO_TAG_TH)
        buffer_add_char(rendering->out, '\t');
    return true;
}

/* Gumbo cannot be told that there is no more memory, so the process ends instead. */
static void *allocate(void *context, size_t size)
{
    struct arena *arena = context;
    void *memory = arena_alloc(arena, size);
    if (!memory || arena->total > MOST_TREE_BYTES)
        _exit(EXIT_FAILURE);
    return memory;
}

static void leave_allocated(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

/* False if the elements lie too deep. */
static bool render(struct buffer *out, struct text html)
{
    struct arena arena = {0};
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = leave_allocated;
    options.userdata = &arena;
    options.max_errors = 0;
    const GumboOutput *tree = gumbo_parse_with_options(&options, html.data, html.size);
    bool whole = add_node(&(struct rendering){out, true}, tree->root, 0);
    arena_free(&arena);
    return whole;
}

/* The whole life of the child process. */
static bool write_text(void *page, int descriptor)
{
    struct text html = *(struct text *)page;
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (descriptor != STDERR_FILENO)
        close(STDERR_FILENO); /* a failed assertion is not for the teacher's terminal */

    /* A page that opens with deep nesting is refused at once, and not when its time is up. */
    struct buffer text = {0};
    if (html.size > MOST_PLAIN_BYTES && !render(&text, text_slice(html, 0, MOST_PLAIN_BYTES)))
        return false;
    buffer_truncate(&text, 0);
    return render(&text, html) && !text.failed &&
           disk_write_all(descriptor, buffer_text(&text)) == 0;
}

/* On some pages Gumbo takes quadratic time or memory, and on some it aborts. It has no limits of
 * its own, so it works in a process that has. */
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
 * Gumbo copy or move elements, so such a page is not worth the cost of a process. `html` ends in a
 * NUL. */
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
