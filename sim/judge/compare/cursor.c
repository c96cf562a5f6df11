#include "judge/compare/cursor.h"

int text_cursor_next(struct text_cursor *cursor)
{
    const char *data = cursor->text.data;
    size_t size = cursor->text.size;
    while (cursor->at < size) {
        char c = data[cursor->at];
        if (!ascii_is_space(c) || cursor->flags & COMPARE_EXACT) {
            cursor->at++;
            return (uint8_t)(cursor->flags & COMPARE_ANY_CASE ? ascii_lower(c) : c);
        }
        size_t start = cursor->at;
        if (start >= cursor->run_end) {
            for (cursor->run_end = cursor->tail = start;
                 cursor->run_end < size && ascii_is_space(data[cursor->run_end]); cursor->run_end++)
                cursor->tail = data[cursor->run_end] == '\n' ? cursor->run_end + 1 : cursor->tail;
        }
        if (cursor->run_end == size)
            break;
        if (cursor->flags & COMPARE_ANY_SPACING) { /* but "1 2" is still not "12" */
            cursor->at = cursor->run_end;
            if (start > 0 && text_is_word_byte(data[start - 1]) &&
                text_is_word_byte(data[cursor->at]))
                return ' ';
        } else if (++cursor->at > cursor->tail || c == '\n') {
            return (uint8_t)c;
        }
    }
    return -1;
}
