/* The system's memory, for the JIT. */
#ifndef PHOBOS_PLATFORM_PAGES_H
#define PHOBOS_PLATFORM_PAGES_H

#include "machine/system_pages.h"

/* NULL if the system can never run code that a program makes. */
extern const struct system_pages *const pages_of_system;

#endif
