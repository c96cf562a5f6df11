/* The things that a pointer can be made from, and how far each reaches: the data under a label, and
 * the blocks that sbrk gives. */
#ifndef PHOBOS_ANALYSIS_CHECKS_OBJECTS_H
#define PHOBOS_ANALYSIS_CHECKS_OBJECTS_H

#include "analysis/checks/shadow.h"
#include "machine/machine.h"

struct object {
    uint32_t address, size;
    uint32_t slack; /* bytes below the address that may be reached too */
    uint32_t maker; /* a label's index among the symbols, or the address of a block's syscall */
    bool named;     /* by an instruction or a .word */
};

struct objects {
    VEC(struct object) all; /* the labels, then the blocks */
    size_t label_count;

    uint32_t data_end; /* above all that the program declares in its data region */

    /* For each word of text, the tag of a constant that it loads. */
    uint32_t *constant_tags;
    uint32_t text_first, text_words;
};

/* Finds the labelled objects for a zeroed `objects`, and tags the pointers to them that the program
 * declares. False when out of memory. */
bool objects_init(struct objects *objects, const struct machine *machine, struct shadow *shadow);
void objects_free(struct objects *objects);

/* Adds a block that the syscall at `pc` gave, and returns the tag of a pointer to it. */
uint32_t objects_add_block(struct objects *objects, uint32_t address, uint32_t size, uint32_t pc);

/* The tag of the constant that the instruction at `pc` loads: a pointer if it names a label. */
static inline uint32_t objects_constant_tag(const struct objects *objects, uint32_t pc)
{
    uint32_t index = (pc - objects->text_first) / 4;
    return index < objects->text_words ? objects->constant_tags[index] : PLAIN_TAG;
}

/* Whether a value tagged `tag` has no business with the `size` bytes at `address`. */
static ALWAYS_INLINE bool objects_overrun(const struct objects *objects, uint32_t tag,
                                          uint32_t address, uint32_t size)
{
    if (tag_kind(tag) != TAG_POINTER)
        return false;
    const struct object *object = &objects->all.items[tag_detail(tag)];
    uint64_t offset = address - object->address + object->slack;
    return offset + size > object->size + object->slack;
}

#endif
