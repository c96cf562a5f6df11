/* Puts numbered things in order of a count, the highest first. A zeroed ranking is empty. */
#ifndef PHOBOS_ANALYSIS_MEASURE_RANKING_H
#define PHOBOS_ANALYSIS_MEASURE_RANKING_H

#include "support/vec.h"

#include <stdint.h>

struct ranked {
    uint64_t count;
    size_t index;
};

typedef VEC(struct ranked) ranking;

/* Of equal counts, the lower index goes first. */
void ranking_sort(ranking *all);

#endif
