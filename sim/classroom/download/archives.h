/* ZIP, tar, 7z and RAR files and compressed ones, by libarchive. Nothing is ever unpacked to a path
 * that an archive names. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_ARCHIVES_H
#define PHOBOS_CLASSROOM_DOWNLOAD_ARCHIVES_H

#include "support/buffer.h"

/* Whether the contents of the file at `path` or, if that is NULL, the `bytes` are an archive. An
 * office document is not, though it is a ZIP. */
bool archive_is_recognised(const char *path, struct text bytes);

/* One entry of an archive, valid until the next. */
struct archive_member {
    const char *path; /* UTF-8 and relative, with no empty, "." or ".." parts */
    bool folder;
    uint64_t size;         /* as declared; reading never gives more */
    uint64_t cost_to_skip; /* the bytes that are unpacked even if it is not read */
    bool escapes;          /* its path as written leads out of the archive */
    bool undecoded;        /* its path is in an unknown code page; see code_pages.h */
    const char *problem;   /* why it must not be read, such as "it is a link"; or NULL */
};

/* These open a file, or the bytes of a file called `name`. All are borrowed. A file that is only
 * compressed, such as sum.asm.gz, has one entry, sum.asm. NULL when out of memory. */
struct unpacker *unpacker_open(const char *path);
struct unpacker *unpacker_new(const char *name, struct text bytes);
void unpacker_free(struct unpacker *unpacker);

/* Steps to the next entry. False at the end, or if the archive is damaged. */
bool unpacker_next(struct unpacker *unpacker, struct archive_member *member);

/* Appends the contents of the current entry. False if they are damaged, or out of memory. */
bool unpacker_read(struct unpacker *unpacker, struct buffer *out);

/* What is wrong with the archive as a whole, or NULL. */
const char *unpacker_problem(const struct unpacker *unpacker);

struct packed_file {
    const char *path;
    struct text bytes;
    bool executable;
};

/* Appends a ZIP of `files`, or marks `out` as failed. */
void archive_pack_zip(struct buffer *out, const struct packed_file files[], size_t count);

/* Likewise without compression, so that its bytes do not depend on which zlib phobos has. */
void archive_pack_stored_zip(struct buffer *out, const struct packed_file files[], size_t count);

#endif
