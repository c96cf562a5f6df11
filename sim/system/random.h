/* The state of a program's random streams. */
#ifndef PHOBOS_SYSTEM_RANDOM_H
#define PHOBOS_SYSTEM_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct seeded_stream {
    bool used;
    uint32_t id;
    uint64_t state;
};

/* Nobody can tell unseeded streams apart, so they are all one. That also keeps the many programs
 * that leave a stale number in $a0 from making a new stream each time. Zeroed, it is ready. */
struct random_streams {
    struct seeded_stream *slots;     /* a hash table by id, at most half full */
    size_t slot_count, seeded_count; /* the first is 0 or a power of two */
    uint64_t shared;
    bool shared_is_ready;
    size_t scripted_used;
};

/* Makes `to` equal to `from`. False when out of memory, with `to` unchanged. */
bool random_streams_copy(struct random_streams *to, const struct random_streams *from);
void random_streams_free(struct random_streams *streams);

/* The generator itself, which is java.util.Random's. `bound` is from 1 to INT32_MAX. */
uint64_t random_state_from_seed(uint64_t seed);
uint32_t random_next_below(uint64_t *state, uint32_t bound);

#endif
