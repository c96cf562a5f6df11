#include "debug/hit_count.h"

#include "support/search.h"

void hit_count_free(struct hit_count *count)
{
    VEC_FREE(&count->stops);
}

static size_t stops_up_to(const struct hit_count *count, uint64_t step)
{
    size_t after;
    SEARCH_SORTED(after, count->stops.count, count->stops.items[probe] <= step);
    return after;
}

static bool is_due(const struct hit_count *count)
{
    if (count->counted <= count->first || count->period == 0)
        return count->counted == count->first;
    return (count->counted - count->first) % count->period == 0;
}

bool hit_count_stops(struct hit_count *count, uint64_t step, bool backward)
{
    if (count->first == 0)
        return true;
    if (backward || step < count->uncounted_step) {
        size_t after = stops_up_to(count, step);
        return after > 0 && count->stops.items[after - 1] == step;
    }
    count->counted++;
    count->uncounted_step = step + 1;
    if (!is_due(count))
        return false;
    (void)VEC_PUSH(&count->stops, step); /* without the memory, it stops here only this once */
    return true;
}

void hit_count_forget_future(struct hit_count *count, uint64_t step)
{
    count->stops.count = stops_up_to(count, step);
    if (count->uncounted_step > step)
        count->uncounted_step = step + 1;
}
