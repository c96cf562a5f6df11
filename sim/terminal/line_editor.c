#include "terminal/line_editor.h"

#include "support/utf8.h"

void line_editor_insert(struct line_editor *editor, struct text text)
{
    size_t after = editor->text.size - editor->cursor;
    bool fits = editor->most_bytes == 0 || editor->text.size + text.size <= editor->most_bytes;
    if (text.size == 0 || !fits || !buffer_extend(&editor->text, text.size))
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

static bool is_accent_at(const struct line_editor *editor, size_t at)
{
    uint32_t code;
    struct text rest = {buffer_string(&editor->text) + at, editor->text.size - at};
    return utf8_decode(rest, &code) > 0 && utf8_is_accent(code);
}

/* In these two, an accent goes with the character that it is drawn upon. */
static size_t character_before(const struct line_editor *editor)
{
    size_t at = editor->cursor;
    do
        at = utf8_last_start((struct text){editor->text.data, at});
    while (at > 0 && is_accent_at(editor, at));
    return at;
}

static size_t character_after(const struct line_editor *editor)
{
    size_t at = editor->cursor;
    while (at < editor->text.size && (at == editor->cursor || is_accent_at(editor, at))) {
        size_t size = utf8_sequence_size(editor->text.data[at]);
        at += size > 0 && size <= editor->text.size - at ? size : 1; /* it may be ill-formed */
    }
    return at;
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

/* A tab is echoed as a space. */
static size_t echoed_width(const struct line_editor *editor)
{
    size_t width = utf8_width(buffer_text(&editor->text));
    for (size_t i = 0; i < editor->text.size; i++) {
        if (editor->text.data[i] == '\t')
            width++;
    }
    return width;
}

void line_editor_press_echoing(struct line_editor *editor, int key, struct buffer *echo)
{
    size_t size = editor->text.size;
    if (key == '\b' || key == CONTROL('U')) {
        size_t width = echoed_width(editor);
        line_editor_press(editor, key == '\b' ? PRESSED_BACKSPACE : key);
        for (size_t left = echoed_width(editor); left < width; left++)
            buffer_add_string(echo, "\b \b");
    } else if (key == '\t') {
        line_editor_insert(editor, text_of("\t"));
    } else {
        type(editor, key);
    }
    if (editor->text.size > size)
        utf8_add(echo, key == '\t' ? ' ' : (uint32_t)key);
}
