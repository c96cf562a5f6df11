/* All that a Program knows of its source, as an ELF section: the files, and the symbols, constants,
 * statements and data with their places. The standard tables cannot hold macro uses, label operands
 * or the types of data, which explanations and checks need.
 *
 * It is a stored format, set out in docs/elf.md and covered by the note's version. */
#ifndef PHOBOS_FORMATS_ELF_SOURCE_RECORD_H
#define PHOBOS_FORMATS_ELF_SOURCE_RECORD_H

#include "formats/elf/reading.h"

/* GNU strip removes a section whose name starts with ".line", as whoever runs it will expect. */
#define SOURCE_RECORD_SECTION ".lines.phobos"

/* An entry is its tag, then its fields as a block. A reader skips tags and last fields that it does
 * not know. Entries refer to earlier ones by their number among those of one tag, from 1. */
enum entry_tag {
    TAG_FILE = 1,
    TAG_MODULE = 2,
    TAG_EXPANSION = 3,
    TAG_SYMBOL = 4,
    TAG_STATEMENT = 5,
    TAG_DATUM = 6,
    TAG_CONSTANT = 7,
};

enum {
    SYMBOL_IS_GLOBAL = 1 << 0,
    SYMBOL_IS_CODE = 1 << 1,
};

/* These are stored by their values, so new ones go last. */
_Static_assert(DATUM_SPACE == 0 && DATUM_BYTE == 1 && DATUM_HALF == 2 && DATUM_WORD == 3 &&
                   DATUM_FLOAT == 4 && DATUM_DOUBLE == 5 && DATUM_ASCII == 6 && DATUM_ASCIIZ == 7,
               "stored in ELF files");

void source_record_write(struct buffer *out, const struct program *program);
bool source_record_read(struct reading *reading, struct text record);

#endif
