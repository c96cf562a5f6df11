#include "assemble/start_up.h"

#include "source/path.h"

enum {
    HEAP_ALIGNMENT = 1 << 16
};

static bool has_usual_start_up(const struct assemble_options *options)
{
    return !options->exception_file && !options->no_exception_file;
}

/* A map or an address of the user's choosing is left as it is. */
void start_up_make_room(struct assembler *as)
{
    const struct dialect *dialect = as->options->dialect;
    const struct memory_map *usual = &memory_maps[MAP_DEFAULT];
    struct memory_map *map = &as->program->map;
    memory_map_adapt(map, dialect);
    if (!has_usual_start_up(as->options) || map->compact)
        return;
    if (map->regions[REGION_TEXT].first == usual->regions[REGION_TEXT].first)
        as->counters[SECTION_TEXT] += dialect->start_up.text_bytes;
    as->counters[SECTION_KERNEL_TEXT] += dialect->start_up.kernel_text_bytes;
    as->counters[SECTION_KERNEL_DATA] += dialect->start_up.kernel_data_bytes;
}

static void keep_heap_above_data(struct program *program)
{
    struct memory_map *map = &program->map;
    struct range data = map->regions[REGION_DATA];
    VEC_EACH(const struct datum, datum, &program->data) {
        uint64_t end = (uint64_t)datum->address + datum->size;
        if (!range_has(data, datum->address) || end <= map->heap_base)
            continue;
        end = (end + HEAP_ALIGNMENT - 1) / HEAP_ALIGNMENT * HEAP_ALIGNMENT;
        map->heap_base = end > data.last ? data.last + 1 : (uint32_t)end;
    }
}

static bool start_at(struct program *program, const char *label)
{
    const struct symbol *symbol = program_find_symbol(program, text_of(label));
    if (symbol && symbol->code)
        program->entry = symbol->address;
    return symbol && symbol->code;
}

/* A program that puts code where the start-up code is has replaced it. */
static bool start_in_place_of(struct program *program, const struct start_up *start_up)
{
    uint32_t word;
    if (!program_word_at(program, start_up->address, &word))
        return false;
    program->entry = start_up->address;
    return true;
}

static void link_entry(struct program *program, const struct start_up *start_up)
{
    program->entry_link = start_up->return_address + (program->delay_slots ? 4 : 0);
}

void start_up_finish(struct assembler *as)
{
    const struct assemble_options *options = as->options;
    const struct start_up *start_up = &options->dialect->start_up;
    struct program *program = as->program;
    if (options->exception_file && program->modules.count == as->module_count)
        program->exception_file = *VEC_LAST(&program->modules);
    if (!start_up->address)
        return;
    keep_heap_above_data(program);
    bool usual = has_usual_start_up(options);
    program->default_handler = usual && options->dialect->default_handler;

    if (options->entry_label) {
        if (usual)
            link_entry(program, start_up);
    } else if (start_at(program, "__start") || (usual && start_in_place_of(program, start_up))) {
        return;
    } else if (usual && start_at(program, "main")) {
        link_entry(program, start_up);
    } else {
        program->missing_entry = usual ? "main" : "__start";
    }
}

static bool is_missing(const struct file_reader *reader, const char *path)
{
    struct buffer start = {0};
    bool missing = reader->peek && reader->peek(reader->context, path, 1, &start) == READ_MISSING;
    buffer_free(&start);
    return missing;
}

static void locate(struct buffer *path, const char *name, const char *main_file,
                   const struct file_reader *reader)
{
    if (main_file && is_missing(reader, name)) {
        path_join(path, path_folder(text_of(main_file)), text_of(name));
        if (!is_missing(reader, buffer_string(path)))
            return;
    }
    path_join(path, text_of(""), text_of(name));
}

bool start_up_list_modules(struct module_paths *modules, const char *const paths[], size_t count,
                           const struct assemble_options *options, const struct file_reader *reader)
{
    *modules = (struct module_paths){0};
    struct buffer *file = &modules->exception_file, plain = {0};
    if (options->exception_file)
        locate(file, options->exception_file, count > 0 ? paths[0] : NULL, reader);
    bool whole = !file->failed;
    for (size_t i = 0; whole && i < count; i++) {
        path_join(&plain, text_of(""), text_of(paths[i]));
        if (!options->exception_file || !text_equal(buffer_text(&plain), buffer_text(file)))
            whole = !plain.failed && VEC_PUSH(&modules->paths, paths[i]);
    }
    buffer_free(&plain);
    return whole && (!options->exception_file || VEC_PUSH(&modules->paths, buffer_string(file)));
}

void module_paths_free(struct module_paths *modules)
{
    VEC_FREE(&modules->paths);
    buffer_free(&modules->exception_file);
}
