/* The screen that a test expects, written out. */
#ifndef PHOBOS_JUDGE_HANDOUT_SCREEN_TEXT_H
#define PHOBOS_JUDGE_HANDOUT_SCREEN_TEXT_H

#include "judge/assignment/assignment.h"

/* Appends YAML with the keys `bitmap` and `screen`, of a test whose reference has run. */
void screen_text_add(struct buffer *out, const struct test *test);

#endif
