#include "terminal/complain.h"

#include "platform/interrupt.h"
#include "platform/std_stream.h"
#include "support/utf8.h"

#include <errno.h>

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
    std_stream_write(STD_ERROR, buffer_text(&line));
    buffer_free(&text);
    buffer_free(&line);
    return status;
}

int complain_no_memory(void)
{
    std_stream_write(STD_ERROR, text_of("phobos: out of memory\n"));
    return EXIT_NO_MEMORY;
}

int complain_cannot_write(const char *what, int error)
{
    if (error == EINTR)
        return complain(128 + interrupt_pending(), "interrupted while waiting to write %s", what);
    return complain(EXIT_CANNOT_WRITE, "cannot write %s: %s", what, strerror(error));
}
