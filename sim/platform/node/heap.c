#include "platform/heap.h"

void heap_prefer_huge_pages(void)
{
}
