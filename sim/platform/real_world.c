#include "platform/real_world.h"

#include "platform/disk.h"
#include "platform/this_process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define USE_FLAGS (O_ACCMODE | O_APPEND)

static struct real_file *find_file(struct real_world *world, const char *name)
{
    for (struct real_file *file = world->files; file < world->files + MAX_FILES; file++) {
        if (file->name && strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}

static void close_file(struct real_file *file)
{
    if (!file || !file->name)
        return;
    close(file->descriptor);
    free(file->name);
    file->name = NULL;
}

static struct real_file *open_file(struct real_world *world, const char *name, int flags,
                                   unsigned mode)
{
    close_file(find_file(world, name));
    /* Only a run that went back in time can fill the table, and what it evicts is opened again. */
    struct real_file *file = world->files;
    while (file->name && file < world->files + MAX_FILES - 1)
        file++;
    close_file(file);

    struct stat info;
    file->use = flags & USE_FLAGS;
    file->descriptor = open(name, flags | O_CLOEXEC, mode ? mode : 0666);
    if (file->descriptor < 0)
        return NULL;
    if (fstat(file->descriptor, &info) == 0 && !S_ISDIR(info.st_mode))
        file->name = strdup(name);
    else
        errno = EISDIR;
    if (!file->name)
        close(file->descriptor);
    return file->name ? file : NULL;
}

/* A run that went back in time may find the file closed, or open the other way. */
static const struct real_file *keep_open(struct real_world *world, const char *name, int flags)
{
    const struct real_file *file = find_file(world, name);
    bool usable = file && file->use == (flags & USE_FLAGS);
    return usable ? file : open_file(world, name, flags, 0);
}

static bool read_file(const struct real_file *file, const struct request *request,
                      struct buffer *out)
{
    char *room = file ? buffer_extend(out, request->amount) : NULL;
    if (!room)
        return false;
    ssize_t count = pread(file->descriptor, room, request->amount, (off_t)request->offset);
    if (count < 0 && errno == ESPIPE)
        count = read(file->descriptor, room, request->amount);
    buffer_truncate(out, count > 0 ? (size_t)count : 0);
    return count >= 0;
}

/* A pipe or a terminal has no places, and takes the bytes as they come. */
static bool overwrite_file(const struct real_file *file, const struct request *request)
{
    struct stat info;
    if (!file || fstat(file->descriptor, &info) != 0)
        return false;
    if (!S_ISREG(info.st_mode))
        return disk_write_all(file->descriptor, request->bytes) == 0;
    off_t offset = (off_t)request->offset < info.st_size ? (off_t)request->offset : info.st_size;
    struct text bytes = request->bytes;
    return bytes.size == 0 ||
           pwrite(file->descriptor, bytes.data, bytes.size, offset) == (ssize_t)bytes.size;
}

static bool serve_file(struct real_world *world, const struct request *request, struct buffer *out)
{
    const int appending = O_WRONLY | O_CREAT | O_APPEND;
    const struct real_file *file;
    switch (request->kind) {
    case HOST_OPEN_TO_READ:
        inputs_add(&world->inputs, request->name);
        return open_file(world, request->name, O_RDONLY, 0);
    case HOST_OPEN_TO_REPLACE:
        return open_file(world, request->name, appending | O_TRUNC, request->mode);
    case HOST_OPEN_TO_APPEND:
        return open_file(world, request->name, appending, request->mode);
    case HOST_READ_FILE:
        return read_file(keep_open(world, request->name, O_RDONLY), request, out);
    case HOST_WRITE_FILE:
        file = keep_open(world, request->name, appending);
        return file && disk_write_all(file->descriptor, request->bytes) == 0;
    case HOST_OVERWRITE_FILE:
        return overwrite_file(keep_open(world, request->name, O_WRONLY | O_CREAT), request);
    default:
        close_file(find_file(world, request->name));
        return true;
    }
}

void real_world_serve(struct real_world *world, const struct request *request, struct reply *reply)
{
    struct timespec now;
    if (request->name) {
        reply->number = serve_file(world, request, &reply->bytes) ? 0 : -1;
        if (reply->number < 0)
            buffer_add_string(&reply->bytes, strerror(errno));
    } else if (request->kind == HOST_CLOCK || request->kind == HOST_ENTROPY) {
        clock_gettime(CLOCK_REALTIME, &now);
        int64_t ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
        reply->number =
            request->kind == HOST_CLOCK ? ms : (ms << 20) ^ now.tv_nsec ^ this_process_id();
    }
}

void real_world_close(struct real_world *world)
{
    for (size_t i = 0; i < MAX_FILES; i++)
        close_file(&world->files[i]);
    inputs_free(&world->inputs);
}
