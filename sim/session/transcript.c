#include "session/transcript.h"

#include "support/search.h"

enum {
    MOST_BYTES = 1 << 20
};

void transcript_free(struct transcript *transcript)
{
    buffer_free(&transcript->text);
    VEC_FREE(&transcript->marks);
    text_screen_free(&transcript->before_text);
    text_screen_free(&transcript->shown);
    buffer_free(&transcript->shown_text);
}

void transcript_rewind(struct transcript *transcript, uint64_t serial)
{
    while (transcript->marks.count > 0 && VEC_LAST(&transcript->marks)->serial >= serial) {
        buffer_truncate(&transcript->text,
                        transcript->marks.items[--transcript->marks.count].start);
        transcript->escapes = (struct escape_parser){0};
    }
    if (transcript->has_dropped && serial <= transcript->first_serial) {
        transcript->has_dropped = false;
        text_screen_free(&transcript->before_text);
        text_screen_free(&transcript->shown);
    }
    if (transcript->shown.followed > transcript->text.size)
        text_screen_copy(&transcript->shown, &transcript->before_text);
}

static void drop_start(struct transcript *transcript)
{
    struct buffer *text = &transcript->text;
    struct text_screen *before_text = &transcript->before_text;
    text_screen_follow(before_text, buffer_text(text), text->size - MOST_BYTES / 2);
    size_t dropped = before_text->followed, kept = 0;
    before_text->followed = before_text->start = 0;
    text_screen_copy(&transcript->shown, before_text);
    transcript->has_dropped = true;

    memmove(text->data, text->data + dropped, text->size - dropped);
    buffer_truncate(text, text->size - dropped);
    VEC_EACH(const struct transcript_mark, mark, &transcript->marks) {
        kept = mark->start <= dropped ? 0 : kept;
        transcript->marks.items[kept++] = (struct transcript_mark){
            mark->serial, mark->start > dropped ? mark->start - dropped : 0};
    }
    transcript->marks.count = kept;
}

/* The MMIO display clears with ESC [ H and ESC [ 2 J, and gives both numbers when it moves. */
static void add_command(struct transcript *transcript, unsigned char command)
{
    const size_t *numbers = transcript->escapes.numbers;
    transcript->has_commands = true;
    if (command == 'J' && numbers[0] == 2)
        text_screen_add_clear(&transcript->text);
    else if (command == 'H' && numbers[0] > 0 && numbers[1] > 0)
        text_screen_add_move(&transcript->text, numbers[0] - 1, numbers[1] - 1);
}

static void add(struct transcript *transcript, uint64_t serial, struct text text, bool obeys)
{
    size_t start = transcript->text.size;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        enum escape_role role = escape_parse(&transcript->escapes, c);
        if (role == ESCAPE_TEXT && (c >= ' ' || c == '\n' || c == '\t'))
            buffer_add_char(&transcript->text, (char)c);
        else if (role == ESCAPE_COMMAND && obeys)
            add_command(transcript, c);
    }
    if (start == 0 && !transcript->has_dropped)
        transcript->first_serial = serial;
    if (transcript->text.size > start &&
        !VEC_PUSH(&transcript->marks, (struct transcript_mark){serial, start}))
        buffer_truncate(&transcript->text, start);
    if (transcript->text.size > MOST_BYTES)
        drop_start(transcript);
}

void transcript_add(struct transcript *transcript, uint64_t serial, struct text text)
{
    add(transcript, serial, text, false);
}

void transcript_add_displayed(struct transcript *transcript, uint64_t serial, struct text text)
{
    add(transcript, serial, text, true);
}

struct text transcript_before(struct transcript *transcript, uint64_t requests)
{
    struct text text = buffer_text(&transcript->text);
    size_t later;
    SEARCH_SORTED(later, transcript->marks.count, transcript->marks.items[probe].serial < requests);
    if (later < transcript->marks.count)
        text.size = transcript->marks.items[later].start;
    if (!transcript->has_commands || text.size == 0)
        return text;
    if (transcript->shown.followed > text.size)
        text_screen_copy(&transcript->shown, &transcript->before_text);
    text_screen_follow(&transcript->shown, text, text.size);
    return text_screen_show(&transcript->shown, text, &transcript->shown_text);
}

bool transcript_is_cut(const struct transcript *transcript, uint64_t requests)
{
    if (!transcript->has_dropped || requests <= transcript->first_serial)
        return false;
    /* What was dropped is not missed once the console has been cleared or drawn over. */
    return !transcript->shown.grid && transcript->shown.start == 0;
}
