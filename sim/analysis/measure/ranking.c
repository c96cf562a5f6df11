#include "analysis/measure/ranking.h"

static int compare(const void *a, const void *b)
{
    const struct ranked *left = a, *right = b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return (left->index > right->index) - (left->index < right->index);
}

void ranking_sort(ranking *all)
{
    if (all->count > 0)
        qsort(all->items, all->count, sizeof *all->items, compare);
}
