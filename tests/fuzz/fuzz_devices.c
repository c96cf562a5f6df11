/* Any bytes as a settings comment, a script of keys, typing and console output. */
#include "session/key_queue.h"
#include "system/devices/bitmap_settings.h"
#include "system/devices/key_script.h"
#include "terminal/devices/scrollback.h"
#include "terminal/line_editor.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void as_comment(struct text text)
{
    struct program *program = program_new(&memory_maps[MAP_DEFAULT]);
    const struct source_file *file = program ? source_file_new(&program->arena, "f", text) : NULL;
    if (file && VEC_PUSH(&program->files, file)) {
        struct bitmap_settings settings = {0};
        bitmap_settings_complete(&settings, program);
        bitmap_settings_problem(&settings, &program->map);
    }
    program_free(program);
}

static void as_console(struct text text)
{
    struct key_queue keys = {0};
    struct line_editor line = {0};
    struct buffer echo = {0};
    key_queue_add(&keys, text, true, 0);
    for (uint32_t code; key_queue_next(&keys, &code);)
        line_editor_press_echoing(&line, (int)code, &echo);
    for (size_t i = 0; i < text.size; i++)
        line_editor_press(&line, (unsigned char)text.data[i]);

    struct scrollback scrollback = {0};
    struct buffer rows[5] = {{0}};
    size_t row, column;
    scrollback_write(&scrollback, buffer_text(&echo));
    scrollback_write(&scrollback, text);
    scrollback_show(&scrollback, 7, text.size % (COUNT_OF(rows) + 1), rows, &row, &column);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strchr(buffer_string(&rows[i]), '\033'))
            abort();
        buffer_free(&rows[i]);
    }
    scrollback_free(&scrollback);
    buffer_free(&keys.waiting);
    buffer_free(&echo);
    buffer_free(&line.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text text = {(const char *)data, size};
    struct buffer problem = {0};
    key_script_check(text, &problem);
    buffer_free(&problem);
    as_comment(text);
    as_console(text);
    return 0;
}
