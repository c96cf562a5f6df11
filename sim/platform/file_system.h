/* What phobos does with files that each system does in its own way. disk.h has the rest. */
#ifndef PHOBOS_PLATFORM_FILE_SYSTEM_H
#define PHOBOS_PLATFORM_FILE_SYSTEM_H

#include <stdbool.h>

enum permission {
    MAY_READ,
    MAY_WRITE,
    MAY_RUN,
};

/* Returns 0 if the user has the permission, or else the errno that says why not. */
int file_system_check(const char *path, enum permission permission);

/* Gives an open file the permissions of the file at `path`, if it can. */
void file_system_copy_permissions(const char *path, int descriptor);

/* The absolute path with no links in it, for the caller to free; NULL, with errno set. */
char *file_system_real_path(const char *path);

/* Opens a new file for writing and reading, which is gone once it is closed or the process dies.
 * Returns its descriptor, or -1 with errno set. */
int file_system_open_temporary(void);

/* Makes a new folder, whose name is `path` with its last six characters, XXXXXX, replaced. It is
 * claimed until the descriptor `*claim` is closed or the process dies. False, with errno set. */
bool file_system_claim_folder(char *path, int *claim);

/* Whether this is a real folder that no other process claims. Where the file system cannot tell,
 * none seems to be claimed. */
bool file_system_is_abandoned(const char *path);

#endif
