/* The handlers of pairs of units. */
#include "machine/fast/units.h"

#define DEFINE(first, second) PAIR_HANDLER(first, second, false)
PAIRS(DEFINE)

handler *pair_handler(enum unit first, enum unit second)
{
    switch (PAIR_KEY(first, second)) {
        PAIRS(PAIR_CASE)
    default:
        return NULL;
    }
}
