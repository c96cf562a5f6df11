/* The pairs of a corpus that are most alike, and the clusters that they form. */
#ifndef PHOBOS_JUDGE_SIMILARITY_RANKING_H
#define PHOBOS_JUDGE_SIMILARITY_RANKING_H

#include "judge/similarity/likeness.h"

/* Pairs that score this much join a cluster. */
#define CLUSTER_SCORE 0.5

/* How a work stands among the others. */
struct standing {
    uint32_t pair_count; /* that it is in, of all that were scored */
    uint32_t closest;    /* the other work of the first of those, or NO_INDEX */
    double best, second_best;
    uint32_t cluster; /* from 0, in order of their best pairs; or NO_INDEX */
};

struct pair_ranking {
    VEC(struct likeness) pairs; /* most alike first; never of two earlier works */
    struct standing *standings; /* by work */
    uint32_t cluster_count;
    bool is_complete; /* `pairs` has every pair */
};

/* Indexes and weighs a corpus in which this term's works come first, and ranks its pairs. The
 * ranking borrows from the corpus, whose pool is marked if memory runs out. */
struct pair_ranking pair_ranking_make(struct corpus *corpus);
void pair_ranking_free(struct pair_ranking *ranking);

#endif
