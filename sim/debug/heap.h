/* The blocks that sbrk has given. The list stays out of snapshots: a block knows the step that
 * asked for it, so going back only hides the later ones. */
#ifndef PHOBOS_DEBUG_HEAP_H
#define PHOBOS_DEBUG_HEAP_H

#include "system/process.h"

struct heap_block {
    uint32_t address, size; /* as asked for, and never 0 */
    uint32_t pc;            /* of the syscall */
    uint64_t step;          /* how many had run before it */
};

/* Zeroed, it is empty. */
struct heap_record {
    const struct machine *machine;
    VEC(struct heap_block) blocks; /* in order of step and of address */
    bool incomplete;               /* memory ran out */
};

/* Starts afresh, with a process that has not run. */
void heap_record_attach(struct heap_record *record, struct process *process);
void heap_record_free(struct heap_record *record);

/* How many of the blocks, from the first, had been given by the present step. */
size_t heap_record_count(const struct heap_record *record);

/* The number, from 1, of the block that holds `address` by the present step; or 0. */
size_t heap_record_find(const struct heap_record *record, uint32_t address);

/* Forgets the rest, since the run is to have another future. */
void heap_record_forget_future(struct heap_record *record);

#endif
