/* "Did you mean ...?": picks the candidate closest to a mistyped word. */
#ifndef PHOBOS_SUPPORT_SUGGEST_H
#define PHOBOS_SUPPORT_SUGGEST_H

#include "support/text.h"

enum {
    SUGGEST_MOST_CHOICES = 3
};

struct suggestion {
    struct text typed;
    struct text best; /* empty until a candidate is close enough to be a likely slip */
    unsigned cost;

    struct text closest[SUGGEST_MOST_CHOICES]; /* the best, and the first that are as close */
    size_t closest_count;                      /* counts those beyond the array too */
};

struct suggestion suggest_for(struct text typed);

/* Considers one candidate, which must outlive the suggestion. Of equals, the first stays. */
void suggest_consider(struct suggestion *suggestion, struct text candidate);

/* How many of the closest are worth choosing from: none if there are too many to keep. */
static inline size_t suggest_choice_count(const struct suggestion *suggestion)
{
    return suggestion->closest_count <= SUGGEST_MOST_CHOICES ? suggestion->closest_count : 0;
}

#endif
