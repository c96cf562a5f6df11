/* Finding the few works that are worth comparing with one, without comparing it with them all. */
#ifndef PHOBOS_JUDGE_SIMILARITY_NEIGHBOURS_H
#define PHOBOS_JUDGE_SIMILARITY_NEIGHBOURS_H

#include "judge/similarity/corpus.h"

struct neighbour_search {
    const struct corpus *corpus;
    uint32_t *shared; /* weight, by work */

    /* What the last search found, the nearest first. */
    struct nearby_work {
        uint32_t work;
        double nearness;
    } * found;
    size_t found_count;
};

/* The pool of the indexed corpus holds it, and is marked if memory runs out. */
struct neighbour_search neighbour_search_make(struct corpus *corpus);

/* Finds up to `most` other works, among those before `end`, that share the most of this one's rarer
 * features. */
void neighbour_search_run(struct neighbour_search *search, uint32_t work, uint32_t end,
                          size_t most);

#endif
