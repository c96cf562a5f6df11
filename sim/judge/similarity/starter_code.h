/* The code that the teacher gave out, which is no evidence against anybody. */
#ifndef PHOBOS_JUDGE_SIMILARITY_STARTER_CODE_H
#define PHOBOS_JUDGE_SIMILARITY_STARTER_CODE_H

#include "judge/similarity/fingerprint.h"
#include "judge/similarity/hash_index.h"

/* Zeroed, there is none. */
struct starter_code {
    struct hash_index features;
    struct hash_index runs; /* of a few lines, as they are spelt */
};

/* False when out of memory. */
bool starter_code_add(struct starter_code *starter, const struct fingerprint *given);

/* Takes out the marks of the starter code's features, and all marks on its lines: filling in a
 * skeleton changes what the lines around the gaps compute. */
void starter_code_subtract(const struct starter_code *starter, struct fingerprint *fingerprint);

void starter_code_free(struct starter_code *starter);

#endif
