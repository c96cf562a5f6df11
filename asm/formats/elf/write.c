/* Lays a Program out as sections, and has libelf make a file of them. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): libelf wants a descriptor

#include "formats/elf/dwarf.h"
#include "formats/elf/note.h"
#include "formats/elf/source_record.h"
#include "formats/elf/stream.h"

#include <errno.h>
#include <stdio.h>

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

static bool add_section(Elf *elf, const struct layout *layout, size_t part)
{
    Elf_Scn *section = elf_newscn(elf);
    Elf_Data *data = elf_newdata(section);
    Elf32_Shdr *header = elf32_getshdr(section);
    if (!data || !header)
        return false;
    data->d_buf = layout->bytes[part].data;
    data->d_size = layout->bytes[part].size;
    data->d_align = kinds[part].alignment;
    header->sh_name = layout->name_offsets[part];
    header->sh_type = kinds[part].type;
    header->sh_flags = kinds[part].flags;
    header->sh_addr = part < REGION_COUNT ? layout->used[part].first : 0;
    if (part == PART_SYMBOLS) {
        data->d_type = ELF_T_SYM;
        header->sh_link = section_index(layout, PART_SYMBOL_NAMES);
        header->sh_info = layout->local_count;
    }
    return true;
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

static bool fill_file(Elf *elf, const struct layout *layout)
{
    /* The note follows the regions, and it and each of them is a segment too. */
    size_t segment_count = section_index(layout, PART_NOTE);
    Elf32_Ehdr *header = elf32_newehdr(elf);
    Elf32_Phdr *segments = elf32_newphdr(elf, segment_count);
    if (!header || !segments)
        return false;
    header->e_ident[EI_DATA] = ELFDATA2LSB;
    header->e_type = ET_EXEC;
    header->e_machine = EM_MIPS;
    header->e_version = EV_CURRENT;
    header->e_entry = layout->program->entry;
    header->e_flags = EF_MIPS_ARCH_32 | FLAGS_ABI_O32 | EF_MIPS_NOREORDER;
    header->e_shstrndx = section_index(layout, PART_SECTION_NAMES);
    for (size_t part = 0; part < PART_COUNT; part++) {
        if (layout->bytes[part].size > 0 && !add_section(elf, layout, part))
            return false;
    }
    if (elf_update(elf, ELF_C_NULL) < 0) /* works out the offsets */
        return false;
    for (size_t i = 0; i < segment_count; i++)
        segments[i] = segment_of(elf32_getshdr(elf_getscn(elf, i + 1)));
    qsort(segments, segment_count - 1, sizeof *segments, compare_segments);
    return true;
}

static const char *write_through(FILE *scratch, const struct layout *layout, struct buffer *out)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fileno(scratch), ELF_C_WRITE, NULL);
    int64_t size = elf && fill_file(elf, layout) ? elf_update(elf, ELF_C_WRITE) : -1;
    const char *problem = size < 0 ? elf_errmsg(-1) : NULL;
    elf_end(elf);
    if (size < 0)
        return problem;
    if (size > MOST_EXECUTABLE_BYTES)
        return "it would be larger than phobos reads";
    char *room = buffer_extend(out, (size_t)size);
    if (!room || fseek(scratch, 0, SEEK_SET) != 0 || fread(room, (size_t)size, 1, scratch) != 1)
        return strerror(errno);
    return NULL;
}

const char *executable_write(struct buffer *out, const struct program *program,
                             const struct executable_options *options)
{
    struct layout layout = {program};
    const char *problem = "out of memory";
    if (lay_out(&layout, options)) {
        FILE *scratch = tmpfile();
        problem = scratch ? write_through(scratch, &layout, out) : "no temporary file can be made";
        if (scratch)
            fclose(scratch);
    }
    for (size_t part = 0; part < PART_COUNT; part++)
        buffer_free(&layout.bytes[part]);
    return problem;
}
