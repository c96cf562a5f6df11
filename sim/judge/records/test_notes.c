#include "judge/records/test_notes.h"

#include "diagnostics/render.h"
#include "support/utf8.h"

#define INDENT "    "

enum {
    LINES_BEFORE = 8,
    MOST_LINES = 12,
    MOST_LINE_BYTES = 200,
};

void test_notes_add(struct test_notes *notes, struct test_note note)
{
    notes->pool.failed |= !VEC_PUSH(&notes->list, note);
}

void test_notes_say(struct test_notes *notes, const char *format, ...)
{
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    test_notes_add(notes,
                   (struct test_note){NOTE_SENTENCE, .text = pool_take(&notes->pool, &text)});
}

void test_notes_add_diagnostics(struct test_notes *notes, const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list)
        test_notes_add(notes, (struct test_note){NOTE_DIAGNOSTIC, .diagnostic = *message});
}

void test_notes_free(struct test_notes *notes)
{
    VEC_FREE(&notes->list);
    diagnostics_free(&notes->explanations);
    pool_free(&notes->pool);
}

/* The start of the line that lies a few before the one at `offset`. The text is not empty. */
static size_t excerpt_start(struct text text, size_t offset)
{
    size_t start = offset < text.size ? offset : text.size - 1;
    for (size_t lines = 0; start > 0; start--) {
        if (text.data[start - 1] == '\n' && ++lines > LINES_BEFORE)
            break;
    }
    return start;
}

static void render_excerpt(struct buffer *out, const struct test_note *note)
{
    if (note->text.size == 0) {
        buffer_printf(out, "%s: nothing\n", note->heading);
        return;
    }
    buffer_printf(out, "%s:\n", note->heading);
    struct text rest = text_from(note->text, excerpt_start(note->text, note->offset));
    if (rest.size < note->text.size)
        buffer_add_string(out, INDENT "...\n");
    for (size_t lines = 0; rest.size > 0 && lines < MOST_LINES; lines++) {
        struct text line = text_split(&rest, '\n');
        if (line.size > 0)
            buffer_add_string(out, INDENT);
        utf8_add_printable(out, text_slice(line, 0, MOST_LINE_BYTES));
        buffer_add_string(out, line.size > MOST_LINE_BYTES ? "...\n" : "\n");
    }
    if (rest.size > 0)
        buffer_add_string(out, INDENT "...\n");
}

void test_notes_render(struct buffer *out, const struct test_note notes[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct test_note *note = &notes[i];
        struct text line = text_trim(source_line(note->span.file, note->span.line));
        switch (note->kind) {
        case NOTE_GIVEN:
            buffer_printf(out, "%s: %.*s\n", note->heading, TEXT_ARG(note->text));
            break;
        case NOTE_INPUT:
        case NOTE_EXPECTED:
        case NOTE_ACTUAL:
            render_excerpt(out, note);
            break;
        case NOTE_SOURCE:
            buffer_printf(out, "%s %s:%u:\n", note->heading, note->span.file->path,
                          note->span.line);
            utf8_add_lines(out, INDENT, text_slice(line, 0, MOST_LINE_BYTES));
            break;
        case NOTE_DIAGNOSTIC:
            render_diagnostic(out, note->diagnostic, RENDER_PLAIN);
            break;
        case NOTE_DESCRIPTION:
        case NOTE_SENTENCE:
            buffer_printf(out, "%.*s\n", TEXT_ARG(note->text));
            break;
        case NOTE_PICTURES:
            buffer_printf(out, "%s:\n", note->heading);
            utf8_add_lines(out, INDENT, note->text);
            break;
        case NOTE_MEASURES:
            buffer_separate(out, "\n");
            utf8_add_lines(out, "", note->text);
            break;
        }
    }
}
