/* How the guesses of a cache or a branch predictor fared at each instruction. */
#ifndef PHOBOS_ANALYSIS_MEASURE_SITES_H
#define PHOBOS_ANALYSIS_MEASURE_SITES_H

#include "analysis/measure/code_index.h"
#include "analysis/measure/sheet.h"

struct score {
    uint64_t tries, misses;
};

struct sites {
    const struct program *program;
    struct code_index index;
    struct score *scores;
    struct score total;
};

/* False when out of memory. */
bool sites_init(struct sites *sites, const struct program *program);
void sites_free(struct sites *sites);

static inline void score_add(struct score *score, bool missed)
{
    score->tries++;
    score->misses += missed;
}

static inline void sites_add(struct sites *sites, uint32_t pc, bool missed)
{
    score_add(&sites->scores[code_index_find(&sites->index, pc)], missed);
    score_add(&sites->total, missed);
}

/* Writes a table of the instructions, those with the most misses first. */
void sites_write(const struct sites *sites, struct sheet *sheet, struct name tries,
                 struct name misses);

#endif
