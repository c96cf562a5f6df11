#include "source/encoding.h"

#include "support/find.h"
#include "support/utf8.h"

enum {
    SAMPLE_SIZE = 1024
};

static const char utf8_mark[] = "\xef\xbb\xbf";

static bool is_control(char c)
{
    return (unsigned char)c < ' ' && (c < '\t' || c > '\r');
}

enum encoding encoding_detect(struct text bytes)
{
    if (text_starts_with(bytes, utf8_mark))
        return ENCODING_UTF8_MARKED;
    if (text_starts_with(bytes, "\xff\xfe"))
        return ENCODING_UTF16_LITTLE;
    if (text_starts_with(bytes, "\xfe\xff"))
        return ENCODING_UTF16_BIG;
    return utf8_is_valid(bytes) ? ENCODING_UTF8 : ENCODING_WINDOWS_1252;
}

static bool looks_binary(struct text bytes)
{
    struct text sample = text_slice(bytes, 0, SAMPLE_SIZE);
    size_t controls = 0;
    for (size_t i = 0; i < sample.size; i++)
        controls += is_control(sample.data[i]);
    return controls > 2 && controls > sample.size / 20 &&
           !encoding_is_utf16(encoding_detect(sample));
}

const char *encoding_foreign_format(struct text bytes)
{
    static const struct {
        const char *opening, *within, *name;
    } formats[] = {
        {"PK\3\4", "word/", "a Word document"},
        {"PK\3\4", "opendocument.text", "an OpenDocument text document"},
        {"PK\3\4", NULL, "a ZIP archive"},
        {"PK\5\6", NULL, "a ZIP archive"},
        {"\xd0\xcf\x11\xe0", NULL, "a Word document"},
        {"{\\rtf", NULL, "an RTF document"},
        {"%PDF-", NULL, "a PDF document"},
        {"<!DOCTYPE", NULL, "a web page"},
        {"\x89PNG", NULL, "a PNG picture"},
        {"\xff\xd8\xff", NULL, "a JPEG picture"},
        {"\177ELF", NULL, "a binary ELF file"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_starts_with(bytes, formats[i].opening) &&
            (!formats[i].within || text_has(bytes, formats[i].within)))
            return formats[i].name;
    }
    if (bytes.size >= 4 &&
        (memcmp(bytes.data, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes.data, "\0\0\xfe\xff", 4) == 0))
        return "UTF-32 text";
    return looks_binary(bytes) ? "a binary file (or UTF-16 without a byte-order mark)" : NULL;
}

static uint32_t unit_at(struct text bytes, size_t at, bool big_endian)
{
    const unsigned char *pair = (const unsigned char *)bytes.data + at;
    return at + 1 < bytes.size ? (uint32_t)(pair[!big_endian] << 8 | pair[big_endian]) : 0;
}

static void decode_utf16(struct buffer *out, struct text bytes, bool big_endian)
{
    for (size_t at = 2; at + 1 < bytes.size; at += 2) {
        uint32_t code = unit_at(bytes, at, big_endian);
        uint32_t next = unit_at(bytes, at + 2, big_endian);
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        utf8_add(out, code >= 0xd800 && code <= 0xdfff ? UTF8_REPLACEMENT : code);
    }
}

/* Where Windows-1252 is not Latin-1. */
static const uint16_t from_0x80[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178,
};

int encoding_windows_1252_byte(uint32_t code)
{
    for (int i = 0; i < (int)COUNT_OF(from_0x80); i++) {
        if (from_0x80[i] == code)
            return 0x80 + i;
    }
    return code >= 0xa0 && code <= 0xff ? (int)code : -1;
}

void encoding_decode_windows_1252(struct buffer *out, struct text bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        utf8_add(out, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
}

/* How many bytes Java replaces with one U+FFFD: all of a sequence that was cut short. */
static size_t ill_formed_size(struct text bytes)
{
    size_t size = 1;
    while (size + 1 < utf8_sequence_size(bytes.data[0]) && size < bytes.size &&
           (bytes.data[size] & 0xc0) == 0x80)
        size++;
    return size;
}

static void decode_utf8(struct buffer *out, struct text bytes, bool as_mars)
{
    while (bytes.size > 0) {
        uint32_t code;
        size_t size = utf8_decode(bytes, &code);
        if (size > 0) {
            buffer_add(out, bytes.data, size);
        } else if (as_mars) {
            size = ill_formed_size(bytes);
            utf8_add(out, UTF8_REPLACEMENT);
        } else {
            size = 1;
            encoding_decode_windows_1252(out, text_slice(bytes, 0, size));
        }
        bytes = text_from(bytes, size);
    }
}

static struct text without_mark(struct text bytes)
{
    return text_starts_with(bytes, utf8_mark) ? text_from(bytes, strlen(utf8_mark)) : bytes;
}

void encoding_decode(struct buffer *out, struct text bytes)
{
    enum encoding encoding = encoding_detect(bytes);
    if (encoding == ENCODING_UTF8)
        buffer_add_text(out, bytes);
    else if (encoding_is_utf16(encoding))
        decode_utf16(out, bytes, encoding == ENCODING_UTF16_BIG);
    else
        decode_utf8(out, without_mark(bytes), false);
}

void encoding_decode_as_mars(struct buffer *out, struct text bytes)
{
    decode_utf8(out, without_mark(bytes), true);
}

void encoding_decode_unmarked(struct buffer *out, struct text bytes)
{
    decode_utf8(out, bytes, false);
}

const char *encoding_add_as_text(struct buffer *out, struct text bytes)
{
    const char *format = encoding_foreign_format(bytes);
    if (!format)
        encoding_decode(out, bytes);
    return format;
}
