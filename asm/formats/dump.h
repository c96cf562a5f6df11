/* Memory written out in MARS's dump formats. */
#ifndef PHOBOS_FORMATS_DUMP_H
#define PHOBOS_FORMATS_DUMP_H

#include "program/program.h"

enum dump_format {
    DUMP_ASCII_TEXT,
    DUMP_BINARY,
    DUMP_BINARY_TEXT,
    DUMP_HEX_TEXT,
    DUMP_INTEL_HEX,
    DUMP_SEGMENT_WINDOW,
    DUMP_FORMAT_COUNT
};

extern const char *const dump_format_names[DUMP_FORMAT_COUNT];

/* The format with exactly this name, or DUMP_FORMAT_COUNT. */
enum dump_format dump_format_find(const char *name);

/* Memory as it is now, which after a run is no longer what was assembled. */
struct word_source {
    const void *context;

    /* False for an address that holds nothing. */
    bool (*read)(const void *context, uint32_t address, uint32_t *word);
};

/* Appends the words from `first` up to, but not including, `end` or the first that holds nothing.
 * Returns how many there were; if none, it appends nothing. */
size_t dump_words(struct buffer *out, enum dump_format format, const struct program *program,
                  struct word_source source, uint32_t first, uint64_t end);

/* Appends a word as four characters, the high byte first, each three columns wide. */
void dump_ascii_word(struct buffer *out, uint32_t word);

#endif
