#include "assembly.h"

#include "diagnostics/render.h"
#include "unit.h"

enum {
    MOST_NAMED = 8
};

static enum read_status read_file(void *context, const char *path, size_t most, struct buffer *out)
{
    for (const struct test_file *file = context; file->path; file++) {
        if (strcmp(file->path, path) != 0)
            continue;
        size_t size = file->size ? file->size : strlen(file->bytes);
        if (size > most)
            return READ_TOO_LARGE;
        buffer_add(out, file->bytes, size);
        return READ_OK;
    }
    return READ_MISSING;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *names)
{
    size_t skipped = strcmp(folder, ".") == 0 ? 0 : strlen(folder) + 1;
    enum read_status status = READ_MISSING;
    for (const struct test_file *file = context; file->path; file++) {
        if (skipped &&
            (strncmp(file->path, folder, skipped - 1) != 0 || file->path[skipped - 1] != '/'))
            continue;
        const char *name = file->path + skipped;
        size_t size = strcspn(name, "/");
        buffer_add(names, name, size + (name[size] == '/'));
        buffer_add_char(names, '\0');
        status = READ_OK;
    }
    return status;
}

struct file_reader test_reader(const struct test_file *files)
{
    return (struct file_reader){(void *)files, read_file, list_folder};
}

struct assembly assembly_of_files(const struct test_file *files, size_t named,
                                  struct assemble_options options)
{
    const char *paths[MOST_NAMED];
    ck_assert_uint_le(named, MOST_NAMED);
    for (size_t i = 0; i < named; i++)
        paths[i] = files[i].path;
    struct file_reader reader = test_reader(files);
    struct assembly assembly = {0};
    assembly.program = assemble(paths, named, &options, &reader, &assembly.messages);
    ck_assert_ptr_nonnull(assembly.program);
    return assembly;
}

struct assembly assembly_of(const char *source)
{
    return assembly_of_files(TEST_FILES({"main.asm", source}), 1, assemble_options_native());
}

void assembly_free(struct assembly *assembly)
{
    program_free(assembly->program);
    diagnostics_free(&assembly->messages);
    buffer_free(&assembly->text);
}

static struct buffer *fresh_text(struct assembly *assembly)
{
    buffer_truncate(&assembly->text, 0);
    return &assembly->text;
}

const char *assembly_summary(struct assembly *assembly)
{
    static const char *const severities[] = {"note", "warning", "error"};
    struct buffer *out = fresh_text(assembly);
    VEC_EACH(struct diagnostic *, message, &assembly->messages.list)
        buffer_printf(out, "%s%s %s %u", out->size ? "; " : "", severities[(*message)->severity],
                      code_infos[(*message)->code].name, (unsigned)(*message)->span.line);
    return buffer_string(out);
}

const char *assembly_messages(struct assembly *assembly)
{
    render_diagnostics(fresh_text(assembly), &assembly->messages, RENDER_PLAIN);
    return buffer_string(&assembly->text);
}

const char *assembly_words(struct assembly *assembly)
{
    struct buffer *out = fresh_text(assembly);
    uint32_t address = assembly->program->map.regions[REGION_TEXT].first;
    for (uint32_t word; program_word_at(assembly->program, address, &word); address += 4)
        buffer_printf(out, "%s%08x", out->size ? " " : "", (unsigned)word);
    return buffer_string(out);
}

const char *assembly_bytes(struct assembly *assembly, uint32_t address)
{
    struct buffer *out = fresh_text(assembly);
    VEC_EACH(const struct segment, segment, &assembly->program->segments) {
        for (size_t at = address - segment->address; at < segment->bytes.count; at++)
            buffer_printf(out, "%02x", segment->bytes.items[at]);
    }
    return buffer_string(out);
}
