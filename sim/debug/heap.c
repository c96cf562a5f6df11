#include "debug/heap.h"

#include "support/search.h"

static void note_block(void *context, uint32_t address, uint32_t size)
{
    struct heap_record *record = context;
    const struct progress *now = &record->machine->now;
    bool replayed = record->blocks.count > 0 && VEC_LAST(&record->blocks)->step >= now->steps;
    if (replayed || size == 0)
        return;
    if (!VEC_PUSH(&record->blocks, (struct heap_block){address, size, now->pc, now->steps}))
        record->incomplete = true;
}

void heap_record_attach(struct heap_record *record, struct process *process)
{
    heap_record_free(record);
    record->machine = process->machine;
    process->heap_listener = (struct heap_listener){record, note_block};
}

void heap_record_free(struct heap_record *record)
{
    VEC_FREE(&record->blocks);
    *record = (struct heap_record){0};
}

size_t heap_record_count(const struct heap_record *record)
{
    size_t count;
    SEARCH_SORTED(count, record->blocks.count,
                  record->blocks.items[probe].step < record->machine->now.steps);
    return count;
}

size_t heap_record_find(const struct heap_record *record, uint32_t address)
{
    size_t number;
    SEARCH_SORTED(number, record->blocks.count, record->blocks.items[probe].address <= address);
    if (number == 0)
        return 0;
    const struct heap_block *block = &record->blocks.items[number - 1];
    bool given = block->step < record->machine->now.steps;
    return given && address - block->address < block->size ? number : 0;
}

void heap_record_forget_future(struct heap_record *record)
{
    record->blocks.count = heap_record_count(record);
}
