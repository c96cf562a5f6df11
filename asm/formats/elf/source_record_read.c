/* The record may be forged, so whatever the assembler guarantees of a Program is checked here. */
#include "formats/elf/source_record.h"
#include "formats/elf/stream.h"
#include "source/limits.h"

enum {
    MOST_KEPT = 256 << 20, /* bytes of memory */
    MOST_STATEMENT_WORDS = 16,
    MOST_CHAIN = 4 * MOST_EXPANSION_DEPTH, /* of expansions within expansions */
};

struct chain {
    struct expansion expansion;
    unsigned length;
};

/* The functions that take one return false when out of memory, and fail `in` for a bad entry. */
struct record_reader {
    struct program *program;
    struct stream in; /* the fields of one entry */
    VEC(const struct chain *) chains;
    size_t source_bytes;
};

/* Reads the number of one of `count` earlier entries, or 0. */
static size_t get_reference(struct stream *in, size_t count)
{
    uint32_t number = get_number(in);
    return stream_require(in, number <= count) ? number : 0;
}

static struct span get_span(struct record_reader *reader)
{
    struct stream *in = &reader->in;
    size_t file = get_reference(in, reader->program->files.count);
    size_t chain = get_reference(in, reader->chains.count);
    struct span span = {
        .file = file ? reader->program->files.items[file - 1] : NULL,
        .expansion = chain ? &reader->chains.items[chain - 1]->expansion : NULL,
    };
    span.line = get_number(in);
    span.offset = get_number(in);
    span.size = get_number(in);
    stream_require(in, span.file && span.line > 0 && span.line <= span.file->line_count &&
                           (uint64_t)span.offset + span.size <= span.file->text.size);
    return span;
}

static const char *copy_string(struct record_reader *reader)
{
    return arena_copy(&reader->program->arena, get_string(&reader->in, MOST_LINE_BYTES));
}

static bool read_file(struct record_reader *reader)
{
    struct program *program = reader->program;
    const char *path = get_string(&reader->in, MOST_NAME_BYTES).data;
    struct text text = get_block(&reader->in);
    reader->source_bytes += text.size;
    /* A byte of an old encoding can become three of UTF-8. */
    if (!stream_require(&reader->in, program->files.count < 2 * (size_t)MOST_FILES &&
                                         reader->source_bytes <= 3 * (size_t)MOST_SOURCE_BYTES))
        return true;
    text.data = arena_copy(&program->arena, text);
    const struct source_file *file =
        text.data ? source_file_new(&program->arena, path, text) : NULL;
    return file && VEC_PUSH(&program->files, file);
}

static bool read_module(struct record_reader *reader)
{
    struct program *program = reader->program;
    size_t file = get_reference(&reader->in, program->files.count);
    stream_require(&reader->in, file > 0 && program->modules.count < MOST_FILES);
    return file == 0 || VEC_PUSH(&program->modules, program->files.items[file - 1]);
}

static bool read_expansion(struct record_reader *reader)
{
    struct stream *in = &reader->in;
    struct chain *chain = arena_alloc(&reader->program->arena, sizeof *chain);
    if (!chain)
        return false;
    struct expansion *expansion = &chain->expansion;
    expansion->site = get_span(reader);
    expansion->name = get_block(in);
    expansion->name.data = arena_copy(&reader->program->arena, expansion->name);
    const struct chain *outer = (const struct chain *)expansion->site.expansion;
    chain->length = outer ? outer->length + 1 : 1;
    stream_require(in, chain->length <= MOST_CHAIN);
    return expansion->name.data && VEC_PUSH(&reader->chains, chain);
}

static bool read_symbol(struct record_reader *reader)
{
    struct program *program = reader->program;
    struct stream *in = &reader->in;
    struct symbol *symbol = arena_alloc(&program->arena, sizeof *symbol);
    if (!symbol)
        return false;
    symbol->span = get_span(reader);
    symbol->name = copy_string(reader);
    symbol->address = get_number(in);
    symbol->size = get_number(in);
    symbol->module = (uint32_t)get_reference(in, program->modules.count) - 1;
    uint32_t flags = get_number(in);
    symbol->global = flags & SYMBOL_IS_GLOBAL;
    symbol->code = flags & SYMBOL_IS_CODE;
    return !stream_require(in, symbol->module < program->modules.count &&
                                   program->symbols.count < MOST_NAMES) ||
           (symbol->name && VEC_PUSH(&program->symbols, symbol));
}

static bool read_statement(struct record_reader *reader)
{
    struct program *program = reader->program;
    struct stream *in = &reader->in;
    struct statement statement = {.span = get_span(reader)};
    statement.address = get_number(in);
    statement.words = get_number(in);
    statement.mnemonic = copy_string(reader);
    size_t label = get_reference(in, program->symbols.count);
    statement.label = label ? program->symbols.items[label - 1] : NULL;
    statement.pseudo = get_number(in);
    enum region region = memory_map_region(&program->map, statement.address);
    bool sound = region_is_text(region) && statement.address % 4 == 0 && statement.words > 0 &&
                 statement.words <= MOST_STATEMENT_WORDS &&
                 memory_map_holds(&program->map, statement.address, 4 * statement.words);
    return !stream_require(in, sound && program->statements.count < MOST_STATEMENTS) ||
           (statement.mnemonic && VEC_PUSH(&program->statements, statement));
}

static bool read_datum(struct record_reader *reader)
{
    struct program *program = reader->program;
    struct stream *in = &reader->in;
    struct datum datum = {.span = get_span(reader)};
    datum.address = get_number(in);
    datum.size = get_number(in);
    uint32_t type = get_number(in);
    datum.type = type <= DATUM_ASCIIZ ? (enum datum_type)type : DATUM_BYTE;
    return !stream_require(in, program->data.count < MOST_STATEMENTS) ||
           VEC_PUSH(&program->data, datum);
}

static bool read_constant(struct record_reader *reader)
{
    struct program *program = reader->program;
    struct stream *in = &reader->in;
    struct constant constant = {.span = get_span(reader)};
    constant.name = copy_string(reader);
    constant.text = arena_copy(&program->arena, get_block(in));
    constant.module = (uint32_t)get_reference(in, program->modules.count) - 1;
    if (!stream_require(in, constant.module < program->modules.count &&
                                program->constants.count < MOST_NAMES))
        return true;
    return constant.name && constant.text && VEC_PUSH(&program->constants, constant);
}

static bool read_entry(struct record_reader *reader, uint32_t tag)
{
    switch (tag) {
    case TAG_FILE:
        return read_file(reader);
    case TAG_MODULE:
        return read_module(reader);
    case TAG_EXPANSION:
        return read_expansion(reader);
    case TAG_SYMBOL:
        return read_symbol(reader);
    case TAG_STATEMENT:
        return read_statement(reader);
    case TAG_DATUM:
        return read_datum(reader);
    case TAG_CONSTANT:
        return read_constant(reader);
    default:
        return true;
    }
}

bool source_record_read(struct reading *reading, struct text record)
{
    struct record_reader reader = {reading->program};
    struct stream entries = {record};
    bool enough_memory = true;
    while (enough_memory && stream_has_more(&entries)) {
        uint32_t tag = get_number(&entries);
        reader.in = (struct stream){get_block(&entries)};
        enough_memory = read_entry(&reader, tag);
        stream_require(&entries, !reader.in.failed && reading->program->arena.total < MOST_KEPT);
    }
    VEC_FREE(&reader.chains);
    if (!enough_memory)
        return reading_no_memory(reading);
    return stream_require(&entries, reading->program->modules.count > 0) ||
           reading_refuse(reading, "this ELF file is damaged: its " SOURCE_RECORD_SECTION
                                   " section makes no sense");
}
