/* Lays a Program out as sections, and makes a file of them. libelf is no help here, since it writes
 * only to a file descriptor. */
#include "formats/elf/dwarf.h"
#include "formats/elf/note.h"
#include "formats/elf/source_record.h"
#include "formats/elf/stream.h"

enum {
    FLAGS_ABI_O32 = 0x1000
};

/* Every section that a file may have. The first are one for each region of memory. */
enum part {
    PART_NOTE = REGION_COUNT,
    PART_SOURCE,
    PART_INFO,
    PART_ABBREVIATIONS,
    PART_LINES,
    PART_SYMBOLS,
    PART_SYMBOL_NAMES,
    PART_SECTION_NAMES,
    PART_COUNT
};

// clang-format off
static const struct {
    const char *name;
    uint32_t type, flags, alignment;
} kinds[PART_COUNT] = {
    [REGION_TEXT]        = {".text",               SHT_PROGBITS,   SHF_ALLOC | SHF_EXECINSTR, 4},
    [REGION_DATA]        = {".data",               SHT_PROGBITS,   SHF_ALLOC | SHF_WRITE,     4},
    [REGION_STACK]       = {".stack",              SHT_PROGBITS,   SHF_ALLOC | SHF_WRITE,     4},
    [REGION_KERNEL_TEXT] = {".ktext",              SHT_PROGBITS,   SHF_ALLOC | SHF_EXECINSTR, 4},
    [REGION_KERNEL_DATA] = {".kdata",              SHT_PROGBITS,   SHF_ALLOC | SHF_WRITE,     4},
    [REGION_MMIO]        = {".mmio",               SHT_PROGBITS,   SHF_ALLOC | SHF_WRITE,     4},
    [PART_NOTE]          = {NOTE_SECTION,          SHT_NOTE,       0, 4},
    [PART_SOURCE]        = {SOURCE_RECORD_SECTION, SHT_PROGBITS,   0, 1},
    [PART_INFO]          = {".debug_info",         SHT_MIPS_DWARF, 0, 1},
    [PART_ABBREVIATIONS] = {".debug_abbrev",       SHT_MIPS_DWARF, 0, 1},
    [PART_LINES]         = {".debug_line",         SHT_MIPS_DWARF, 0, 1},
    [PART_SYMBOLS]       = {".symtab",             SHT_SYMTAB,     0, 4},
    [PART_SYMBOL_NAMES]  = {".strtab",             SHT_STRTAB,     0, 1},
    [PART_SECTION_NAMES] = {".shstrtab",           SHT_STRTAB,     0, 1},
};
// clang-format on

/* A part with no bytes is left out of the file. */
struct layout {
    const struct program *program;
    struct buffer bytes[PART_COUNT];
    struct range used[REGION_COUNT]; /* empty while first > last */
    uint32_t name_offsets[PART_COUNT];
    uint32_t local_count;
};

static uint16_t section_index(const struct layout *layout, size_t part)
{
    uint16_t index = 1;
    for (size_t before = 0; before < part; before++) {
        if (layout->bytes[before].size > 0)
            index++;
    }
    return index;
}

static void mark_used(struct layout *layout, uint32_t address, size_t size)
{
    const struct memory_map *map = &layout->program->map;
    enum region region = memory_map_region(map, address);
    if (region == REGION_NONE || size == 0)
        return;
    struct range *used = &layout->used[region];
    uint32_t room = map->regions[region].last - address;
    uint32_t last = address + (size - 1 < room ? (uint32_t)size - 1 : room);
    if (address < used->first)
        used->first = address & ~3U;
    if (last > used->last)
        used->last = last;
}

/* Each region's section runs from the first byte that the source fills or reserves to the last. */
static void lay_out_memory(struct layout *layout)
{
    const struct program *program = layout->program;
    for (enum region region = 0; region < REGION_COUNT; region++)
        layout->used[region] = (struct range){UINT32_MAX, 0};
    VEC_EACH(const struct segment, segment, &program->segments)
        mark_used(layout, segment->address, segment->bytes.count);
    VEC_EACH(const struct datum, datum, &program->data)
        mark_used(layout, datum->address, datum->size);
    VEC_EACH(struct symbol *const, symbol, &program->symbols)
        mark_used(layout, (*symbol)->address, (*symbol)->size);

    for (enum region region = 0; region < REGION_COUNT; region++) {
        struct range used = layout->used[region];
        if (used.first <= used.last)
            buffer_repeat(&layout->bytes[region], '\0', (size_t)(used.last - used.first) + 1);
    }
    VEC_EACH(const struct segment, segment, &program->segments) {
        enum region region = memory_map_region(&program->map, segment->address);
        if (!layout->bytes[region].failed)
            memcpy(layout->bytes[region].data + (segment->address - layout->used[region].first),
                   segment->bytes.items, segment->bytes.count);
    }
}

static void add_symbol_entry(struct layout *layout, const char *name, Elf32_Sym entry)
{
    entry.st_name = (uint32_t)layout->bytes[PART_SYMBOL_NAMES].size;
    put_string(&layout->bytes[PART_SYMBOL_NAMES], name);
    buffer_add(&layout->bytes[PART_SYMBOLS], &entry, sizeof entry);
}

static void add_symbol(struct layout *layout, const struct symbol *symbol)
{
    /* A label after the last byte still belongs to the section. */
    enum region region = memory_map_region(&layout->program->map, symbol->address);
    bool placed = region != REGION_NONE && layout->bytes[region].size > 0 &&
                  symbol->address - layout->used[region].first <= layout->bytes[region].size;
    int type = !symbol->code ? STT_OBJECT : symbol->global ? STT_FUNC : STT_NOTYPE;
    int binding = symbol->global ? STB_GLOBAL : STB_LOCAL;
    add_symbol_entry(layout, symbol->name,
                     (Elf32_Sym){
                         .st_value = symbol->address,
                         .st_size = symbol->size,
                         .st_info = (uint8_t)ELF32_ST_INFO(binding, type),
                         .st_shndx = placed ? section_index(layout, region) : SHN_ABS,
                     });
}

static void lay_out_symbols(struct layout *layout)
{
    add_symbol_entry(layout, "", (Elf32_Sym){0});
    VEC_EACH(struct symbol *const, symbol, &layout->program->symbols) {
        if (!(*symbol)->global)
            add_symbol(layout, *symbol);
    }
    layout->local_count = (uint32_t)(layout->bytes[PART_SYMBOLS].size / sizeof(Elf32_Sym));
    VEC_EACH(struct symbol *const, symbol, &layout->program->symbols) {
        if ((*symbol)->global)
            add_symbol(layout, *symbol);
    }
}

/* False when out of memory. */
static bool lay_out(struct layout *layout, const struct executable_options *options)
{
    struct buffer *bytes = layout->bytes;
    lay_out_memory(layout);
    lay_out_symbols(layout);
    note_write(&bytes[PART_NOTE], layout->program);
    if (!options->omit_source)
        source_record_write(&bytes[PART_SOURCE], layout->program);
    dwarf_write(
        (struct dwarf_sections){&bytes[PART_INFO], &bytes[PART_ABBREVIATIONS], &bytes[PART_LINES]},
        layout->program, options->folder);

    bool failed = false;
    put_string(&bytes[PART_SECTION_NAMES], "");
    for (size_t part = 0; part < PART_COUNT; part++) {
        layout->name_offsets[part] = (uint32_t)bytes[PART_SECTION_NAMES].size;
        if (bytes[part].size > 0)
            put_string(&bytes[PART_SECTION_NAMES], kinds[part].name);
        failed |= bytes[part].failed;
    }
    return !failed;
}

static size_t aligned(size_t offset, size_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static Elf32_Shdr section_of(const struct layout *layout, size_t part, size_t offset)
{
    Elf32_Shdr section = {
        .sh_name = layout->name_offsets[part],
        .sh_type = kinds[part].type,
        .sh_flags = kinds[part].flags,
        .sh_addr = part < REGION_COUNT ? layout->used[part].first : 0,
        .sh_offset = (uint32_t)offset,
        .sh_size = (uint32_t)layout->bytes[part].size,
        .sh_addralign = kinds[part].alignment,
    };
    if (part == PART_SYMBOLS) {
        section.sh_link = section_index(layout, PART_SYMBOL_NAMES);
        section.sh_info = layout->local_count;
        section.sh_entsize = sizeof(Elf32_Sym);
    }
    return section;
}

static Elf32_Phdr segment_of(const Elf32_Shdr *section)
{
    bool loaded = section->sh_flags & SHF_ALLOC;
    return (Elf32_Phdr){
        .p_type = loaded ? PT_LOAD : PT_NOTE,
        .p_offset = section->sh_offset,
        .p_vaddr = section->sh_addr,
        .p_paddr = section->sh_addr,
        .p_filesz = section->sh_size,
        .p_memsz = loaded ? section->sh_size : 0,
        .p_flags = PF_R | (section->sh_flags & SHF_WRITE ? PF_W : 0U) |
                   (section->sh_flags & SHF_EXECINSTR ? PF_X : 0U),
        .p_align = section->sh_addralign,
    };
}

static int compare_segments(const void *a, const void *b)
{
    const Elf32_Phdr *left = a, *right = b;
    return (left->p_vaddr > right->p_vaddr) - (left->p_vaddr < right->p_vaddr);
}

static Elf32_Ehdr header_of(const struct layout *layout)
{
    return (Elf32_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = EM_MIPS,
        .e_version = EV_CURRENT,
        .e_entry = layout->program->entry,
        .e_phoff = sizeof(Elf32_Ehdr),
        .e_flags = EF_MIPS_ARCH_32 | FLAGS_ABI_O32 | EF_MIPS_NOREORDER,
        .e_ehsize = sizeof(Elf32_Ehdr),
        .e_phentsize = sizeof(Elf32_Phdr),
        /* The note follows the regions, and it and each of them is a segment too. */
        .e_phnum = section_index(layout, PART_NOTE),
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = section_index(layout, PART_COUNT),
        .e_shstrndx = section_index(layout, PART_SECTION_NAMES),
    };
}

/* The file is its header, the table of segments, the sections, and the table of sections. */
static const char *write_file(struct buffer *out, const struct layout *layout)
{
    Elf32_Ehdr header = header_of(layout);
    Elf32_Shdr sections[1 + PART_COUNT] = {0};
    size_t size = header.e_phoff + header.e_phnum * sizeof(Elf32_Phdr);
    for (size_t part = 0; part < PART_COUNT; part++) {
        if (layout->bytes[part].size == 0)
            continue;
        size = aligned(size, kinds[part].alignment);
        sections[section_index(layout, part)] = section_of(layout, part, size);
        size += layout->bytes[part].size;
    }
    size = aligned(size, 4);
    header.e_shoff = (uint32_t)size;
    size += header.e_shnum * sizeof(Elf32_Shdr);
    if (size > MOST_EXECUTABLE_BYTES)
        return "it would be larger than phobos reads";

    Elf32_Phdr segments[PART_NOTE + 1];
    for (size_t i = 0; i < header.e_phnum; i++)
        segments[i] = segment_of(&sections[i + 1]);
    qsort(segments, header.e_phnum - 1U, sizeof *segments, compare_segments);

    char *file = buffer_extend(out, size);
    if (!file)
        return "out of memory";
    memset(file, 0, size);
    memcpy(file, &header, sizeof header);
    memcpy(file + header.e_phoff, segments, header.e_phnum * sizeof *segments);
    memcpy(file + header.e_shoff, sections, header.e_shnum * sizeof *sections);
    for (size_t part = 0; part < PART_COUNT; part++) {
        const struct buffer *bytes = &layout->bytes[part];
        if (bytes->size > 0)
            memcpy(file + sections[section_index(layout, part)].sh_offset, bytes->data,
                   bytes->size);
    }
    return NULL;
}

const char *executable_write(struct buffer *out, const struct program *program,
                             const struct executable_options *options)
{
    struct layout layout = {program};
    const char *problem = "out of memory";
    if (lay_out(&layout, options))
        problem = write_file(out, &layout);
    for (size_t part = 0; part < PART_COUNT; part++)
        buffer_free(&layout.bytes[part]);
    return problem;
}
