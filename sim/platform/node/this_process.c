#include "platform/this_process.h"

#include "platform/file_system.h"
#include "platform/node/imports.h"

#include <locale.h>

/* wasi-libc's multibyte functions heed only the global locale, and not uselocale. libarchive would
 * take any name for valid, and the second byte of some Chinese characters for a backslash. */
__attribute__((constructor)) static void use_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

char *this_process_folder(void)
{
    return file_system_real_path(".");
}

size_t this_process_processors(void)
{
    return (size_t)node_processors();
}

int this_process_id(void)
{
    return node_process_id();
}

bool this_process_disks_ignore_case(void)
{
    return node_disks_ignore_case();
}

char *this_process_path_argument(char *typed)
{
    struct buffer path = {0};
    if (!*typed || !node_is_on_windows())
        return typed;
    node_path_argument(typed, &path);
    return path.data;
}

bool this_process_is_on_windows(void)
{
    return node_is_on_windows();
}

const char *this_process_linux_program(void)
{
    return NULL;
}

bool this_process_is_static(void)
{
    return false;
}
