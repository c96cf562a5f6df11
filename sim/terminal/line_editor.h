/* A line being typed on either screen, with the usual editing keys. */
#ifndef PHOBOS_TERMINAL_LINE_EDITOR_H
#define PHOBOS_TERMINAL_LINE_EDITOR_H

#include "support/buffer.h"

/* A key is a Unicode character, a control character or one of these. */
enum key {
    PRESSED_NOTHING = -1,
    PRESSED_HANG_UP = -2,
    PRESSED_PAUSE = -3, /* the user wants the program stopped */
    PRESSED_ENTER = '\n',
    PRESSED_ESCAPE = 0x1b,
    PRESSED_BACKSPACE = 0x7f,
    PRESSED_UP = 0x110000,
    PRESSED_DOWN,
    PRESSED_LEFT,
    PRESSED_RIGHT,
    PRESSED_HOME,
    PRESSED_END,
    PRESSED_PAGE_UP,
    PRESSED_PAGE_DOWN,
    PRESSED_DELETE,
    PRESSED_OTHER, /* or the screen has changed size */
    PRESSED_F0,    /* function key N is PRESSED_F0 + N */
};

static inline bool key_is_character(int key)
{
    return key >= 0 && key < PRESSED_UP;
}

#define CONTROL(letter) ((letter)&0x1f)

/* Zeroed, it is empty. Free `text`. */
struct line_editor {
    struct buffer text;
    size_t cursor;     /* in bytes */
    size_t most_bytes; /* that it takes; 0 for any */
};

void line_editor_insert(struct line_editor *editor, struct text text);
void line_editor_set(struct line_editor *editor, struct text text);

/* Types or edits. Other keys do nothing. */
void line_editor_press(struct line_editor *editor, int key);

/* Likewise, for a console that like a terminal edits only the end of its line: it knows Tab,
 * Backspace (as 8) and Ctrl-U. Appends to `echo` what makes the console show the change. */
void line_editor_press_echoing(struct line_editor *editor, int key, struct buffer *echo);

#endif
