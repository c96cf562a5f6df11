/* Values and addresses as text. Everything appended here is safe for a terminal. */
#ifndef PHOBOS_DEBUG_FORMAT_H
#define PHOBOS_DEBUG_FORMAT_H

#include "debug/value.h"

/* Each is the letter that asks for it. */
enum format {
    FORMAT_NATURAL = 0, /* what suits the type, and hex for a word that looks like an address */
    FORMAT_DECIMAL = 'd',
    FORMAT_UNSIGNED = 'u',
    FORMAT_HEX = 'x',
    FORMAT_BINARY = 't',
    FORMAT_CHARACTER = 'c',
    FORMAT_FLOAT = 'f',
    FORMAT_STRING = 's',
    FORMAT_ADDRESS = 'a',
    FORMAT_INSTRUCTION = 'i',
};

/* A string or an instruction is the one at the address that `value` holds. */
void format_value(struct buffer *out, const struct machine *machine, struct value value,
                  enum format format);

/* Whether a word is more likely to be an address than a number. */
bool format_looks_like_address(const struct program *program, uint32_t word);

/* Appends "label" or "label+8". False, appending nothing, if `address` is in nothing labelled. */
bool format_label(struct buffer *out, const struct program *program, uint32_t address);

/* Appends the name of a place's first value: "$t0", "array+8", "4($sp)" or an address. */
void format_place(struct buffer *out, const struct machine *machine, struct place place);

/* Appends an expression for the first value of a place in memory: "*(half *)0x10010004". */
void format_memory_expression(struct buffer *out, struct place place);

/* Appends guest bytes in double quotes, with escapes. */
void format_quoted(struct buffer *out, struct text bytes);

/* Appends the string at `address`, cut short if it is long. Returns how many bytes that covered. */
uint32_t format_string(struct buffer *out, const struct machine *machine, uint32_t address);

/* Appends a line of source without its indentation, with spaces for tabs. */
void format_source(struct buffer *out, struct text line);

/* The last part of a file's path. */
const char *format_file_name(const struct source_file *file);

/* Appends "file.asm:12". */
void format_line_name(struct buffer *out, struct span line);

/* Appends spaces until the text after offset `start` is `width` columns wide. */
void format_pad(struct buffer *out, size_t start, size_t width);

#endif
