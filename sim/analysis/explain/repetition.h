/* What keeps a run going: a loop, or a recursion. Most programs have loops that end as they should,
 * before, inside or around the one that does not, so this follows which are still going round. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_REPETITION_H
#define PHOBOS_ANALYSIS_EXPLAIN_REPETITION_H

#include "analysis/explain/evidence.h"

/* Zero it, and set the two steps. */
struct repetitions {
    uint64_t first_step, last_step; /* of the stretch that is followed */

    VEC(struct running_loop) loops; /* in the calls that have not returned, outermost first */
    uint64_t least_depth;           /* of calls, in the second half of the stretch */
};

/* Call before every step, with the depth of calls. */
void repetitions_note_step(struct repetitions *all, uint64_t step, uint64_t depth);

/* The program has jumped back within one call. */
void repetitions_note_pass(struct repetitions *all, uint64_t step, uint64_t depth,
                           struct loop loop);

/* Sets the `loop` or the `recursion` of `evidence`, if either is to blame. */
void repetitions_blame(const struct repetitions *all, struct evidence *evidence);

void repetitions_free(struct repetitions *all);

#endif
