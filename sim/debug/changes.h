/* The registers and memory that differ between two moments of a run. */
#ifndef PHOBOS_DEBUG_CHANGES_H
#define PHOBOS_DEBUG_CHANGES_H

#include "debug/value.h"

struct changed_word {
    uint32_t address, old;
};

/* Zeroed, it is ready to be cleared. */
struct changes {
    uint32_t old_reg[REG_COUNT];
    VEC(struct changed_word) words; /* ascending; all of them, unless there are very many */
    size_t word_count;
    struct snapshot *start;
};

void changes_free(struct changes *changes);

/* Nothing has changed. */
void changes_clear(struct changes *changes, const struct machine *machine);

/* Finds what differs between the two calls. Beginning is false when out of memory. */
bool changes_begin(struct changes *changes, struct machine *machine);
void changes_end(struct changes *changes, struct machine *machine);

/* Frees what beginning took, if it has not been ended. */
void changes_abandon(struct changes *changes, struct machine *machine);

/* Gives the value that `place` had, and returns whether it has another now. */
bool changes_find(const struct changes *changes, const struct machine *machine, struct place place,
                  struct value *old);

/* Whether any of the values of `place` has changed. */
bool changes_touch(const struct changes *changes, const struct machine *machine,
                   struct place place);

#endif
