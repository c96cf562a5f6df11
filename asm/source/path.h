/* Paths of source files, whose parts are separated by '/'. On Windows too: C:\a is c:/a there, and
 * \\server\share is //server/share. */
#ifndef PHOBOS_SOURCE_PATH_H
#define PHOBOS_SOURCE_PATH_H

#include "source/reader.h"

/* The start of an absolute path, out of which ".." does not lead: "/", "c:/" or "//server/share/",
 * whose last slash may be missing. Empty for a relative path. */
struct text path_root(struct text path);

static inline bool path_is_absolute(struct text path)
{
    return path_root(path).size > 0;
}

/* The path up to and including its last slash; empty if it has none. */
struct text path_folder(struct text path);

/* The path after its last slash. */
struct text path_name(struct text path);

/* Sets `out` to the path of `name` as seen from `folder`, without needless "." and ".." parts. */
void path_join(struct buffer *out, struct text folder, struct text name);

/* Whether a folder's entry is a source file: .asm, .s or .mips, and not hidden. */
bool path_is_source(struct text name);

/* As the reader's `list`, for a folder as path_folder gives it. */
enum read_status path_list(const struct file_reader *reader, struct text folder,
                           struct buffer *names);

/* Steps through what a reader listed, starting from an empty `*name`. False after the last. */
bool path_next_name(const struct buffer *names, struct text *name);

/* Respells, in place, each part of `path` that exists only in another letter case. */
void path_match_case(const struct file_reader *reader, struct buffer *path);

#endif
