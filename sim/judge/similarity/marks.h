/* What is compared. A feature is a small trait of a program, known by its hash, such as "adds 4 to
 * a word that it has loaded". A mark is one occurrence of a feature. */
#ifndef PHOBOS_JUDGE_SIMILARITY_MARKS_H
#define PHOBOS_JUDGE_SIMILARITY_MARKS_H

#include "support/vec.h"

#include <stdint.h>

/* No index, and no line. */
#define NO_INDEX UINT32_MAX

enum feature_kind {
    FEATURE_FLOW,   /* what the assembled code computes */
    FEATURE_TOKENS, /* a few lines of code as they are written, less names and registers */
    FEATURE_DATA,   /* a string, or a stretch of a table */
    FEATURE_COMMENTS,
    FEATURE_FILES, /* a whole file; its line is its first */
    FEATURE_KINDS
};

enum {
    MOST_MARKS = 100000 /* of one kind in a submission, as docs/similarity.md says */
};

struct mark {
    uint64_t hash;
    uint32_t line; /* as sources.h numbers them */
};

/* Zeroed, it is empty. */
struct marks {
    VEC(struct mark) of[FEATURE_KINDS];
    bool overflowed; /* some were left out, being too many */
    bool failed;     /* out of memory */
};

/* Folds a number into a hash. The order of folding matters. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t number)
{
    uint64_t mixed = (hash ^ (hash >> 29)) * UINT64_C(0x9e3779b97f4a7c15) + number + 1;
    mixed = (mixed ^ (mixed >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return mixed ^ (mixed >> 32);
}

/* Does nothing if `line` is NO_INDEX. */
static inline void marks_add(struct marks *marks, enum feature_kind kind, uint64_t hash,
                             uint32_t line)
{
    if (line == NO_INDEX)
        return;
    if (marks->of[kind].count == MOST_MARKS)
        marks->overflowed = true;
    else if (!VEC_PUSH(&marks->of[kind], (struct mark){hash_mix(hash, kind), line}))
        marks->failed = true;
}

#endif
