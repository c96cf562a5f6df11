/* What the libraries' licences require to go with every copy of the program. cmake/Notices.cmake
 * makes both files. They take no memory or time until they are read. */
#ifndef PHOBOS_CLI_NOTICES_H
#define PHOBOS_CLI_NOTICES_H

#include <stdint.h>

/* NOTICES.txt, with no NUL at its end. */
extern const char notices_text[];
extern const uint32_t notices_text_size;

/* phobos-source.tar.gz. */
extern const char notices_source[];
extern const uint32_t notices_source_size;

#endif
