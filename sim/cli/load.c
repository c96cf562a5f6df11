#include "cli/load.h"

#include "cli/executable.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "source/path.h"

static const char *take_memory_map(void *map, char **values)
{
    for (size_t i = 0; i < MAP_COUNT; i++) {
        if (text_equal_nocase(text_of(values[0]), text_of(memory_maps[i].name))) {
            *(struct memory_map *)map = memory_maps[i];
            return NULL;
        }
    }
    return "Default, CompactDataAtZero or CompactTextAtZero";
}

static const char *take_text_base(void *text_base, char **values)
{
    uint64_t address;
    if (!parse_number(values[0], &address) || address > UINT32_MAX)
        return "an address such as 0x3000";
    return take_string(text_base, values);
}

/* Applies --text-base, which may have come before --memory. Returns as memory_map_move_text. */
static const char *move_text(const struct load_settings *settings, struct memory_map *map)
{
    uint64_t base;
    bool given = settings->text_base && parse_number(settings->text_base, &base);
    return given ? memory_map_move_text(map, (uint32_t)base) : NULL;
}

void load_add_options(struct option_list *list, struct load_settings *settings)
{
    *settings = (struct load_settings){.assembly = assemble_options_native()};
    struct assemble_options *assembly = &settings->assembly;
    const struct option options[] = {
        {"--main", "FILE", take_string, &settings->main_file,
         "the file of a folder that goes first"},
        {"--entry", "LABEL", take_string, &assembly->entry_label, "start at this label"},
        {"--delay-slots", NULL, take_flag, &assembly->delay_slots,
         "run the instruction after a branch or jump before it takes effect"},
        {"--self-modifying", NULL, take_flag, &assembly->writable_text,
         "let the program read and write its code, and run its data"},
        {"--memory", "MAP", take_memory_map, &assembly->map,
         "Default, CompactDataAtZero or CompactTextAtZero"},
        {"--text-base", "ADDRESS", take_text_base, &settings->text_base,
         "put the code at this address instead of where the map has it"},
        {"--no-pseudo", NULL, take_flag, &assembly->basic_only, "refuse pseudo-instructions"},
        {"--werror", NULL, take_flag, &settings->warnings_are_errors,
         "refuse a program that assembles with warnings"},
        {"--json", NULL, take_flag, &settings->json, "print each message as one line of JSON"},
    };
    options_add(list, "Assembling", options, COUNT_OF(options));
}

static bool named_file_is_unreadable(const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->code == CODE_CANNOT_READ && (*message)->span.line == 0)
            return true;
    }
    return false;
}

bool load_is_executable(const struct operand_list *operands)
{
    return operands->name_count == 1 && executable_is_at(operands->names[0]);
}

/* A folder or an ELF file is a whole program, so the mistake is in the name that follows it. */
static void refuse_second_name(struct program *program, const char *const names[],
                               struct diagnostics *messages)
{
    struct span second = {source_file_new(&program->arena, names[1], text_of(""))};
    enum code code = CODE_CANNOT_READ;
    if (!disk_is_folder(names[0]) && disk_exists(names[1]))
        code = CODE_NOT_SOURCE;
    diagnostics_add(messages, SEVERITY_ERROR, code, second,
                    "'%s' is a whole program, so no file can be added to it", names[0]);
}

static struct diagnostic *last_error_in(const struct diagnostics *messages, const char *path)
{
    struct diagnostic *last = NULL;
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        const struct source_file *file = (*message)->span.file;
        if ((*message)->severity == SEVERITY_ERROR && file && strcmp(file->path, path) == 0)
            last = *message;
    }
    return last;
}

/* A later name that is not spelt like a source file, and fails as one, was likely meant for the
 * program. */
static void suggest_dashes(const struct operand_list *operands, struct diagnostics *messages)
{
    for (size_t i = 1; i < operands->name_count; i++) {
        const char *name = operands->names[i];
        struct diagnostic *error = last_error_in(messages, name);
        if (error && !path_is_source(path_name(text_of(name)))) {
            diagnostics_remark(messages, error, REMARK_HELP, NOWHERE,
                               "if it is an argument for the program, put -- before it: %s -- %s",
                               operands->names[i - 1], name);
            return;
        }
    }
}

static struct program *make_program(const struct load_settings *settings,
                                    const struct operand_list *operands,
                                    struct diagnostics *messages)
{
    const char *const *names = (const char *const *)operands->names;
    struct assemble_options options = settings->assembly;
    move_text(settings, &options.map);
    bool is_executable = executable_is_at(names[0]);
    if (!is_executable && !disk_is_folder(names[0]))
        return assemble(names, operands->name_count, &options, &disk_reader, messages);
    if (operands->name_count > 1) {
        struct program *empty = program_new(&options.map);
        if (empty)
            refuse_second_name(empty, names, messages);
        return empty;
    }
    if (is_executable)
        return executable_load(names[0], &options, messages);
    return assemble_folder(names[0], settings->main_file, &options, &disk_reader, messages);
}

int load_quietly(const struct load_settings *settings, const struct operand_list *operands,
                 struct program **program, struct diagnostics *messages)
{
    *program = make_program(settings, operands, messages);
    if (*program && settings->takes_arguments)
        suggest_dashes(operands, messages);
    if (!*program || messages->out_of_memory)
        return EXIT_NO_MEMORY;
    if (messages->errors > 0)
        return named_file_is_unreadable(messages) ? EXIT_CANNOT_READ : EXIT_ASSEMBLY;
    return settings->warnings_are_errors && messages->warnings > 0 ? EXIT_ASSEMBLY : EXIT_OK;
}

int load_program(const struct load_settings *settings, const struct operand_list *operands,
                 struct program **program)
{
    *program = NULL;
    if (operands->name_count == 0)
        return complain(EXIT_USAGE, "name the program: one or more source files, or their folder");
    if (settings->main_file && !disk_is_folder(operands->names[0]))
        return complain(EXIT_USAGE, "--main chooses among a folder's files; to choose among named "
                                    "files, name the main one first");
    struct memory_map map = settings->assembly.map;
    bool for_source = settings->text_base || map.compact || settings->assembly.basic_only;
    if (for_source && load_is_executable(operands))
        return complain(EXIT_USAGE, "--memory, --text-base and --no-pseudo are for source files; "
                                    "an ELF file is assembled already");
    const char *problem = move_text(settings, &map);
    if (problem)
        return complain(EXIT_USAGE, "--text-base %s %s, with --memory %s", settings->text_base,
                        problem, map.name);
    struct diagnostics messages = {0};
    int status = load_quietly(settings, operands, program, &messages);
    if (status == EXIT_NO_MEMORY)
        complain_no_memory();
    else
        output_messages(&messages, output_style(settings->json));
    if (settings->copy && status == EXIT_OK)
        render_diagnostics(settings->copy, &messages, RENDER_PLAIN);
    diagnostics_free(&messages);
    if (status != EXIT_OK) {
        program_free(*program);
        *program = NULL;
    }
    return status;
}

void load_add_inputs(struct inputs *inputs, const struct program *program)
{
    VEC_EACH(const struct source_file *const, file, &program->files)
        inputs_add(inputs, (*file)->path);
}

int load_protect(const struct operand_list *operands, const struct program *program,
                 const char *path)
{
    if (!path)
        return EXIT_OK;
    struct inputs inputs = {0};
    inputs_add(&inputs, operands->names[0]);
    load_add_inputs(&inputs, program);
    int status = output_protect(&inputs, path);
    inputs_free(&inputs);
    return status;
}
