/* What the checks know about each value: a tag beside every register and every word of memory.
 *
 *  31      10 9      8 7    5   4   3       0
 * |  detail  | format | kind | 1 | bad bytes |
 *
 * A byte is bad if the program has no right to rely on it. A word of memory that was never stored
 * to has the tag 0. */
#ifndef PHOBOS_ANALYSIS_CHECKS_SHADOW_H
#define PHOBOS_ANALYSIS_CHECKS_SHADOW_H

#include "machine/memory.h"
#include "program/memory_map.h"

#include <string.h>

enum tag_kind {
    TAG_NUMBER,  /* the detail is the place of a syscall that left it in $v0, or 0 */
    TAG_POINTER, /* the detail is the object that it was made from */
    TAG_LINK,    /* a return address */

    /* The bad kinds. */
    TAG_UNSET, /* the detail is the register that was never set */
    TAG_STALE, /* the detail is the place of the call */

    /* Of these the detail is the place of the load, or 0 before that. */
    TAG_STACK,
    TAG_HEAP,
    TAG_LEFTOVER, /* in the frame of a function that has returned */
};

/* What a number is known to be. Any other may be an integer, or bits put together by hand. */
enum tag_format {
    FORMAT_UNKNOWN,
    FORMAT_SINGLE,
    FORMAT_DOUBLE_LOW,
    FORMAT_DOUBLE_HIGH,
};

enum {
    BAD_BYTES = 0xf,
    PLAIN_TAG = 0x10, /* a number */
    KIND_SHIFT = 5,
    FORMAT_SHIFT = 8,
    FORMAT_BITS = 3 << FORMAT_SHIFT,
    DETAIL_SHIFT = 10,
    MAX_DETAIL = 0x3fffff,

    SINGLE_TAG = PLAIN_TAG | FORMAT_SINGLE << FORMAT_SHIFT,
    DOUBLE_LOW_TAG = PLAIN_TAG | FORMAT_DOUBLE_LOW << FORMAT_SHIFT,
    DOUBLE_HIGH_TAG = PLAIN_TAG | FORMAT_DOUBLE_HIGH << FORMAT_SHIFT,
};

static ALWAYS_INLINE uint32_t tag_make(enum tag_kind kind, uint32_t detail)
{
    return detail << DETAIL_SHIFT | (uint32_t)kind << KIND_SHIFT | PLAIN_TAG |
           (kind >= TAG_UNSET ? BAD_BYTES : 0);
}

static ALWAYS_INLINE enum tag_kind tag_kind(uint32_t tag)
{
    return (enum tag_kind)(tag >> KIND_SHIFT & 7);
}

static ALWAYS_INLINE enum tag_format tag_format(uint32_t tag)
{
    return (enum tag_format)((tag & FORMAT_BITS) >> FORMAT_SHIFT);
}

static ALWAYS_INLINE uint32_t tag_detail(uint32_t tag)
{
    return tag >> DETAIL_SHIFT;
}

static ALWAYS_INLINE bool tag_is_bad(uint32_t tag)
{
    return tag & BAD_BYTES;
}

/* Whether a value may be unfit to use as an integer. */
static ALWAYS_INLINE bool tag_is_doubtful(uint32_t tag)
{
    return tag & (BAD_BYTES | FORMAT_BITS);
}

/* The bits of BAD_BYTES that stand for the `size` bytes at `address`. */
static ALWAYS_INLINE uint32_t tag_bytes(uint32_t address, uint32_t size)
{
    return ((1U << size) - 1) << address % 4 & BAD_BYTES;
}

/* The tags of memory are a second memory, so they too are made as touched and shared with
 * snapshots. Code has no tags, which leaves its words free for marks. */
struct shadow {
    const struct memory_map *map;
    bool failed; /* for want of memory, a tag was lost */
    struct memory memory;
};

/* The slow halves of the two functions below. */
uint32_t shadow_get_uncached(struct shadow *shadow, uint32_t address);
void shadow_set_uncached(struct shadow *shadow, uint32_t address, uint32_t tag);

/* The tag of the word that holds `address`. Outside the program's data it is always 0. */
static ALWAYS_INLINE uint32_t shadow_get(struct shadow *shadow, uint32_t address)
{
    uint8_t *bytes;
    uint32_t tag;
    if (!memory_find_direct(&shadow->memory, address & ~3U, 4, false, &bytes))
        return shadow_get_uncached(shadow, address & ~3U);
    memcpy(&tag, bytes, sizeof tag);
    return tag;
}

static ALWAYS_INLINE void shadow_set(struct shadow *shadow, uint32_t address, uint32_t tag)
{
    uint8_t *bytes;
    if (memory_find_direct(&shadow->memory, address & ~3U, 4, true, &bytes))
        memcpy(bytes, &tag, sizeof tag);
    else
        shadow_set_uncached(shadow, address & ~3U, tag);
}

/* Gives `tag` to each word that has one already, in the `size` bytes from the aligned `address`. */
void shadow_replace(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t tag);

/* Sets the bits `marks` of the instruction at `pc`, and returns whether they were set already. */
bool shadow_mark(struct shadow *shadow, uint32_t pc, uint32_t marks);

#endif
