#include "support/suggest.h"

enum {
    LONGEST_WORD = 64,
    CASE_COST = 1,
    SWAP_COST = 7,
    EDIT_COST = 8,
};

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned replace_cost(char a, char b)
{
    return a == b ? 0 : ascii_lower(a) == ascii_lower(b) ? CASE_COST : EDIT_COST;
}

/* The Damerau-Levenshtein distance, with slips of case and order counting for less. */
static unsigned distance(struct text a, struct text b)
{
    unsigned cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned)(i + j) * EDIT_COST;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST,
                               cost[i - 1][j - 1] + replace_cost(a.data[i - 1], b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + SWAP_COST);
        }
    }
    return cost[a.size][b.size];
}

struct suggestion suggest_for(struct text typed)
{
    unsigned edits = typed.size <= 4 ? 1 : typed.size <= 9 ? 2 : 3;
    return (struct suggestion){.typed = typed, .cost = (edits + 1) * EDIT_COST - 2};
}

static void add_closest(struct suggestion *suggestion, struct text candidate)
{
    for (size_t i = 0; i < suggestion->closest_count && i < SUGGEST_MOST_CHOICES; i++) {
        if (text_equal(suggestion->closest[i], candidate))
            return;
    }
    if (suggestion->closest_count < SUGGEST_MOST_CHOICES)
        suggestion->closest[suggestion->closest_count] = candidate;
    suggestion->closest_count++;
}

void suggest_consider(struct suggestion *suggestion, struct text candidate)
{
    struct text typed = suggestion->typed;
    size_t gap =
        typed.size > candidate.size ? typed.size - candidate.size : candidate.size - typed.size;
    if (typed.size > LONGEST_WORD || candidate.size > LONGEST_WORD ||
        gap * EDIT_COST > suggestion->cost)
        return;
    unsigned cost = text_equal_nocase(typed, candidate) ? CASE_COST : distance(typed, candidate);
    /* Replacing every character is no slip, however short the word. */
    if (cost < suggestion->cost && cost < typed.size * EDIT_COST) {
        suggestion->best = candidate;
        suggestion->cost = cost;
        suggestion->closest_count = 0;
    }
    if (cost == suggestion->cost && suggestion->best.size > 0)
        add_closest(suggestion, candidate);
}
