#include "assemble/unquote.h"

#include "source/encoding.h"
#include "source/lexer.h"
#include "source/number.h"
#include "support/utf8.h"

/* A character up to U+00FF is one byte. Of any other, MARS keeps the low byte of each UTF-16 unit.
 */
static void add_character(struct buffer *out, uint32_t code, bool utf8)
{
    if (code > 0xff && utf8) {
        utf8_add(out, code);
        return;
    }
    if (code > 0xffff)
        buffer_add_char(out, (char)((code - 0x10000) >> 10));
    buffer_add_char(out, (char)code);
}

/* Copies the characters that stand for themselves, all at once, up to the last of `*rest`. */
static void copy_plain_run(struct buffer *out, struct text *rest)
{
    size_t size = 0;
    while (size + 1 < rest->size && rest->data[size] != '\\' && !(rest->data[size] & 0x80))
        size++;
    buffer_add(out, rest->data, size);
    *rest = (struct text){rest->data + size, rest->size - size};
}

/* Whether `text` opens with `count` digits of that radix, and their value. */
static bool read_code(struct text text, size_t count, unsigned radix, uint32_t *code)
{
    *code = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == text.size || number_digit(text.data[i]) >= radix)
            return false;
        *code = *code * radix + number_digit(text.data[i]);
    }
    return *code <= 0xff;
}

size_t unquote_escape(const struct dialect *dialect, struct text rest, uint32_t *code)
{
    char first = rest.data[0];
    if (dialect->numeric_escapes && read_code(rest, 3, 8, code))
        return 3;
    if (dialect->numeric_escapes && first == 'X' && read_code(text_from(rest, 1), 2, 16, code))
        return 3;
    if (lexer_escape(first) < 0 || (dialect->escapes && !strchr(dialect->escapes, first)))
        return 0;
    *code = (uint32_t)lexer_escape(first);
    return 1;
}

/* Appends a character outside ASCII as the bytes that `file` has for it. */
static void add_as_saved(struct buffer *out, uint32_t code, const struct source_file *file)
{
    int byte = file && file->windows_1252 ? encoding_windows_1252_byte(code) : -1;
    if (byte >= 0)
        buffer_add_char(out, (char)byte);
    else
        utf8_add(out, code);
}

/* The last character is taken for the closing quote even if it is not one, as MARS does. */
void unquote(struct buffer *out, const struct token *token, const struct source_file *file,
             const struct assemble_options *options)
{
    for (struct text rest = {token->data + 1, token->size - 1}; rest.size > 0;) {
        copy_plain_run(out, &rest);
        uint32_t code = utf8_next(&rest);
        if (rest.size == 0)
            break;
        if (code > 0x7f && options->dialect->raw_bytes) {
            add_as_saved(out, code, file);
            continue;
        }
        if (code == '\\') {
            uint32_t meaning;
            size_t size = unquote_escape(options->dialect, rest, &meaning);
            if (size > 0)
                code = meaning;
            else if (!options->dialect->escapes)
                code = utf8_next(&rest);
            rest = text_from(rest, size);
        }
        add_character(out, code, options->utf8_strings);
    }
}
