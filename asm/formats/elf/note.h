/* The ELF note that says how an assembled program runs, and which of its bytes were assembled.
 * It is a stored format, set out in docs/elf.md: every later release must read each version. */
#ifndef PHOBOS_FORMATS_ELF_NOTE_H
#define PHOBOS_FORMATS_ELF_NOTE_H

#include "formats/elf/reading.h"

#define NOTE_SECTION ".note.phobos"

/* Appends the whole note, with its header. */
void note_write(struct buffer *out, const struct program *program);

/* Finds what the note holds. False if the file has none, and so is another toolchain's. */
bool note_find(const struct reading *reading, struct text *contents);

/* Sets the program's memory map, options and entry, and stores its bytes. */
bool note_read(struct reading *reading, struct text contents);

#endif
