#include "classroom/download/html.h"

/* As with zlib, a library of npm's does the work: see ide/node/html.ts. */
void node_list_html(struct buffer *items, const char *html, size_t size, int most_depth);

void html_list_tree(struct buffer *items, struct text html, int most_depth)
{
    node_list_html(items, html.data, html.size, most_depth);
}
