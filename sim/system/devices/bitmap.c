#include "system/devices/bitmap.h"

#include "machine/saving.h"
#include "support/bytes.h"

enum {
    COLOUR_BITS = 0xffffff
};

static void note_store(struct observer *self, struct machine *machine, const struct access *access)
{
    (void)machine;
    uint32_t word = (access->address - self->watched.first) / 4;
    ((struct bitmap *)self)->stored[word / 8] |= (uint8_t)(access->store << word % 8);
}

static void *save(struct observer *self, size_t *size)
{
    const struct bitmap *bitmap = (struct bitmap *)self;
    return save_bytes(bitmap->stored, bitmap->stored_bytes, size);
}

static bool restore(struct observer *self, const void *saved)
{
    struct bitmap *bitmap = (struct bitmap *)self;
    memcpy(bitmap->stored, saved, bitmap->stored_bytes);
    return true;
}

/* The smallest run of words that covers the bytes other than 0 assembled in `range`. Its first
 * address is above its last if there are none. */
static struct range assembled_within(const struct program *program, struct range range)
{
    struct range found = {UINT32_MAX, 0};
    VEC_EACH(const struct segment, segment, &program->segments) {
        for (size_t i = 0; i < segment->bytes.count; i++) {
            uint32_t address = segment->address + (uint32_t)i;
            if (!segment->bytes.items[i] || !range_has(range, address))
                continue;
            found.first = address < found.first ? address & ~3U : found.first;
            found.last = address > found.last ? address | 3 : found.last;
        }
    }
    return found;
}

static struct range memory_shown(const struct memory_map *map,
                                 const struct bitmap_settings *settings)
{
    struct extent grid = bitmap_grid(settings);
    uint32_t wanted = grid.width * grid.height * 4 - 1;
    uint32_t room = map->regions[memory_map_region(map, settings->base)].last - settings->base;
    return (struct range){settings->base, settings->base + (wanted < room ? wanted : room)};
}

struct bitmap *bitmap_new(struct machine *machine, const struct bitmap_settings *settings)
{
    struct bitmap *bitmap = calloc(1, sizeof *bitmap);
    if (!bitmap)
        return NULL;
    bitmap->settings = *settings;
    bitmap->machine = machine;
    bitmap->memory = memory_shown(&machine->program->map, settings);
    struct range watched = assembled_within(machine->program, bitmap->memory);
    if (watched.first > watched.last)
        return bitmap;

    bitmap->stored_bytes = (watched.last - watched.first) / 4 / 8 + 1;
    bitmap->stored = calloc(bitmap->stored_bytes, 1);
    if (!bitmap->stored) {
        free(bitmap);
        return NULL;
    }
    bitmap->observer = (struct observer){.access = note_store,
                                         .watched = watched,
                                         .save = save,
                                         .restore = restore,
                                         .discard = discard_bytes};
    machine_attach(machine, &bitmap->observer);
    return bitmap;
}

void bitmap_free(struct bitmap *bitmap)
{
    if (bitmap)
        free(bitmap->stored);
    free(bitmap);
}

static bool read_colours(const struct machine *machine, struct extent grid, struct range memory,
                         struct picture *picture)
{
    if (!picture_reset(picture, grid.width, grid.height))
        return false;
    uint32_t *colours = picture->colours.items;
    machine_peek(machine, memory.first, colours, memory.last - memory.first + 1);
    for (size_t i = 0; i < picture->colours.count; i++)
        colours[i] &= COLOUR_BITS;
    return true;
}

bool bitmap_read(const struct bitmap *bitmap, struct picture *picture)
{
    struct range memory = bitmap->memory, watched = bitmap->observer.watched;
    if (!read_colours(bitmap->machine, bitmap_grid(&bitmap->settings), memory, picture))
        return false;
    uint32_t *colours = picture->colours.items;
    for (uint32_t word = 0; bitmap->stored && word <= (watched.last - watched.first) / 4; word++) {
        if (!(bitmap->stored[word / 8] >> word % 8 & 1))
            colours[(watched.first - memory.first) / 4 + word] = 0;
    }
    return true;
}

bool bitmap_read_unconnected(const struct machine *machine, const struct bitmap_settings *settings,
                             struct picture *picture)
{
    struct range memory = memory_shown(&machine->program->map, settings);
    if (!read_colours(machine, bitmap_grid(settings), memory, picture))
        return false;
    VEC_EACH(const struct segment, segment, &machine->program->segments) {
        for (size_t i = (0 - segment->address) % 4; i < segment->bytes.count; i += 4) {
            uint32_t address = segment->address + (uint32_t)i;
            if (!range_has(memory, address))
                continue;
            size_t left = segment->bytes.count - i;
            uint32_t assembled = bytes_get(segment->bytes.items + i, left < 4 ? (unsigned)left : 4);
            uint32_t *colour = &picture->colours.items[(address - memory.first) / 4];
            if (*colour == (assembled & COLOUR_BITS))
                *colour = 0;
        }
    }
    return true;
}
