/* Values as an assignment would write them. */
#ifndef PHOBOS_JUDGE_VALUES_VALUE_TEXT_H
#define PHOBOS_JUDGE_VALUES_VALUE_TEXT_H

#include "judge/values/test_value.h"

/* Appends a value for people, cut short if it is long. A flat array is shown from a little before
 * its element `focus`. */
void value_add_brief(struct buffer *out, const struct test_value *value, size_t focus);

/* Appends all of a value that was found, as YAML that reads back as the same value of the same
 * type. False if it is nested too deeply for that. */
bool value_add_whole(struct buffer *out, const struct test_value *value);

/* Appends a YAML string with the character of Latin-1 for each byte. */
void value_add_latin1(struct buffer *out, struct text bytes);

/* Appends a phrase such as "from 1 to 6". */
void value_add_range(struct buffer *out, struct value_range range);

#endif
