/* The engine reads no ELF files. libelf is under the LGPL, whose terms every page and extension
 * that embeds the engine would then have to meet. With this definition, the linker never takes the
 * real one from its library. */
#include "formats/elf/executable.h"

struct program *executable_read(const char *path, struct buffer *image,
                                const struct file_reader *sources, struct diagnostics *messages)
{
    (void)image;
    (void)sources;
    struct program *program = program_new(&memory_maps[MAP_DEFAULT]);
    if (!program)
        return NULL;
    const struct source_file *file = source_file_new(&program->arena, path, text_of(""));
    if (!file || !program_finish(program)) {
        program_free(program);
        return NULL;
    }
    diagnostics_add(messages, SEVERITY_ERROR, CODE_BAD_ELF, (struct span){.file = file},
                    "ELF files are read only by phobos's command line");
    return program;
}
