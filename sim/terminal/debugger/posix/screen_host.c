/* What the terminal asks of the debugger's screen while the program runs. */
#include "terminal/debugger/posix/screen.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"
#include "support/utf8.h"

enum {
    FRAME_MS = 50
};

static enum stop draw(struct screen *self, enum activity activity)
{
    struct debug_screen *screen = (struct debug_screen *)self;
    screen->waiting = activity == ACTIVITY_READING;
    if (screen->waiting) {
        debug_screen_draw(screen);
    } else if (monotonic_ms() - screen->drawn_ms >= FRAME_MS) {
        canvas_follow_size();
        debug_screen_draw(screen);
    }
    return STOP_NONE;
}

/* The console's pane shows the session's own record of it, which can go back. */
static bool print(struct screen *self, enum std_stream stream, struct text text)
{
    (void)self, (void)stream, (void)text;
    return true;
}

static int read_key(struct screen *self)
{
    struct debug_screen *screen = (struct debug_screen *)self;
    int key = canvas_key(WAIT_FOREVER);
    if (key == PRESSED_HANG_UP)
        screen->shell->interpreter.quit = true;
    if (key == PRESSED_HANG_UP || key == PRESSED_ESCAPE)
        return PRESSED_PAUSE;
    if (key == CONTROL('D') && screen->shell->terminal.input.line.text.size > 0)
        return PRESSED_DELETE;
    return key;
}

static void edit(struct screen *self, struct line_editor *line, int key)
{
    if (!debug_screen_scroll((struct debug_screen *)self, PANE_CONSOLE, key))
        line_editor_press(line, key);
}

/* Keys are taken only here, so that what is typed at any other time is left for the debugger. What
 * came during a sleep therefore arrives all at once, and a key that was held down counts once. */
static void take_keys(struct key_queue *keys, bool slept)
{
    struct buffer typed = {0};
    for (int key, last = PRESSED_NOTHING; (key = canvas_key(0)) >= 0; last = key) {
        if (key_is_character(key) && !(slept && key == last))
            utf8_add(&typed, (uint32_t)key);
    }
    key_queue_add(keys, buffer_text(&typed), true, monotonic_ms());
    buffer_free(&typed);
}

/* The pace is kept here and not at every tick, so that history is replayed at full speed. */
static enum stop play(struct screen *self)
{
    struct debug_screen *screen = (struct debug_screen *)self;
    struct pacing *pacing = &screen->shell->terminal.pacing;
    const struct process *process = session_process(screen->shell->interpreter.debugger->session);
    uint64_t steps = process->machine->now.steps;
    bool slept = process->state.slept_ms != screen->polled.slept_ms;

    /* After a sleep, or a jump through history, there is nothing to wait out. */
    if (slept || steps - screen->polled.steps > VIRTUAL_STEPS_PER_MS)
        pacing->steps = steps;
    screen->polled.steps = steps;
    screen->polled.slept_ms = process->state.slept_ms;
    enum stop stop;
    if (steps - pacing->steps >= pacing->speed / PACING_WAITS_PER_SECOND)
        stop = pacing_keep(&screen->shell->terminal, steps);
    else
        stop = pacing_tick(&screen->shell->terminal);
    if (!stop && devices_listening(process->devices))
        take_keys(&screen->shell->terminal.input.keys, slept);
    return stop;
}

const struct screen debug_screen_callbacks = {true, draw, print, read_key, edit, play};
