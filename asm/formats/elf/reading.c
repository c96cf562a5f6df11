#include "formats/elf/reading.h"

#include "formats/elf/stream.h"

bool reading_refuse(struct reading *reading, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diagnostics_vadd(reading->messages, SEVERITY_ERROR, CODE_BAD_ELF,
                     (struct span){.file = reading->file}, format, args);
    va_end(args);
    return false;
}

bool reading_no_memory(struct reading *reading)
{
    reading->messages->out_of_memory = true;
    return false;
}

bool reading_advise(struct reading *reading, const char *advice)
{
    struct diagnostics *messages = reading->messages;
    if (!messages->out_of_memory)
        diagnostics_remark(messages, *VEC_LAST(&messages->list), REMARK_HELP, NOWHERE, "%s",
                           advice);
    return false;
}

static struct text part_of_image(const struct reading *reading, uint64_t offset, uint64_t size)
{
    struct stream in = stream_at(reading->image, (size_t)offset);
    return get_bytes(&in, (size_t)size);
}

static struct text contents_of(const struct reading *reading, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS ||
        header.sh_flags & SHF_COMPRESSED)
        return text_of("");
    return part_of_image(reading, header.sh_offset, header.sh_size);
}

struct text reading_section(const struct reading *reading, const char *name)
{
    struct text names = contents_of(reading, elf_getscn(reading->elf, reading->header.e_shstrndx));
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reading->elf, section));) {
        GElf_Shdr header;
        struct stream in = stream_at(names, gelf_getshdr(section, &header) ? header.sh_name : 0);
        if (text_is(get_string(&in, strlen(name)), name))
            return contents_of(reading, section);
    }
    return text_of("");
}

struct text reading_segment(const struct reading *reading, uint32_t type)
{
    for (int i = 0; i < reading->header.e_phnum; i++) {
        GElf_Phdr header;
        if (gelf_getphdr(reading->elf, i, &header) && header.p_type == type)
            return part_of_image(reading, header.p_offset, header.p_filesz);
    }
    return text_of("");
}
