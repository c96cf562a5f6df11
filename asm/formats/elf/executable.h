/* Programs as ELF files: little-endian MIPS32 executables. docs/elf.md describes what is written.
 */
#ifndef PHOBOS_FORMATS_ELF_EXECUTABLE_H
#define PHOBOS_FORMATS_ELF_EXECUTABLE_H

#include "diagnostics/diagnostic.h"
#include "program/program.h"
#include "source/reader.h"

#define EXECUTABLE_MAGIC "\177ELF"

/* The most that is read. docs/limits.md lists the same numbers. */
enum {
    MOST_EXECUTABLE_BYTES = 128 << 20,
    MOST_SEGMENTS = 64,
    MOST_LOADED_BYTES = 64 << 20, /* stored in the file */
    MOST_CODE_BYTES = 16 << 20,   /* from the first instruction or constant to the last */
    MOST_DATA_SPAN = 320 << 20,   /* from the first variable to the last */
    MOST_NAME_BYTES = 4096,       /* of a symbol or a path in another toolchain's file */
};

struct executable_options {
    const char *folder; /* where the paths of the sources start from */
    bool omit_source;
};

/* Appends an assembled program as an executable. Returns NULL, or why it could not. */
const char *executable_write(struct buffer *out, const struct program *program,
                             const struct executable_options *options);

/* Reads the executable called `path`, whose bytes are in `*image` and may be changed. Sources that
 * it names but does not hold are looked for through `sources`.
 *
 * As with `assemble`, a refusal is an error in `messages`, a Program comes back even then, and NULL
 * means out of memory. */
struct program *executable_read(const char *path, struct buffer *image,
                                const struct file_reader *sources, struct diagnostics *messages);

#endif
