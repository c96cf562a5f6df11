/* Assembles any bytes as a folder of files, and checks what holds for every Program, its index
 * of names, its fixes and its formatted source.
 *
 * The bytes are cut at each "~~" into a.s, b.s and c.inc. The input's size picks the options, and
 * each input is tried in every dialect. */
#include "assemble/assemble.h"
#include "diagnostics/render.h"
#include "formats/formatter.h"
#include "isa/isa.h"
#include "source/encoding.h"

#include <assert.h>

static const char *const names[] = {"a.s", "b.s", "c.inc"};

struct files {
    struct text texts[COUNT_OF(names)];
    size_t count;
    const struct dialect *dialect;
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
            assert(dialect_has_insn(program->dialect, isa_decode(word)));
            assert(isa_decode(word) != INSN_UNDEFINED || strcmp(statement->mnemonic, "rfe") == 0);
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

static bool overlap(struct span a, struct span b)
{
    return a.file == b.file && a.line == b.line &&
           (a.offset == b.offset || (a.offset < b.offset + b.size && b.offset < a.offset + a.size));
}

static void check_fixes(const struct diagnostic *message)
{
    for (const struct fix *fix = message->fixes; fix; fix = fix->next) {
        assert(fix->edits);
        for (const struct fix_edit *edit = fix->edits; edit; edit = edit->next) {
            assert(edit->span.line > 0 && !edit->span.expansion);
            check_span(edit->span);
            for (const struct fix_edit *other = edit->next; other; other = other->next)
                assert(!overlap(edit->span, other->span));
        }
    }
}

static void visit_definition(void *context, const struct name_definition *definition)
{
    (void)context;
    check_span(definition->span);
}

static void check_index(const struct name_index *index, const struct program *program)
{
    VEC_EACH(const struct name_occurrence, occurrence, &index->occurrences) {
        check_span(occurrence->span);
        assert(!occurrence->definition ||
               text_equal(span_text(occurrence->span), span_text(occurrence->definition->span)));
    }
    VEC_EACH(const struct source_file *const, file, &program->files)
        name_index_each_visible(index, *file, (*file)->line_count / 2, visit_definition, NULL);
}

/* Formats the files into `texts`. False if one is not plain UTF-8 text, before or after. */
static bool format_files(struct files *files, struct buffer texts[], size_t seed)
{
    struct formatter_options options = {(unsigned)(seed % 9), seed % 4 == 0, files->dialect};
    for (size_t i = 0; i < files->count && i < COUNT_OF(names); i++) {
        struct text text = files->texts[i];
        if (encoding_detect(text) != ENCODING_UTF8 || encoding_foreign_format(text))
            return false;
        struct buffer again = {0};
        formatter_format(&texts[i], text, options);
        files->texts[i] = buffer_text(&texts[i]);
        formatter_format(&again, files->texts[i], options);
        assert(text_equal(buffer_text(&again), files->texts[i]));
        buffer_free(&again);
        if (encoding_foreign_format(files->texts[i]))
            return false;
    }
    return true;
}

static struct program *assemble_files(struct files *files, size_t seed, struct name_index *index,
                                      struct diagnostics *messages)
{
    struct file_reader reader = {files, read_file, list_folder};
    struct assemble_options options =
        seed % 2 ? assemble_options_mars() : assemble_options_native();
    options.dialect = files->dialect;
    options.map = memory_maps[seed % MAP_COUNT];
    options.delay_slots = seed % 5 == 0;
    options.basic_only = seed % 13 == 0;
    options.names = index;
    struct program *program =
        assemble_folder(".", seed % 7 ? "a.s" : NULL, &options, &reader, messages);
    assert(program);
    return program;
}

static void check_formatting(struct files files, size_t seed, const struct program *program,
                             bool sound)
{
    struct buffer texts[COUNT_OF(names)] = {0};
    if (format_files(&files, texts, seed)) {
        struct diagnostics messages = {0};
        struct program *formatted = assemble_files(&files, seed, NULL, &messages);
        assert((messages.errors == 0) == sound);
        assert(!sound || program_same_code(program, formatted));
        diagnostics_free(&messages);
        program_free(formatted);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        buffer_free(&texts[i]);
}

static void check_assembly(struct files files, size_t size)
{
    struct diagnostics messages = {0};
    struct name_index index = {0};
    struct program *program = assemble_files(&files, size, &index, &messages);
    if (messages.errors == 0)
        check_program(program);
    VEC_EACH(struct diagnostic *, message, &messages.list) {
        check_span((*message)->span);
        check_fixes(*message);
    }
    check_index(&index, program);
    name_index_free(&index);
    check_formatting(files, size, program, messages.errors == 0);

    struct buffer shown = {0};
    render_diagnostics(&shown, &messages, RENDER_PLAIN);
    assert(!memchr(buffer_string(&shown), '\x1b', shown.size));
    buffer_free(&shown);
    diagnostics_free(&messages);
    program_free(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct files files = split((struct text){(const char *)data, size});
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        files.dialect = &dialects[i];
        check_assembly(files, size);
    }
    return 0;
}
