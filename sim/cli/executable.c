#include "cli/executable.h"

#include "cli/command.h"
#include "cli/output.h"
#include "formats/elf/executable.h"
#include "platform/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds_bytes(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
}

bool executable_is_at(const char *path)
{
    int descriptor = holds_bytes(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    char magic[sizeof EXECUTABLE_MAGIC] = "";
    bool whole = pread(descriptor, magic, sizeof magic - 1, 0) == sizeof magic - 1;
    close(descriptor);
    return whole && strcmp(magic, EXECUTABLE_MAGIC) == 0;
}

/* An executable may name anything as its source, and reading a device or a pipe could never end. */
static enum read_status read_source(void *context, const char *path, size_t most,
                                    struct buffer *out)
{
    return holds_bytes(path) ? disk_reader.read(context, path, most, out) : READ_MISSING;
}

/* Adds an error about the file as a whole. */
static void refuse(struct diagnostics *messages, struct program *program, const char *path,
                   enum code code, const char *problem, const char *detail)
{
    struct span whole = {source_file_new(&program->arena, path, text_of(""))};
    diagnostics_add(messages, SEVERITY_ERROR, code, whole, "%s: %s", problem, detail);
}

static struct program *read_executable(const char *path, struct diagnostics *messages)
{
    struct buffer image = {0};
    enum read_status status = disk_reader.read(NULL, path, MOST_EXECUTABLE_BYTES, &image);
    struct program *program =
        status == READ_OK
            ? executable_read(path, &image, &(struct file_reader){.read = read_source}, messages)
            : program_new(&memory_maps[MAP_DEFAULT]);
    if (program && status != READ_OK)
        refuse(messages, program, path, CODE_CANNOT_READ, "cannot read this ELF file",
               read_status_text(status));
    buffer_free(&image);
    return program;
}

struct program *executable_load(const char *path, const struct assemble_options *options,
                                struct diagnostics *messages)
{
    struct program *program = read_executable(path, messages);
    if (!program || messages->errors > 0)
        return program;
    program->delay_slots |= options->delay_slots;
    program->writable_text |= options->writable_text;
    if (options->entry_label) {
        const struct symbol *label = program_find_symbol(program, text_of(options->entry_label));
        if (label && label->code)
            program->entry = label->address;
        else
            refuse(messages, program, path, CODE_BAD_ELF,
                   "--entry names no label in this file's code", options->entry_label);
    }
    return program;
}

int executable_save(const char *path, const struct program *program, bool omit_source)
{
    char *folder = realpath(".", NULL);
    struct executable_options options = {folder ? folder : ".", omit_source};
    struct buffer image = {0};
    const char *problem = executable_write(&image, program, &options);
    free(folder);
    if (!problem)
        return output_save(path, &image);
    buffer_free(&image);
    return complain(EXIT_CANNOT_WRITE, "cannot write %s: %s", path, problem);
}
