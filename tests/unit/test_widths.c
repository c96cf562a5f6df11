/* Wide characters and accents on the device screen's console. */
#include "support/utf8.h"
#include "terminal/devices/scrollback.h"
#include "terminal/line_editor.h"
#include "unit.h"

static const struct {
    const char *text;
    size_t width;
} widths[] = {
    {"abc", 3}, {"한글", 4}, {"e\u0301", 1}, {"🙂", 2},
    {"ｱＡ", 3}, {"कि", 2},   {"\xff", 1},    {"\n", 0},
};

START_TEST(measures_text_as_a_terminal_does)
{
    ck_assert_uint_eq(utf8_width(text_of(widths[_i].text)), widths[_i].width);
}
END_TEST

/* Each is shown five columns wide. */
static const struct {
    const char *written, *rows;
    size_t cursor_row, cursor_column;
} consoles[] = {
    {"abcdefg", "abcde|fg|", 1, 2},
    {"你好", "你好||", 0, 4},
    {"你好世界a", "你好|世界a|", 2, 0},
    {"e\u0301e\u0301e\u0301x", "e\u0301e\u0301e\u0301x||", 0, 4},
    {"你好\rx", "x 好||", 0, 1},
    {"你好\bx", "你 x||", 0, 4},
    {"你好\b\033[K", "你 ||", 0, 3},
    {"\u0301a\u202eb", "ab||", 0, 2},
};

START_TEST(the_console_counts_columns)
{
    struct scrollback scrollback = {0};
    struct buffer rows[3] = {0};
    struct buffer shown = {0};
    size_t row, column;
    scrollback_write(&scrollback, text_of(consoles[_i].written));
    scrollback_show(&scrollback, 5, COUNT_OF(rows), rows, &row, &column);
    buffer_printf(&shown, "%s|%s|%s", buffer_string(&rows[0]), buffer_string(&rows[1]),
                  buffer_string(&rows[2]));
    ck_assert_str_eq(buffer_string(&shown), consoles[_i].rows);
    ck_assert_uint_eq(row, consoles[_i].cursor_row);
    ck_assert_uint_eq(column, consoles[_i].cursor_column);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        buffer_free(&rows[i]);
    buffer_free(&shown);
    scrollback_free(&scrollback);
}
END_TEST

START_TEST(backspace_erases_all_that_a_character_took)
{
    struct line_editor line = {0};
    struct buffer echo = {0};
    for (struct text keys = text_of("a字\be\u0301\b"); keys.size > 0;)
        line_editor_press_echoing(&line, (int)utf8_next(&keys), &echo);
    ck_assert_str_eq(buffer_string(&echo), "a字\b \b\b \be\u0301\b \b");
    ck_assert_str_eq(buffer_string(&line.text), "a");
    buffer_free(&echo);
    buffer_free(&line.text);
}
END_TEST

START_TEST(the_cursor_passes_an_accent_with_its_character)
{
    struct line_editor line = {0};
    line_editor_set(&line, text_of("ae\u0301o\u0308"));
    line_editor_press(&line, PRESSED_LEFT);
    line_editor_press(&line, PRESSED_LEFT);
    ck_assert_uint_eq(line.cursor, 1);
    line_editor_press(&line, PRESSED_DELETE);
    ck_assert_str_eq(buffer_string(&line.text), "ao\u0308");
    buffer_free(&line.text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, measures_text_as_a_terminal_does, 0, COUNT_OF(widths));
    tcase_add_loop_test(tests, the_console_counts_columns, 0, COUNT_OF(consoles));
    tcase_add_test(tests, backspace_erases_all_that_a_character_took);
    tcase_add_test(tests, the_cursor_passes_an_accent_with_its_character);
}
