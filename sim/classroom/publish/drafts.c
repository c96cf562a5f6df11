#include "classroom/publish/drafts.h"

#include "classroom/results/file_names.h"
#include "platform/disk.h"
#include "platform/file_system.h"
#include "source/path.h"

#include <errno.h>

#define DRAFT_PREFIX ".draft-"
#define DRAFT_TEMPLATE DRAFT_PREFIX "XXXXXX"

const char *drafts_make(const char *folder, int *lock, struct pool *pool)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/" DRAFT_TEMPLATE, folder);
    errno = ENOMEM;
    if (path.failed || !file_system_claim_folder(path.data, lock)) {
        buffer_free(&path);
        return NULL;
    }
    return pool_take(pool, &path).data;
}

static bool is_real_folder(const char *path)
{
    struct disk_entry entry;
    return disk_examine(path, false, &entry) == 0 && entry.is_folder;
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
        if (file_system_is_abandoned(buffer_string(&path)))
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
            disk_remove_file(pool_printf(pool, "%s/%s", folder, name.data));
    }
    buffer_free(&names);
    disk_remove_folder(folder);
}

void drafts_remove(const char *draft, struct pool *pool)
{
    remove_folder(pool_printf(pool, "%s/" FEEDBACK_FOLDER, draft), FEEDBACK_FOLDER "/", pool);
    remove_folder(draft, "", pool);
}
