/* An executable on its way to becoming a Program, and the steps that take it there. Each step
 * returns false once the file is refused or memory has run out. */
#ifndef PHOBOS_FORMATS_ELF_READING_H
#define PHOBOS_FORMATS_ELF_READING_H

#include "formats/elf/executable.h"

#include <gelf.h>

/* A loadable segment. Its bytes lie in the file, and its addresses do not wrap. */
struct load {
    struct range range;
    struct text bytes; /* the first of the range; the rest are zero */
    bool writable, runnable;
};

struct reading {
    struct program *program;
    const struct source_file *file; /* the executable itself */
    const struct file_reader *sources;
    struct diagnostics *messages;

    struct text image;
    Elf *elf;
    GElf_Ehdr header;
    struct load loads[MOST_SEGMENTS];
    size_t load_count;

    uint32_t ending;  /* where there is room for code that main returns to, or 0 */
    bool wants_start; /* the linker looked for __start in vain */
};

/* Both return false. */
bool reading_refuse(struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);
bool reading_no_memory(struct reading *reading);

/* Suggests a remedy for the refusal just made, and returns false. */
bool reading_advise(struct reading *reading, const char *advice);

/* The contents of the section called `name`; empty if it is missing, damaged or compressed. */
struct text reading_section(const struct reading *reading, const char *name);

/* The contents of the first segment of a type; empty if there is none. */
struct text reading_segment(const struct reading *reading, uint32_t type);

/* container.c: opens the image and lists its loads, if it is a program for this machine. */
bool container_open(struct reading *reading);

/* symbols.c: adds the symbols of the symbol table that name something in the memory map. */
bool symbols_read(struct reading *reading);

/* foreign.c: for another toolchain's file, makes a memory map around the loads and stores them;
 * then, once the symbols are in, chooses where and how to start. */
bool foreign_place(struct reading *reading);
bool foreign_start(struct reading *reading);

#endif
