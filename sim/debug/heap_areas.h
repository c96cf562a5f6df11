/* A heap block or a label's data, as somewhere that linked records may be. */
#ifndef PHOBOS_DEBUG_HEAP_AREAS_H
#define PHOBOS_DEBUG_HEAP_AREAS_H

#include "debug/pointers.h"

struct heap_area {
    struct pointee start;
    uint32_t size;
    uint32_t stride; /* the size of the records that it has been cut into, or 0 */
};

/* The area that `pointee`, in the heap or in data, lies in. It reads a bounded part of it. */
struct heap_area heap_area_around(const struct debugger *debugger, struct pointee pointee);

/* Where that area starts, which is quicker to find. */
uint32_t heap_area_start(const struct debugger *debugger, struct pointee pointee);

/* Whether a label's data was declared as something that can hold an address. */
bool heap_area_holds_words(const struct program *program, const struct symbol *label);

#endif
