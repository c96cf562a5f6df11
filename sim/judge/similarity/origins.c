#include "judge/similarity/origins.h"

/* One of the merges and copies that take a value on. */
struct taker {
    uint32_t value;
    uint32_t next; /* of the same value's, or 0 */
};

struct spreading {
    struct flow_value *list;
    uint32_t *first_takers; /* by value; 0 for none */
    struct taker *takers;
    uint32_t taker_count;
    uint32_t *pending; /* values with origins that their takers may lack */
    size_t pending_count;
    bool *is_pending;
};

static bool is_passed_on(const struct flow_value *value)
{
    return value->opcode == DO_MERGE || value->opcode == DO_COPY;
}

static void add_origin(struct flow_value *value, uint32_t origin)
{
    if (value->origin_count > MOST_ORIGINS)
        return;
    for (size_t i = 0; i < value->origin_count; i++) {
        if (value->origins[i] == origin)
            return;
    }
    if (value->origin_count < MOST_ORIGINS)
        value->origins[value->origin_count] = origin;
    value->origin_count++;
}

static void make_pending(struct spreading *spreading, uint32_t index)
{
    if (!spreading->is_pending[index])
        spreading->pending[spreading->pending_count++] = index;
    spreading->is_pending[index] = true;
}

static void add_taker(struct spreading *spreading, uint32_t source, uint32_t taker)
{
    if (is_passed_on(&spreading->list[source])) {
        spreading->takers[++spreading->taker_count] =
            (struct taker){taker, spreading->first_takers[source]};
        spreading->first_takers[source] = spreading->taker_count;
    } else {
        add_origin(&spreading->list[taker], source);
        make_pending(spreading, taker);
    }
}

static void pass_on(struct spreading *spreading, const struct flow_value *source, uint32_t index)
{
    struct flow_value *taker = &spreading->list[index];
    uint8_t before = taker->origin_count;
    if (source->origin_count > MOST_ORIGINS)
        taker->origin_count = source->origin_count;
    for (size_t i = 0; taker->origin_count <= MOST_ORIGINS && i < source->origin_count; i++)
        add_origin(taker, source->origins[i]);
    if (taker->origin_count != before)
        make_pending(spreading, index);
}

static void spread(struct spreading *spreading, const struct values *values)
{
    for (uint32_t i = 0; i < values->list.count; i++) {
        struct flow_value *value = &spreading->list[i];
        value->origin_count = 0;
        if (value->opcode == DO_COPY)
            add_taker(spreading, value->inputs[0], i);
        for (uint32_t k = 0;
             value->opcode == DO_MERGE && k < value->link_count - value->stray_link_count; k++)
            add_taker(spreading, values->links.items[value->first_link + k], i);
    }
    while (spreading->pending_count > 0) {
        uint32_t source = spreading->pending[--spreading->pending_count];
        spreading->is_pending[source] = false;
        for (uint32_t i = spreading->first_takers[source]; i > 0; i = spreading->takers[i].next)
            pass_on(spreading, &spreading->list[source], spreading->takers[i].value);
    }
}

void origins_find(struct values *values)
{
    size_t count = values->list.count;
    struct spreading spreading = {
        values->list.items,
        .first_takers = calloc(count, sizeof *spreading.first_takers),
        .takers = calloc(count + values->links.count + 1, sizeof *spreading.takers),
        .pending = calloc(count, sizeof *spreading.pending),
        .is_pending = calloc(count, sizeof *spreading.is_pending),
    };
    if (spreading.first_takers && spreading.takers && spreading.pending && spreading.is_pending)
        spread(&spreading, values);
    else
        values->failed = true;
    free(spreading.first_takers);
    free(spreading.takers);
    free(spreading.pending);
    free(spreading.is_pending);
}
