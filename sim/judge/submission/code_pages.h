/* File names that are not UTF-8. Windows writes a ZIP's names in its own code page, and does not
 * say which that is. Such a name is shown with one character of Windows-1252 for each of its bytes.
 */
#ifndef PHOBOS_JUDGE_SUBMISSION_CODE_PAGES_H
#define PHOBOS_JUDGE_SUBMISSION_CODE_PAGES_H

#include "support/buffer.h"

/* Appends one part of a path as UTF-8. */
void code_page_add_name(struct buffer *out, struct text bytes);

/* Appends a path from an archive as UTF-8, with '/' wherever either slash separates its parts. */
void code_page_add_path(struct buffer *out, struct text bytes);

/* Whether some code page could read the name that is `shown` as `name`. The case of ASCII letters
 * does not matter. */
bool code_page_may_give(struct text shown, struct text name);

#endif
