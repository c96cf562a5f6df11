#include "protocol/framing.h"

enum {
    MAX_HEADER_LINE = 1024,
    MAX_LENGTH_DIGITS = 18,
};

static const char length_field[] = "Content-Length:";

static void expect_header(struct framing *framing)
{
    buffer_truncate(&framing->unread, 0);
    *framing = (struct framing){.unread = framing->unread};
}

static void lose_place(struct framing *framing, struct server *server, const char *cause)
{
    server_reject(server, cause);
    expect_header(framing);
    framing->state = FRAMING_LOST;
}

static bool parse_length(struct text digits, uint64_t *length)
{
    *length = 0;
    if (digits.size == 0 || digits.size > MAX_LENGTH_DIGITS)
        return false;
    for (size_t i = 0; i < digits.size; i++) {
        if (!isdigit((unsigned char)digits.data[i]))
            return false;
        *length = *length * 10 + (uint64_t)(digits.data[i] - '0');
    }
    return true;
}

/* Whether a Content-Type names a character set other than UTF-8, which may be spelt "utf8". */
static bool is_foreign(struct text content_type)
{
    while (content_type.size > 0) {
        struct text value = text_split(&content_type, ';');
        if (text_equal_letters(text_split(&value, '='), text_of("charset")))
            return !text_equal_letters(value, text_of("utf8"));
    }
    return false;
}

static void end_header(struct framing *framing, struct server *server)
{
    if (!framing->has_length) {
        lose_place(framing, server, "the header has no Content-Length");
    } else if (framing->length > MAX_MESSAGE_BYTES) {
        server_reject(server, "the message is larger than 32 MiB");
        framing->state = FRAMING_SKIP;
    } else if (framing->foreign_charset) {
        server_reject(server, "the message is not in UTF-8");
        framing->state = FRAMING_SKIP;
    } else {
        framing->state = FRAMING_BODY;
    }
}

static void read_field(struct framing *framing, struct text line, struct server *server)
{
    if (!memchr(line.data, ':', line.size)) {
        lose_place(framing, server, "a line of the header has no colon");
        return;
    }
    struct text name = text_split(&line, ':');
    if (text_equal_nocase(name, text_of("Content-Type"))) {
        framing->foreign_charset = is_foreign(line);
    } else if (text_equal_nocase(name, text_of("Content-Length"))) {
        framing->has_length = parse_length(text_trim(line), &framing->length);
        if (!framing->has_length)
            lose_place(framing, server, "the Content-Length is not a number");
    }
}

static void take_header_byte(struct framing *framing, char byte, struct server *server)
{
    if (byte != '\n') {
        buffer_add_char(&framing->unread, byte);
        if (framing->unread.size > MAX_HEADER_LINE)
            lose_place(framing, server, "a line of the header is too long");
        return;
    }
    struct text line = text_trim(buffer_text(&framing->unread));
    if (line.size == 0)
        end_header(framing, server);
    else
        read_field(framing, line, server);
    buffer_truncate(&framing->unread, 0);
}

/* Keeps as much of the length field's name as has just gone by. */
static void look_for_header(struct framing *framing, char byte)
{
    struct buffer *seen = &framing->unread;
    if (byte != length_field[seen->size])
        buffer_truncate(seen, 0);
    if (byte == length_field[seen->size])
        buffer_add_char(seen, byte);
    if (text_is(buffer_text(seen), length_field))
        framing->state = FRAMING_HEADER;
}

/* Each of these two returns how many of the bytes it took. */
static size_t take_body(struct framing *framing, struct text bytes, struct server *server)
{
    struct text part = text_slice(bytes, 0, (size_t)framing->length - framing->unread.size);
    buffer_add_text(&framing->unread, part);
    if (framing->unread.size == framing->length) {
        server_receive(server, buffer_text(&framing->unread));
        expect_header(framing);
    }
    return part.size;
}

static size_t skip_body(struct framing *framing, struct text bytes)
{
    if (bytes.size < framing->length) {
        framing->length -= bytes.size;
        return bytes.size;
    }
    size_t size = (size_t)framing->length;
    expect_header(framing);
    return size;
}

void framing_feed(struct framing *framing, struct text bytes, struct server *server)
{
    while (bytes.size > 0 || (framing->state == FRAMING_BODY && framing->length == 0)) {
        size_t taken = 1;
        switch (framing->state) {
        case FRAMING_HEADER:
            take_header_byte(framing, bytes.data[0], server);
            break;
        case FRAMING_BODY:
            taken = take_body(framing, bytes, server);
            break;
        case FRAMING_SKIP:
            taken = skip_body(framing, bytes);
            break;
        case FRAMING_LOST:
            look_for_header(framing, bytes.data[0]);
            break;
        }
        bytes = text_from(bytes, taken);
    }
    if (framing->unread.failed)
        server->outbox.failed = true;
}

void framing_free(struct framing *framing)
{
    buffer_free(&framing->unread);
}

void framing_drain(struct server *server, struct buffer *out)
{
    struct text lines = buffer_text(&server->outbox);
    while (lines.size > 0) {
        struct text message = text_split(&lines, '\n');
        buffer_printf(out, "Content-Length: %zu\r\n\r\n", message.size);
        buffer_add_text(out, message);
    }
    buffer_truncate(&server->outbox, 0);
}
