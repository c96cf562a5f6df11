/* How the assembler reaches files. It opens none itself, so a caller decides what it may see. */
#ifndef PHOBOS_SOURCE_READER_H
#define PHOBOS_SOURCE_READER_H

#include "support/buffer.h"

enum read_status {
    READ_OK,
    READ_MISSING,
    READ_FOLDER,
    READ_DENIED,
    READ_TOO_LARGE,
    READ_FAILED,
};

/* The cause as a phrase, such as "no such file". */
const char *read_status_text(enum read_status status);

struct file_reader {
    void *context;

    /* Appends the bytes of the file at `path` to `out`, unless there are more than `most`. */
    enum read_status (*read)(void *context, const char *path, size_t most, struct buffer *out);

    /* Appends the name of each entry of `folder` to `names`, in any order, each followed by a NUL.
     * A subfolder's name ends in '/'. The current folder is ".". */
    enum read_status (*list)(void *context, const char *folder, struct buffer *names);

    /* Appends the first `size` bytes of a stored file. A pipe or a device is left untouched, and
     * gives none. Only a reader of the names that a user gives needs this. */
    enum read_status (*peek)(void *context, const char *path, size_t size, struct buffer *out);
};

/* The `list` of a reader that has no folders. */
enum read_status reader_list_nothing(void *context, const char *folder, struct buffer *names);

#endif
