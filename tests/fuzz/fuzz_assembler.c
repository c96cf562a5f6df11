/* Assembles any bytes as a folder of files, and checks what holds for every Program.
 *
 * The bytes are cut at each "~~" into a.s, b.s and c.inc. The input's size picks the options. */
#include "assemble/assemble.h"
#include "diagnostics/render.h"
#include "isa/isa.h"

#include <assert.h>

static const char *const names[] = {"a.s", "b.s", "c.inc"};

struct files {
    struct text texts[COUNT_OF(names)];
    size_t count;
};

static struct files split(struct text input)
{
    struct files files = {{input}, 1};
    for (size_t at = 0; at + 1 < input.size && files.count < COUNT_OF(names); at++) {
        struct text *last = &files.texts[files.count - 1];
        if (input.data[at] == '~' && input.data[at + 1] == '~') {
            last->size = (size_t)(input.data + at++ - last->data);
            files.texts[files.count++] = (struct text){input.data + at + 1, input.size - at - 1};
        }
    }
    return files;
}

static enum read_status read_file(void *context, const char *path, size_t most, struct buffer *out)
{
    const struct files *files = context;
    for (size_t i = 0; i < files->count && i < COUNT_OF(names); i++) {
        if (strcmp(path, names[i]) != 0)
            continue;
        if (files->texts[i].size > most)
            return READ_TOO_LARGE;
        buffer_add_text(out, files->texts[i]);
        return READ_OK;
    }
    return READ_MISSING;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *out)
{
    const struct files *files = context;
    if (strcmp(folder, ".") != 0)
        return READ_MISSING;
    for (size_t i = 0; i < files->count && i < COUNT_OF(names); i++)
        buffer_add(out, names[i], strlen(names[i]) + 1);
    return READ_OK;
}

static void check_span(struct span span)
{
    assert(!span.file || span.line <= span.file->line_count);
    assert(span.offset + (size_t)span.size <= source_line(span.file, span.line).size);
}

static void check_program(const struct program *program)
{
    enum {
        MOST_CHECKED = 100
    };
    for (size_t i = 0; i < program->statements.count && i < MOST_CHECKED; i++) {
        const struct statement *statement = &program->statements.items[i];
        check_span(statement->span);
        assert(program_statement_at(program, statement->address) == statement);
        for (uint32_t n = 0, word; n < statement->words; n++) {
            assert(program_word_at(program, statement->address + 4 * n, &word));
            assert(isa_decode(word) != INSN_UNDEFINED);
        }
    }
    VEC_EACH(const struct segment, segment, &program->segments) {
        uint32_t last = segment->address + (uint32_t)segment->bytes.count - 1;
        assert(memory_map_region(&program->map, segment->address) != REGION_NONE);
        assert(memory_map_region(&program->map, last) != REGION_NONE);
    }
    VEC_EACH(const struct datum, datum, &program->data)
        check_span(datum->span);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct files files = split((struct text){(const char *)data, size});
    struct file_reader reader = {&files, read_file, list_folder};
    struct assemble_options options =
        size % 2 ? assemble_options_mars() : assemble_options_native();
    options.map = memory_maps[size % MAP_COUNT];
    options.delay_slots = size % 5 == 0;
    options.basic_only = size % 13 == 0;

    struct diagnostics messages = {0};
    struct program *program =
        assemble_folder(".", size % 7 ? "a.s" : NULL, &options, &reader, &messages);
    assert(program);
    if (messages.errors == 0)
        check_program(program);
    VEC_EACH(struct diagnostic *, message, &messages.list)
        check_span((*message)->span);

    struct buffer shown = {0};
    render_diagnostics(&shown, &messages, RENDER_PLAIN);
    assert(!memchr(buffer_string(&shown), '\x1b', shown.size));
    buffer_free(&shown);
    diagnostics_free(&messages);
    program_free(program);
    return 0;
}
