/* Dumps as a user asks for them, with numbers written as MARS reads them. */
#ifndef PHOBOS_SESSION_DUMPS_H
#define PHOBOS_SESSION_DUMPS_H

#include "formats/dump.h"
#include "machine/machine.h"

struct dump_request {
    const char *segment, *format, *path;
};

/* A signed 32-bit number in decimal, hex after 0x or octal after 0. With `any_bits`, hex may also
 * set the top bit. */
bool parse_mars_number(struct text text, bool any_bits, int32_t *value);

/* Two addresses of words, as in 0x10010000-0x10010040, the lower first. */
bool parse_word_range(const char *text, uint32_t *low, uint32_t *high);

/* Finds what ".text", ".data" or a range covers. A range leaves out its upper bound. */
bool dump_find_segment(const char *segment, const struct memory_map *map, uint32_t *first,
                       uint64_t *end);

struct word_source machine_words(const struct machine *machine);

#endif
