#include "cli/output.h"

#include "cli/command.h"
#include "cli/interrupt.h"
#include "platform/disk.h"
#include "support/utf8.h"

#include <errno.h>
#include <unistd.h>

int complain(int status, const char *format, ...)
{
    struct buffer text = {0}, line = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    buffer_add_string(&line, "phobos: ");
    utf8_add_printable(&line, buffer_text(&text));
    buffer_add_char(&line, '\n');
    interrupt_write_all(STDERR_FILENO, buffer_text(&line));
    buffer_free(&text);
    buffer_free(&line);
    return status;
}

int complain_no_memory(void)
{
    interrupt_write_all(STDERR_FILENO, text_of("phobos: out of memory\n"));
    return EXIT_NO_MEMORY;
}

int complain_cannot_write(const char *what, int error)
{
    if (error == EINTR)
        return complain(128 + interrupt_pending(), "interrupted while waiting to write %s", what);
    return complain(EXIT_CANNOT_WRITE, "cannot write %s: %s", what, strerror(error));
}

bool output_wants_colour(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(descriptor);
}

enum render_style output_style(bool json)
{
    return json ? RENDER_JSON : output_wants_colour(STDERR_FILENO) ? RENDER_COLOUR : RENDER_PLAIN;
}

void output_messages(const struct diagnostics *messages, enum render_style style)
{
    struct buffer out = {0};
    render_diagnostics(&out, messages, style);
    interrupt_write_all(STDERR_FILENO, buffer_text(&out));
    buffer_free(&out);
}

int output_protect(const struct inputs *inputs, const char *path)
{
    if (path && strcmp(path, "-") != 0 && inputs_hold(inputs, path))
        return complain(EXIT_USAGE, "will not overwrite %s, which this command reads", path);
    return EXIT_OK;
}

int output_save(const char *path, struct buffer *contents)
{
    bool to_screen = strcmp(path, "-") == 0;
    int status = EXIT_OK;
    if (contents->failed) {
        status = complain_no_memory();
    } else {
        struct text bytes = buffer_text(contents);
        int error =
            to_screen ? interrupt_write_all(STDOUT_FILENO, bytes) : disk_replace(path, bytes);
        if (error)
            status = complain_cannot_write(to_screen ? "the output" : path, error);
    }
    buffer_free(contents);
    return status;
}
