/* The tags that instructions give, and other rules that change nothing. Both the careful path in
 * follow.c and the quick one in quick/ go by them. */
#ifndef PHOBOS_ANALYSIS_CHECKS_RESULTS_H
#define PHOBOS_ANALYSIS_CHECKS_RESULTS_H

#include "analysis/checks/state.h"

enum {
    MAX_OFFSET = 1 << 22, /* a larger number that is taken from a pointer is itself an address */

    /* As floats, the integers between these are below 1e-33 or not a number at all. */
    LEAST_INTEGER = -(1 << 22) + 1,
    MOST_INTEGER = (1 << 27) - 1,

    SMALLEST_NORMAL = 1 << 23, /* the bits of that single */
};

/* Whether `bits` is an ordinary integer other than 0, and no float that anyone would write. */
static ALWAYS_INLINE bool is_plainly_integer(uint32_t bits)
{
    int32_t value = (int32_t)bits;
    return value >= LEAST_INTEGER && value <= MOST_INTEGER && value != 0 &&
           value != SMALLEST_NORMAL && value != SMALLEST_NORMAL - 1;
}

/* Whether `insn` saves a register on the stack. */
static ALWAYS_INLINE bool pushes(const struct decoded *insn)
{
    return insn->flags & STORES && (insn->operands.s == REG_SP || insn->operands.s == REG_FP);
}

static ALWAYS_INLINE uint32_t pointer_or_number(uint32_t tag)
{
    return tag_kind(tag) == TAG_POINTER ? tag : PLAIN_TAG;
}

/* A pointer plus a number is a pointer to the same object. */
static ALWAYS_INLINE uint32_t sum_tag(uint32_t s, uint32_t t)
{
    if (tag_kind(t) != TAG_POINTER)
        return pointer_or_number(s);
    return tag_kind(s) == TAG_POINTER ? PLAIN_TAG : t;
}

static ALWAYS_INLINE uint32_t difference_tag(uint32_t s, uint32_t t, uint32_t subtracted)
{
    bool by_offset = tag_kind(t) != TAG_POINTER && subtracted + MAX_OFFSET < 2 * MAX_OFFSET;
    return by_offset ? pointer_or_number(s) : PLAIN_TAG;
}

/* The tag of a word that has not been stored to. */
static ALWAYS_INLINE uint32_t first_tag(const struct checks *checks, uint32_t address)
{
    if (address < checks->objects.data_end)
        return PLAIN_TAG;
    if (address >= checks->heap_first && address < checks->process->state.heap_end)
        return tag_make(TAG_HEAP, 0);
    return range_has(checks->blank_stack, address) ? tag_make(TAG_STACK, 0) : PLAIN_TAG;
}

/* The tag that a load of up to a word at `pc` gives, from a word whose shadow is `tag`. Compiled
 * code may load the padding beside what it wants. */
static ALWAYS_INLINE uint32_t loaded_tag(const struct checks *checks, uint32_t tag, uint32_t pc,
                                         uint32_t address, uint32_t size)
{
    if (tag == 0)
        tag = first_tag(checks, address);
    if (LIKELY(!tag_is_bad(tag)))
        return size == 4 ? tag : PLAIN_TAG;
    uint32_t bytes = tag_bytes(address, size), bad = tag & bytes;
    if (bad == 0 || (bad != bytes && checks->program->compiled))
        return PLAIN_TAG;
    if (tag_detail(tag) == 0)
        tag = tag_make(tag_kind(tag), place_of(checks, pc));
    return (tag & ~(uint32_t)BAD_BYTES) | (bad == bytes ? BAD_BYTES : bad >> address % 4);
}

/* The tag of a word whose shadow was `old`, once a byte or half tagged `tag` is stored in it. */
static ALWAYS_INLINE uint32_t merged_tag(const struct checks *checks, uint32_t old,
                                         uint32_t address, uint32_t size, uint32_t tag)
{
    if (old == 0)
        old = first_tag(checks, address);
    if (LIKELY(!tag_is_bad(old | tag)))
        return PLAIN_TAG;
    uint32_t bytes = tag_bytes(address, size);
    uint32_t bad = (old & BAD_BYTES & ~bytes) | (tag << address % 4 & bytes);
    return bad ? ((bad & bytes ? tag : old) & ~(uint32_t)BAD_BYTES) | bad : PLAIN_TAG;
}

#endif
