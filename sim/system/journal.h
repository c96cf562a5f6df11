/* A Host that remembers what another one replied. A request that it has seen before, by its serial
 * number, gets the same reply and never reaches the other Host. So a run that is started again, or
 * restored from a snapshot, repeats itself without asking, printing or writing twice. */
#ifndef PHOBOS_SYSTEM_JOURNAL_H
#define PHOBOS_SYSTEM_JOURNAL_H

#include "system/host.h"

struct journal {
    struct host host;
    struct host *world;

    /* Requests served and remembered. With `full` set there were more, but they did not fit. */
    uint64_t count;
    bool full;

    /* If set, a request past the record gets STOP_LIMIT instead of reaching the world. */
    bool sealed;

    size_t most_bytes;
    VEC(struct journal_entry) entries; /* only replies that say something */
    struct buffer bytes;
};

/* A run of requests with the same reply, as from a program that waits on the clock. */
struct journal_entry {
    uint64_t serial, last_serial;
    int64_t number;
    size_t end; /* of its bytes, which start at the end of the entry before */
};

/* A journal of `world`, which it borrows, that stops recording at about `most_bytes`. */
struct journal journal_make(struct host *world, size_t most_bytes);
void journal_free(struct journal *journal);

/* Forgets all but the first `count` requests, so that a different future can follow. */
void journal_truncate(struct journal *journal, uint64_t count);

/* Forgets everything, and takes the next request to be number `count`. */
static inline void journal_restart(struct journal *journal, uint64_t count)
{
    journal->count = count;
    journal->entries.count = 0;
    buffer_truncate(&journal->bytes, 0);
}

/* Forgets the replies to the first `count` requests, which must not come again. */
void journal_forget(struct journal *journal, uint64_t count);

/* The host memory that the record takes. */
size_t journal_bytes(const struct journal *journal);

#endif
