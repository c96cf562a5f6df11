/* The features of all the submissions that are compared, who has each, and how much each counts. */
#ifndef PHOBOS_JUDGE_SIMILARITY_CORPUS_H
#define PHOBOS_JUDGE_SIMILARITY_CORPUS_H

#include "judge/similarity/fingerprint.h"
#include "judge/similarity/hash_index.h"

#define FULL_WEIGHT 1000 /* of a feature that no more than two have */

/* The features of about forty instructions. */
enum {
    SHORT_FLOW = 130,
    SHORT_TOKENS = 40,
};

/* What is kept of a submission. */
struct work {
    LIST(uint32_t) features[FEATURE_KINDS]; /* each once, in order of line */
    double weights[FEATURE_KINDS];          /* their sums, in units of FULL_WEIGHT */
    bool is_earlier, needs_tokens;
    bool is_whole;   /* all that was handed in is compared */
    uint32_t family; /* the first work of those that count as one; at first itself */
};

/* Zeroed, it is empty. Running out of memory sets `pool.failed`, after which it can only be freed.
 */
struct corpus {
    VEC(struct work) works;
    struct hash_index features;
    VEC(uint32_t) last_holders; /* by feature, until corpus_index */

    /* By feature. Its holders, in order, are from its own start up to the next feature's. */
    uint32_t *holder_starts, *holders;
    uint16_t *weights;
    struct pool pool;
};

void corpus_add(struct corpus *corpus, const struct fingerprint *fingerprint, bool is_earlier);

/* Call this after the last work. Until corpus_weigh_by_rarity, a feature loses much weight only if
 * most of the class has it, as with starter code, so that a big ring of copies keeps its own. */
void corpus_index(struct corpus *corpus);

/* Weighs each feature by how few families have it. */
void corpus_weigh_by_rarity(struct corpus *corpus);

static inline uint32_t corpus_holder_count(const struct corpus *corpus, uint32_t feature)
{
    return corpus->holder_starts[feature + 1] - corpus->holder_starts[feature];
}

/* Whether it is so small that others may well write the same. */
static inline bool work_is_short(const struct work *work)
{
    return work->features[FEATURE_FLOW].count < SHORT_FLOW &&
           work->features[FEATURE_TOKENS].count < SHORT_TOKENS;
}

/* Whether anything is left of a work's code once the starter code is subtracted. */
static inline bool work_has_code(const struct work *work)
{
    return work->features[FEATURE_FLOW].count + work->features[FEATURE_TOKENS].count > 0;
}

void corpus_free(struct corpus *corpus);

#endif
