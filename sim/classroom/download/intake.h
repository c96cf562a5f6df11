/* Listing the files in a folder or an archive, for this folder. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_INTAKE_H
#define PHOBOS_CLASSROOM_DOWNLOAD_INTAKE_H

#include "classroom/download/roster.h"

/* docs/limits.md lists the same numbers. */
enum {
    MOST_ENTRIES = 200000,
    MOST_FOLDER_DEPTH = 32,
    MOST_TEXT_BYTES = 4 << 20,
    MOST_INNER_ARCHIVE_BYTES = 64 << 20,
    MOST_METADATA_BYTES = 256 << 20,

    /* An export may unpack to this many bytes, and this many more for each of its own. */
    UNPACKED_ALLOWANCE = 128 << 20,
    UNPACKED_PER_BYTE = 20,

    /* Of one submission, with its archives unpacked. */
    MOST_SUBMISSION_FILES = 2000,
    MOST_IGNORED_FILES = 50000, /* past this, folders and litter count as files too */

    MOST_UNPACKED_BYTES = 256 << 20,
    MOST_ARCHIVE_DEPTH = 3,
};

#define GRADESCOPE_METADATA "submission_metadata.yml"

struct download_entries {
    struct download_entry *items;
    size_t count;
};

/* Why a file of this name and size is not worth reading, or NULL. */
const char *intake_reason_to_skip(struct text path, uint64_t size);

/* Lists, by path and less litter, what a folder or an archive holds. One student's archive is not
 * opened, and like any other file gives just itself. */
bool intake_list(struct roster *roster, const char *path, const struct roster_options *options,
                 struct download_entries *entries, struct buffer *error);

#endif
