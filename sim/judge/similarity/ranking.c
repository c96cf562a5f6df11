#include "judge/similarity/ranking.h"

#include "judge/similarity/neighbours.h"

#include <math.h>

/* docs/similarity.md has these numbers too. */
enum {
    MOST_PAIRS = 20000, /* that are listed, apart from each work's best few */
    FEWEST_NEIGHBOURS = 10,
    BEST_FEW = 3,
};

#define NEARLY_ALL 0.8
#define SOME_COMMENTS 0.25
#define FAMILY_SHARE 0.25
#define FAMILY_WEIGHT 80.0

/* Long programs need share only a good part of their code, and others nearly all. Short ones need
 * their comments too, since their exercise may have just one natural solution. */
static bool are_kin(const struct likeness *likeness)
{
    double share = sqrt(likeness->share_of_a * likeness->share_of_b);
    if (share >= NEARLY_ALL)
        return !likeness->is_short || likeness->comments >= SOME_COMMENTS;
    return (share - FAMILY_SHARE) * likeness->shared_weight >= FAMILY_WEIGHT;
}

/* Without families, the more students copied a program, the more common and so the less telling its
 * features would seem. Members are compared with the first, so that a chain of slight likenesses
 * makes no family. */
static void find_families(struct corpus *corpus, struct neighbour_search *search,
                          struct comparer *comparer)
{
    struct work *works = corpus->works.items;
    for (uint32_t i = 1; i < corpus->works.count; i++) {
        neighbour_search_run(search, i, i, BEST_FEW);
        for (size_t k = 0; k < search->found_count && works[i].family == i; k++) {
            uint32_t first = works[search->found[k].work].family;
            struct likeness likeness = likeness_of(comparer, first, i);
            if (are_kin(&likeness))
                works[i].family = first;
        }
    }
}

static void propose(struct pair_ranking *ranking, struct corpus *corpus, uint32_t a, uint32_t b)
{
    struct likeness pair = {a < b ? a : b, a < b ? b : a};
    corpus->pool.failed |= !VEC_PUSH(&ranking->pairs, pair);
}

/* Lists the pairs that are to be scored, some of them twice. */
static void propose_pairs(struct pair_ranking *ranking, struct corpus *corpus,
                          struct neighbour_search *search)
{
    uint32_t count = (uint32_t)corpus->works.count, current = 0;
    while (current < count && !corpus->works.items[current].is_earlier)
        current++;
    ranking->is_complete = (uint64_t)current * (2 * count - current - 1) / 2 <= MOST_PAIRS;
    for (uint32_t i = 0; i < count; i++) {
        if (ranking->is_complete) {
            for (uint32_t other = 0; other < i && other < current; other++)
                propose(ranking, corpus, other, i);
            continue;
        }
        /* In a big ring, all of a member's neighbours may be from one part of it. */
        uint32_t family = corpus->works.items[i].family;
        if (family != i && family < current)
            propose(ranking, corpus, family, i);
        size_t most = FEWEST_NEIGHBOURS + MOST_PAIRS / count;
        neighbour_search_run(search, i, i < current ? count : current,
                             i < current ? most : BEST_FEW);
        for (size_t k = 0; k < search->found_count; k++)
            propose(ranking, corpus, search->found[k].work, i);
    }
}

static int compare_pairs(const void *a, const void *b)
{
    const struct likeness *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    if (first->a != second->a)
        return first->a < second->a ? -1 : 1;
    return (first->b > second->b) - (first->b < second->b);
}

static void score_pairs(struct pair_ranking *ranking, struct comparer *comparer)
{
    if (ranking->pairs.count == 0)
        return;
    struct likeness *pairs = ranking->pairs.items;
    qsort(pairs, ranking->pairs.count, sizeof *pairs, compare_pairs);
    size_t kept = 0;
    VEC_EACH(const struct likeness, pair, &ranking->pairs) {
        if (kept == 0 || pair->a != pairs[kept - 1].a || pair->b != pairs[kept - 1].b)
            pairs[kept++] = likeness_of(comparer, pair->a, pair->b);
    }
    ranking->pairs.count = kept;
    qsort(pairs, kept, sizeof *pairs, compare_pairs);
}

static uint32_t find_root(uint32_t parents[], uint32_t work)
{
    while (parents[work] != work)
        work = parents[work] = parents[parents[work]];
    return work;
}

static void find_clusters(struct pair_ranking *ranking, uint32_t parents[], uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    VEC_EACH(const struct likeness, pair, &ranking->pairs) {
        uint32_t root = find_root(parents, pair->a);
        if (pair->score >= CLUSTER_SCORE)
            parents[find_root(parents, pair->b)] = root;
    }
    VEC_EACH(const struct likeness, pair, &ranking->pairs) {
        struct standing *root = &ranking->standings[find_root(parents, pair->a)];
        if (pair->score >= CLUSTER_SCORE && root->cluster == NO_INDEX)
            root->cluster = ranking->cluster_count++;
    }
    for (uint32_t i = 0; i < count; i++)
        ranking->standings[i].cluster = ranking->standings[find_root(parents, i)].cluster;
}

/* Returns whether the pair is among the work's best few. */
static bool count_pair(struct standing *standing, uint32_t other, double score)
{
    if (standing->pair_count == 0) {
        standing->closest = other;
        standing->best = score;
    } else if (standing->pair_count == 1) {
        standing->second_best = score;
    }
    return standing->pair_count++ < BEST_FEW;
}

static void keep_best_pairs(struct pair_ranking *ranking)
{
    size_t kept = 0;
    VEC_EACH(const struct likeness, pair, &ranking->pairs) {
        bool among_best = count_pair(&ranking->standings[pair->a], pair->b, pair->score);
        among_best |= count_pair(&ranking->standings[pair->b], pair->a, pair->score);
        if (kept < MOST_PAIRS || among_best)
            ranking->pairs.items[kept++] = *pair;
    }
    ranking->pairs.count = kept;
}

struct pair_ranking pair_ranking_make(struct corpus *corpus)
{
    uint32_t count = (uint32_t)corpus->works.count;
    struct pair_ranking ranking = {0};
    ranking.standings = pool_array(&corpus->pool, count, sizeof *ranking.standings);
    uint32_t *parents = pool_array(&corpus->pool, count, sizeof *parents);
    corpus_index(corpus);
    struct neighbour_search search = neighbour_search_make(corpus);
    struct comparer comparer = comparer_make(corpus);
    if (corpus->pool.failed)
        return ranking;
    for (uint32_t i = 0; i < count; i++)
        ranking.standings[i] = (struct standing){.closest = NO_INDEX, .cluster = NO_INDEX};
    find_families(corpus, &search, &comparer);
    corpus_weigh_by_rarity(corpus);
    propose_pairs(&ranking, corpus, &search);
    score_pairs(&ranking, &comparer);
    find_clusters(&ranking, parents, count);
    keep_best_pairs(&ranking);
    return ranking;
}

void pair_ranking_free(struct pair_ranking *ranking)
{
    VEC_FREE(&ranking->pairs);
}
