/* The random services. A stream is the 48-bit linear congruential generator that Java specifies for
 * java.util.Random, so a seeded program draws the same numbers as in MARS. */
#include "support/bytes.h"
#include "system/services.h"

#include <inttypes.h>

#define MULTIPLIER UINT64_C(0x5deece66d)
#define STATE_MASK ((UINT64_C(1) << 48) - 1)

enum {
    MAX_SEEDED_STREAMS = 1 << 20,
    MIN_SLOTS = 4,
};

bool random_streams_copy(struct random_streams *to, const struct random_streams *from)
{
    struct random_streams copy = *from;
    if (from->slots) {
        copy.slots = malloc(from->slot_count * sizeof *copy.slots);
        if (!copy.slots)
            return false;
        memcpy(copy.slots, from->slots, from->slot_count * sizeof *copy.slots);
    }
    random_streams_free(to);
    *to = copy;
    return true;
}

void random_streams_free(struct random_streams *streams)
{
    free(streams->slots);
    *streams = (struct random_streams){0};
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
        /* The last, partial run of `bound` numbers would be biased. */
        if (bits - value + (bound - 1) <= INT32_MAX)
            return value;
    }
}

/* The slot of stream `id`, or the unused one where it belongs. There must be slots. */
static struct seeded_stream *slot_of(struct process *process, uint32_t id)
{
    const struct random_streams *streams = &process->state.random;
    for (size_t index = (size_t)stir(id);; index++) {
        struct seeded_stream *slot = &streams->slots[index & (streams->slot_count - 1)];
        if (!slot->used || slot->id == id)
            return slot;
        process->state.work++; /* a program could choose ids that collide */
    }
}

static bool make_room_for_stream(struct process *process)
{
    struct random_streams *streams = &process->state.random;
    struct seeded_stream *old = streams->slots;
    size_t old_count = streams->slot_count, count = old ? 2 * old_count : MIN_SLOTS;
    if (2 * streams->seeded_count < old_count)
        return true;
    struct seeded_stream *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    streams->slots = slots;
    streams->slot_count = count;
    for (size_t i = 0; old && i < old_count; i++) {
        if (old[i].used)
            *slot_of(process, old[i].id) = old[i];
    }
    free(old);
    return true;
}

/* The seeded stream that $a0 names, or NULL. */
static struct seeded_stream *find_seeded(struct process *process)
{
    struct seeded_stream *slot =
        process->state.random.slots ? slot_of(process, argument(process, REG_A0)) : NULL;
    return slot && slot->used ? slot : NULL;
}

/* Finds the state of the stream that $a0 names. */
static enum stop find_stream(struct process *process, uint64_t **state)
{
    struct random_streams *streams = &process->state.random;
    struct seeded_stream *seeded = find_seeded(process);
    *state = seeded ? &seeded->state : &streams->shared;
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
    if (!find_seeded(process)) {
        if (streams->seeded_count == MAX_SEEDED_STREAMS)
            return service_fail(process, FAILURE_BAD_ARGUMENT,
                                "set_seed was given too many different streams in $a0: the limit "
                                "is %d",
                                MAX_SEEDED_STREAMS);
        if (!make_room_for_stream(process))
            return STOP_NO_MEMORY;
        streams->seeded_count++;
    }
    uint64_t seed = (uint64_t)(int64_t)(int32_t)argument(process, REG_A1);
    *slot_of(process, id) = (struct seeded_stream){true, id, random_state_from_seed(seed)};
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
