#include "protocol/client_paths.h"

#include <stdlib.h>

static bool has_drive(struct text path)
{
    return path.size >= 2 && isalpha((unsigned char)path.data[0]) && path.data[1] == ':';
}

static void add_replacing(struct buffer *out, struct text text, char from, char to)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == from)
            buffer_add_char(out, to);
        else
            buffer_add_char(out, text.data[i]);
    }
}

void path_from_client(struct buffer *out, struct text path, bool windows)
{
    if (!windows) {
        buffer_add_text(out, path);
        return;
    }
    /* Clients disagree on the case of a drive's letter, even with themselves. */
    if (has_drive(path)) {
        buffer_add_char(out, ascii_lower(path.data[0]));
        path = text_from(path, 1);
    }
    add_replacing(out, path, '\\', '/');
}

void path_to_client(struct buffer *out, struct text path, bool windows)
{
    if (windows)
        add_replacing(out, path, '/', '\\');
    else
        buffer_add_text(out, path);
}

/* Undoes %XX. False at a broken one, or at a NUL, which no path can hold. */
static bool add_unescaped(struct buffer *out, struct text text)
{
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '%') {
            if (text.size - i < 3 || !isxdigit((unsigned char)text.data[i + 1]) ||
                !isxdigit((unsigned char)text.data[i + 2]))
                return false;
            c = (char)strtol((char[]){text.data[i + 1], text.data[i + 2], '\0'}, NULL, 16);
            i += 2;
        }
        if (c == '\0')
            return false;
        buffer_add_char(out, c);
    }
    return true;
}

/* `rest` is what follows "file:", unescaped. */
static bool add_located(struct buffer *out, struct text rest, bool windows)
{
    if (text_starts_with(rest, "//localhost/"))
        rest = text_from(rest, strlen("//localhost"));
    else if (text_starts_with(rest, "///"))
        rest = text_from(rest, 2);
    else if (text_starts_with(rest, "//") && !windows)
        return false; /* on another computer */
    if (!text_starts_with(rest, "/"))
        return false;
    if (windows && has_drive(text_from(rest, 1)))
        rest = text_from(rest, 1);
    path_from_client(out, rest, windows);
    return true;
}

bool path_from_uri(struct buffer *out, struct text uri, bool windows)
{
    if (!text_equal_nocase(text_split(&uri, ':'), text_of("file")))
        return false;
    struct buffer rest = {0};
    bool valid =
        add_unescaped(&rest, uri) && !rest.failed && add_located(out, buffer_text(&rest), windows);
    buffer_free(&rest);
    return valid;
}

void path_to_uri(struct buffer *out, struct text path, bool windows)
{
    buffer_add_string(out, "file:");
    if (windows && has_drive(path))
        buffer_add_string(out, "///");
    else if (!windows || !text_starts_with(path, "//"))
        buffer_add_string(out, "//");
    for (size_t i = 0; i < path.size; i++) {
        unsigned char c = (unsigned char)path.data[i];
        if (c < 0x80 && (isalnum(c) || strchr("/-._~", c)))
            buffer_add_char(out, (char)c);
        else
            buffer_printf(out, "%%%02X", c);
    }
}
