#include "platform/this_process.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

char *this_process_folder(void)
{
    return realpath(".", NULL);
}

size_t this_process_processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

bool this_process_is_static(void)
{
    return getauxval(AT_BASE) == 0; /* the address of the dynamic loader */
}
