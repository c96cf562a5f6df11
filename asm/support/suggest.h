/* "Did you mean ...?": picks the candidate closest to a mistyped word. */
#ifndef PHOBOS_SUPPORT_SUGGEST_H
#define PHOBOS_SUPPORT_SUGGEST_H

#include "support/text.h"

struct suggestion {
    struct text typed;
    struct text best; /* empty until a candidate is close enough to be a likely slip */
    unsigned cost;
};

struct suggestion suggest_for(struct text typed);

/* Considers one candidate, which must outlive the suggestion. Of equals, the first stays. */
void suggest_consider(struct suggestion *suggestion, struct text candidate);

#endif
