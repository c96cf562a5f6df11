#include "terminal/devices/scene.h"

#include "terminal/devices/paint.h"

#include <inttypes.h>

/* The room for text beside or below the picture: what it gets if the picture is still whole, and
 * what it gets at least. */
enum {
    AMPLE_COLUMNS = 64,
    LEAST_COLUMNS = 42, /* or fewer, for short lines */
    SHORT_LINE_COLUMNS = 24,
    AMPLE_ROWS = 12,
    LEAST_ROWS = 4,
    GAP_COLUMNS = 2,
};

static struct extent fit_either(struct extent exact, struct tty_size ample, struct tty_size least)
{
    struct extent size = paint_fit(exact, ample.columns, ample.rows);
    if (size.width >= exact.width)
        return size;
    size = paint_fit(exact, least.columns, least.rows);
    return size.width >= exact.width ? exact : size;
}

static struct arrangement lay_out(const struct subject *subject, struct tty_size size)
{
    struct arrangement layout = {.terminal = size};
    const struct bitmap *bitmap = subject->devices->bitmap;
    if (!bitmap)
        return layout;
    int columns = size.columns, rows = size.rows - 1;
    int lab_rows = lab_is_used(&subject->devices->state.lab) ? LAB_VIEW_ROWS : 0;
    struct extent exact = paint_exact_size(&bitmap->settings);
    if (lab_rows == 0 && subject->console->lines.count == 0 && !subject->reading) {
        layout.picture = paint_fit(exact, columns, rows);
        layout.text_row = rows;
        return layout;
    }
    size_t widest = lab_rows ? LEAST_COLUMNS : subject->console->widest;
    int least = widest < SHORT_LINE_COLUMNS - GAP_COLUMNS ? SHORT_LINE_COLUMNS : LEAST_COLUMNS;
    struct extent left = fit_either(exact, (struct tty_size){columns - AMPLE_COLUMNS, rows},
                                    (struct tty_size){columns - least, rows});
    struct extent above =
        fit_either(exact, (struct tty_size){columns, rows - lab_rows - AMPLE_ROWS},
                   (struct tty_size){columns, rows - lab_rows - LEAST_ROWS});
    if (left.width >= exact.width || left.width >= above.width) {
        layout.picture = left;
        layout.text_column = (int)left.width + GAP_COLUMNS;
    } else {
        layout.picture = above;
        layout.text_row = (int)(above.height + 1) / 2;
    }
    return layout;
}

static void swap(struct picture *a, struct picture *b)
{
    struct picture was_a = *a;
    *a = *b;
    *b = was_a;
}

static bool update_picture(struct scene *scene, const struct bitmap *bitmap, struct buffer *out)
{
    struct extent size = scene->layout.picture;
    if (!bitmap_read(bitmap, &scene->spare))
        return false;
    if (picture_equal(&scene->spare, &scene->units))
        return true;
    swap(&scene->spare, &scene->units);
    if (!picture_scale(&scene->spare, &scene->units, size.width, size.height))
        return false;
    paint_changes(out, &scene->spare, &scene->dots);
    swap(&scene->spare, &scene->dots);
    return true;
}

static void add_status(struct buffer *out, const struct subject *subject,
                       const struct arrangement *layout)
{
    const struct devices *devices = subject->devices;
    buffer_add_string(out, "Ctrl-C stops");
    if (devices->state.lab.keypad_used)
        buffer_add_string(out, " | 0-9 and a-f hold a key, Space frees it");
    struct extent exact =
        devices->bitmap ? paint_exact_size(&devices->bitmap->settings) : layout->picture;
    if (layout->picture.width < exact.width)
        buffer_printf(out, " | scaled down from %u columns by %u rows", exact.width,
                      (exact.height + 1) / 2);
    if (subject->speed)
        buffer_printf(out, " | --speed %" PRIu64, subject->speed);
    buffer_truncate(out, (size_t)layout->terminal.columns - 1);
}

/* Fills `rows`, all but the last, and appends to `cursor` what moves to the console's cursor. */
static void compose_text(const struct subject *subject, const struct arrangement *layout,
                         struct buffer rows[], size_t count, struct buffer *cursor)
{
    const struct lab_view *lab = &subject->devices->state.lab;
    size_t used = 0;
    for (; lab_is_used(lab) && used < LAB_VIEW_ROWS && used < count; used++) {
        buffer_add_string(&rows[used], "\033[1;31m");
        lab_draw_row(&rows[used], lab, (int)used);
    }
    used += used > 0 && used < count;
    int width = layout->terminal.columns - layout->text_column;
    size_t row = 0, column = 0;
    if (width > 0)
        scrollback_show(subject->console, (size_t)width, count - used, rows + used, &row, &column);
    buffer_printf(cursor, "\033[%zu;%zuH", (size_t)layout->text_row + used + row + 1,
                  (size_t)layout->text_column + column + 1);
}

static void update_row(struct buffer *shown, struct buffer *wanted, int row, int column,
                       struct buffer *out)
{
    if (!text_equal(buffer_text(shown), buffer_text(wanted)))
        buffer_printf(out, "\033[%d;%dH\033[K%s\033[m", row + 1, column + 1, buffer_string(wanted));
    buffer_free(shown);
    *shown = *wanted;
}

static void update_text(struct scene *scene, const struct subject *subject, struct buffer *out)
{
    const struct arrangement *layout = &scene->layout;
    size_t last = scene->rows.count - 1;
    struct buffer *rows = calloc(last + 1, sizeof *rows), cursor = {0}, status = {0};
    if (!rows) {
        out->failed = true;
        return;
    }
    compose_text(subject, layout, rows, last, &cursor);
    add_status(&status, subject, layout);
    buffer_printf(&rows[last], "\033[2m%s", buffer_string(&status));
    for (size_t i = 0; i < last; i++)
        update_row(&scene->rows.items[i], &rows[i], layout->text_row + (int)i, layout->text_column,
                   out);
    update_row(&scene->rows.items[last], &rows[last], layout->terminal.rows - 1, 0, out);

    if (subject->reading != scene->cursor_shown)
        buffer_add_string(out, subject->reading ? "\033[?25h" : "\033[?25l");
    scene->cursor_shown = subject->reading;
    if (subject->reading && out->size > 0)
        buffer_add_text(out, buffer_text(&cursor));
    buffer_free(&cursor);
    buffer_free(&status);
    free(rows);
}

static bool start_afresh(struct scene *scene, const struct arrangement *layout, struct buffer *out)
{
    scene_free(scene);
    buffer_add_string(out, "\033[?25l\033[2J");
    int count = layout->terminal.rows - layout->text_row;
    do {
        if (!VEC_PUSH(&scene->rows, (struct buffer){0}))
            return false;
    } while (--count > 0);
    scene->layout = *layout;
    return true;
}

void scene_update(struct scene *scene, const struct subject *subject, struct tty_size size,
                  struct buffer *out)
{
    struct arrangement layout = lay_out(subject, size);
    if (memcmp(&layout, &scene->layout, sizeof layout) != 0 && !start_afresh(scene, &layout, out)) {
        out->failed = true;
        return;
    }
    if (subject->devices->bitmap && !update_picture(scene, subject->devices->bitmap, out))
        out->failed = true;
    update_text(scene, subject, out);
}

void scene_free(struct scene *scene)
{
    VEC_EACH(struct buffer, row, &scene->rows)
        buffer_free(row);
    VEC_FREE(&scene->rows);
    picture_free(&scene->units);
    picture_free(&scene->dots);
    picture_free(&scene->spare);
    *scene = (struct scene){0};
}
