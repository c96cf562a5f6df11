#include "platform/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

enum {
    MEBIBYTE = 1 << 20,
    ADVISED_BYTES = 24 * MEBIBYTE,
};

void heap_prefer_huge_pages(void)
{
    /* These keep a block of this size in the heap, and keep the heap from shrinking once it is
     * freed. */
    mallopt(M_MMAP_THRESHOLD, ADVISED_BYTES + MEBIBYTE);
    mallopt(M_TRIM_THRESHOLD, 2 * ADVISED_BYTES);
    char *block = malloc(ADVISED_BYTES);
    if (block) {
        size_t skipped = MEBIBYTE + -(uintptr_t)block % MEBIBYTE;
        madvise(block + skipped, ADVISED_BYTES - 2 * MEBIBYTE, MADV_HUGEPAGE);
    }
    free(block);
    mallopt(M_MMAP_THRESHOLD, MEBIBYTE);
}
#else
void heap_prefer_huge_pages(void)
{
}
#endif
