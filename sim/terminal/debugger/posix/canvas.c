#include "terminal/debugger/posix/canvas.h"

#include "platform/interrupt.h"
#include "platform/std_stream.h"
#include "support/utf8.h"
#include "terminal/devices/paint.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wctype.h>

enum {
    ESCAPE_WAIT_MS = 50,
    HANGING_INDENT = 4,
    USUAL = -1, /* the terminal's own colour */
};

struct canvas {
    SCREEN *screen;
    void (*on_quit)(int);
};

static const struct style {
    short foreground, background;
    attr_t with_colour, without_colour;
} styles[INK_COUNT] = {
    [INK_PLAIN] = {USUAL, USUAL, A_NORMAL, A_NORMAL},
    [INK_FAINT] = {USUAL, USUAL, A_DIM, A_DIM},
    [INK_LABEL] = {COLOR_CYAN, USUAL, A_NORMAL, A_NORMAL},
    [INK_COMMENT] = {COLOR_GREEN, USUAL, A_NORMAL, A_DIM},
    [INK_TITLE] = {USUAL, USUAL, A_BOLD, A_BOLD},
    [INK_FOCUS] = {COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_REVERSE},
    [INK_CURRENT] = {COLOR_BLACK, COLOR_YELLOW, A_NORMAL, A_REVERSE},
    [INK_FAILED] = {COLOR_WHITE, COLOR_RED, A_BOLD, A_REVERSE | A_BOLD},
    [INK_CURSOR] = {USUAL, USUAL, A_REVERSE, A_UNDERLINE},
    [INK_CHANGED] = {COLOR_BLACK, COLOR_GREEN, A_NORMAL, A_REVERSE},
    [INK_ALERT] = {COLOR_RED, USUAL, A_BOLD, A_BOLD},
    [INK_KEY] = {USUAL, USUAL, A_REVERSE, A_REVERSE},
};

struct canvas *canvas_open(void)
{
    struct canvas *canvas = malloc(sizeof *canvas);
    SCREEN *screen = canvas ? newterm(NULL, stdout, stdin) : NULL;
    if (!screen) {
        free(canvas);
        return NULL;
    }
    /* Ctrl-\ would end the program without giving the terminal back. */
    *canvas = (struct canvas){screen, signal(SIGQUIT, SIG_IGN)};
    if (!tigetstr("cup")) {
        canvas_close(canvas);
        return NULL;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_WAIT_MS);
    typeahead(-1);
    if (std_stream_wants_colour(STD_OUTPUT) && has_colors() && start_color() == OK) {
        use_default_colors();
        for (int ink = 0; ink < INK_COUNT; ink++)
            init_pair((short)(ink + 1), styles[ink].foreground, styles[ink].background);
    }
    return canvas;
}

void canvas_close(struct canvas *canvas)
{
    endwin();
    delscreen(canvas->screen);
    signal(SIGQUIT, canvas->on_quit);
    free(canvas);
}

struct area canvas_begin(void)
{
    erase();
    return (struct area){0, 0, LINES, COLS};
}

void canvas_show(int row, int column)
{
    curs_set(row >= 0);
    move(row >= 0 ? row : 0, column);
    refresh();
}

void canvas_distrust(void)
{
    clearok(curscr, TRUE);
}

static void use_ink(enum ink ink)
{
    bool colour = COLOR_PAIRS > INK_COUNT;
    attr_set(colour ? styles[ink].with_colour : styles[ink].without_colour,
             (short)(colour ? ink + 1 : 0), NULL);
}

static void put(struct pen *pen, wchar_t character, int width)
{
    const struct area *area = &pen->area;
    if (pen->wraps && pen->column + width > area->columns)
        pen_end_row(pen);
    if (pen->row >= 0 && pen->row < area->rows && pen->column + width <= area->columns &&
        pen->column >= (width == 0))
        mvaddnwstr(area->top + pen->row, area->left + pen->column, &character, 1);
    pen->column += width;
}

/* Curses adds an accent to the column before it, which must be a wide character's first. */
static void put_accent(struct pen pen, wchar_t accent, bool after_wide)
{
    if (after_wide)
        pen.column--;
    put(&pen, accent, 0);
}

/* A terminal that is not set to UTF-8 can show few characters. */
static bool is_in_locale(uint32_t character)
{
    return iswprint(character);
}

void pen_write(struct pen *pen, enum ink ink, struct text text)
{
    use_ink(ink);
    int tab_width = pen->tab_width ? pen->tab_width : 8;
    bool after_wide = false;
    while (text.size > 0) {
        uint32_t character = utf8_next(&text);
        int width = (int)utf8_character_width(character);
        if (character == '\n') {
            pen_end_row(pen);
        } else if (character == '\t') {
            for (int left = tab_width - (pen->column - pen->tab_origin) % tab_width; left > 0;
                 left--)
                put(pen, ' ', 1);
        } else if (is_in_locale(character) && utf8_is_accent(character)) {
            put_accent(*pen, (wchar_t)character, after_wide);
        } else if (is_in_locale(character) && width > 0) {
            put(pen, (wchar_t)character, width);
            after_wide = width == 2;
        } else {
            put(pen, '?', 1);
        }
    }
}

void pen_write_words(struct pen *pen, enum ink ink, struct text line)
{
    while (line.size > 0) {
        struct text word = {line.data, 1};
        while (word.size < line.size && line.data[word.size] != ' ')
            word.size++;
        line = (struct text){line.data + word.size, line.size - word.size};
        int width = (int)utf8_width(word);
        if (pen->column + width > pen->area.columns &&
            width + HANGING_INDENT <= pen->area.columns) {
            pen_end_row(pen);
            pen->column = HANGING_INDENT - 1; /* the word starts with a space */
        }
        pen_write(pen, ink, word);
    }
}

struct pen pen_write_editor(struct pen *pen, const struct line_editor *editor)
{
    const char *text = buffer_string(&editor->text);
    pen_write(pen, INK_PLAIN, (struct text){text, editor->cursor});
    struct pen at_cursor = *pen;
    if (pen->wraps && pen->column >= pen->area.columns)
        pen_end_row(&at_cursor);
    pen_write(pen, INK_PLAIN,
              (struct text){text + editor->cursor, editor->text.size - editor->cursor});
    return at_cursor;
}

void pen_printf(struct pen *pen, enum ink ink, const char *format, ...)
{
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    pen_write(pen, ink, buffer_text(&text));
    buffer_free(&text);
}

static int closest_colour(uint32_t colour)
{
    if (COLORS > 0xffffff)
        return (int)colour;
    if (COLORS >= 256)
        return paint_palette_index(colour);
    return (colour & 0x800000 ? COLOR_RED : 0) | (colour & 0x8000 ? COLOR_GREEN : 0) |
           (colour & 0x80 ? COLOR_BLUE : 0);
}

void pen_dots(struct pen *pen, uint32_t upper, uint32_t lower)
{
    const wchar_t upper_half = 0x2580;
    int pair =
        COLOR_PAIRS > INK_COUNT ? alloc_pair(closest_colour(upper), closest_colour(lower)) : -1;
    if (pair < 0) {
        use_ink(INK_PLAIN);
        put(pen, (upper | lower) & 0xc0c0c0 ? '#' : ' ', 1);
        return;
    }
    attr_set(A_NORMAL, 0, &pair);
    put(pen, upper != lower && is_in_locale(upper_half) ? upper_half : ' ', 1);
}

void pen_pad(struct pen *pen, enum ink ink, int column)
{
    use_ink(ink);
    while (pen->column < column && pen->column < pen->area.columns)
        put(pen, ' ', 1);
}

void pen_end_row(struct pen *pen)
{
    pen->row++;
    pen->column = 0;
}

void canvas_rule(struct area area)
{
    use_ink(INK_FAINT);
    if (area.rows == 1)
        mvhline(area.top, area.left, ACS_HLINE, area.columns);
    else
        mvvline(area.top, area.left, ACS_VLINE, area.rows);
}

static int special_key(wint_t code)
{
    static const struct {
        wint_t code;
        int key;
    } keys[] = {
        {KEY_UP, PRESSED_UP},         {KEY_DOWN, PRESSED_DOWN},           {KEY_LEFT, PRESSED_LEFT},
        {KEY_RIGHT, PRESSED_RIGHT},   {KEY_HOME, PRESSED_HOME},           {KEY_END, PRESSED_END},
        {KEY_PPAGE, PRESSED_PAGE_UP}, {KEY_NPAGE, PRESSED_PAGE_DOWN},     {KEY_DC, PRESSED_DELETE},
        {KEY_ENTER, PRESSED_ENTER},   {KEY_BACKSPACE, PRESSED_BACKSPACE},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == code)
            return keys[i].key;
    }
    return code >= KEY_F(1) && code <= KEY_F(12) ? PRESSED_F0 + (int)(code - KEY_F0)
                                                 : PRESSED_OTHER;
}

static int take_key(void)
{
    wint_t code;
    int kind = get_wch(&code);
    if (kind != OK)
        return kind == ERR ? PRESSED_NOTHING : special_key(code);
    if (code == '\r')
        return PRESSED_ENTER;
    return code == '\b' ? PRESSED_BACKSPACE : (int)code;
}

int canvas_key(int64_t timeout_ms)
{
    int key = take_key();
    if (key != PRESSED_NOTHING || timeout_ms == 0)
        return key;
    interrupt_wait(STDIN_FILENO, timeout_ms);
    struct pollfd input = {STDIN_FILENO, POLLIN};
    if (poll(&input, 1, 0) > 0 && input.revents & (POLLHUP | POLLERR | POLLNVAL))
        return PRESSED_HANG_UP;
    return interrupt_pending() ? PRESSED_NOTHING : take_key();
}

void canvas_follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && is_term_resized(size.ws_row, size.ws_col))
        resizeterm(size.ws_row, size.ws_col);
}
