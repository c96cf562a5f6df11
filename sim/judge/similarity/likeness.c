#include "judge/similarity/likeness.h"

#include <math.h>

/* Weights are in units of FULL_WEIGHT. */

/* This much is added to a work's weight, so that having little in common scores low even if it is
 * all that the work has. */
#define DOUBT 10.0

/* How much the larger work counts beside the smaller, from 0 to 1. */
#define LARGER_PART 0.2

/* A shared passage can score up to this, and scores half of it at that weight. */
#define MOST_FOR_PASSAGE 0.75
#define MIDDLING_PASSAGE 60.0

/* How far data, and comments, can each take a score towards 1. */
#define MOST_FOR_TEXT 0.2

/* What one work has of another's features of one kind. */
struct overlap {
    double weight;
    double passage; /* of the stretch in which shared weight most exceeds the rest, that excess */
    size_t count;
};

struct comparer comparer_make(struct corpus *corpus)
{
    size_t size = corpus->features.hashes.count / 8 + 1;
    return (struct comparer){corpus, pool_array(&corpus->pool, size, 1)};
}

static struct overlap find_overlap(const struct corpus *corpus, uint8_t holds[],
                                   const struct work *work, const struct work *other,
                                   enum feature_kind kind)
{
    VEC_EACH(const uint32_t, feature, &other->features[kind])
        holds[*feature / 8] |= (uint8_t)(1 << *feature % 8);
    int32_t weight = 0, passage = 0, best = 0;
    size_t count = 0;
    VEC_EACH(const uint32_t, feature, &work->features[kind]) {
        int32_t is_shared = holds[*feature / 8] >> *feature % 8 & 1;
        int32_t own = corpus->weights[*feature];
        weight += is_shared * own;
        count += (size_t)is_shared;
        passage += (2 * is_shared - 1) * own;
        passage = passage > 0 ? passage : 0;
        best = passage > best ? passage : best;
    }
    VEC_EACH(const uint32_t, feature, &other->features[kind])
        holds[*feature / 8] = 0;
    return (struct overlap){(double)weight / FULL_WEIGHT, (double)best / FULL_WEIGHT, count};
}

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* It is mostly the smaller work that counts, so that padding a copy does not hide it. */
static double containment(double shared, const struct work *a, const struct work *b,
                          enum feature_kind kind)
{
    double smaller = fmin(a->weights[kind], b->weights[kind]);
    double larger = fmax(a->weights[kind], b->weights[kind]);
    return shared / (pow(smaller, 1 - LARGER_PART) * pow(larger, LARGER_PART) + DOUBT);
}

static struct likeness compare_code(struct comparer *comparer, const struct work *a,
                                    const struct work *b, enum feature_kind kind)
{
    struct overlap in_a = find_overlap(comparer->corpus, comparer->holds, a, b, kind);
    struct overlap in_b = find_overlap(comparer->corpus, comparer->holds, b, a, kind);
    double whole = containment(in_a.weight, a, b, kind);
    double passage = fmin(in_a.passage, in_b.passage);
    double part = MOST_FOR_PASSAGE * passage / (passage + MIDDLING_PASSAGE);
    return (struct likeness){.score = fmax(whole, part),
                             .method = kind,
                             .share_of_a = share(in_a.weight, a->weights[kind]),
                             .share_of_b = share(in_b.weight, b->weights[kind]),
                             .shared_weight = in_a.weight,
                             .by_passage = part > whole};
}

static double compare_text(struct comparer *comparer, const struct work *a, const struct work *b,
                           enum feature_kind kind)
{
    return containment(find_overlap(comparer->corpus, comparer->holds, a, b, kind).weight, a, b,
                       kind);
}

struct likeness likeness_of(struct comparer *comparer, uint32_t a, uint32_t b)
{
    const struct work *first = &comparer->corpus->works.items[a];
    const struct work *second = &comparer->corpus->works.items[b];
    struct likeness likeness = compare_code(comparer, first, second, FEATURE_FLOW);
    if (first->needs_tokens || second->needs_tokens) {
        struct likeness by_tokens = compare_code(comparer, first, second, FEATURE_TOKENS);
        if (by_tokens.score > likeness.score)
            likeness = by_tokens;
    }
    likeness.a = a;
    likeness.b = b;
    likeness.is_short = work_is_short(first) || work_is_short(second);
    likeness.data = compare_text(comparer, first, second, FEATURE_DATA);
    likeness.comments = compare_text(comparer, first, second, FEATURE_COMMENTS);
    likeness.score += (1 - likeness.score) * MOST_FOR_TEXT * likeness.data;
    likeness.score += (1 - likeness.score) * MOST_FOR_TEXT * likeness.comments;

    size_t files =
        find_overlap(comparer->corpus, comparer->holds, first, second, FEATURE_FILES).count;
    likeness.shares_file = files > 0;
    likeness.is_identical = files > 0 && first->is_whole && second->is_whole &&
                            files == first->features[FEATURE_FILES].count &&
                            files == second->features[FEATURE_FILES].count;
    if (likeness.is_identical && work_has_code(first))
        likeness.score = 1;
    likeness.score = round(likeness.score * 10000) / 10000;
    return likeness;
}
