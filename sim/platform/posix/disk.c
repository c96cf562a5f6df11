#include "platform/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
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

bool disk_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool disk_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool disk_is_plain_file(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool disk_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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

/* Makes a new file beside `target`, with the permissions of the `old` one if there is one. */
static int open_beside(struct draft *draft, const char *target, const struct stat *old)
{
    const char *slash = strrchr(target, '/');
    buffer_add_string(&draft->target, target);
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        buffer_truncate(&draft->path, 0);
        buffer_add(&draft->path, target, slash ? (size_t)(slash + 1 - target) : 0);
        buffer_printf(&draft->path, ".phobos-%ld-%u.tmp", (long)getpid(), attempt);
        errno = ENOMEM;
        if (!draft->path.failed && !draft->target.failed)
            draft->descriptor =
                open(draft->path.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        error = draft->descriptor < 0 ? errno : 0;
    }
    if (error) {
        buffer_free(&draft->path);
        buffer_free(&draft->target);
    } else if (old) {
        fchmod(draft->descriptor, old->st_mode & 0777);
    }
    return error;
}

int disk_open_draft(struct draft *draft, const char *path)
{
    *draft = (struct draft){.descriptor = -1};
    struct stat old;
    if (stat(path, &old) != 0)
        return open_beside(draft, path, NULL);
    int stream = own_stream(&old); /* such as /dev/stderr, even if that is redirected to a file */
    if (stream >= 0 || !S_ISREG(old.st_mode)) {
        draft->descriptor = stream >= 0 ? dup(stream) : open(path, O_WRONLY | O_CLOEXEC);
        return draft->descriptor < 0 ? errno : 0;
    }
    if (access(path, W_OK) != 0)
        return errno;
    char *target = realpath(path, NULL); /* through any link */
    int error = target ? open_beside(draft, target, &old) : errno;
    free(target);
    return error;
}

int disk_close_draft(struct draft *draft, int error)
{
    if (close(draft->descriptor) != 0 && !error)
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
    sigset_t held, before;
    if (stat(path, &old) != 0 || S_ISREG(old.st_mode))
        sigfillset(&held);
    else
        sigemptyset(&held);
    sigprocmask(SIG_BLOCK, &held, &before);

    struct draft draft;
    int error = disk_open_draft(&draft, path);
    if (!error)
        error = disk_close_draft(&draft, disk_write_all(draft.descriptor, bytes));
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}
