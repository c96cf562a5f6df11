#include "terminal/devices/typing.h"

#include "support/utf8.h"

enum {
    END_OF_INPUT_KEY = 4, /* Ctrl-D */
    ERASE_LINE_KEY = 21,  /* Ctrl-U */
    ESCAPE = 27,
    DELETE = 127, /* what a terminal sends for Backspace */
    PATIENCE_MS = 500,
};

/* The size of the escape sequence that opens `bytes`, or 0. */
static size_t sequence_size(struct text bytes)
{
    if (bytes.size < 3 || bytes.data[0] != ESCAPE || (bytes.data[1] != '[' && bytes.data[1] != 'O'))
        return 0;
    size_t size = 2;
    while (size < bytes.size - 1 && bytes.data[size] >= ' ' && bytes.data[size] < '@')
        size++;
    return size + 1;
}

static bool is_repeat(const struct typing *typing, struct text bytes)
{
    const struct buffer *queue = &typing->queue;
    const char *waiting = queue->size > 0 ? &queue->data[queue->size - 1] : &typing->given;
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] != *waiting)
            return false;
    }
    return queue->size > 0 || typing->unread;
}

void typing_add(struct typing *typing, struct text bytes, bool for_game, int64_t now_ms)
{
    if (for_game && is_repeat(typing, bytes))
        return;
    if (typing->queue.size == 0)
        typing->since_ms = now_ms;
    while (bytes.size > 0) {
        size_t size = sequence_size(bytes);
        if (size == 0)
            buffer_add(&typing->queue, bytes.data[0] == DELETE ? "\b" : bytes.data, ++size);
        bytes = (struct text){bytes.data + size, bytes.size - size};
    }
}

static bool typing_next(struct typing *typing, uint32_t *code)
{
    struct buffer *queue = &typing->queue;
    struct text rest = buffer_text(queue);
    if (rest.size == 0)
        return false;
    *code = utf8_next(&rest);
    memmove(queue->data, rest.data, rest.size);
    buffer_truncate(queue, rest.size);
    return true;
}

/* An accent goes with the character that it is drawn upon. */
static void erase_character(struct buffer *line, struct buffer *echo)
{
    size_t width = 0;
    while (width == 0 && line->size > 0) {
        size_t start = utf8_last_start(buffer_text(line));
        struct text last = {buffer_string(line) + start, line->size - start};
        width = utf8_width(last);
        if (text_is(last, "\t")) /* it was echoed as a space */
            width = 1;
        buffer_truncate(line, start);
    }
    for (; width > 0; width--)
        buffer_add_string(echo, "\b \b");
}

/* Returns whether the key completes the line. */
static bool edit_line(struct buffer *line, uint32_t code, bool one_key, struct buffer *echo)
{
    if (code == END_OF_INPUT_KEY)
        return true;
    if (one_key || code >= ' ' || code == '\n' || code == '\t') {
        utf8_add(line, code);
        utf8_add(echo, code == '\t' ? ' ' : code);
        return one_key || code == '\n';
    }
    if (code == '\b')
        erase_character(line, echo);
    while (code == ERASE_LINE_KEY && line->size > 0)
        erase_character(line, echo);
    return false;
}

bool typing_edit(struct typing *typing, bool one_key, struct buffer *echo, struct buffer *input)
{
    for (uint32_t code; typing_next(typing, &code);) {
        if (edit_line(&typing->line, code, one_key, echo)) {
            buffer_add_text(input, buffer_text(&typing->line));
            buffer_truncate(&typing->line, 0);
            return true;
        }
    }
    return false;
}

bool typing_poll(struct typing *typing, bool is_free, int64_t now_ms, uint32_t *code)
{
    bool stale = now_ms - typing->since_ms > PATIENCE_MS;
    typing->unread = !is_free;
    if ((!is_free && !stale) || !typing_next(typing, code))
        return false;
    while (stale && typing_next(typing, code))
        continue;
    typing->since_ms = now_ms;
    typing->given = (char)*code;
    return true;
}

void typing_free(struct typing *typing)
{
    buffer_free(&typing->queue);
    buffer_free(&typing->line);
}
