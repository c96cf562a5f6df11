/* The terminal as a grid to draw on and a source of keys. Only this module knows curses. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_POSIX_CANVAS_H
#define PHOBOS_TERMINAL_DEBUGGER_POSIX_CANVAS_H

#include "terminal/line_editor.h"

/* Takes over the terminal. NULL, leaving it alone, if it cannot move its cursor. */
struct canvas *canvas_open(void);
void canvas_close(struct canvas *canvas);

struct area {
    int top, left, rows, columns;
};

/* Starts a new picture, and gives the whole screen. */
struct area canvas_begin(void);

/* Shows the picture, with the cursor at a cell, or hidden if `row` is negative. */
void canvas_show(int row, int column);

/* Makes the next picture repaint every cell. */
void canvas_distrust(void);

enum ink {
    INK_PLAIN,
    INK_FAINT,
    INK_LABEL,
    INK_COMMENT,
    INK_TITLE,
    INK_FOCUS,
    INK_CURRENT, /* the line that runs next */
    INK_FAILED,  /* the line that failed */
    INK_CURSOR,
    INK_CHANGED,
    INK_ALERT,
    INK_KEY,
    INK_COUNT
};

/* Writes within an area. What falls outside is dropped, so `row` may start negative to scroll. */
struct pen {
    struct area area;
    int row, column;
    bool wraps;
    int tab_origin; /* the column that tab stops are counted from */
    int tab_width;  /* 0 for 8 */
};

/* Writes UTF-8. A newline starts the next row; what cannot be shown becomes '?'. */
void pen_write(struct pen *pen, enum ink ink, struct text text);
void pen_printf(struct pen *pen, enum ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* Writes a cell as two dots of a picture, in the closest colours to these, which are 0xRRGGBB. */
void pen_dots(struct pen *pen, uint32_t upper, uint32_t lower);

/* Writes one line, and wraps it between words. */
void pen_write_words(struct pen *pen, enum ink ink, struct text line);

/* Writes a line that is being typed, and returns the pen as it was at the cursor. */
struct pen pen_write_editor(struct pen *pen, const struct line_editor *editor);

/* Writes spaces up to `column`. */
void pen_pad(struct pen *pen, enum ink ink, int column);
void pen_end_row(struct pen *pen);

/* Draws a line across or down an area that is one cell thick. */
void canvas_rule(struct area area);

/* The next key. It is PRESSED_NOTHING after `timeout_ms`, or as soon as a signal comes. */
int canvas_key(int64_t timeout_ms);

/* Notices a change of size without taking a key. */
void canvas_follow_size(void);

#endif
