#include "kernel.h"

static int array[2000];

static void swap(int i, int j)
{
    int first = array[i];
    array[i] = array[j];
    array[j] = first;
}

static int partition(int low, int high)
{
    int pivot = array[high], small = low;
    for (int i = low; i < high; i++) {
        if (array[i] < pivot)
            swap(small++, i);
    }
    swap(small, high);
    return small;
}

static void quicksort(int low, int high)
{
    if (low >= high)
        return;
    int middle = partition(low, high);
    quicksort(low, middle - 1);
    quicksort(middle + 1, high);
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 0; i < 2000; i++)
        array[i] = next_random() >> 16;
    quicksort(0, 1999);
    return checksum + array[1000];
}
