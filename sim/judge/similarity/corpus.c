#include "judge/similarity/corpus.h"

#include <math.h>

/* Returns NO_INDEX if the work already has the feature, or when out of memory. */
static uint32_t hold(struct corpus *corpus, uint64_t hash, uint32_t work)
{
    uint32_t feature = hash_index_add(&corpus->features, hash);
    if (feature == NO_INDEX ||
        (feature == corpus->last_holders.count && !VEC_PUSH(&corpus->last_holders, NO_INDEX))) {
        corpus->pool.failed = true;
        return NO_INDEX;
    }
    if (corpus->last_holders.items[feature] == work)
        return NO_INDEX;
    corpus->last_holders.items[feature] = work;
    return feature;
}

void corpus_add(struct corpus *corpus, const struct fingerprint *fingerprint, bool is_earlier)
{
    uint32_t index = (uint32_t)corpus->works.count;
    struct work work = {
        .is_earlier = is_earlier, .needs_tokens = fingerprint->needs_tokens, .family = index};
    work.is_whole = !fingerprint->sources.overflowed && !fingerprint->sources.has_others;
    VEC(uint32_t) features = {0};
    corpus->pool.failed |= fingerprint->marks.failed || !VEC_RESERVE(&features, MOST_MARKS);
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS && !corpus->pool.failed; kind++) {
        features.count = 0;
        VEC_EACH(const struct mark, mark, &fingerprint->marks.of[kind]) {
            uint32_t feature = corpus->pool.failed ? NO_INDEX : hold(corpus, mark->hash, index);
            if (feature != NO_INDEX)
                features.items[features.count++] = feature;
        }
        work.features[kind].items =
            pool_copy(&corpus->pool, features.items, features.count, sizeof(uint32_t));
        if (work.features[kind].items)
            work.features[kind].count = features.count;
    }
    VEC_FREE(&features);
    corpus->pool.failed |= !VEC_PUSH(&corpus->works, work);
}

static void list_holders(struct corpus *corpus)
{
    size_t count = corpus->features.hashes.count;
    uint32_t *starts = corpus->holder_starts;
    uint64_t total = 0;
    VEC_EACH(const struct work, work, &corpus->works) {
        for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
            total += work->features[kind].count;
            VEC_EACH(const uint32_t, feature, &work->features[kind])
                starts[*feature]++;
        }
    }
    for (size_t i = 1; i <= count; i++)
        starts[i] += starts[i - 1];
    corpus->pool.failed |= total > UINT32_MAX;
    if (!corpus->pool.failed)
        corpus->holders = pool_array(&corpus->pool, (size_t)total, sizeof *corpus->holders);

    /* Each list is filled from its end, which leaves `starts` at its start. */
    for (uint32_t i = (uint32_t)corpus->works.count; corpus->holders && i-- > 0;) {
        for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
            VEC_EACH(const uint32_t, feature, &corpus->works.items[i].features[kind])
                corpus->holders[--starts[*feature]] = i;
        }
    }
}

static void sum_weights(struct corpus *corpus)
{
    VEC_EACH(struct work, work, &corpus->works) {
        for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
            uint32_t sum = 0;
            VEC_EACH(const uint32_t, feature, &work->features[kind])
                sum += corpus->weights[*feature];
            work->weights[kind] = (double)sum / FULL_WEIGHT;
        }
    }
}

/* Two who are compared are no witnesses to how common a feature is. So in a class of two, and for
 * a feature that only one has, the weight is full. */
static double other_holders(size_t holders)
{
    return holders > 2 ? (double)(holders - 2) : 0;
}

static uint16_t weight_of(double share)
{
    return (uint16_t)(1 + share * (FULL_WEIGHT - 1));
}

void corpus_index(struct corpus *corpus)
{
    size_t count = corpus->features.hashes.count;
    VEC_FREE(&corpus->last_holders);
    corpus->holder_starts = pool_array(&corpus->pool, count + 1, sizeof *corpus->holder_starts);
    corpus->weights = pool_array(&corpus->pool, count, sizeof *corpus->weights);
    if (!corpus->pool.failed)
        list_holders(corpus);
    if (corpus->pool.failed)
        return;
    double others = other_holders(corpus->works.count);
    for (uint32_t i = 0; i < count; i++) {
        double share = other_holders(corpus_holder_count(corpus, i)) / (others + 1);
        corpus->weights[i] = weight_of(1 - share * share);
    }
    sum_weights(corpus);
}

/* The square of the inverse document frequency, scaled to 1 for the rarest. */
static double rarity(size_t holders, size_t all)
{
    if (holders <= 2)
        return 1;
    double frequency = 1 - log(other_holders(holders) + 1) / log((double)all);
    return frequency * frequency;
}

void corpus_weigh_by_rarity(struct corpus *corpus)
{
    /* For each family, one more than the last feature that it was counted for. */
    uint32_t *counted = pool_array(&corpus->pool, corpus->works.count, sizeof *counted);
    if (!counted)
        return;
    size_t families = 0;
    for (size_t i = 0; i < corpus->works.count; i++)
        families += corpus->works.items[i].family == i;
    for (uint32_t i = 0; i < corpus->features.hashes.count; i++) {
        size_t holders = 0;
        for (uint32_t k = corpus->holder_starts[i]; k < corpus->holder_starts[i + 1]; k++) {
            uint32_t family = corpus->works.items[corpus->holders[k]].family;
            holders += counted[family] != i + 1;
            counted[family] = i + 1;
        }
        corpus->weights[i] = weight_of(rarity(holders, families));
    }
    sum_weights(corpus);
}

void corpus_free(struct corpus *corpus)
{
    VEC_FREE(&corpus->works);
    VEC_FREE(&corpus->last_holders);
    hash_index_free(&corpus->features);
    pool_free(&corpus->pool);
}
