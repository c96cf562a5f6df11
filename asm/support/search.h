/* Binary search. */
#ifndef PHOBOS_SUPPORT_SEARCH_H
#define PHOBOS_SUPPORT_SEARCH_H

#include <stddef.h>

/* Sets the variable `result` to the first index below `count` for which `goes_before` is false, or
 * to `count`. That is an expression in `probe`, and must be true up to some index and false after.
 */
#define SEARCH_SORTED(result, count, goes_before)            \
    do {                                                     \
        (result) = 0;                                        \
        for (size_t end_ = (count); (result) < end_;) {      \
            size_t probe = (result) + (end_ - (result)) / 2; \
            if (goes_before)                                 \
                (result) = probe + 1;                        \
            else                                             \
                end_ = probe;                                \
        }                                                    \
    } while (0)

#endif
