#include "system/journal.h"

#include "support/search.h"

/* The index of the first entry that ends at or after `serial`. */
static size_t find_entry(const struct journal *journal, uint64_t serial)
{
    size_t low;
    SEARCH_SORTED(low, journal->entries.count, journal->entries.items[probe].last_serial < serial);
    return low;
}

static size_t start_of(const struct journal *journal, size_t index)
{
    return index > 0 ? journal->entries.items[index - 1].end : 0;
}

static void replay(const struct journal *journal, uint64_t serial, struct reply *reply)
{
    size_t index = find_entry(journal, serial);
    if (index == journal->entries.count || journal->entries.items[index].serial > serial)
        return;
    const struct journal_entry *entry = &journal->entries.items[index];
    size_t start = start_of(journal, index);
    reply->number = entry->number;
    buffer_add(&reply->bytes, buffer_string(&journal->bytes) + start, entry->end - start);
}

static bool record(struct journal *journal, uint64_t serial, const struct reply *reply)
{
    if (reply->number == 0 && reply->bytes.size == 0)
        return true;
    size_t count = journal->entries.count;
    struct journal_entry *last = count > 0 ? VEC_LAST(&journal->entries) : NULL;
    if (last && last->last_serial + 1 == serial && last->number == reply->number &&
        reply->bytes.size == 0 && last->end == start_of(journal, count - 1)) {
        last->last_serial = serial;
        return true;
    }
    if (journal_bytes(journal) + reply->bytes.size > journal->most_bytes)
        return false;
    buffer_add_text(&journal->bytes, buffer_text(&reply->bytes));
    struct journal_entry entry = {serial, serial, reply->number, journal->bytes.size};
    return !journal->bytes.failed && VEC_PUSH(&journal->entries, entry);
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct journal *journal = (struct journal *)self;
    bool part_of_run = request->kind != HOST_TICK;
    if (part_of_run && request->serial < journal->count) {
        replay(journal, request->serial, reply);
        return STOP_NONE;
    }
    if (journal->sealed)
        return part_of_run ? STOP_LIMIT : STOP_NONE;

    enum stop stop = journal->world->serve(journal->world, request, reply);
    if (stop == STOP_NONE && part_of_run && !journal->full) {
        journal->full = !record(journal, request->serial, reply);
        journal->count += !journal->full;
    }
    return stop;
}

struct journal journal_make(struct host *world, size_t most_bytes)
{
    return (struct journal){.host = {serve}, .world = world, .most_bytes = most_bytes};
}

void journal_free(struct journal *journal)
{
    VEC_FREE(&journal->entries);
    buffer_free(&journal->bytes);
}

void journal_truncate(struct journal *journal, uint64_t count)
{
    if (count > journal->count)
        return;
    journal->count = count;
    journal->full = false;
    size_t kept = find_entry(journal, count);
    if (kept < journal->entries.count && journal->entries.items[kept].serial < count)
        journal->entries.items[kept++].last_serial = count - 1;
    journal->entries.count = kept;
    buffer_truncate(&journal->bytes, start_of(journal, kept));
}

void journal_forget(struct journal *journal, uint64_t count)
{
    size_t dropped = find_entry(journal, count), start = start_of(journal, dropped);
    journal->entries.count -= dropped;
    for (size_t i = 0; i < journal->entries.count; i++) {
        journal->entries.items[i] = journal->entries.items[i + dropped];
        journal->entries.items[i].end -= start;
    }
    if (start > 0)
        memmove(journal->bytes.data, journal->bytes.data + start, journal->bytes.size - start);
    buffer_truncate(&journal->bytes, journal->bytes.size - start);
}

size_t journal_bytes(const struct journal *journal)
{
    return journal->entries.count * sizeof(struct journal_entry) + journal->bytes.size;
}
