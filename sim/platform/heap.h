/* Advice to the system about the heap. */
#ifndef PHOBOS_PLATFORM_HEAP_H
#define PHOBOS_PLATFORM_HEAP_H

/* Asks for huge pages behind the next few megabytes of the heap, except for its start, so a small
 * program's memory is as before. Without them, page faults take two fifths of the time of
 * assembling a long source. Does nothing where the system has no such thing. */
void heap_prefer_huge_pages(void);

#endif
