/* Says why something is no token: mostly a habit from another language, or a word processor. */
#ifndef PHOBOS_SOURCE_BAD_TOKEN_H
#define PHOBOS_SOURCE_BAD_TOKEN_H

#include "source/source.h"

/* Reports the last token of the line, a bad one. Returns true if it opens a comment in another
 * language's style, so that the rest of the line can still be assembled. Such a comment
 * ends on the line `last`. */
bool bad_token_report(struct source *source, struct line line, uint32_t last);

/* Reports arithmetic at `span`, which the language does not have. */
struct diagnostic *report_arithmetic(struct reporter *reporter, struct span span);

/* Whether a character is what a word processor makes of a straight quote. */
bool is_curly_quote(uint32_t code);

#endif
