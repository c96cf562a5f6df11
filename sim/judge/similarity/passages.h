/* Where two submissions match, for showing them side by side. */
#ifndef PHOBOS_JUDGE_SIMILARITY_PASSAGES_H
#define PHOBOS_JUDGE_SIMILARITY_PASSAGES_H

#include "judge/similarity/corpus.h"

/* Lines of one file on each side. */
struct passage {
    uint32_t first[2], last[2];
    enum feature_kind kind;
    double weight;    /* in units of FULL_WEIGHT */
    uint32_t holders; /* how many works have the rarest of its features */
};

/* Zeroed, it is empty. */
struct passages {
    VEC(struct passage) list;
    bool failed; /* out of memory */
};

/* Puts a fingerprint's marks in the order that the next needs, after which it has no other use. */
void passages_prepare(struct fingerprint *fingerprint);

/* Appends the passages in which two works of a ranked corpus share features of one kind, heaviest
 * first. They do not overlap. A passage of comments is one comment. */
void passages_find(struct passages *passages, const struct corpus *corpus,
                   const struct fingerprint *const sides[2], enum feature_kind kind);

#endif
