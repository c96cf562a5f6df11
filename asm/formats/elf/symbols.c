/* The symbol table of an executable that has no record of its source. */
#include "formats/elf/reading.h"
#include "formats/elf/stream.h"
#include "source/limits.h"

/* What linkers and compilers define for themselves, which would hide the user's names. */
static bool is_clutter(struct text name)
{
    static const char *const names[] = {
        "_ftext", "_fdata",      "_fbss", "_edata",
        "_end",   "__bss_start", "_gp",   "_GLOBAL_OFFSET_TABLE_",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_is(name, names[i]))
            return true;
    }
    return name.size == 0 || text_starts_with(name, "$") || text_starts_with(name, ".L");
}

static bool is_in_code(const struct reading *reading, const GElf_Sym *entry)
{
    GElf_Shdr header;
    return GELF_ST_TYPE(entry->st_info) != STT_OBJECT &&
           gelf_getshdr(elf_getscn(reading->elf, entry->st_shndx), &header) &&
           header.sh_flags & SHF_EXECINSTR;
}

static bool add_symbol(struct reading *reading, const GElf_Sym *entry, struct text name)
{
    struct program *program = reading->program;
    uint32_t address = (uint32_t)entry->st_value;
    enum region region = memory_map_region(&program->map, address);
    if (region == REGION_NONE)
        return true;
    uint64_t room = (uint64_t)program->map.regions[region].last - address + 1;

    struct symbol *symbol = arena_alloc(&program->arena, sizeof *symbol);
    const char *copy = arena_copy(&program->arena, name);
    if (!symbol || !copy || !VEC_PUSH(&program->symbols, symbol))
        return reading_no_memory(reading);
    *symbol = (struct symbol){
        .name = copy,
        .address = address,
        .size = (uint32_t)(entry->st_size < room ? entry->st_size : room),
        .global = GELF_ST_BIND(entry->st_info) != STB_LOCAL,
        .code = region_is_text(region) && is_in_code(reading, entry),
    };
    return true;
}

static Elf_Data *find_table(const struct reading *reading)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reading->elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB)
            return elf_getdata(section, NULL);
    }
    return NULL;
}

bool symbols_read(struct reading *reading)
{
    Elf_Data *table = find_table(reading);
    struct text names = reading_section(reading, ".strtab");
    size_t name_bytes = 0;
    GElf_Sym entry;
    for (int i = 0;
         i < MOST_NAMES && name_bytes < MOST_SOURCE_BYTES && table && gelf_getsym(table, i, &entry);
         i++) {
        struct stream in = stream_at(names, entry.st_name);
        struct text name = get_string(&in, MOST_NAME_BYTES);
        name_bytes += name.size;
        if (entry.st_shndx == SHN_UNDEF)
            reading->wants_start |= text_is(name, "__start");
        else if (entry.st_shndx < SHN_LORESERVE && GELF_ST_TYPE(entry.st_info) <= STT_FUNC &&
                 !is_clutter(name) && !add_symbol(reading, &entry, name))
            return false;
    }
    return true;
}
