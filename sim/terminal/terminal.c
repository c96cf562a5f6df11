#include "terminal/terminal.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"
#include "support/utf8.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16,
    END_OF_INPUT_KEY = 4, /* Ctrl-D */
};

static enum stop write_to(struct terminal *terminal, int descriptor, struct text bytes)
{
    if (!terminal->write_error)
        terminal->write_error = interrupt_write_all(descriptor, bytes);
    return terminal->write_error ? STOP_HOST_FAILED : STOP_NONE;
}

enum stop terminal_flush(struct terminal *terminal)
{
    enum stop stop = write_to(terminal, STDOUT_FILENO, buffer_text(&terminal->output));
    buffer_truncate(&terminal->output, 0);
    return stop;
}

static enum stop print(struct terminal *terminal, struct text bytes)
{
    if (bytes.size > 0)
        terminal->mid_line = bytes.data[bytes.size - 1] != '\n';
    buffer_add_text(&terminal->output, bytes);
    if (terminal->output.failed)
        return STOP_NO_MEMORY;
    return terminal->output.size < CHUNK_BYTES ? STOP_NONE : terminal_flush(terminal);
}

enum stop terminal_end_line(struct terminal *terminal)
{
    if (terminal->shown && terminal->mid_line)
        print(terminal, text_of("\n"));
    return terminal_flush(terminal);
}

void terminal_start_error_line(struct terminal *terminal)
{
    struct stat out, err;
    if (terminal->mid_line && fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
        out.st_dev == err.st_dev && out.st_ino == err.st_ino)
        terminal->mid_line = interrupt_write_all(STDERR_FILENO, text_of("\n")) != 0;
}

bool terminal_is_watched(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool terminal_wants_colour(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(descriptor);
}

bool terminal_is_interrupted(struct terminal *terminal)
{
    struct termios settings;
    if (interrupt_pending() == SIGINT && tcgetattr(STDOUT_FILENO, &settings) == 0)
        terminal->mid_line |= (settings.c_lflag & ECHO) != 0; /* it has shown ^C */
    return interrupt_pending();
}

/* Waits for input; on a terminal and with `one_key`, without waiting for Enter. The terminal is
 * changed only for that long, so there is nothing to restore when the program ends. */
static enum stop receive(struct terminal *terminal, bool one_key, bool *ended)
{
    struct termios usual, by_key;
    one_key = one_key && tcgetattr(STDIN_FILENO, &usual) == 0;
    if (one_key) {
        by_key = usual;
        by_key.c_lflag &= ~(tcflag_t)ICANON;
        by_key.c_cc[VMIN] = 1;
        by_key.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &by_key);
    }
    enum stop stop = terminal_flush(terminal);
    struct buffer *input = &terminal->input;
    size_t size = input->size, wanted = one_key ? 1 : CHUNK_BYTES;
    char *room =
        !stop && interrupt_wait(STDIN_FILENO, WAIT_FOREVER) ? buffer_extend(input, wanted) : NULL;
    if (room) {
        ssize_t count = read(STDIN_FILENO, room, wanted);
        if (one_key && count == 1 && *room == END_OF_INPUT_KEY)
            count = 0;
        *ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        buffer_truncate(input, size + (count > 0 ? (size_t)count : 0));
        if (terminal->typed && count > 0)
            terminal->mid_line = room[count - 1] != '\n';
    }
    if (one_key)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    return stop ? stop : input->failed ? STOP_NO_MEMORY : STOP_NONE;
}

/* As host_input_size, but a key on a terminal is a whole character. */
static size_t input_size(const struct terminal *terminal, const struct request *request,
                         struct text available, bool ended)
{
    if (request->kind != HOST_READ_KEY || !terminal->typed || available.size == 0 || ended)
        return host_input_size(request, available, ended);
    size_t size = utf8_sequence_size(available.data[0]);
    return size == 0 ? 1 : size <= available.size ? size : 0;
}

static enum stop read_input(struct terminal *terminal, const struct request *request,
                            struct reply *reply)
{
    struct buffer *input = &terminal->input;
    for (bool ended = false;;) {
        struct text available = {buffer_string(input) + terminal->input_used,
                                 input->size - terminal->input_used};
        size_t size = input_size(terminal, request, available, ended);
        if (size > 0 || ended) {
            buffer_add(&reply->bytes, available.data, size);
            terminal->input_used += size;
            return STOP_NONE;
        }
        if (terminal_is_interrupted(terminal))
            return STOP_INTERRUPTED;
        if (terminal->input_used > 0) {
            memmove(input->data, available.data, available.size);
            buffer_truncate(input, available.size);
            terminal->input_used = 0;
        }
        enum stop stop =
            receive(terminal, terminal->typed && request->kind == HOST_READ_KEY, &ended);
        if (stop)
            return stop;
    }
}

static enum stop sleep_for(struct terminal *terminal, int64_t ms)
{
    enum stop stop = terminal_flush(terminal);
    int64_t end = monotonic_ms() + ms;
    for (int64_t left = ms; !stop && left > 0; left = end - monotonic_ms()) {
        interrupt_wait(-1, left);
        stop = terminal_is_interrupted(terminal) ? STOP_INTERRUPTED : STOP_NONE;
    }
    return stop;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct terminal *terminal = (struct terminal *)self;
    switch (request->kind) {
    case HOST_READ_LINE:
    case HOST_READ_KEY:
    case HOST_READ_BYTES:
        return read_input(terminal, request, reply);
    case HOST_PRINT:
        return print(terminal, request->bytes);
    case HOST_PRINT_ERROR:
        terminal_flush(terminal);
        return write_to(terminal, STDERR_FILENO, request->bytes);
    case HOST_SLEEP:
        return terminal->skip_sleeps ? STOP_NONE : sleep_for(terminal, (int64_t)request->amount);
    case HOST_TICK:
        return terminal_is_interrupted(terminal) ? STOP_INTERRUPTED : terminal_flush(terminal);
    default:
        real_world_serve(&terminal->world, request, reply);
        return STOP_NONE;
    }
}

void terminal_open(struct terminal *terminal)
{
    *terminal = (struct terminal){
        .host = {serve}, .typed = isatty(STDIN_FILENO), .shown = isatty(STDOUT_FILENO)};
    interrupt_catch();
}

void terminal_close(struct terminal *terminal)
{
    real_world_close(&terminal->world);
    buffer_free(&terminal->input);
    buffer_free(&terminal->output);
}
