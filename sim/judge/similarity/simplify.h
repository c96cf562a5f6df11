/* Rewriting values so that different ways to compute one thing become the same. The result is only
 * compared, never run, so it need not be exact: overflow is ignored, and so is a condition's sense.
 */
#ifndef PHOBOS_JUDGE_SIMILARITY_SIMPLIFY_H
#define PHOBOS_JUDGE_SIMILARITY_SIMPLIFY_H

#include "judge/similarity/values.h"

/* Folds constants and follows copies. Afterwards every merge and copy has its origins, no input
 * is one that has just one origin, and `live` is up to date. */
void simplify_values(struct values *values);

#endif
