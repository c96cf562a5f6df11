/* How alike two works are. docs/similarity.md explains the score. */
#ifndef PHOBOS_JUDGE_SIMILARITY_LIKENESS_H
#define PHOBOS_JUDGE_SIMILARITY_LIKENESS_H

#include "judge/similarity/corpus.h"

struct likeness {
    uint32_t a, b;                 /* works; `a` is the first */
    double score;                  /* from 0 to 1, like the shares below */
    enum feature_kind method;      /* that of the code: FEATURE_FLOW or FEATURE_TOKENS */
    double share_of_a, share_of_b; /* how much of each one's code, by weight, the other has */
    double shared_weight;          /* of that code, in units of FULL_WEIGHT */
    bool by_passage;               /* one stretch of code gave the score, not the whole */
    double data, comments;         /* the share that they have in common, of the one with less */
    bool shares_file;              /* some file is the same in both */
    bool is_identical;             /* all are */
    bool is_short;                 /* one of the two is */
};

/* Room for comparing the works of an indexed corpus. */
struct comparer {
    const struct corpus *corpus;
    uint8_t *holds; /* a bit for each feature; all are clear between comparisons */
};

/* The corpus's pool holds it, and is marked if memory runs out. */
struct comparer comparer_make(struct corpus *corpus);

struct likeness likeness_of(struct comparer *comparer, uint32_t a, uint32_t b);

#endif
