/* Empty notices for the unit tests, and for the first link, from which the real ones are written.
 * phobos itself has notices.S, so the linker never takes this file from the library. */
#include "cli/notices.h"

const char notices_text[] = "";
const uint32_t notices_text_size = 0;

const char notices_source[] = "";
const uint32_t notices_source_size = 0;
