#include "formats/listing.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    SOURCE_COLUMN = 52,
    BYTES_SHOWN = 8,
};

struct listing {
    struct buffer *out;
    const struct program *program;
    struct word_source source;
    const struct source_file *file; /* of the row before */
};

/* Opens a row, under a heading if it comes from another file than the last. */
static size_t start_row(struct listing *listing, struct span span, uint32_t address)
{
    if (span.file && span.file != listing->file) {
        buffer_add_string(listing->out, "\n");
        utf8_add_printable(listing->out, text_of(span.file->path));
        buffer_add_string(listing->out, ":\n");
        listing->file = span.file;
    }
    size_t start = listing->out->size;
    buffer_printf(listing->out, "%08" PRIx32 "  ", address);
    return start;
}

static void add_source(struct buffer *out, size_t row_start, struct span span)
{
    if (!span.file)
        return;
    size_t width = out->size - row_start;
    buffer_repeat(out, ' ', width < SOURCE_COLUMN ? SOURCE_COLUMN - width : 1);
    buffer_printf(out, "%5" PRIu32 "  ", span.line);
    utf8_add_printable(out, source_line(span.file, span.line));
}

static void add_statement(struct listing *listing, const struct statement *statement)
{
    struct span span = span_outermost(statement->span);
    for (uint32_t i = 0; i < statement->words; i++) {
        uint32_t address = statement->address + 4 * i, word = 0;
        size_t start = start_row(listing, span, address);
        listing->source.read(listing->source.context, address, &word);
        buffer_printf(listing->out, "%08" PRIx32 "  ", word);
        program_disassemble(listing->out, listing->program, word, address);
        if (i == 0)
            add_source(listing->out, start, span);
        buffer_add_char(listing->out, '\n');
    }
}

static void add_datum(struct listing *listing, const struct datum *datum)
{
    struct span span = span_outermost(datum->span);
    size_t start = start_row(listing, span, datum->address);
    uint32_t shown = datum->type == DATUM_SPACE ? 0 : BYTES_SHOWN;
    for (uint32_t i = 0; i < datum->size && i < shown; i++) {
        uint32_t address = datum->address + i, word = 0;
        listing->source.read(listing->source.context, address & ~3U, &word);
        buffer_printf(listing->out, "%02" PRIx32 " ", word >> address % 4 * 8 & 0xff);
    }
    if (datum->size > shown)
        buffer_printf(listing->out, "(%" PRIu32 " bytes)", datum->size);
    add_source(listing->out, start, span);
    buffer_add_char(listing->out, '\n');
}

static void add_symbol(struct buffer *out, const struct symbol *symbol)
{
    buffer_printf(out, "%08" PRIx32 "  %s  %-6s  ", symbol->address, symbol->code ? "text" : "data",
                  symbol->global ? "global" : "local");
    utf8_add_printable(out, text_of(symbol->name));
    buffer_add_char(out, '\n');
}

void listing_write(struct buffer *out, const struct program *program, struct word_source source)
{
    struct listing listing = {out, program, source};
    buffer_add_string(out, "Text\n");
    VEC_EACH(const struct statement, statement, &program->statements)
        add_statement(&listing, statement);

    listing.file = NULL;
    if (program->data.count > 0)
        buffer_add_string(out, "\nData\n");
    VEC_EACH(const struct datum, datum, &program->data)
        add_datum(&listing, datum);

    if (program->symbols.count > 0)
        buffer_add_string(out, "\nSymbols\n\n");
    VEC_EACH(struct symbol *const, symbol, &program->symbols)
        add_symbol(out, *symbol);
}
