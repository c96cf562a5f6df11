#include "terminal/terminal.h"

#include "platform/interrupt.h"

enum {
    MOST_HELD_BYTES = 1 << 16
};

static enum stop write_to(struct terminal *terminal, enum std_stream stream, struct text bytes)
{
    if (!terminal->write_error)
        terminal->write_error = std_stream_write(stream, bytes);
    return terminal->write_error ? STOP_HOST_FAILED : STOP_NONE;
}

enum stop terminal_flush(struct terminal *terminal)
{
    enum stop stop = write_to(terminal, STD_OUTPUT, buffer_text(&terminal->output));
    buffer_truncate(&terminal->output, 0);
    return stop;
}

static enum stop hold_output(struct terminal *terminal, struct text bytes)
{
    if (bytes.size > 0)
        terminal->mid_line = bytes.data[bytes.size - 1] != '\n';
    buffer_add(&terminal->output, bytes.data, bytes.size);
    if (terminal->output.failed)
        return STOP_NO_MEMORY;
    return terminal->output.size < MOST_HELD_BYTES ? STOP_NONE : terminal_flush(terminal);
}

enum stop terminal_print(struct terminal *terminal, enum std_stream stream, struct text bytes)
{
    if (terminal->screen && terminal->screen->print(terminal->screen, stream, bytes))
        return STOP_NONE;
    if (stream == STD_ERROR) {
        terminal_flush(terminal);
        return write_to(terminal, stream, bytes);
    }
    return hold_output(terminal, bytes);
}

static void start_line(struct terminal *terminal)
{
    if (terminal->mid_line)
        buffer_add_char(&terminal->output, '\n');
    terminal->mid_line = false;
}

enum stop terminal_end_line(struct terminal *terminal)
{
    if (terminal->shown)
        start_line(terminal);
    return terminal_flush(terminal);
}

void terminal_start_error_line(struct terminal *terminal)
{
    if (terminal->mid_line && std_stream_error_joins_output())
        terminal->mid_line = std_stream_write(STD_ERROR, text_of("\n")) != 0;
}

int terminal_insert_lines(struct terminal *terminal, enum std_stream stream, struct text lines)
{
    if (stream == STD_OUTPUT || (terminal->shown && std_stream_is_terminal(stream)))
        start_line(terminal);
    terminal_flush(terminal);
    return std_stream_write(stream, lines);
}

bool terminal_is_interrupted(struct terminal *terminal)
{
    if (interrupt_pending() == INTERRUPT_BY_KEY && tty_echoes())
        terminal->mid_line = true; /* it has shown ^C */
    return interrupt_pending();
}

enum stop terminal_draw(struct terminal *terminal, enum activity activity)
{
    tty_obey_signals(&terminal->tty);
    return terminal->screen ? terminal->screen->draw(terminal->screen, activity) : STOP_NONE;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct terminal *terminal = (struct terminal *)self;
    if (request->kind == HOST_PRINT && !terminal->screen) /* a short way for much output */
        return hold_output(terminal, request->bytes);
    if (request->kind == HOST_TICK)
        return pacing_tick(terminal);
    if (request->kind == HOST_POLL_KEY)
        return input_poll_key(terminal, request->amount > 0, reply);

    if (terminal->pacing.machine)
        idle_detector_reset(&terminal->pacing.idle_detector);
    if (request->kind == HOST_PRINT)
        return terminal_print(terminal, STD_OUTPUT, request->bytes);
    if (request->kind == HOST_PRINT_ERROR)
        return terminal_print(terminal, STD_ERROR, request->bytes);
    if (request_reads_console(request))
        return input_read(terminal, request, reply);
    if (request->kind == HOST_SLEEP)
        return pacing_sleep(terminal, (int64_t)request->amount);
    real_world_serve(&terminal->world, request, reply);
    return STOP_NONE;
}

void terminal_open(struct terminal *terminal)
{
    *terminal = (struct terminal){.host = {serve},
                                  .typed = std_stream_is_terminal(STD_INPUT),
                                  .shown = std_stream_is_terminal(STD_OUTPUT)};
    interrupt_catch();
}

void terminal_close(struct terminal *terminal)
{
    real_world_close(&terminal->world);
    input_free(&terminal->input);
    buffer_free(&terminal->output);
}
