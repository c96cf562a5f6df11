#include "terminal/devices/stage.h"

#include "platform/monotonic.h"
#include "terminal/devices/paint.h"

enum {
    FRAME_US = 1000000 / 30,
    MOST_FRAME_US = 500000,
    MAX_TRANSCRIPT_BYTES = 1 << 22,
    LAST_FRAME_MARGIN = 2, /* rows, for the prompt */
};

static enum stop print(struct stage *stage, struct text bytes)
{
    struct host *host = &stage->terminal->host;
    return host->serve(host, &(struct request){HOST_PRINT, .bytes = bytes}, &(struct reply){0});
}

void stage_add_text(struct stage *stage, struct text text)
{
    if (!stage->devices || (!stage->devices->bitmap && !stage_is_open(stage)))
        return;
    scrollback_write(&stage->console, text);
    if (!stage_is_open(stage))
        return;
    struct buffer *transcript = &stage->transcript;
    if (transcript->size > MAX_TRANSCRIPT_BYTES) {
        size_t kept = transcript->size / 2;
        memmove(transcript->data, transcript->data + transcript->size - kept, kept);
        buffer_truncate(transcript, kept);
    }
    buffer_add_text(transcript, text);
}

static bool has_drawn(struct stage *stage)
{
    const struct bitmap *bitmap = stage->devices->bitmap;
    return bitmap && bitmap_read(bitmap, &stage->scene.spare) &&
           !picture_is_black(&stage->scene.spare);
}

enum stop stage_refresh(struct stage *stage, bool reading, int64_t now_us)
{
    if (tty_obey_signals(&stage->tty))
        scene_free(&stage->scene);
    if (now_us < stage->next_frame_us)
        return STOP_NONE;
    stage->next_frame_us = now_us + FRAME_US;
    enum stop stop = terminal_flush(stage->terminal);
    if (stop || !stage->devices ||
        !(stage_is_open(stage) || lab_is_used(&stage->devices->state.lab) || has_drawn(stage)))
        return stop;
    tty_set(&stage->tty, TTY_SCREEN);
    stage->terminal->covered = true;

    struct buffer frame = {0};
    struct subject subject = {stage->devices, &stage->console, reading, stage->speed};
    scene_update(&stage->scene, &subject, tty_size(), &frame);
    bool mid_line = stage->terminal->mid_line;
    stop = frame.failed ? STOP_NO_MEMORY : print(stage, buffer_text(&frame));
    stage->terminal->mid_line = mid_line;
    buffer_free(&frame);
    stop = stop ? stop : terminal_flush(stage->terminal);

    /* A slow terminal gets fewer frames, so that drawing takes a third of the time at most. */
    int64_t spacing_us = 3 * (monotonic_us() - now_us);
    if (spacing_us > FRAME_US)
        stage->next_frame_us = now_us + (spacing_us < MOST_FRAME_US ? spacing_us : MOST_FRAME_US);
    return stop;
}

static void print_last_frame(struct stage *stage)
{
    struct buffer frame = {0};
    const struct devices *devices = stage->devices;
    if (has_drawn(stage)) {
        struct tty_size size = tty_size();
        paint_lines(&frame, devices->bitmap, size.columns, size.rows - LAST_FRAME_MARGIN);
    }
    struct lab_view digits = devices->state.lab;
    digits.keypad_used = false;
    for (int row = 0; digits.digits_used && row < LAB_VIEW_ROWS; row++) {
        lab_draw_row(&frame, &digits, row);
        buffer_add_char(&frame, '\n');
    }
    if (frame.size > 0 && !frame.failed && !terminal_end_line(stage->terminal))
        print(stage, buffer_text(&frame));
    buffer_free(&frame);
}

void stage_close(struct stage *stage)
{
    tty_set(&stage->tty, TTY_USUAL);
    stage->terminal->covered = false;
    print(stage, buffer_text(&stage->transcript));
    if (stage->devices)
        print_last_frame(stage);
    scene_free(&stage->scene);
    scrollback_free(&stage->console);
    buffer_free(&stage->transcript);
}
