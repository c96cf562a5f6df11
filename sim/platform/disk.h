/* Reading and writing real files. */
#ifndef PHOBOS_PLATFORM_DISK_H
#define PHOBOS_PLATFORM_DISK_H

#include "source/reader.h"

/* Sees every file that the user can. It lists a folder in the order that the system gives. */
extern const struct file_reader disk_reader;

/* Appends the file's bytes to `out`. If there are more than `most`, or it cannot be read, this
 * appends the cause to `error` and is false. */
bool disk_load(const char *path, size_t most, struct buffer *out, struct buffer *error);

struct disk_entry {
    bool is_file, is_folder; /* neither for a link or a device */
    uint64_t size;
};

/* Looks at `path`, or with `follow` at where a link there leads. Returns 0, or the errno. */
int disk_examine(const char *path, bool follow, struct disk_entry *entry);

bool disk_exists(const char *path);
bool disk_is_folder(const char *path);

/* Whether `path` is itself a regular file, and not a link to one. */
bool disk_is_plain_file(const char *path);

/* Whether both paths lead to one existing file. */
bool disk_is_same_file(const char *a, const char *b);

/* Both make what does not exist yet, and return 0 or the errno of the failure. */
int disk_make_folder(const char *path);
int disk_create(const char *path, struct text bytes);

/* Both do nothing if they cannot. The folder must be empty. */
void disk_remove_folder(const char *path);
void disk_remove_file(const char *path);

/* False unless all `size` bytes were read. It does not move the place where writing goes on. */
bool disk_read_at(int descriptor, uint64_t offset, char *room, size_t size);

void disk_close(int descriptor);

/* Writes all of `bytes` to a descriptor. Returns 0, or the errno of the failure. */
int disk_write_all(int descriptor, struct text bytes);

/* Likewise, but waits only once, writes at most `most` bytes and moves `*bytes` past them. A signal
 * ends the wait, and is no failure. */
int disk_write_some(int descriptor, struct text *bytes, size_t most);

/* Makes `bytes` the contents of the file at `path`, all at once: after a failure or a signal, what
 * was there before is still there. A device, a pipe or a standard stream is simply written to.
 * Returns 0, or the errno of the failure. */
int disk_replace(const char *path, struct text bytes);

/* A file that is written piece by piece, and takes the place of what is at its path only once it is
 * whole. */
struct draft {
    int descriptor;
    bool is_own_stream;
    struct buffer path, target; /* both empty for what is simply written to */
};

/* Returns 0, or the errno of the failure, and then there is nothing to close. */
int disk_open_draft(struct draft *draft, const char *path);

/* Keeps the draft if `error`, the errno of a failure to write it, is 0. Returns the first error. */
int disk_close_draft(struct draft *draft, int error);

#endif
