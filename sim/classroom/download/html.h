/* Parsing HTML as a browser does. Natively that is Gumbo's work, and under Node parse5's. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_HTML_H
#define PHOBOS_CLASSROOM_DOWNLOAD_HTML_H

#include "support/buffer.h"

enum html_mark {
    HTML_OPEN = '<', /* then the element's name, in lower case */
    HTML_CLOSE = '>',
    HTML_TEXT = '"', /* then the text */
};

/* Appends the tree of elements and texts as a list of items, each a mark, what follows it and a
 * NUL. The root has depth 0, and elements deeper than `most_depth` are given as empty. A page that
 * needs too much memory ends the process. */
void html_list_tree(struct buffer *items, struct text html, int most_depth);

#endif
