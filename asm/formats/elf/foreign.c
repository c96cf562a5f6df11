/* Another toolchain's executable says where its bytes go but not what memory surrounds them, and it
 * may lack start-up code. This supplies both, keeping as much of MARS's default map as fits. */
#include "formats/elf/reading.h"
#include "formats/elf/stream.h"
#include "isa/isa.h"

#include <inttypes.h>

enum {
    HEAP_BYTES = 64 << 20,
    PAGE_BYTES = 4096,
    STACK_ALIGNMENT = 8,
    SERVICE_EXIT2 = 17,

    /* After the code comes an empty word, which ends a run, and then where main returns to. */
    ENDING_WORDS = 3,
    ENDING_ROOM = 4 + 4 * ENDING_WORDS,
};

#define EMPTY_RANGE ((struct range){UINT32_MAX, 0})

static bool is_empty(struct range range)
{
    return range.first > range.last;
}

static bool overlap(struct range a, struct range b)
{
    return a.first <= b.last && b.first <= a.last;
}

static bool holds(struct range outer, struct range inner)
{
    return outer.first <= inner.first && inner.last <= outer.last;
}

/* The whole words that cover both. */
static struct range hull(struct range a, struct range b)
{
    return (struct range){(a.first < b.first ? a.first : b.first) & ~3U,
                          (a.last > b.last ? a.last : b.last) | 3};
}

/* Linux maps whole pages too, and the machine is quickest in a page that lies in one region. */
static struct range whole_pages(struct range range)
{
    return (struct range){range.first & -(uint32_t)PAGE_BYTES, range.last | (PAGE_BYTES - 1)};
}

static bool overlaps_variables(const struct reading *reading, struct range range)
{
    for (size_t i = 0; i < reading->load_count; i++) {
        const struct load *load = &reading->loads[i];
        if (load->writable && !load->runnable && overlap(range, load->range))
            return true;
    }
    return false;
}

/* Text is the load with the entry, or else the first with code, and all code and constants near. */
static struct range find_text(const struct reading *reading)
{
    struct range text = EMPTY_RANGE;
    for (size_t i = 0; i < reading->load_count; i++) {
        const struct load *load = &reading->loads[i];
        if (load->runnable &&
            (is_empty(text) || range_has(load->range, (uint32_t)reading->header.e_entry)))
            text = hull(load->range, load->range);
    }
    for (size_t i = 0; i < reading->load_count && !is_empty(text); i++) {
        const struct load *load = &reading->loads[i];
        struct range grown = hull(text, load->range);
        if ((load->runnable || !load->writable) && grown.last - grown.first < MOST_CODE_BYTES &&
            !overlaps_variables(reading, grown))
            text = grown;
    }
    return text;
}

/* Whether a load was linked for text, the kernel's memory or the devices. */
static bool has_home(const struct memory_map *map, const struct load *load)
{
    for (enum region region = 0; region < REGION_COUNT; region++) {
        if (region != REGION_DATA && region != REGION_STACK &&
            holds(map->regions[region], load->range))
            return true;
    }
    return false;
}

/* Makes the data region of `variables` and a heap. Where nothing is in the way it takes in MARS's
 * data block too, with the heap at its usual place, since programs draw at fixed addresses there.
 */
static void place_data(struct memory_map *map, struct range variables)
{
    struct range usual = {map->regions[REGION_DATA].first, map->heap_base - 1};
    struct range text = map->regions[REGION_TEXT];
    struct range data = hull(variables, usual);
    if (!is_empty(variables) && (overlap(data, text) || data.last - data.first >= MOST_DATA_SPAN))
        data = variables;

    uint64_t heap = ((uint64_t)data.last + STACK_ALIGNMENT) & -(uint64_t)STACK_ALIGNMENT;
    uint64_t end = heap + HEAP_BYTES;
    for (enum region region = 0; region < REGION_COUNT; region++) {
        uint32_t first = map->regions[region].first;
        if (region != REGION_DATA && first > data.last && first < end)
            end = first;
    }
    map->regions[REGION_DATA] = (struct range){data.first, (uint32_t)(end - 1)};
    map->extern_base = map->data_base = is_empty(variables) ? map->data_base : variables.first;
    map->heap_base = (uint32_t)(heap < end ? heap : end);
}

static bool make_map(struct reading *reading)
{
    struct memory_map *map = &reading->program->map;
    struct range text = find_text(reading), variables = EMPTY_RANGE;
    if (is_empty(text))
        return reading_refuse(reading, "this ELF file holds no code");
    if (text.last - text.first >= MOST_CODE_BYTES)
        return reading_refuse(reading, "this ELF file has more than %d MB of code and constants",
                              MOST_CODE_BYTES >> 20);
    if (text.last <= UINT32_MAX - ENDING_ROOM &&
        !overlaps_variables(reading, (struct range){text.last, text.last + ENDING_ROOM})) {
        text.last += ENDING_ROOM;
        reading->ending = text.last + 1 - 4 * ENDING_WORDS;
    }
    map->regions[REGION_TEXT] = text;

    for (size_t i = 0; i < reading->load_count; i++) {
        const struct load *load = &reading->loads[i];
        if (!has_home(map, load))
            variables = hull(variables, load->range);
    }
    if (!is_empty(variables) && variables.last - variables.first >= MOST_DATA_SPAN)
        return reading_refuse(reading, "this ELF file's data is spread over more than %d MB",
                              MOST_DATA_SPAN >> 20);
    place_data(map, variables);

    struct range data = map->regions[REGION_DATA];
    if (overlap(text, data))
        return reading_refuse(reading, "this ELF file has data on both sides of its code, or its "
                                       "code where the heap goes") ||
               reading_advise(reading, "link all the data above or below the code");
    for (size_t i = 0; i < 2; i++) {
        struct range taken = map->regions[i == 0 ? REGION_STACK : REGION_MMIO];
        if (overlap(text, taken) || overlap(data, taken))
            return reading_refuse(reading,
                                  "this ELF file reaches into 0x%08" PRIx32 "-0x%08" PRIx32
                                  ", which is kept for the %s",
                                  taken.first, taken.last, i == 0 ? "stack" : "devices");
    }
    if (!overlap(whole_pages(text), whole_pages(data))) {
        map->regions[REGION_TEXT] = whole_pages(text);
        map->regions[REGION_DATA] = whole_pages(data);
    }
    return true;
}

bool foreign_place(struct reading *reading)
{
    struct program *program = reading->program;
    program->compiled = program->delay_slots = true;
    program->map.name = "ELF";
    program->map.sp &= -(uint32_t)STACK_ALIGNMENT;
    struct stream registers =
        stream_at(reading_segment(reading, PT_MIPS_REGINFO), offsetof(Elf32_RegInfo, ri_gp_value));
    uint32_t gp = get_fixed(&registers, 4);
    if (gp != 0)
        program->map.gp = gp;
    if (!make_map(reading))
        return false;

    for (size_t i = 0; i < reading->load_count; i++) {
        const struct load *load = &reading->loads[i];
        if (load->writable && overlap(load->range, program->map.regions[REGION_TEXT]))
            program->writable_text = true;
        if (!program_store(program, load->range.first, load->bytes.data, load->bytes.size))
            return reading_no_memory(reading);
    }
    return true;
}

static const struct symbol *find_global(const struct program *program, const char *name)
{
    VEC_EACH(struct symbol *const, symbol, &program->symbols) {
        if ((*symbol)->global && (*symbol)->code && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    }
    return NULL;
}

/* Gives the entry somewhere to return to, where its result becomes the exit status. */
static bool add_ending(struct reading *reading)
{
    struct program *program = reading->program;
    const uint32_t words[ENDING_WORDS] = {
        isa_encode(INSN_ADDU, (uint32_t[]){REG_A0, REG_V0, REG_ZERO}),
        isa_encode(INSN_ADDIU, (uint32_t[]){REG_V0, REG_ZERO, SERVICE_EXIT2}),
        isa_encode(INSN_SYSCALL, NULL),
    };
    program->entry_link = reading->ending;
    struct symbol *symbol = arena_alloc(&program->arena, sizeof *symbol);
    if (!symbol || !VEC_PUSH(&program->symbols, symbol))
        return reading_no_memory(reading);
    *symbol = (struct symbol){"__after_main", reading->ending, sizeof words, .code = true};
    return program_store(program, reading->ending, words, sizeof words) ||
           reading_no_memory(reading);
}

bool foreign_start(struct reading *reading)
{
    struct program *program = reading->program;
    if (find_global(program, "__libc_start_main"))
        return reading_refuse(reading, "this ELF file uses the C library, which needs Linux") ||
               reading_advise(reading, "link it with -nostdlib, and call MARS's syscalls instead");

    /* With no __start, GNU ld names the start of the code as the entry, and lld names 0. */
    const struct symbol *start = find_global(program, "_start");
    const struct symbol *main = find_global(program, "main");
    struct range text = program->map.regions[REGION_TEXT];
    program->entry = (uint32_t)reading->header.e_entry;
    if ((reading->wants_start || !range_has(text, program->entry)) && (start || main))
        program->entry = start ? start->address : main->address;
    if (!range_has(text, program->entry) || program->entry % 4 != 0)
        return reading_refuse(
                   reading, "this ELF file starts at 0x%08" PRIx32 ", where it has no instruction",
                   program->entry) ||
               reading_advise(reading, "define main or __start, or name the entry with -e");
    bool returns = main && program->entry == main->address;
    return !returns || reading->ending == 0 || add_ending(reading);
}
