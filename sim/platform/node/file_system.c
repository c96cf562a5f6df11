#include "platform/file_system.h"

#include "platform/disk.h"
#include "platform/node/imports.h"

#include <errno.h>
#include <stdlib.h>
#include <wasi/libc-find-relpath.h>

enum {
    WORKING_FOLDER = 3, /* its descriptor, as in ide/node/descriptors.ts */
    NAME_DIGITS = 6,
    ID_BASE = 36,
    MOST_ATTEMPTS = 32,
};

/* wasi-libc would look for a folder that was opened in advance, and knows nothing of drives. With
 * this in place of its own, every path reaches the host as it is. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): wasi-libc's are reserved
int __wasilibc_find_relpath(const char *path, const char **prefix, char **relative, size_t size)
{
    (void)size;
    *prefix = "";
    *relative = (char *)path;
    return WORKING_FOLDER;
}

int file_system_check(const char *path, enum permission permission)
{
    return node_check_permission(path, (int)permission);
}

void file_system_copy_permissions(const char *path, int descriptor)
{
    node_copy_permissions(path, descriptor);
}

char *file_system_real_path(const char *path)
{
    struct buffer real = {0};
    errno = node_real_path(path, &real);
    if (errno)
        buffer_free(&real);
    return real.data;
}

int file_system_open_temporary(void)
{
    int descriptor = -1;
    errno = node_open_temporary(&descriptor);
    return descriptor;
}

/* Node has no locks. Instead, the name is a number made of this process's id. */
bool file_system_claim_folder(char *path, int *claim)
{
    *claim = -1;
    errno = EEXIST;
    for (unsigned attempt = 0; errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        uint64_t number = (uint64_t)node_process_id() * MOST_ATTEMPTS + attempt;
        char *digit = path + strlen(path);
        for (int i = 0; i < NAME_DIGITS; i++, number /= ID_BASE)
            *--digit = "0123456789abcdefghijklmnopqrstuvwxyz"[number % ID_BASE];
        errno = disk_make_folder(path);
    }
    return errno == 0;
}

bool file_system_is_abandoned(const char *path)
{
    struct disk_entry entry;
    if (disk_examine(path, false, &entry) != 0 || !entry.is_folder)
        return false;
    int id = (int)(strtoul(path + strlen(path) - NAME_DIGITS, NULL, ID_BASE) / MOST_ATTEMPTS);
    return id == 0 || id == node_process_id() || !node_process_is_alive(id);
}
