#include "session/transcript.h"

enum {
    MOST_BYTES = 1 << 20
};

void transcript_free(struct transcript *transcript)
{
    buffer_free(&transcript->text);
    VEC_FREE(&transcript->marks);
}

void transcript_rewind(struct transcript *transcript, uint64_t serial)
{
    while (transcript->marks.count > 0 && VEC_LAST(&transcript->marks)->serial >= serial) {
        buffer_truncate(&transcript->text,
                        transcript->marks.items[--transcript->marks.count].start);
        transcript->escapes = (struct escape_parser){0};
    }
}

static void drop_start(struct transcript *transcript)
{
    size_t dropped = transcript->text.size - MOST_BYTES / 2, kept = 0;
    memmove(transcript->text.data, transcript->text.data + dropped, MOST_BYTES / 2);
    buffer_truncate(&transcript->text, MOST_BYTES / 2);
    VEC_EACH(const struct transcript_mark, mark, &transcript->marks) {
        kept = mark->start <= dropped ? 0 : kept;
        transcript->marks.items[kept++] = (struct transcript_mark){
            mark->serial, mark->start > dropped ? mark->start - dropped : 0};
    }
    transcript->marks.count = kept;
}

void transcript_add(struct transcript *transcript, uint64_t serial, struct text text)
{
    size_t start = transcript->text.size;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (escape_parse(&transcript->escapes, c) == ESCAPE_TEXT &&
            (c >= ' ' || c == '\n' || c == '\t'))
            buffer_add_char(&transcript->text, (char)c);
    }
    if (transcript->text.size > start &&
        !VEC_PUSH(&transcript->marks, (struct transcript_mark){serial, start}))
        buffer_truncate(&transcript->text, start);
    if (transcript->text.size > MOST_BYTES)
        drop_start(transcript);
}

struct text transcript_before(const struct transcript *transcript, uint64_t requests)
{
    struct text text = buffer_text(&transcript->text);
    for (size_t i = transcript->marks.count;
         i > 0 && transcript->marks.items[i - 1].serial >= requests; i--)
        text.size = transcript->marks.items[i - 1].start;
    return text;
}
