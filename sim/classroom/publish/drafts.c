#include "classroom/publish/drafts.h"

#include "classroom/results/file_names.h"
#include "platform/disk.h"
#include "source/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".draft-"
#define DRAFT_TEMPLATE DRAFT_PREFIX "XXXXXX"

/* Returns -1 if it is no folder or is in use. On a file system without locks, none seems in use. */
static int take_lock(const char *draft)
{
    int lock = open(draft, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    close(lock);
    return -1;
}

const char *drafts_make(const char *folder, int *lock, struct pool *pool)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/" DRAFT_TEMPLATE, folder);
    errno = ENOMEM;
    if (path.failed || !mkdtemp(path.data)) {
        buffer_free(&path);
        return NULL;
    }
    *lock = take_lock(path.data);
    return pool_take(pool, &path).data;
}

static bool is_real_folder(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

void drafts_find_dead(const char *folder, struct buffer *paths)
{
    struct buffer names = {0}, path = {0};
    disk_reader.list(NULL, folder, &names);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        if (!text_starts_with(name, DRAFT_PREFIX) || name.size != strlen(DRAFT_TEMPLATE "/"))
            continue;
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%.*s", folder, (int)strlen(DRAFT_TEMPLATE), name.data);
        int lock = take_lock(buffer_string(&path));
        if (lock >= 0) {
            buffer_add(paths, buffer_string(&path), path.size + 1);
            close(lock);
        }
    }
    buffer_free(&names);
    buffer_free(&path);
}

/* `inner` is the way from the draft to `folder`: empty, or with its slash. */
static void remove_folder(const char *folder, const char *inner, struct pool *pool)
{
    if (!is_real_folder(folder))
        return;
    struct buffer names = {0};
    disk_reader.list(NULL, folder, &names);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        if (results_may_hold(text_of(pool_printf(pool, "%s%s", inner, name.data))))
            unlink(pool_printf(pool, "%s/%s", folder, name.data));
    }
    buffer_free(&names);
    rmdir(folder);
}

void drafts_remove(const char *draft, struct pool *pool)
{
    remove_folder(pool_printf(pool, "%s/" FEEDBACK_FOLDER, draft), FEEDBACK_FOLDER "/", pool);
    remove_folder(draft, "", pool);
}
