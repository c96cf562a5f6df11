#include "system/devices/lab_view.h"

/* Each letter is the segment that lights that place; h is the point. */
static void draw_digit(struct buffer *out, uint8_t segments, int row)
{
    static const char *const shape[LAB_VIEW_ROWS] = {
        " aaa   ", "f   b  ", " ggg   ", "e   c  ", " ddd h ",
    };
    static const char *const strokes[] = {"━", "┃", "┃", "━", "┃", "┃", "━", "●"};
    for (const char *place = shape[row]; *place; place++) {
        bool lit = *place != ' ' && segments >> (*place - 'a') & 1;
        buffer_add_string(out, lit ? strokes[*place - 'a'] : " ");
    }
}

void lab_draw_row(struct buffer *out, const struct lab_view *lab, int row)
{
    if (lab->digits_used) {
        draw_digit(out, lab->left, row);
        draw_digit(out, lab->right, row);
    }
    for (int key = row * 4; lab->keypad_used && row < 4 && key < row * 4 + 4; key++)
        buffer_printf(out, key == lab->key ? "[%x]" : " %x ", (unsigned)key);
}
