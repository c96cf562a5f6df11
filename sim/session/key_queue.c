#include "session/key_queue.h"

#include "session/escape.h"
#include "support/utf8.h"

enum {
    DELETE = 127, /* what a terminal sends for Backspace */
    PATIENCE_MS = 500,
};

/* The size of the escape sequence that opens `bytes`, or 0. ESC by itself is a key. */
static size_t sequence_size(struct text bytes)
{
    if (bytes.size < 3 || !(text_starts_with(bytes, "\033[") || text_starts_with(bytes, "\033O")))
        return 0;
    struct escape_parser parser = {ESCAPE_IN_SEQUENCE};
    size_t size = 2;
    while (size < bytes.size && parser.state == ESCAPE_IN_SEQUENCE)
        escape_parse(&parser, (unsigned char)bytes.data[size++]);
    return size;
}

static bool is_repeat(const struct key_queue *keys, struct text bytes)
{
    const struct buffer *queue = &keys->waiting;
    const char *latest = queue->size > 0 ? &queue->data[queue->size - 1] : &keys->given;
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] != *latest)
            return false;
    }
    return queue->size > 0 || keys->unread;
}

void key_queue_add(struct key_queue *keys, struct text bytes, bool for_game, int64_t now_ms)
{
    if (for_game && is_repeat(keys, bytes))
        return;
    if (keys->waiting.size == 0)
        keys->since_ms = now_ms;
    while (bytes.size > 0) {
        size_t size = sequence_size(bytes);
        if (size == 0) {
            size = 1;
            buffer_add(&keys->waiting, bytes.data[0] == DELETE ? "\b" : bytes.data, size);
        }
        bytes = (struct text){bytes.data + size, bytes.size - size};
    }
}

void key_queue_press(struct key_queue *keys, uint8_t key, bool held, int64_t now_ms)
{
    if (held && (keys->waiting.size > 0 || keys->unread))
        return;
    if (keys->waiting.size == 0)
        keys->since_ms = now_ms;
    utf8_add(&keys->waiting, key);
}

bool key_queue_next(struct key_queue *keys, uint32_t *code)
{
    struct buffer *queue = &keys->waiting;
    struct text rest = buffer_text(queue);
    if (rest.size == 0)
        return false;
    *code = utf8_next(&rest);
    memmove(queue->data, rest.data, rest.size);
    buffer_truncate(queue, rest.size);
    return true;
}

bool key_queue_poll(struct key_queue *keys, bool is_free, int64_t now_ms, uint32_t *code)
{
    bool stale = now_ms - keys->since_ms > PATIENCE_MS;
    keys->unread = !is_free;
    if ((!is_free && !stale) || !key_queue_next(keys, code))
        return false;
    while (stale && key_queue_next(keys, code))
        continue;
    keys->since_ms = now_ms;
    keys->given = (char)*code;
    return true;
}
