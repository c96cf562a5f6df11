/* What the JIT needs of an operating system. sim/platform provides it, where there is one. */
#ifndef PHOBOS_MACHINE_SYSTEM_PAGES_H
#define PHOBOS_MACHINE_SYSTEM_PAGES_H

#include <stdbool.h>
#include <stddef.h>

struct system_pages {
    /* Whole pages of zeros, to read and write, which take no memory until they are touched. NULL
     * if the system refuses. */
    void *(*reserve)(size_t size);
    void (*release)(void *pages, size_t size);

    /* Makes the pages that hold these bytes executable or else writable, never both. False if the
     * system refuses. */
    bool (*protect)(void *bytes, size_t size, bool executable);
};

#endif
