#include "classroom/download/html.h"

#include "support/arena.h"

#include <gumbo.h>
#include <stdlib.h>

enum {
    MOST_TREE_BYTES = 256 << 20 /* docs/limits.md lists the same number */
};

/* Gumbo cannot be told that there is no more memory, so the process ends instead. */
static void *allocate(void *context, size_t size)
{
    struct arena *arena = context;
    void *memory = arena_alloc(arena, size);
    if (!memory || arena->total > MOST_TREE_BYTES)
        _Exit(EXIT_FAILURE);
    return memory;
}

static void leave_allocated(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static void add_item(struct buffer *items, enum html_mark mark, const char *text)
{
    buffer_add_char(items, (char)mark);
    buffer_add(items, text, strlen(text) + 1);
}

static void list_node(struct buffer *items, const GumboNode *node, int depth_left)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        add_item(items, HTML_TEXT, node->v.text.text);
    if (node->type != GUMBO_NODE_ELEMENT)
        return;
    const GumboElement *element = &node->v.element;
    add_item(items, HTML_OPEN, gumbo_normalized_tagname(element->tag));
    for (unsigned i = 0; depth_left >= 0 && i < element->children.length; i++)
        list_node(items, element->children.data[i], depth_left - 1);
    add_item(items, HTML_CLOSE, "");
}

void html_list_tree(struct buffer *items, struct text html, int most_depth)
{
    struct arena arena = {0};
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = leave_allocated;
    options.userdata = &arena;
    options.max_errors = 0;
    list_node(items, gumbo_parse_with_options(&options, html.data, html.size)->root, most_depth);
    arena_free(&arena);
}
