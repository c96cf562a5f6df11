#include "cli/debug/field.h"

#include "support/utf8.h"

enum {
    MAX_FIELD_BYTES = 4096
};

void field_insert(struct field *field, struct text text)
{
    size_t after = field->text.size - field->cursor;
    if (text.size == 0 || field->text.size + text.size > MAX_FIELD_BYTES ||
        !buffer_extend(&field->text, text.size))
        return;
    char *at = field->text.data + field->cursor;
    memmove(at + text.size, at, after);
    memcpy(at, text.data, text.size);
    field->cursor += text.size;
}

void field_set(struct field *field, struct text text)
{
    buffer_truncate(&field->text, 0);
    field->cursor = 0;
    field_insert(field, text);
}

static void cut(struct field *field, size_t start, size_t end)
{
    if (start == end)
        return;
    memmove(field->text.data + start, field->text.data + end, field->text.size - end);
    buffer_truncate(&field->text, field->text.size - (end - start));
    field->cursor = start;
}

static size_t character_before(const struct field *field)
{
    return utf8_last_start((struct text){field->text.data, field->cursor});
}

static size_t character_after(const struct field *field)
{
    if (field->cursor == field->text.size)
        return field->cursor;
    return field->cursor + utf8_sequence_size(field->text.data[field->cursor]);
}

static size_t word_before(const struct field *field)
{
    size_t at = field->cursor;
    while (at > 0 && field->text.data[at - 1] == ' ')
        at--;
    while (at > 0 && field->text.data[at - 1] != ' ')
        at--;
    return at;
}

static void type(struct field *field, int key)
{
    struct buffer character = {0};
    if (key >= ' ' && key < PRESSED_UP)
        utf8_add(&character, (uint32_t)key);
    field_insert(field, buffer_text(&character));
    buffer_free(&character);
}

void field_press(struct field *field, int key)
{
    switch (key) {
    case PRESSED_LEFT:
    case CONTROL('B'):
        field->cursor = character_before(field);
        break;
    case PRESSED_RIGHT:
    case CONTROL('F'):
        field->cursor = character_after(field);
        break;
    case PRESSED_HOME:
    case CONTROL('A'):
        field->cursor = 0;
        break;
    case PRESSED_END:
    case CONTROL('E'):
        field->cursor = field->text.size;
        break;
    case PRESSED_BACKSPACE:
        cut(field, character_before(field), field->cursor);
        break;
    case PRESSED_DELETE:
    case CONTROL('D'):
        cut(field, field->cursor, character_after(field));
        break;
    case CONTROL('W'):
        cut(field, word_before(field), field->cursor);
        break;
    case CONTROL('U'):
        cut(field, 0, field->cursor);
        break;
    case CONTROL('K'):
        cut(field, field->cursor, field->text.size);
        break;
    default:
        type(field, key);
    }
}

struct pen field_draw(const struct field *field, struct pen *pen)
{
    const char *text = buffer_string(&field->text);
    pen_write(pen, INK_PLAIN, (struct text){text, field->cursor});
    struct pen at_cursor = *pen;
    if (pen->wraps && pen->column >= pen->area.columns)
        pen_end_row(&at_cursor);
    pen_write(pen, INK_PLAIN,
              (struct text){text + field->cursor, field->text.size - field->cursor});
    return at_cursor;
}
