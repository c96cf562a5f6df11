#include "judge/similarity/neighbours.h"

#include <math.h>

enum {
    MOST_VISITS = 100000, /* to the holders of features, in one search */
    BANDS = 33,           /* of features, by the number of bits in their number of holders */
};

struct neighbour_search neighbour_search_make(struct corpus *corpus)
{
    size_t count = corpus->works.count;
    return (struct neighbour_search){corpus, pool_array(&corpus->pool, count, sizeof(uint32_t)),
                                     pool_array(&corpus->pool, count, sizeof(struct nearby_work))};
}

static bool is_searched(const struct work *work, enum feature_kind kind)
{
    return kind != FEATURE_TOKENS || work->needs_tokens;
}

static uint32_t band_of(uint32_t holders)
{
    return 32 - leading_zeros(holders);
}

/* Shares the visits out among the bands, the rarest first. */
static void allot_visits(const struct corpus *corpus, const struct work *work, int64_t visits[])
{
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        for (size_t i = 0; is_searched(work, kind) && i < work->features[kind].count; i++) {
            uint32_t holders = corpus_holder_count(corpus, work->features[kind].items[i]);
            visits[band_of(holders)] += holders;
        }
    }
    int64_t left = MOST_VISITS;
    for (size_t band = 2; band < BANDS; band++) {
        visits[band] = visits[band] < left ? visits[band] : left;
        left -= visits[band];
    }
}

static void add_up_shared(struct neighbour_search *search, const struct work *work, uint32_t end)
{
    const struct corpus *corpus = search->corpus;
    int64_t visits[BANDS] = {0};
    allot_visits(corpus, work, visits);
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        for (size_t i = 0; is_searched(work, kind) && i < work->features[kind].count; i++) {
            uint32_t feature = work->features[kind].items[i];
            uint32_t count = corpus_holder_count(corpus, feature);
            if (visits[band_of(count)] <= 0)
                continue;
            visits[band_of(count)] -= count;
            const uint32_t *holders = &corpus->holders[corpus->holder_starts[feature]];
            uint32_t weight = corpus->weights[feature];
            for (uint32_t k = 0; k < count && holders[k] < end; k++)
                search->shared[holders[k]] += weight;
        }
    }
}

static void keep_if_near(struct neighbour_search *search, struct nearby_work candidate, size_t most)
{
    if (search->found_count == most && search->found[most - 1].nearness >= candidate.nearness)
        return;
    if (search->found_count < most)
        search->found_count++;
    size_t at = search->found_count - 1;
    for (; at > 0 && search->found[at - 1].nearness < candidate.nearness; at--)
        search->found[at] = search->found[at - 1];
    search->found[at] = candidate;
}

void neighbour_search_run(struct neighbour_search *search, uint32_t work, uint32_t end, size_t most)
{
    const struct work *works = search->corpus->works.items;
    add_up_shared(search, &works[work], end);
    search->found_count = 0;
    for (uint32_t other = 0; other < end; other++) {
        if (search->shared[other] > 0 && other != work) {
            /* Between the shared weight, which a passage needs, and its share of the smaller. */
            double smaller =
                fmin(works[work].weights[FEATURE_FLOW], works[other].weights[FEATURE_FLOW]);
            keep_if_near(search,
                         (struct nearby_work){other, search->shared[other] / sqrt(smaller + 10)},
                         most);
        }
        search->shared[other] = 0;
    }
}
