#include "formats/elf/note.h"

#include "formats/elf/stream.h"
#include "source/limits.h"

#include <inttypes.h>

#define OWNER "phobos"

enum {
    NOTE_TYPE = 0x4e5552, /* "RUN" */
    FIRST_VERSION = 1,
    FAR_BRANCHES_VERSION = 2,
    DIALECTS_VERSION = 3,
    LATEST_VERSION = DIALECTS_VERSION,

    RUN_DELAY_SLOTS = 1 << 0,
    RUN_WRITABLE_TEXT = 1 << 1,
};

static size_t padding(size_t size)
{
    return -size % 4;
}

static void write_far_branches(struct buffer *out, const struct program *program)
{
    put_number(out, program->far_branches.count);
    VEC_EACH(const struct far_branch, branch, &program->far_branches) {
        put_number(out, branch->address);
        put_number(out, branch->word);
        put_number(out, branch->target);
    }
}

static void write_dialect(struct buffer *out, const struct program *program)
{
    put_string(out, program->dialect->name);
    put_number(out, program->entry_link);
    put_number(out, program->default_handler);
    put_number(out, program->map.heap_base);
}

void note_write(struct buffer *out, const struct program *program)
{
    /* The lowest version that will do lets earlier releases read all that they can run. */
    uint32_t version = FIRST_VERSION;
    if (program->far_branches.count > 0)
        version = FAR_BRANCHES_VERSION;
    if (!dialect_in(program->dialect, IN_MARS))
        version = DIALECTS_VERSION;
    struct buffer contents = {0};
    put_number(&contents, version);
    put_number(&contents, (program->delay_slots ? RUN_DELAY_SLOTS : 0U) |
                              (program->writable_text ? RUN_WRITABLE_TEXT : 0U));
    put_string(&contents, program->map.name);
    put_number(&contents, program->map.regions[REGION_TEXT].first);
    put_number(&contents, program->segments.count);
    VEC_EACH(const struct segment, segment, &program->segments) {
        put_number(&contents, segment->address);
        put_number(&contents, segment->bytes.count);
    }
    if (version >= FAR_BRANCHES_VERSION)
        write_far_branches(&contents, program);
    if (version >= DIALECTS_VERSION)
        write_dialect(&contents, program);

    put_fixed(out, 4, sizeof OWNER);
    put_fixed(out, 4, (uint32_t)contents.size);
    put_fixed(out, 4, NOTE_TYPE);
    put_string(out, OWNER);
    buffer_repeat(out, '\0', padding(sizeof OWNER));
    buffer_add_text(out, buffer_text(&contents));
    buffer_repeat(out, '\0', padding(contents.size));
    out->failed |= contents.failed;
    buffer_free(&contents);
}

bool note_find(const struct reading *reading, struct text *contents)
{
    struct stream in = {reading_segment(reading, PT_NOTE)};
    if (!stream_has_more(&in))
        in.rest = reading_section(reading, NOTE_SECTION);
    uint32_t owner_size = get_fixed(&in, 4);
    uint32_t size = get_fixed(&in, 4);
    uint32_t type = get_fixed(&in, 4);
    struct text owner = get_bytes(&in, owner_size);
    get_bytes(&in, padding(owner_size));
    *contents = get_bytes(&in, size);
    return type == NOTE_TYPE && text_equal(owner, (struct text){OWNER, sizeof OWNER});
}

static bool read_map(struct stream *in, struct memory_map *map)
{
    const struct memory_map *named = memory_map_find(get_string(in, MOST_NAME_BYTES).data);
    uint32_t text_base = get_number(in);
    if (named)
        *map = *named;
    return stream_require(in, named && !memory_map_move_text(map, text_base));
}

/* The `size` bytes that the file loads at `address`, which must lie in one region; or nothing. */
static struct text find_bytes(const struct reading *reading, uint32_t address, uint32_t size)
{
    const struct memory_map *map = &reading->program->map;
    if (!memory_map_holds(map, address, size))
        return text_of("");
    for (size_t i = 0; i < reading->load_count; i++) {
        const struct load *load = &reading->loads[i];
        if (range_has(load->range, address)) {
            struct stream in = stream_at(load->bytes, address - load->range.first);
            return get_bytes(&in, size);
        }
    }
    return text_of("");
}

/* False when out of memory. */
static bool read_far_branches(struct stream *in, struct program *program)
{
    uint32_t count = get_number(in);
    stream_require(in, count <= MOST_STATEMENTS);
    for (; count > 0 && !in->failed; count--) {
        struct far_branch branch;
        branch.address = get_number(in);
        branch.word = get_number(in);
        branch.target = get_number(in);
        if (stream_require(in, branch.target % 4 == 0) && !VEC_PUSH(&program->far_branches, branch))
            return false;
    }
    return true;
}

static void read_dialect(struct stream *in, struct program *program)
{
    const struct dialect *dialect = dialect_find(get_string(in, MOST_NAME_BYTES));
    program->entry_link = get_number(in);
    program->default_handler = get_number(in);
    uint32_t heap_base = get_number(in);
    struct range data = program->map.regions[REGION_DATA];
    if (!stream_require(in, dialect && heap_base > data.first && heap_base <= data.last + 1))
        return;
    program->dialect = dialect;
    memory_map_adapt(&program->map, dialect);
    program->map.heap_base = heap_base;
}

bool note_read(struct reading *reading, struct text contents)
{
    struct program *program = reading->program;
    struct stream in = {contents};
    uint32_t version = get_number(&in);
    if (version > LATEST_VERSION)
        return reading_refuse(reading,
                              "this ELF file was written by a later phobos, in format %" PRIu32
                              "; this one reads up to format %d",
                              version, LATEST_VERSION);
    uint32_t flags = get_number(&in);
    program->delay_slots = flags & RUN_DELAY_SLOTS;
    program->writable_text = flags & RUN_WRITABLE_TEXT;
    program->entry = (uint32_t)reading->header.e_entry;
    read_map(&in, &program->map);

    uint32_t count = get_number(&in);
    stream_require(&in, version >= FIRST_VERSION && count <= MOST_STATEMENTS);
    for (size_t stored = 0; count > 0 && !in.failed; count--) {
        uint32_t address = get_number(&in);
        struct text bytes = find_bytes(reading, address, get_number(&in));
        stored += bytes.size;
        if (stream_require(&in, bytes.size > 0 && stored <= MOST_LOADED_BYTES) &&
            !program_store(program, address, bytes.data, bytes.size))
            return reading_no_memory(reading);
    }
    if (version >= FAR_BRANCHES_VERSION && !read_far_branches(&in, program))
        return reading_no_memory(reading);
    if (version >= DIALECTS_VERSION)
        read_dialect(&in, program);
    return !in.failed ||
           reading_refuse(reading, "this ELF file is damaged: its phobos note makes no sense");
}
