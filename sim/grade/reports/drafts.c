#include "grade/reports/drafts.h"

#include "grade/results/file_names.h"
#include "posix/disk.h"
#include "source/path.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".draft-"
#define DRAFT_TEMPLATE DRAFT_PREFIX "XXXXXX"

const char *draft_make(const char *folder, struct pool *pool)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/" DRAFT_TEMPLATE, folder);
    errno = ENOMEM;
    if (!path.failed && mkdtemp(path.data))
        return pool_take(pool, &path).data;
    buffer_free(&path);
    return NULL;
}

static bool is_real_folder(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

void drafts_find(const char *folder, struct buffer *paths)
{
    struct buffer names = {0}, path = {0};
    disk_reader.list(NULL, folder, &names);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        if (!text_starts_with(name, DRAFT_PREFIX) || name.size != strlen(DRAFT_TEMPLATE "/"))
            continue;
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%.*s", folder, (int)strlen(DRAFT_TEMPLATE), name.data);
        if (is_real_folder(buffer_string(&path)))
            buffer_add(paths, buffer_string(&path), path.size + 1);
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

void draft_remove(const char *draft, struct pool *pool)
{
    remove_folder(pool_printf(pool, "%s/" FEEDBACK_FOLDER, draft), FEEDBACK_FOLDER "/", pool);
    remove_folder(draft, "", pool);
}
