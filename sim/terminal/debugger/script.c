#include "terminal/debugger/script.h"

#include "platform/disk.h"
#include "source/encoding.h"
#include "terminal/complain.h"

enum {
    MAX_SCRIPT_BYTES = 1 << 26,
    MAX_KEPT_OF_LINE = 2 * MAX_COMMAND_BYTES,
};

int script_read_file(const char *path, struct buffer *text)
{
    struct buffer bytes = {0};
    enum read_status read = disk_reader.read(disk_reader.context, path, MAX_SCRIPT_BYTES, &bytes);
    const char *format = NULL;
    if (read == READ_OK)
        format = encoding_add_as_text(text, buffer_text(&bytes));
    buffer_free(&bytes);
    if (read != READ_OK)
        return complain(EXIT_CANNOT_READ, "cannot read %s: %s", path, read_status_text(read));
    if (format)
        return complain(EXIT_USAGE, "%s is %s; save the commands as plain text", path, format);
    if (text->failed)
        return complain_no_memory();
    return EXIT_OK;
}

static void read_line(FILE *pipe, struct buffer *bytes)
{
    for (int c = 0; c != '\n' && (c = getc(pipe)) != EOF;) {
        if (bytes->size < MAX_KEPT_OF_LINE)
            buffer_add_char(bytes, (char)c);
    }
}

static void read_rest(FILE *pipe, struct buffer *bytes)
{
    for (int c; bytes->size < MAX_SCRIPT_BYTES && (c = getc(pipe)) != EOF;)
        buffer_add_char(bytes, (char)c);
}

bool script_read_pipe(FILE *pipe, struct buffer *text)
{
    struct buffer bytes = {0};
    read_line(pipe, &bytes);
    enum encoding encoding = encoding_detect(buffer_text(&bytes));

    /* UTF-16 cannot be cut into lines before it is decoded. It comes from a saved file, so nobody
     * is waiting for an answer before sending more. */
    if (encoding_is_utf16(encoding))
        read_rest(pipe, &bytes);
    buffer_truncate(text, 0);
    encoding_decode(text, buffer_text(&bytes));
    bool got_some = bytes.size > 0 && !ferror(pipe);
    buffer_free(&bytes);
    return got_some;
}

struct text script_take_line(struct text *text)
{
    struct text line = {text->data, 0};
    while (line.size < text->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    struct text rest = {line.data + line.size, text->size - line.size};
    if (text_starts_with(rest, "\r"))
        rest = (struct text){rest.data + 1, rest.size - 1};
    if (text_starts_with(rest, "\n"))
        rest = (struct text){rest.data + 1, rest.size - 1};
    *text = rest;
    return line;
}
