#include "terminal/terminal.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"
#include "support/utf8.h"

enum {
    CHUNK_BYTES = 1 << 16
};

bool input_is_for_game(const struct terminal *terminal)
{
    const struct devices *devices = terminal->input.devices;
    return terminal->typed && devices && devices->options.host_keys && devices_listening(devices);
}

void input_take_keys(struct terminal *terminal, bool for_game, int64_t ms)
{
    struct input *input = &terminal->input;
    if (!terminal_is_covered(terminal))
        tty_set(&terminal->tty, TTY_KEYS);
    if (!interrupt_wait(input->has_ended ? -1 : STD_INPUT, ms))
        return;
    struct buffer typed = {0};
    input->has_ended = !std_stream_read(&typed, CHUNK_BYTES);
    key_queue_add(&input->keys, buffer_text(&typed), for_game, monotonic_ms());
    buffer_free(&typed);
}

static void drop_used(struct input *input)
{
    if (input->used == 0 || input->is_kept)
        return;
    size_t left = input->bytes.size - input->used;
    memmove(input->bytes.data, input->bytes.data + input->used, left);
    buffer_truncate(&input->bytes, left);
    input->used = 0;
}

/* Waits for what a pipe or a file gives next, or for what the terminal itself has edited. */
static enum stop read_stream(struct terminal *terminal, bool one_key, bool *ended)
{
    drop_used(&terminal->input);
    struct buffer *bytes = &terminal->input.bytes;
    size_t start = bytes->size;
    if (!terminal_is_covered(terminal))
        tty_set(&terminal->tty, one_key ? TTY_ECHOED_KEYS : TTY_USUAL);
    enum stop stop = terminal_flush(terminal);
    if (!stop && interrupt_wait(STD_INPUT, WAIT_FOREVER))
        *ended = !std_stream_read(bytes, one_key ? 1 : CHUNK_BYTES);
    if (one_key)
        tty_set(&terminal->tty, TTY_USUAL);
    if (!terminal->typed || bytes->size == start)
        return stop;

    struct text echoed = {bytes->data + start, bytes->size - start};
    if (one_key && echoed.data[0] == CONTROL('D')) {
        buffer_truncate(bytes, start);
        *ended = true;
        return STOP_NONE;
    }
    terminal->mid_line = echoed.data[echoed.size - 1] != '\n';
    if (terminal->screen)
        terminal->screen->print(terminal->screen, STD_OUTPUT, echoed);
    return STOP_NONE;
}

/* Has one key typed on the open screen. As on a terminal, Ctrl-D hands over the line so far. */
static enum stop read_screen(struct terminal *terminal, bool one_key, bool *ended)
{
    struct screen *screen = terminal->screen;
    struct input *input = &terminal->input;
    int key = screen->read_key(screen);
    if (key == PRESSED_PAUSE || terminal_is_interrupted(terminal))
        return STOP_INTERRUPTED;
    *ended = key == CONTROL('D');
    bool completes = one_key ? key_is_character(key) : key == PRESSED_ENTER;
    if (!completes && !*ended) {
        screen->edit(screen, &input->line, key);
        return STOP_NONE;
    }
    drop_used(input);
    buffer_add_text(&input->bytes, buffer_text(&input->line.text));
    line_editor_set(&input->line, text_of(""));
    if (!*ended) {
        size_t start = input->bytes.size;
        utf8_add(&input->bytes, (uint32_t)key);
        struct text echo = {buffer_string(&input->bytes) + start, input->bytes.size - start};
        screen->print(screen, STD_OUTPUT, echo);
    }
    return STOP_NONE;
}

/* Waits once for input, which may or may not come. What the program has drawn is shown first. */
static enum stop read_more(struct terminal *terminal, const struct request *request, bool *ended)
{
    struct input *input = &terminal->input;
    if (terminal_is_interrupted(terminal))
        return STOP_INTERRUPTED;
    enum stop stop = terminal_draw(terminal, terminal->typed ? ACTIVITY_READING : ACTIVITY_WAITING);
    if (stop)
        return stop;
    bool one_key = terminal->typed && request->kind == HOST_READ_KEY;
    if (terminal->typed && terminal_is_covered(terminal))
        stop = read_screen(terminal, one_key, ended);
    else
        stop = read_stream(terminal, one_key, ended);
    pacing_resume(&terminal->pacing);
    return input->bytes.failed ? STOP_NO_MEMORY : stop;
}

/* As host_input_size, but a key on a terminal is a whole character. */
static size_t answer_size(const struct terminal *terminal, const struct request *request,
                          struct text available, bool ended)
{
    if (request->kind != HOST_READ_KEY || !terminal->typed || available.size == 0 || ended)
        return host_input_size(request, available, ended);
    size_t size = utf8_sequence_size(available.data[0]);
    if (size == 0)
        return 1;
    return size <= available.size ? size : 0;
}

enum stop input_read(struct terminal *terminal, const struct request *request, struct reply *reply)
{
    struct input *input = &terminal->input;
    if (input->is_kept)
        input->used =
            (size_t)(request->offset < input->bytes.size ? request->offset : input->bytes.size);
    else if (request->offset == 0 && terminal->typed && terminal_is_covered(terminal))
        input->used = input->bytes.size; /* a new run has no use for the last one's */
    if (input_is_for_game(terminal))
        buffer_truncate(&input->keys.waiting, 0); /* they were meant for the keyboard */

    for (bool ended = input->has_ended;;) {
        struct text available = {buffer_string(&input->bytes) + input->used,
                                 input->bytes.size - input->used};
        size_t size = answer_size(terminal, request, available, ended);
        if (size > 0 || ended) {
            buffer_add(&reply->bytes, available.data, size);
            input->used += size;
            return STOP_NONE;
        }
        enum stop stop = read_more(terminal, request, &ended);
        if (stop) {
            line_editor_set(&input->line, text_of(""));
            return stop;
        }
    }
}

/* From a pipe or a file the keys are the console's input, each given once the last is taken. */
static enum stop poll_stream(struct terminal *terminal, struct reply *reply)
{
    struct input *input = &terminal->input;
    enum stop stop = STOP_NONE;
    if (input->used == input->bytes.size && !input->has_ended && interrupt_wait(STD_INPUT, 0))
        stop = read_stream(terminal, false, &input->has_ended);
    if (!stop && input->used < input->bytes.size)
        buffer_add_char(&reply->bytes, input->bytes.data[input->used++]);
    return stop;
}

enum stop input_poll_key(struct terminal *terminal, bool is_free, struct reply *reply)
{
    if (!terminal->screen) /* line by line, the debugger's keys come from its commands */
        return STOP_NONE;
    if (!terminal->typed)
        return is_free ? poll_stream(terminal, reply) : STOP_NONE;
    enum stop stop = terminal->screen->play(terminal->screen);
    uint32_t code;
    if (!stop && key_queue_poll(&terminal->input.keys, is_free, monotonic_ms(), &code))
        buffer_add_char(&reply->bytes, (char)code);
    return stop;
}

void input_free(struct input *input)
{
    buffer_free(&input->bytes);
    buffer_free(&input->line.text);
    buffer_free(&input->keys.waiting);
}
