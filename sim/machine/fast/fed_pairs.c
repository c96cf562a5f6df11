/* The handlers of fed pairs of units. */
#include "machine/fast/units.h"

#define DEFINE(first, second) PAIR_HANDLER(first, second, true)
FED_PAIRS(DEFINE)

handler *fed_pair_handler(enum unit first, enum unit second)
{
    switch (PAIR_KEY(first, second)) {
        FED_PAIRS(PAIR_CASE)
    default:
        return NULL;
    }
}
