/* The world of a program under the full screen: its console is a pane. */
#include "terminal/debugger/screen.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"
#include "support/utf8.h"

enum {
    FRAME_MS = 50
};

/* Shows that the program is alive, and lets Ctrl-C stop it. */
static enum stop tick(struct screen *screen)
{
    if (monotonic_ms() - screen->drawn_ms >= FRAME_MS) {
        canvas_follow_size();
        screen_draw(screen);
    }
    return interrupt_pending() ? STOP_INTERRUPTED : STOP_NONE;
}

static enum stop sleep_for(struct screen *screen, int64_t ms)
{
    int64_t end = monotonic_ms() + ms;
    enum stop stop = tick(screen);
    for (int64_t left = ms; !stop && left > 0; left = end - monotonic_ms()) {
        interrupt_wait(-1, left < FRAME_MS ? left : FRAME_MS);
        stop = tick(screen);
    }
    return stop;
}

static bool is_character(int key)
{
    return key >= 0 && key < PRESSED_UP;
}

/* Waits until the user has typed a line, or one key, into `unread`, or has ended the input. */
static enum stop await_input(struct screen *screen, bool one_key)
{
    struct line_editor *input = &screen->input;
    for (;;) {
        screen_draw(screen);
        int key = canvas_key(WAIT_FOREVER);
        screen->interpreter.quit |= key == PRESSED_HANG_UP;
        if (interrupt_pending() || key == PRESSED_ESCAPE || key == PRESSED_HANG_UP)
            return STOP_INTERRUPTED;
        if (key == CONTROL('D') && input->text.size == 0)
            return STOP_NONE;
        if (one_key ? is_character(key) : key == PRESSED_ENTER) {
            buffer_add_text(&screen->unread, buffer_text(&input->text));
            utf8_add(&screen->unread, (uint32_t)key);
            return screen->unread.failed ? STOP_NO_MEMORY : STOP_NONE;
        }
        if (!screen_scroll(screen, PANE_CONSOLE, key))
            line_editor_press(input, key);
    }
}

static enum stop read_typed(struct screen *screen, const struct request *request,
                            struct reply *reply)
{
    struct buffer *unread = &screen->unread;
    enum stop stop = STOP_NONE;
    if (request->offset == 0) /* a new run has no use for the last one's */
        buffer_truncate(unread, 0);
    if (unread->size == 0) {
        screen->waiting = true;
        stop = await_input(screen, request->kind == HOST_READ_KEY);
        screen->waiting = false;
        line_editor_set(&screen->input, text_of(""));
    }
    if (stop || unread->size == 0)
        return stop;
    size_t size = request->kind == HOST_READ_KEY
                      ? utf8_sequence_size(unread->data[0])
                      : host_input_size(request, buffer_text(unread), true);
    size = size > 0 && size <= unread->size ? size : 1;
    buffer_add(&reply->bytes, unread->data, size);
    memmove(unread->data, unread->data + size, unread->size - size);
    buffer_truncate(unread, unread->size - size);
    return STOP_NONE;
}

enum stop screen_serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct screen *screen = (struct screen *)self;
    if (request->kind == HOST_TICK)
        return tick(screen);
    if (request_reads_console(request))
        return read_typed(screen, request, reply);
    if (request->kind == HOST_SLEEP)
        return sleep_for(screen, (int64_t)request->amount);
    if (request->kind == HOST_POLL_KEY) {
        enum stop stop = tick(screen);
        if (!stop)
            live_keys_poll(&screen->keys, screen->interpreter.debugger->timeline->process, request,
                           reply);
        return stop;
    }
    real_world_serve(&screen->world, request, reply);
    return STOP_NONE;
}
