/* How the guesses of a cache or a branch predictor fared at each instruction. */
#ifndef PHOBOS_ANALYSIS_MEASURE_SCORES_H
#define PHOBOS_ANALYSIS_MEASURE_SCORES_H

#include "analysis/measure/code_index.h"
#include "analysis/measure/counters.h"
#include "analysis/measure/sheet.h"

struct score {
    uint64_t tries, misses;
};

struct insn_scores {
    const struct program *program;
    struct code_index index;
    struct counters tries, misses; /* for each word */
    struct score total;
};

/* False when out of memory; free them either way. */
bool scores_init(struct insn_scores *scores, const struct program *program);
void scores_free(struct insn_scores *scores);

static inline void score_add(struct score *score, bool missed)
{
    score->tries++;
    score->misses += missed;
}

static inline void scores_add(struct insn_scores *scores, uint32_t pc, bool missed)
{
    uint32_t word = code_index_find(&scores->index, pc);
    counters_increment(&scores->tries, word);
    if (missed)
        counters_increment(&scores->misses, word);
    score_add(&scores->total, missed);
}

/* Their part of a saved state, as saved.h describes it. */
void scores_save(const struct insn_scores *scores, struct buffer *out);
void scores_restore(struct insn_scores *scores, const char **saved);

/* Writes a table of the instructions, those with the most misses first. */
void scores_write(const struct insn_scores *scores, struct sheet *sheet, struct name tries,
                  struct name misses);

#endif
