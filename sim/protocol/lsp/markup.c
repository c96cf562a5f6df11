#include "protocol/lsp/markup.h"

#include "support/utf8.h"

void lsp_markup_prose(struct lsp_markup *markup, const char *format, ...)
{
    struct buffer words = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&words, format, args);
    va_end(args);
    buffer_separate(&markup->text, "\n\n");
    for (const char *c = buffer_string(&words); *c; c++) {
        if (markup->markdown && strchr("\\`*[<&~", *c))
            buffer_add_char(&markup->text, '\\');
        buffer_add_char(&markup->text, *c);
    }
    markup->text.failed |= words.failed;
    buffer_free(&words);
}

/* A fence must be longer than any run of backticks within it. */
static size_t fence_size(struct text lines)
{
    size_t size = 3;
    size_t run = 0;
    for (size_t i = 0; i < lines.size; i++) {
        run = lines.data[i] == '`' ? run + 1 : 0;
        if (run >= size)
            size = run + 1;
    }
    return size;
}

static void add_block(struct lsp_markup *markup, const char *language, struct text lines)
{
    struct buffer *out = &markup->text;
    size_t fence = fence_size(lines);
    buffer_separate(out, "\n\n");
    if (markup->markdown) {
        buffer_repeat(out, '`', fence);
        buffer_printf(out, "%s\n", language);
    }
    utf8_add_lines(out, "", lines);
    if (markup->markdown)
        buffer_repeat(out, '`', fence);
    else if (lines.size > 0)
        buffer_truncate(out, out->size - 1);
}

void lsp_markup_code(struct lsp_markup *markup, struct text lines)
{
    add_block(markup, "mips", lines);
}

void lsp_markup_verbatim(struct lsp_markup *markup, struct text lines)
{
    add_block(markup, "text", lines);
}

json_t *lsp_markup_finish(struct lsp_markup *markup)
{
    return json_pack("{ss so}", "kind", markup->markdown ? "markdown" : "plaintext", "value",
                     json_of_buffer(&markup->text));
}
