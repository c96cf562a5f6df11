#include "terminal/line_editor.h"

#include "support/utf8.h"

enum {
    MAX_LINE_BYTES = 4096
};

void line_editor_insert(struct line_editor *editor, struct text text)
{
    size_t after = editor->text.size - editor->cursor;
    if (text.size == 0 || editor->text.size + text.size > MAX_LINE_BYTES ||
        !buffer_extend(&editor->text, text.size))
        return;
    char *at = editor->text.data + editor->cursor;
    memmove(at + text.size, at, after);
    memcpy(at, text.data, text.size);
    editor->cursor += text.size;
}

void line_editor_set(struct line_editor *editor, struct text text)
{
    buffer_truncate(&editor->text, 0);
    editor->cursor = 0;
    line_editor_insert(editor, text);
}

static void cut(struct line_editor *editor, size_t start, size_t end)
{
    if (start == end)
        return;
    memmove(editor->text.data + start, editor->text.data + end, editor->text.size - end);
    buffer_truncate(&editor->text, editor->text.size - (end - start));
    editor->cursor = start;
}

static size_t character_before(const struct line_editor *editor)
{
    return utf8_last_start((struct text){editor->text.data, editor->cursor});
}

static size_t character_after(const struct line_editor *editor)
{
    if (editor->cursor == editor->text.size)
        return editor->cursor;
    return editor->cursor + utf8_sequence_size(editor->text.data[editor->cursor]);
}

static size_t word_before(const struct line_editor *editor)
{
    size_t at = editor->cursor;
    while (at > 0 && editor->text.data[at - 1] == ' ')
        at--;
    while (at > 0 && editor->text.data[at - 1] != ' ')
        at--;
    return at;
}

static void type(struct line_editor *editor, int key)
{
    struct buffer character = {0};
    if (key >= ' ' && key < PRESSED_UP)
        utf8_add(&character, (uint32_t)key);
    line_editor_insert(editor, buffer_text(&character));
    buffer_free(&character);
}

void line_editor_press(struct line_editor *editor, int key)
{
    switch (key) {
    case PRESSED_LEFT:
    case CONTROL('B'):
        editor->cursor = character_before(editor);
        break;
    case PRESSED_RIGHT:
    case CONTROL('F'):
        editor->cursor = character_after(editor);
        break;
    case PRESSED_HOME:
    case CONTROL('A'):
        editor->cursor = 0;
        break;
    case PRESSED_END:
    case CONTROL('E'):
        editor->cursor = editor->text.size;
        break;
    case PRESSED_BACKSPACE:
        cut(editor, character_before(editor), editor->cursor);
        break;
    case PRESSED_DELETE:
    case CONTROL('D'):
        cut(editor, editor->cursor, character_after(editor));
        break;
    case CONTROL('W'):
        cut(editor, word_before(editor), editor->cursor);
        break;
    case CONTROL('U'):
        cut(editor, 0, editor->cursor);
        break;
    case CONTROL('K'):
        cut(editor, editor->cursor, editor->text.size);
        break;
    default:
        type(editor, key);
    }
}
