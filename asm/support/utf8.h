/* UTF-8, and writing untrusted text so that it stays text. */
#ifndef PHOBOS_SUPPORT_UTF8_H
#define PHOBOS_SUPPORT_UTF8_H

#include "support/buffer.h"

enum {
    UTF8_REPLACEMENT = 0xfffd
};

/* How many bytes a sequence starting with `lead` has: 1 to 4, or 0 if none starts so. */
size_t utf8_sequence_size(char lead);

/* Decodes the character that opens `text` and returns its size in bytes. Returns 0, leaving
 * `*code` alone, if `text` is empty or does not open with a whole, well-formed character. */
size_t utf8_decode(struct text text, uint32_t *code);

/* Removes and returns the first character of a non-empty `*text`. An ill-formed byte gives
 * UTF8_REPLACEMENT. */
uint32_t utf8_next(struct text *text);

bool utf8_is_valid(struct text text);

/* The number of characters, an ill-formed byte counting as one. */
size_t utf8_length(struct text text);

/* The columns that a character takes on a terminal: 2 if it is wide, as in Chinese, 0 if it is an
 * accent or a control character, tab included, and otherwise 1. */
size_t utf8_character_width(uint32_t code);

/* The sum of those, an ill-formed byte counting as one. */
size_t utf8_width(struct text text);

/* Whether a character is drawn upon the one before it. */
bool utf8_is_accent(uint32_t code);

/* The offset at which the last character of well-formed text starts; 0 if it is empty. */
size_t utf8_last_start(struct text text);

void utf8_add(struct buffer *out, uint32_t code);

/* Appends one line of `text` made safe for a terminal: control characters other than tab, the
 * characters that reorder text, and ill-formed bytes become escapes such as \n and \x1b. */
void utf8_add_printable(struct buffer *out, struct text text);

/* The same for the whole characters within `most_bytes`, and then "..." if there are more. */
void utf8_add_printable_start(struct buffer *out, struct text line, size_t most_bytes);

/* Appends `text` in double quotes as one printable line, cut short if it is long. */
void utf8_add_quoted(struct buffer *out, struct text text);

/* Appends the lines of `text`, made printable, each after `prefix` and before a newline. */
void utf8_add_lines(struct buffer *out, const char *prefix, struct text text);

/* Appends `text` as a JSON string with its quotes. Ill-formed bytes become UTF8_REPLACEMENT. */
void utf8_add_json(struct buffer *out, struct text text);

#endif
