/* Which of a breakpoint's hits stop the run, as in "only the third". Each hit is counted once, when
 * the run first gets there, so going back and forth stops at the same ones. */
#ifndef PHOBOS_DEBUG_HIT_COUNT_H
#define PHOBOS_DEBUG_HIT_COUNT_H

#include "support/vec.h"

#include <stdint.h>

/* Zeroed, every hit stops. */
struct hit_count {
    uint64_t first;  /* the number of the first hit that stops, from 1 */
    uint64_t period; /* how many hits apart the others are; 0 if there are none */

    uint64_t counted, uncounted_step; /* hits so far, and the step that follows the last */
    VEC(uint64_t) stops;              /* their steps, in order */
};

void hit_count_free(struct hit_count *count);

/* Whether a hit at `step` stops the run. Only going forward counts one. */
bool hit_count_stops(struct hit_count *count, uint64_t step, bool backward);

/* The run is to have another future after `step`. What was counted there still counts. */
void hit_count_forget_future(struct hit_count *count, uint64_t step);

#endif
