#include "session/load.h"

#include "formats/elf/executable.h"
#include "session/dialect_trial.h"

enum file_kind {
    FILE_MISSING,
    FILE_FOLDER,
    FILE_EXECUTABLE,
    FILE_STORED, /* any other that holds bytes */
    FILE_OTHER,  /* a pipe, a device, an empty file, or one that cannot be read */
};

static enum file_kind kind_of(const struct file_reader *reader, const char *path)
{
    struct buffer start = {0};
    enum read_status status = reader->peek(reader->context, path, strlen(EXECUTABLE_MAGIC), &start);
    enum file_kind kind = FILE_OTHER;
    if (status == READ_MISSING)
        kind = FILE_MISSING;
    else if (status == READ_FOLDER)
        kind = FILE_FOLDER;
    else if (text_is(buffer_text(&start), EXECUTABLE_MAGIC))
        kind = FILE_EXECUTABLE;
    else if (start.size > 0)
        kind = FILE_STORED;
    buffer_free(&start);
    return kind;
}

bool load_is_executable(const struct load_request *request)
{
    return request->name_count == 1 &&
           kind_of(request->reader, request->names[0]) == FILE_EXECUTABLE;
}

bool load_check_request(const struct load_request *request, struct buffer *problem)
{
    const struct settings *settings = request->settings;
    if (settings->main && kind_of(request->reader, request->names[0]) != FILE_FOLDER) {
        buffer_add_string(problem, "--main chooses among a folder's files; to choose among named "
                                   "files, name the main one first");
        return false;
    }
    bool for_source = settings->given.text_base || settings->memory->compact || settings->no_pseudo;
    if ((settings->exception_file || settings->no_exception_file) && load_is_executable(request))
        return buffer_fail(problem, "--exception-file and --no-exception-file are for source "
                                    "files; an ELF file is linked already");
    if (for_source && load_is_executable(request)) {
        buffer_add_string(problem, "--memory, --text-base and --no-pseudo are for source files; "
                                   "an ELF file is assembled already");
        return false;
    }
    return settings_agree(settings, problem);
}

static struct span whole_file(struct program *program, const char *path)
{
    return (struct span){source_file_new(&program->arena, path, text_of(""))};
}

/* An executable may name anything as its source, and reading a device or a pipe could never end. */
static enum read_status read_stored_file(void *context, const char *path, size_t most,
                                         struct buffer *out)
{
    const struct file_reader *reader = context;
    if (kind_of(reader, path) != FILE_STORED)
        return READ_MISSING;
    return reader->read(reader->context, path, most, out);
}

static struct program *read_executable(struct file_reader reader, const char *path,
                                       struct diagnostics *messages)
{
    struct buffer image = {0};
    struct program *program;
    enum read_status status = reader.read(reader.context, path, MOST_EXECUTABLE_BYTES, &image);
    if (status == READ_OK) {
        struct file_reader sources = {&reader, read_stored_file};
        program = executable_read(path, &image, &sources, messages);
    } else {
        program = program_new(&memory_maps[MAP_DEFAULT]);
        if (program)
            diagnostics_add(messages, SEVERITY_ERROR, CODE_CANNOT_READ, whole_file(program, path),
                            "cannot read this ELF file: %s", read_status_text(status));
    }
    buffer_free(&image);
    return program;
}

/* The settings that say how a program runs are added to the file's own. */
static struct program *load_executable(const struct load_request *request,
                                       struct diagnostics *messages)
{
    const struct settings *settings = request->settings;
    const char *path = request->names[0];
    struct program *program = read_executable(*request->reader, path, messages);
    if (!program || messages->errors > 0)
        return program;
    program->from_elf = true;
    program->delay_slots |= settings->delay_slots;
    program->writable_text |= settings->self_modifying;
    if (settings->entry) {
        const struct symbol *label = program_find_symbol(program, text_of(settings->entry));
        if (label && label->code)
            program->entry = label->address;
        else
            diagnostics_add(messages, SEVERITY_ERROR, CODE_BAD_ELF, whole_file(program, path),
                            "--entry names no label in this file's code: %s", settings->entry);
    } else if (settings->start_at_main) {
        program->entry = entry_choose(program, ENTRY_MAIN);
    }
    return program;
}

/* A folder or an ELF file is a whole program, so the mistake is in the name that follows it. */
static struct program *refuse_second_name(const struct load_request *request, enum file_kind first,
                                          struct diagnostics *messages)
{
    const char *const *names = request->names;
    struct program *empty = program_new(request->settings->memory);
    enum code code = CODE_CANNOT_READ;
    if (first == FILE_EXECUTABLE && kind_of(request->reader, names[1]) != FILE_MISSING)
        code = CODE_NOT_SOURCE;
    if (empty)
        diagnostics_add(messages, SEVERITY_ERROR, code, whole_file(empty, names[1]),
                        "'%s' is a whole program, so no file can be added to it", names[0]);
    return empty;
}

static struct program *make_program(const struct load_request *request,
                                    struct diagnostics *messages)
{
    struct assemble_options options = settings_assembly(request->settings);
    enum file_kind first = kind_of(request->reader, request->names[0]);
    if (first != FILE_EXECUTABLE && first != FILE_FOLDER)
        return assemble(request->names, request->name_count, &options, request->reader, messages);
    if (request->name_count > 1)
        return refuse_second_name(request, first, messages);
    if (first == FILE_EXECUTABLE)
        return load_executable(request, messages);
    return assemble_folder(request->names[0], request->settings->main, &options, request->reader,
                           messages);
}

void load_refuse_missing_entry(const struct program *program, const struct settings *settings,
                               struct diagnostics *messages)
{
    if (!program->missing_entry || messages->errors > 0)
        return;
    const struct symbol *data = program_find_symbol(program, text_of(program->missing_entry));
    struct diagnostic *error = diagnostics_add(
        messages, SEVERITY_ERROR, CODE_BAD_ENTRY, (struct span){program->modules.items[0]},
        "in %s this program starts at '%s', and %s", program->dialect->title,
        program->missing_entry, data ? "that labels data" : "there is no such label");
    if (data)
        diagnostics_remark(messages, error, REMARK_HELP, data->span, "put a .text line above it");
    else
        diagnostics_remark(messages, error, REMARK_HELP, NOWHERE,
                           "write '%s:' before the first instruction that should run",
                           program->missing_entry);
    dialect_trial_without_entry(program, settings, messages, error);
}

enum load_result load_program(const struct load_request *request, struct program **program,
                              struct diagnostics *messages)
{
    *program = make_program(request, messages);
    if (*program)
        load_refuse_missing_entry(*program, request->settings, messages);
    if (!*program || messages->out_of_memory)
        return LOAD_NO_MEMORY;
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->code == CODE_CANNOT_READ && (*message)->span.line == 0)
            return LOAD_UNREADABLE;
    }
    if (messages->errors > 0 || (request->settings->werror && messages->warnings > 0))
        return LOAD_REFUSED;
    return LOAD_DONE;
}
