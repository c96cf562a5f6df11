#include "platform/disk.h"

#include "platform/file_system.h"
#include "platform/interrupt.h"
#include "platform/this_process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

static enum read_status status_of(int error)
{
    switch (error) {
    case ENOENT:
    case ENOTDIR:
        return READ_MISSING;
    case EISDIR:
        return READ_FOLDER;
    case EACCES:
        return READ_DENIED;
    default:
        return READ_FAILED;
    }
}

static enum read_status read_to_end(int descriptor, size_t most, struct buffer *out)
{
    struct stat info;
    if (fstat(descriptor, &info) != 0)
        return status_of(errno);
    if ((uintmax_t)info.st_size > most && S_ISREG(info.st_mode))
        return READ_TOO_LARGE;

    /* One more than the size, so that the second read finds the end in the same room. */
    size_t chunk =
        S_ISREG(info.st_mode) && info.st_size > 0 ? (size_t)info.st_size + 1 : CHUNK_BYTES;
    for (size_t start = out->size; out->size - start <= most;) {
        size_t size = out->size;
        char *room = buffer_extend(out, chunk);
        if (!room)
            return READ_FAILED;
        ssize_t count = read(descriptor, room, chunk);
        buffer_truncate(out, size + (count > 0 ? (size_t)count : 0));
        if (count <= 0)
            return count == 0 ? READ_OK : status_of(errno);
        chunk = (size_t)count < chunk ? chunk - (size_t)count : CHUNK_BYTES;
    }
    return READ_TOO_LARGE;
}

static enum read_status read_file(void *context, const char *path, size_t most, struct buffer *out)
{
    (void)context;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return status_of(errno);
    enum read_status status = read_to_end(descriptor, most, out);
    close(descriptor);
    return status;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *names)
{
    (void)context;
    DIR *listing = opendir(folder);
    if (!listing)
        return status_of(errno);
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        struct stat info;
        buffer_add_string(names, entry->d_name);
        if (fstatat(dirfd(listing), entry->d_name, &info, 0) == 0 && S_ISDIR(info.st_mode))
            buffer_add_char(names, '/');
        buffer_add_char(names, '\0');
    }
    closedir(listing);
    return names->failed ? READ_FAILED : READ_OK;
}

static enum read_status peek_file(void *context, const char *path, size_t size, struct buffer *out)
{
    (void)context;
    struct stat info;
    if (stat(path, &info) != 0)
        return status_of(errno);
    if (S_ISDIR(info.st_mode))
        return READ_FOLDER;
    if (!S_ISREG(info.st_mode) || info.st_size == 0)
        return READ_OK;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return status_of(errno);
    size_t start = out->size;
    char *room = buffer_extend(out, size);
    ssize_t count = room ? pread(descriptor, room, size, 0) : -1;
    close(descriptor);
    buffer_truncate(out, count > 0 ? start + (size_t)count : start);
    return count < 0 ? READ_FAILED : READ_OK;
}

const struct file_reader disk_reader = {.read = read_file, .list = list_folder, .peek = peek_file};

bool disk_load(const char *path, size_t most, struct buffer *out, struct buffer *error)
{
    enum read_status status = read_file(NULL, path, most, out);
    return status == READ_OK ||
           buffer_fail(error, "cannot read %s: %s", path, read_status_text(status));
}

int disk_examine(const char *path, bool follow, struct disk_entry *entry)
{
    struct stat info;
    if ((follow ? stat(path, &info) : lstat(path, &info)) != 0)
        return errno;
    *entry =
        (struct disk_entry){S_ISREG(info.st_mode), S_ISDIR(info.st_mode), (uint64_t)info.st_size};
    return 0;
}

bool disk_exists(const char *path)
{
    return disk_examine(path, true, &(struct disk_entry){0}) == 0;
}

bool disk_is_folder(const char *path)
{
    struct disk_entry entry = {0};
    return disk_examine(path, true, &entry) == 0 && entry.is_folder;
}

bool disk_is_plain_file(const char *path)
{
    struct disk_entry entry = {0};
    return disk_examine(path, false, &entry) == 0 && entry.is_file;
}

bool disk_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

int disk_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

void disk_remove_folder(const char *path)
{
    rmdir(path);
}

void disk_remove_file(const char *path)
{
    unlink(path);
}

int disk_create(const char *path, struct text bytes)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    int error = disk_write_all(file, bytes);
    if (close(file) != 0 && !error)
        error = errno;
    return error;
}

bool disk_read_at(int descriptor, uint64_t offset, char *room, size_t size)
{
    return pread(descriptor, room, size, (off_t)offset) == (ssize_t)size;
}

void disk_close(int descriptor)
{
    close(descriptor);
}

int disk_write_some(int descriptor, struct text *bytes, size_t most)
{
    ssize_t count = write(descriptor, bytes->data, bytes->size < most ? bytes->size : most);
    if (count >= 0) {
        bytes->data += count;
        bytes->size -= (size_t)count;
    } else if (errno == EAGAIN) { /* whoever shares the descriptor made it non-blocking */
        poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
        return errno;
    }
    return 0;
}

int disk_write_all(int descriptor, struct text bytes)
{
    int error = 0;
    while (!error && bytes.size > 0)
        error = disk_write_some(descriptor, &bytes, bytes.size);
    return error;
}

/* Standard output or standard error, if that is `file`; else -1. */
static int own_stream(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat stream;
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return descriptor;
    }
    return -1;
}

/* Makes a new file beside `target`, with that one's permissions if it exists. */
static int open_beside(struct draft *draft, const char *target)
{
    const char *slash = strrchr(target, '/');
    buffer_add_string(&draft->target, target);
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        buffer_truncate(&draft->path, 0);
        buffer_add(&draft->path, target, slash ? (size_t)(slash + 1 - target) : 0);
        buffer_printf(&draft->path, ".phobos-%d-%u.tmp", this_process_id(), attempt);
        errno = ENOMEM;
        if (!draft->path.failed && !draft->target.failed)
            draft->descriptor =
                open(draft->path.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        error = draft->descriptor < 0 ? errno : 0;
    }
    if (error) {
        buffer_free(&draft->path);
        buffer_free(&draft->target);
    } else {
        file_system_copy_permissions(target, draft->descriptor);
    }
    return error;
}

int disk_open_draft(struct draft *draft, const char *path)
{
    *draft = (struct draft){.descriptor = -1};
    struct stat old;
    if (stat(path, &old) != 0)
        return open_beside(draft, path);
    draft->descriptor = own_stream(&old); /* such as /dev/stderr, even if that leads to a file */
    draft->is_own_stream = draft->descriptor >= 0;
    if (draft->is_own_stream)
        return 0;
    if (!S_ISREG(old.st_mode)) {
        draft->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return draft->descriptor < 0 ? errno : 0;
    }
    int error = file_system_check(path, MAY_WRITE);
    if (error)
        return error;
    char *target = file_system_real_path(path); /* through any link */
    error = target ? open_beside(draft, target) : errno;
    free(target);
    return error;
}

int disk_close_draft(struct draft *draft, int error)
{
    if (!draft->is_own_stream && close(draft->descriptor) != 0 && !error)
        error = errno;
    if (draft->path.data && !error && rename(draft->path.data, draft->target.data) != 0)
        error = errno;
    if (draft->path.data && error)
        unlink(draft->path.data);
    buffer_free(&draft->path);
    buffer_free(&draft->target);
    return error;
}

int disk_replace(const char *path, struct text bytes)
{
    /* Signals are held back so that no draft is left behind, but not while waiting for a pipe. */
    struct stat old;
    bool holds = stat(path, &old) != 0 || S_ISREG(old.st_mode);
    if (holds)
        interrupt_hold();

    struct draft draft;
    int error = disk_open_draft(&draft, path);
    if (!error)
        error = disk_close_draft(&draft, disk_write_all(draft.descriptor, bytes));
    if (holds)
        interrupt_release();
    return error;
}
