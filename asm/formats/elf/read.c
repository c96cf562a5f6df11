#include "formats/elf/dwarf.h"
#include "formats/elf/note.h"
#include "formats/elf/source_record.h"

/* Without our own record of the source, the standard tables tell what they can. */
static bool read_standard_tables(struct reading *reading)
{
    struct program *program = reading->program;
    if (!dwarf_read_lines(reading))
        return false;
    if (program->modules.count == 0 &&
        !(VEC_PUSH(&program->modules, reading->file) && VEC_PUSH(&program->files, reading->file)))
        return reading_no_memory(reading);
    return symbols_read(reading);
}

static bool read_program(struct reading *reading)
{
    if (!container_open(reading))
        return false;
    struct text note;
    if (!note_find(reading, &note))
        return foreign_place(reading) && read_standard_tables(reading) && foreign_start(reading);
    if (!note_read(reading, note))
        return false;
    struct text record = reading_section(reading, SOURCE_RECORD_SECTION);
    return record.size > 0 ? source_record_read(reading, record) : read_standard_tables(reading);
}

struct program *executable_read(const char *path, struct buffer *image,
                                const struct file_reader *sources, struct diagnostics *messages)
{
    struct program *program = program_new(&memory_maps[MAP_DEFAULT]);
    if (!program)
        return NULL;
    struct reading reading = {
        .program = program,
        .file = source_file_new(&program->arena, path, text_of("")),
        .sources = sources,
        .messages = messages,
        .image = buffer_text(image),
    };
    if (reading.file)
        read_program(&reading);
    elf_end(reading.elf);
    if (!reading.file || !program_finish(program))
        reading_no_memory(&reading);
    return program;
}
