#include "platform/this_process.h"

#include <stdlib.h>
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

int this_process_id(void)
{
    return getpid();
}

bool this_process_disks_ignore_case(void)
{
    return false;
}

char *this_process_path_argument(char *typed)
{
    return typed;
}

bool this_process_is_on_windows(void)
{
    return false;
}

#ifdef __linux__
#include <sys/auxv.h>

const char *this_process_linux_program(void)
{
    return "/proc/self/exe";
}

bool this_process_is_static(void)
{
    return getauxval(AT_BASE) == 0; /* the address of the dynamic loader */
}
#else
const char *this_process_linux_program(void)
{
    return NULL;
}

bool this_process_is_static(void)
{
    return false;
}
#endif
