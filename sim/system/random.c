/* The random services. A stream is the 48-bit linear congruential generator that Java specifies for
 * java.util.Random, so a seeded program draws the same numbers as in MARS. */
#include "support/bytes.h"
#include "support/search.h"
#include "system/services.h"

#include <inttypes.h>

#define MULTIPLIER UINT64_C(0x5deece66d)
#define STATE_MASK ((UINT64_C(1) << 48) - 1)

enum {
    MAX_SEEDED_STREAMS = 1 << 20
};

bool random_streams_copy(struct random_streams *to, const struct random_streams *from)
{
    struct random_streams copy = *from;
    copy.seeded.items = NULL;
    copy.seeded.count = copy.seeded.capacity = 0;
    if (!VEC_RESERVE(&copy.seeded, from->seeded.count))
        return false;
    VEC_EACH(const struct seeded_stream, stream, &from->seeded)
        copy.seeded.items[copy.seeded.count++] = *stream;
    random_streams_free(to);
    *to = copy;
    return true;
}

void random_streams_free(struct random_streams *streams)
{
    VEC_FREE(&streams->seeded);
}

uint64_t random_state_from_seed(uint64_t seed)
{
    return (seed ^ MULTIPLIER) & STATE_MASK;
}

/* Neighbouring seeds start this generator with nearly the same number, so --seed is stirred. */
static uint64_t stir(uint64_t seed)
{
    seed = (seed + 1) * UINT64_C(0x9e3779b97f4a7c15);
    seed = (seed ^ seed >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return seed ^ seed >> 32;
}

static uint32_t next_bits(uint64_t *state, unsigned bits)
{
    *state = (*state * MULTIPLIER + 11) & STATE_MASK;
    return (uint32_t)(*state >> (48 - bits));
}

uint32_t random_next_below(uint64_t *state, uint32_t bound)
{
    if ((bound & (bound - 1)) == 0)
        return (uint32_t)((uint64_t)bound * next_bits(state, 31) >> 31);
    for (;;) {
        uint32_t bits = next_bits(state, 31), value = bits % bound;
        if (bits - value + (bound - 1) <=
            INT32_MAX) /* else the last, partial run would be biased */
            return value;
    }
}

/* The index of the first seeded stream whose id is at least `id`. */
static size_t stream_index(const struct random_streams *streams, uint32_t id)
{
    size_t low;
    SEARCH_SORTED(low, streams->seeded.count, streams->seeded.items[probe].id < id);
    return low;
}

static bool has_stream(const struct random_streams *streams, size_t index, uint32_t id)
{
    return index < streams->seeded.count && streams->seeded.items[index].id == id;
}

/* Finds the state of the stream that $a0 names. */
static enum stop find_stream(struct process *process, uint64_t **state)
{
    struct random_streams *streams = &process->state.random;
    uint32_t id = argument(process, REG_A0);
    size_t index = stream_index(streams, id);
    bool seeded = has_stream(streams, index, id);
    *state = seeded ? &streams->seeded.items[index].state : &streams->shared;
    if (seeded || streams->shared_is_ready)
        return STOP_NONE;

    uint64_t seed = process->options.seed;
    if (!process->options.seeded) {
        enum stop stop = process_ask(process, (struct request){HOST_ENTROPY});
        if (stop)
            return stop;
        seed = (uint64_t)process->reply.number;
    }
    streams->shared = random_state_from_seed(stir(seed));
    streams->shared_is_ready = true;
    return STOP_NONE;
}

enum stop serve_set_seed(struct process *process)
{
    struct random_streams *streams = &process->state.random;
    uint32_t id = argument(process, REG_A0);
    size_t index = stream_index(streams, id);
    if (!has_stream(streams, index, id)) {
        if (streams->seeded.count == MAX_SEEDED_STREAMS)
            return STOP_LIMIT;
        if (!VEC_RESERVE(&streams->seeded, 1))
            return STOP_NO_MEMORY;
        struct seeded_stream *at = streams->seeded.items + index;
        size_t moved = streams->seeded.count++ - index;
        memmove(at + 1, at, moved * sizeof *at);
        process->state.work += moved;
    }
    uint64_t seed = (uint64_t)(int64_t)(int32_t)argument(process, REG_A1);
    streams->seeded.items[index] = (struct seeded_stream){id, random_state_from_seed(seed)};
    return STOP_NONE;
}

static bool take_scripted(struct process *process, uint32_t *value)
{
    size_t *used = &process->state.random.scripted_used;
    if (*used == process->options.random_number_count)
        return false;
    *value = (uint32_t)process->options.random_numbers[(*used)++];
    return true;
}

enum stop serve_random_int(struct process *process)
{
    uint32_t value;
    if (take_scripted(process, &value))
        return give(process, REG_A0, value);
    uint64_t *state;
    enum stop stop = find_stream(process, &state);
    return stop ? stop : give(process, REG_A0, next_bits(state, 32));
}

enum stop serve_random_range(struct process *process)
{
    uint32_t bound = argument(process, REG_A1), value;
    if ((int32_t)bound <= 0)
        return service_fail(process, FAILURE_BAD_ARGUMENT,
                            "random_range needs a bound above 0 in $a1, which holds %" PRId32,
                            (int32_t)bound);
    if (take_scripted(process, &value))
        return give(process, REG_A0, value % bound);
    uint64_t *state;
    enum stop stop = find_stream(process, &state);
    return stop ? stop : give(process, REG_A0, random_next_below(state, bound));
}

enum stop serve_random_float(struct process *process)
{
    uint64_t *state;
    enum stop stop = find_stream(process, &state);
    if (stop)
        return stop;
    return give(process, REG_F0, float_to_bits((float)next_bits(state, 24) * 0x1p-24F));
}

enum stop serve_random_double(struct process *process)
{
    uint64_t *state;
    enum stop stop = find_stream(process, &state);
    if (stop)
        return stop;
    uint64_t high = next_bits(state, 26);
    return give_double(process, (double)(high << 27 | next_bits(state, 27)) * 0x1p-53);
}
