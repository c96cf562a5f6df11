#include "platform/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int file_system_check(const char *path, enum permission permission)
{
    static const int modes[] = {[MAY_READ] = R_OK, [MAY_WRITE] = W_OK, [MAY_RUN] = X_OK};
    return access(path, modes[permission]) == 0 ? 0 : errno;
}

void file_system_copy_permissions(const char *path, int descriptor)
{
    struct stat info;
    if (stat(path, &info) == 0)
        fchmod(descriptor, info.st_mode & 0777);
}

char *file_system_real_path(const char *path)
{
    return realpath(path, NULL);
}

int file_system_open_temporary(void)
{
    FILE *file = tmpfile();
    if (!file)
        return -1;
    int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0), cause = errno;
    fclose(file);
    errno = cause;
    return descriptor;
}

/* Returns -1 if it is no folder or is in use. */
static int take_lock(const char *folder)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    close(lock);
    return -1;
}

bool file_system_claim_folder(char *path, int *claim)
{
    if (!mkdtemp(path))
        return false;
    *claim = take_lock(path);
    return true;
}

bool file_system_is_abandoned(const char *path)
{
    int lock = take_lock(path);
    if (lock >= 0)
        close(lock);
    return lock >= 0;
}
