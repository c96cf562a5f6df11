/* Recursion, function pointers, structures by value, and arrays in .bss and on the stack. */
#include "system.h"

enum {
    COUNT = 300
};

struct item {
    int32_t key;
    int16_t rank;
    signed char tag[9];
};

static struct item items[COUNT], spare[COUNT];
static uint32_t state = 12345;

static int32_t next_random(void)
{
    state = state * 1664525 + 1013904223;
    return (int32_t)(state >> 8) % 2000 - 1000;
}

static int by_key(struct item a, struct item b)
{
    return a.key - b.key;
}

static int by_tag(struct item a, struct item b)
{
    return a.tag[8] != b.tag[8] ? b.tag[8] - a.tag[8] : a.rank - b.rank;
}

void merge_sort(struct item *all, int count, int (*compare)(struct item, struct item))
{
    if (count < 2)
        return;
    int half = count / 2, left = 0, right = half;
    merge_sort(all, half, compare);
    merge_sort(all + half, count - half, compare);
    for (int i = 0; i < count; i++) {
        int from_left = right == count || (left < half && compare(all[left], all[right]) <= 0);
        spare[i] = all[from_left ? left++ : right++];
    }
    for (int i = 0; i < count; i++)
        all[i] = spare[i];
}

void quick_sort(int32_t *low, int32_t *high)
{
    if (high - low < 2)
        return;
    int32_t *middle = low, pivot = high[-1];
    for (int32_t *at = low; at < high; at++) {
        if (*at <= pivot) {
            int32_t moved = *at;
            *at = *middle;
            *middle++ = moved;
        }
    }
    quick_sort(low, middle - 1);
    quick_sort(middle, high);
}

int main(void)
{
    int32_t numbers[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        numbers[i] += next_random();
        items[i] = (struct item){next_random(), (int16_t)-i, {[8] = (signed char)next_random()}};
    }
    quick_sort(numbers, numbers + COUNT);
    for (int i = 0; i < COUNT; i++)
        print_int(numbers[i]);
    for (int round = 0; round < 2; round++) {
        print_char('\n');
        merge_sort(items, COUNT, round ? by_tag : by_key);
        for (int i = 0; i < COUNT; i++)
            print_int(items[i].rank);
    }
    print_char('\n');
    return 3;
}
