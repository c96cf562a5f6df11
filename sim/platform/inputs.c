#include "platform/inputs.h"

#include <sys/stat.h>
#include <unistd.h>

struct identity {
    uint64_t device, inode;
};

/* Writing to a terminal, a pipe or /dev/null loses nothing, so only regular files have one. */
static bool identify(const char *path, struct identity *identity)
{
    struct stat info;
    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    *identity = (struct identity){info.st_dev, info.st_ino};
    return true;
}

static struct text key_of(const struct identity *identity)
{
    return (struct text){(const char *)identity, sizeof *identity};
}

void inputs_add(struct inputs *inputs, const char *path)
{
    struct identity identity;
    if (!identify(path, &identity) || map_get(&inputs->files, key_of(&identity)))
        return;
    struct identity *kept = arena_alloc(&inputs->arena, sizeof *kept);
    if (kept)
        *kept = identity;
    if (!kept || !map_put(&inputs->files, key_of(kept), kept))
        inputs->failed = true;
}

bool inputs_hold(const struct inputs *inputs, const char *path)
{
    struct identity identity;
    if (!identify(path, &identity))
        return false;
    struct stat piped;
    if (fstat(STDIN_FILENO, &piped) == 0 && piped.st_dev == identity.device &&
        piped.st_ino == identity.inode)
        return true;
    return inputs->failed || map_get(&inputs->files, key_of(&identity));
}

void inputs_free(struct inputs *inputs)
{
    map_free(&inputs->files);
    arena_free(&inputs->arena);
    inputs->failed = false;
}
