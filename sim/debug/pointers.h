/* What a word points to, if it is an address. */
#ifndef PHOBOS_DEBUG_POINTERS_H
#define PHOBOS_DEBUG_POINTERS_H

#include "debug/variables.h"

struct pointee {
    enum pointee_kind {
        POINTEE_NONE, /* the word is more likely a number, or nothing is there */
        POINTEE_CODE,
        POINTEE_DATA,
        POINTEE_HEAP,
        POINTEE_STACK,
        POINTEE_DEVICE,
    } kind;
    uint32_t address;
    const struct symbol *label; /* that data lies under */
    size_t block;               /* the number of a heap block, from 1 */
};

struct pointee pointers_follow(const struct debugger *debugger, uint32_t word);

/* Appends a short name: "array+8", "block 3", "stack of main". */
void pointers_add_name(struct buffer *out, const struct debugger *debugger, struct pointee pointee);

/* Whether it is a string. */
bool pointers_is_text(const struct debugger *debugger, struct pointee pointee);

/* Whether `size` bytes of the heap or of a record, which have no declared type, start with text. */
bool pointers_holds_text(const struct machine *machine, uint32_t address, uint32_t size);

#endif
