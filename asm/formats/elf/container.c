/* Whether a file is an executable that this machine can run, and if not, why. */
#include "formats/elf/reading.h"
#include "formats/elf/stream.h"

#include <inttypes.h>

/* The fields of e_flags that not every <elf.h> names. */
enum {
    FLAGS_ABI = 0x0000f000,
    FLAGS_ABI_O32 = 0x00001000,
    FLAGS_MICROMIPS = 0x02000000,
    FLAGS_MIPS16 = 0x04000000,
    FLAGS_ARCH_SHIFT = 28,
    FIRST_RELEASE_6 = 9,
};

static const char *machine_name(uint32_t machine)
{
    switch (machine) {
    case EM_386:
        return "x86";
    case EM_X86_64:
        return "x86-64";
    case EM_ARM:
    case EM_AARCH64:
        return "ARM";
    case EM_RISCV:
        return "RISC-V";
    case EM_PPC:
    case EM_PPC64:
        return "PowerPC";
    default:
        return "another processor";
    }
}

static bool require_bytes(struct reading *reading, uint64_t offset, uint64_t size, const char *what)
{
    if (size == 0 || offset + size <= reading->image.size)
        return true;
    return reading_refuse(reading,
                          "this ELF file is truncated: it has %zu bytes, and %s would end at "
                          "%" PRIu64,
                          reading->image.size, what, offset + size);
}

/* What is the same in every class and byte order, and so can be judged before libelf is asked. */
static bool check_identity(struct reading *reading)
{
    const uint8_t *bytes = (const uint8_t *)reading->image.data;
    if (!text_starts_with(reading->image, EXECUTABLE_MAGIC))
        return reading_refuse(reading, "this is not an ELF file");
    if (!require_bytes(reading, 0, sizeof(Elf32_Ehdr), "its header"))
        return false;

    bool big = bytes[EI_DATA] == ELFDATA2MSB;
    const uint8_t *field = bytes + offsetof(Elf32_Ehdr, e_machine);
    uint32_t machine = field[big] | (uint32_t)field[!big] << 8;
    if (machine != EM_MIPS)
        return reading_refuse(reading, "this ELF file is for %s, not MIPS",
                              machine_name(machine)) ||
               reading_advise(reading, "build it with mipsel-linux-gnu-gcc, or with clang "
                                       "--target=mipsel-linux-gnu");
    if (bytes[EI_CLASS] == ELFCLASS64)
        return reading_refuse(reading, "this ELF file is 64-bit, and phobos runs MIPS32") ||
               reading_advise(reading, "build it with -mabi=32 -march=mips32r2");
    if (big)
        return reading_refuse(reading,
                              "this ELF file is big-endian, and phobos is little-endian") ||
               reading_advise(reading, "build it with -EL");
    return true;
}

/* A count too large for the header is kept elsewhere, and libelf would take memory for them all. */
static bool has_countless_sections(const struct reading *reading)
{
    Elf32_Ehdr header;
    memcpy(&header, reading->image.data, sizeof header);
    return header.e_shnum >= SHN_LORESERVE || (header.e_shnum == 0 && header.e_shoff != 0);
}

static bool check_tables(struct reading *reading)
{
    const GElf_Ehdr *header = &reading->header;
    if (header->e_type == ET_REL)
        return reading_refuse(reading, "this is an object file, which has not been linked yet") ||
               reading_advise(reading, "link it with mipsel-linux-gnu-ld");
    if (header->e_type != ET_EXEC && header->e_type != ET_DYN)
        return reading_refuse(reading, "this ELF file is not an executable");
    if (!require_bytes(reading, header->e_phoff, header->e_phnum * sizeof(Elf32_Phdr),
                       "its table of segments") ||
        !require_bytes(reading, header->e_shoff, header->e_shnum * sizeof(Elf32_Shdr),
                       "its table of sections"))
        return false;
    if (header->e_phnum > MOST_SEGMENTS)
        return reading_refuse(reading, "this ELF file has more than %d segments", MOST_SEGMENTS);
    if (header->e_type == ET_DYN || reading_segment(reading, PT_INTERP).size > 0 ||
        reading_segment(reading, PT_DYNAMIC).size > 0)
        return reading_refuse(reading, "this ELF file is dynamically linked") ||
               reading_advise(reading, "link it with -static -nostdlib");
    return true;
}

static bool needs_wide_floats(const struct reading *reading)
{
    struct stream in = stream_at(reading_segment(reading, PT_MIPS_ABIFLAGS),
                                 offsetof(Elf_MIPS_ABIFlags_v0, fp_abi));
    uint32_t abi = get_fixed(&in, 1);
    return reading->header.e_flags & EF_MIPS_FP64 || abi == Val_GNU_MIPS_ABI_FP_OLD_64 ||
           abi == Val_GNU_MIPS_ABI_FP_64 || abi == Val_GNU_MIPS_ABI_FP_64A;
}

static bool check_variant(struct reading *reading)
{
    uint32_t flags = reading->header.e_flags, abi = flags & FLAGS_ABI;
    if (flags >> FLAGS_ARCH_SHIFT >= FIRST_RELEASE_6)
        return reading_refuse(reading, "this ELF file is for MIPS release 6, which encodes "
                                       "instructions differently") ||
               reading_advise(reading, "build it with -march=mips32r2");
    if (flags & EF_MIPS_ABI2 || (abi != 0 && abi != FLAGS_ABI_O32))
        return reading_refuse(reading, "this ELF file follows an ABI other than o32") ||
               reading_advise(reading, "build it with -mabi=32 -march=mips32r2");
    if (flags & (FLAGS_MICROMIPS | FLAGS_MIPS16))
        return reading_refuse(reading, "this ELF file holds %s code, and phobos runs MIPS32",
                              flags & FLAGS_MIPS16 ? "MIPS16" : "microMIPS") ||
               reading_advise(reading, "build it without -mips16 and -mmicromips");
    if (needs_wide_floats(reading))
        return reading_refuse(reading, "this ELF file needs 64-bit floating-point registers "
                                       "(FP64), and phobos's have 32 bits") ||
               reading_advise(reading, "build it with -mfp32 or -mfpxx");
    return true;
}

static bool add_load(struct reading *reading, const GElf_Phdr *header)
{
    if (!require_bytes(reading, header->p_offset, header->p_filesz, "a segment"))
        return false;
    uint64_t last = header->p_vaddr + header->p_memsz - 1;
    if (header->p_filesz > header->p_memsz || last > UINT32_MAX)
        return reading_refuse(reading,
                              "this ELF file is damaged: its segment at 0x%08" PRIx64
                              " has an impossible size",
                              header->p_vaddr);
    struct stream in = stream_at(reading->image, (size_t)header->p_offset);
    reading->loads[reading->load_count++] = (struct load){
        .range = {(uint32_t)header->p_vaddr, (uint32_t)last},
        .bytes = get_bytes(&in, (size_t)header->p_filesz),
        .writable = header->p_flags & PF_W,
        .runnable = header->p_flags & PF_X,
    };
    return true;
}

/* GNU ld leaves the headers at its usual address however far away the code is put. */
static bool holds_only_headers(const struct reading *reading, const GElf_Phdr *segment)
{
    if (segment->p_flags != PF_R || reading->header.e_shnum == 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reading->elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_PROGBITS &&
            header.sh_flags & SHF_ALLOC && header.sh_addr - segment->p_vaddr < segment->p_memsz)
            return false;
    }
    return true;
}

static bool list_loads(struct reading *reading)
{
    uint64_t stored = 0;
    for (int i = 0; i < reading->header.e_phnum; i++) {
        GElf_Phdr header;
        if (!gelf_getphdr(reading->elf, i, &header))
            return reading_refuse(reading, "this ELF file is damaged: %s", elf_errmsg(-1));
        if (header.p_type != PT_LOAD || header.p_memsz == 0 || holds_only_headers(reading, &header))
            continue;
        if (!add_load(reading, &header))
            return false;
        stored += header.p_filesz;
    }
    return stored <= MOST_LOADED_BYTES ||
           reading_refuse(reading, "this ELF file has more than %d MB of code and data",
                          MOST_LOADED_BYTES >> 20);
}

bool container_open(struct reading *reading)
{
    if (!check_identity(reading))
        return false;
    if (has_countless_sections(reading))
        return reading_refuse(reading, "this ELF file has more than %d sections",
                              SHN_LORESERVE - 1);
    elf_version(EV_CURRENT);
    reading->elf = elf_memory((char *)reading->image.data, reading->image.size);
    if (!reading->elf || !gelf_getehdr(reading->elf, &reading->header))
        return reading_refuse(reading, "this ELF file is damaged: its header makes no sense");
    return check_tables(reading) && check_variant(reading) && list_loads(reading);
}
