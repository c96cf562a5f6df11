#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MAP_NORESERVE /* the BSDs never set swap space aside */
#define MAP_NORESERVE 0
#endif

static void *reserve(size_t size)
{
    void *pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static void release(void *pages, size_t size)
{
    munmap(pages, size);
}

static bool protect(void *bytes, size_t size, bool executable)
{
    size_t before = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    int rights = PROT_READ | (executable ? PROT_EXEC : PROT_WRITE);
    return mprotect((char *)bytes - before, before + size, rights) == 0;
}

static const struct system_pages pages = {reserve, release, protect};
const struct system_pages *const pages_of_system = &pages;
