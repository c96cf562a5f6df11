#include "cli/devices/view.h"

#include "cli/devices/pacer.h"
#include "cli/devices/paint.h"

enum {
    FRAME_US = 1000000 / 30,
    MOST_FRAME_US = 500000,
    MAX_TRANSCRIPT_BYTES = 1 << 22,
    LAST_FRAME_MARGIN = 2, /* rows, for the prompt */
};

static enum stop print(struct view *view, struct text bytes)
{
    struct host *host = &view->terminal->host;
    return host->serve(host, &(struct request){HOST_PRINT, .bytes = bytes}, &(struct reply){0});
}

void view_add_text(struct view *view, struct text text)
{
    if (!view->devices || (!view->devices->bitmap && !view_is_open(view)))
        return;
    pane_write(&view->console, text);
    if (!view_is_open(view))
        return;
    struct buffer *transcript = &view->transcript;
    if (transcript->size > MAX_TRANSCRIPT_BYTES) {
        size_t kept = transcript->size / 2;
        memmove(transcript->data, transcript->data + transcript->size - kept, kept);
        buffer_truncate(transcript, kept);
    }
    buffer_add_text(transcript, text);
}

static bool has_drawn(struct view *view)
{
    const struct bitmap *bitmap = view->devices->bitmap;
    return bitmap && bitmap_read(bitmap, &view->screen.spare) &&
           !picture_is_black(&view->screen.spare);
}

enum stop view_refresh(struct view *view, bool reading, int64_t now_us)
{
    if (tty_obey_signals(&view->tty))
        screen_free(&view->screen);
    if (now_us < view->next_frame_us)
        return STOP_NONE;
    view->next_frame_us = now_us + FRAME_US;
    enum stop stop = terminal_flush(view->terminal);
    if (stop || !view->devices ||
        !(view_is_open(view) || lab_is_used(&view->devices->state.lab) || has_drawn(view)))
        return stop;
    tty_set(&view->tty, TTY_SCREEN);
    view->terminal->covered = true;

    struct buffer frame = {0};
    struct scene scene = {view->devices, &view->console, reading, view->speed};
    screen_update(&view->screen, &scene, tty_size(), &frame);
    bool mid_line = view->terminal->mid_line;
    stop = frame.failed ? STOP_NO_MEMORY : print(view, buffer_text(&frame));
    view->terminal->mid_line = mid_line;
    buffer_free(&frame);
    stop = stop ? stop : terminal_flush(view->terminal);

    /* A slow terminal gets fewer frames, so that drawing takes a third of the time at most. */
    int64_t spacing_us = 3 * (pacer_now_us() - now_us);
    if (spacing_us > FRAME_US)
        view->next_frame_us = now_us + (spacing_us < MOST_FRAME_US ? spacing_us : MOST_FRAME_US);
    return stop;
}

static void print_last_frame(struct view *view)
{
    struct buffer frame = {0};
    const struct devices *devices = view->devices;
    if (has_drawn(view)) {
        struct tty_size size = tty_size();
        paint_lines(&frame, devices->bitmap, size.columns, size.rows - LAST_FRAME_MARGIN);
    }
    struct lab_view digits = devices->state.lab;
    digits.keypad_used = false;
    for (int row = 0; digits.digits_used && row < LAB_VIEW_ROWS; row++) {
        lab_draw_row(&frame, &digits, row);
        buffer_add_char(&frame, '\n');
    }
    if (frame.size > 0 && !frame.failed && !terminal_end_line(view->terminal))
        print(view, buffer_text(&frame));
    buffer_free(&frame);
}

void view_close(struct view *view)
{
    tty_set(&view->tty, TTY_USUAL);
    view->terminal->covered = false;
    print(view, buffer_text(&view->transcript));
    if (view->devices)
        print_last_frame(view);
    screen_free(&view->screen);
    pane_free(&view->console);
    buffer_free(&view->transcript);
}
