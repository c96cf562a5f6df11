/* phobos build */
#include "cli/launch.h"
#include "cli/output.h"
#include "formats/elf/executable.h"
#include "formats/listing.h"
#include "platform/this_process.h"
#include "session/dumps.h"

struct build_settings {
    struct launch launch;
    VEC(struct dump_request) dumps;
    bool listing;
    const char *executable;
    bool omit_source;
};

static const char *take_dump(void *build_settings, char **values)
{
    struct build_settings *settings = build_settings;
    uint32_t first;
    uint64_t end;
    if (!dump_find_segment(values[0], &memory_maps[MAP_DEFAULT], &first, &end))
        return "a segment: .text, .data or a range of words such as 0x10010000-0x10010040";
    for (size_t i = 0; i < DUMP_FORMAT_COUNT; i++) {
        struct dump_request dump = {values[0], dump_format_names[i], values[2]};
        if (text_equal_nocase(text_of(values[1]), text_of(dump.format)))
            return VEC_PUSH(&settings->dumps, dump) ? NULL : "more memory";
    }
    return "a format: AsciiText, Binary, BinaryText, HexText, HEX or SegmentWindow";
}

static int write_dump(const struct dump_request *dump, const struct machine *machine)
{
    const struct program *program = machine->program;
    uint32_t first = 0;
    uint64_t end = 0;
    dump_find_segment(dump->segment, &program->map, &first, &end);
    struct buffer out = {0};
    if (!dump_words(&out, dump_format_find(dump->format), program, machine_words(machine), first,
                    end))
        complain(EXIT_OK, "%s holds nothing, so its dump is empty", dump->segment);
    return output_save(dump->path, &out);
}

static int write_views(const struct build_settings *settings, const struct program *program)
{
    if (!settings->listing && settings->dumps.count == 0)
        return EXIT_OK;
    struct machine *machine = machine_new(program, (struct environment){0});
    if (!machine)
        return complain_no_memory();
    int status = EXIT_OK;
    for (size_t i = 0; status == EXIT_OK && i < settings->dumps.count; i++)
        status = write_dump(&settings->dumps.items[i], machine);
    if (status == EXIT_OK && settings->listing) {
        struct buffer out = {0};
        listing_write(&out, program, machine_words(machine));
        status = output_save("-", &out);
    }
    machine_free(machine);
    return status;
}

static int write_executable(const struct build_settings *settings, const struct program *program)
{
    char *folder = this_process_folder();
    struct executable_options options = {folder ? folder : ".", settings->omit_source};
    struct buffer image = {0};
    const char *problem = executable_write(&image, program, &options);
    free(folder);
    if (!problem)
        return output_save(settings->executable, &image);
    buffer_free(&image);
    return complain(EXIT_CANNOT_WRITE, "cannot write %s: %s", settings->executable, problem);
}

static int protect_inputs(const struct build_settings *settings, const struct program *program)
{
    int status = launch_protect(&settings->launch, program, settings->executable);
    for (size_t i = 0; status == EXIT_OK && i < settings->dumps.count; i++)
        status = launch_protect(&settings->launch, program, settings->dumps.items[i].path);
    return status;
}

static int build(const struct build_settings *settings)
{
    struct load_request request = launch_request(&settings->launch);
    if (settings->launch.operands.rest_count > 0)
        return complain(EXIT_USAGE, "build runs nothing, so it takes no arguments after --");
    if (settings->omit_source && !settings->executable)
        return complain(EXIT_USAGE, "--no-source goes with -o FILE");
    if (settings->executable && load_is_executable(&request))
        return complain(EXIT_USAGE, "%s is an ELF file already", request.names[0]);
    struct program *program;
    int status = launch_load(&settings->launch, &program);
    if (status == EXIT_OK)
        status = protect_inputs(settings, program);
    if (status == EXIT_OK && settings->executable)
        status = write_executable(settings, program);
    if (status == EXIT_OK)
        status = write_views(settings, program);
    program_free(program);
    return status;
}

static int build_main(char **arguments)
{
    struct build_settings settings = {0};
    const struct option products[] = {
        {"-o, --output", "FILE", take_string, &settings.executable,
         "write an ELF executable, which run, debug and the GNU tools can read"},
        {"--no-source", NULL, take_flag, &settings.omit_source,
         "leave the copy of the source out of that file"},
        {"--listing", NULL, take_flag, &settings.listing,
         "print each instruction and datum beside its source, then the labels"},
        {"--dump", "SEGMENT FORMAT FILE", take_dump, &settings,
         "write .text, .data or a range such as 0x10010000-0x10010040 to FILE (- prints it) as "
         "AsciiText, Binary, BinaryText, HexText, HEX or SegmentWindow; may be repeated"},
    };
    struct option_list options = {0};
    options_add(&options, "Products", products, COUNT_OF(products));
    launch_add_options(&options, &settings.launch, false);

    int status;
    if (options_parse(&build_command, &options, arguments, &settings.launch.operands, &status))
        status = build(&settings);
    VEC_FREE(&settings.dumps);
    return status;
}

const struct command build_command = {
    .name = "build",
    .summary = "assemble a program without running it",
    .usage = "[options] FILE...|FOLDER",
    .about = "Assembles the files, or those of a folder, and reports what is wrong with them.\n"
             "It writes nothing unless asked to.\n",
    .examples = "  phobos build hello.asm\n"
                "  phobos build -o hello.elf hello.asm\n"
                "  phobos build --listing project/\n"
                "  phobos build --memory CompactDataAtZero --dump .text HexText code.txt cpu.asm\n",
    .main = build_main,
};
