#include "platform/std_stream.h"

#include "platform/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool std_stream_is_terminal(enum std_stream stream)
{
    return isatty((int)stream);
}

bool std_stream_can_draw(enum std_stream stream)
{
    const char *kind = getenv("TERM");
    return !(kind && strcmp(kind, "dumb") == 0) && std_stream_is_terminal(stream);
}

bool std_stream_wants_colour(enum std_stream stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && std_stream_can_draw(stream);
}

bool std_stream_error_joins_output(void)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

int std_stream_write(enum std_stream stream, struct text bytes)
{
    return interrupt_write_all((int)stream, bytes);
}

bool std_stream_read(struct buffer *out, size_t most)
{
    size_t size = out->size;
    char *room = buffer_extend(out, most);
    ssize_t count = room ? read(STDIN_FILENO, room, most) : 0;
    buffer_truncate(out, count > 0 ? size + (size_t)count : size);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}
