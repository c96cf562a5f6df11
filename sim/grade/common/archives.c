#include "grade/common/archives.h"

#include "grade/common/words.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

enum {
    BLOCK_BYTES = 1 << 16,
    MOST_PATH_BYTES = 1024,
    PACKED_TIME = 946728000, /* any fixed time, so that the same files make the same ZIP */
};

struct unpacker {
    struct archive *archive;
    locale_t utf8;
    struct buffer path;
    uint64_t size;
    const char *problem;
};

bool archive_name_is_known(struct text name)
{
    return text_ends_with_any(name, ".zip .tar .tgz .tar.gz");
}

/* libarchive gives names in the locale's encoding, and drops those that it cannot hold. */
static locale_t utf8_locale(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return locale ? locale : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

/* At a name that ends in half a character, libarchive fails without setting errno, and then exits
 * if it finds ENOMEM left there. Returns the locale to go back to. */
static locale_t ready_for_names(locale_t utf8)
{
    locale_t before = uselocale(utf8);
    errno = 0;
    return before;
}

static void note_damage(struct unpacker *unpacker)
{
    const char *cause = archive_error_string(unpacker->archive);
    unpacker->problem = cause ? cause : "it is damaged";
}

struct unpacker *unpacker_new(const char *path, struct text bytes)
{
    struct unpacker *unpacker = calloc(1, sizeof *unpacker);
    struct archive *archive = unpacker ? archive_read_new() : NULL;
    if (!archive) {
        free(unpacker);
        return NULL;
    }
    *unpacker = (struct unpacker){.archive = archive, .utf8 = utf8_locale()};
    /* Only a ZIP's closing directory shows that no entry is missing, so it is never streamed. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_set_format_option(archive, "zip", "mac-ext", NULL);
    int status = path ? archive_read_open_filename(archive, path, BLOCK_BYTES)
                      : archive_read_open_memory(archive, bytes.data, bytes.size);
    if (status != ARCHIVE_OK)
        unpacker->problem = "it is not a whole ZIP or tar file; was the download cut short?";
    return unpacker;
}

void unpacker_free(struct unpacker *unpacker)
{
    if (!unpacker)
        return;
    archive_read_free(unpacker->archive);
    if (unpacker->utf8)
        freelocale(unpacker->utf8);
    buffer_free(&unpacker->path);
    free(unpacker);
}

/* Sets the path from `name`. False if that leads out of the archive. */
static bool set_path(struct buffer *path, struct text name)
{
    struct buffer decoded = {0};
    add_decoded(&decoded, text_slice(name, 0, MOST_PATH_BYTES));
    for (size_t i = 0; i < decoded.size; i++) {
        if (decoded.data[i] == '\\')
            decoded.data[i] = '/';
    }
    struct text rest = buffer_text(&decoded);
    bool inside = !text_starts_with(rest, "/");
    buffer_truncate(path, 0);
    while (rest.size > 0) {
        struct text part = text_split(&rest, '/');
        inside &= !text_is(part, "..");
        if (part.size > 0 && !text_is(part, ".") && !text_is(part, "..")) {
            buffer_repeat(path, '/', path->size > 0);
            buffer_add_text(path, part);
        }
    }
    path->failed |= decoded.failed;
    buffer_free(&decoded);
    return inside;
}

bool unpacker_next(struct unpacker *unpacker, struct member *member)
{
    if (unpacker->problem)
        return false;
    struct archive_entry *entry;
    locale_t before = ready_for_names(unpacker->utf8);
    int status = archive_read_next_header(unpacker->archive, &entry);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    const char *name = found ? archive_entry_pathname(entry) : NULL;
    uselocale(before);
    if (!found) {
        if (status != ARCHIVE_EOF)
            note_damage(unpacker);
        return false;
    }
    bool inside = set_path(&unpacker->path, text_of(name ? name : "?"));
    unpacker->size = (uint64_t)archive_entry_size(entry);
    *member = (struct member){buffer_string(&unpacker->path),
                              archive_entry_filetype(entry) == AE_IFDIR, unpacker->size};
    bool zip = (archive_format(unpacker->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    member->cost_to_skip = zip ? 0 : member->size;
    member->escapes = !inside;
    if (!name)
        member->problem = "its name cannot be decoded";
    else if (!inside)
        member->problem = "its path leads out of the archive";
    else if (strlen(name) > MOST_PATH_BYTES)
        member->problem = "its path is too long";
    else if (archive_entry_is_encrypted(entry))
        member->problem = "it needs a password";
    else if (archive_entry_hardlink(entry) ||
             (!member->folder && archive_entry_filetype(entry) != AE_IFREG))
        member->problem = "it is a link, not a file";
    if (unpacker->path.failed)
        unpacker->problem = "out of memory";
    return !unpacker->problem;
}

bool unpacker_read(struct unpacker *unpacker, struct buffer *out)
{
    /* Asking for a byte more than was declared finds a false size, and has the checksum tested. */
    size_t start = out->size, size = (size_t)unpacker->size, have = 0;
    char *room = buffer_extend(out, size + 1);
    la_ssize_t count = -1;
    while (room && have <= size &&
           (count = archive_read_data(unpacker->archive, room + have, size + 1 - have)) > 0)
        have += (size_t)count;
    bool whole = count == 0 && have == size;
    buffer_truncate(out, start + (whole ? size : 0));
    return whole;
}

const char *unpacker_problem(const struct unpacker *unpacker)
{
    return unpacker->problem;
}

static la_ssize_t append(struct archive *archive, void *out, const void *bytes, size_t size)
{
    (void)archive;
    buffer_add(out, bytes, size);
    return (la_ssize_t)size;
}

static bool pack_file(struct archive *archive, const struct packed_file *file)
{
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_mode(entry, AE_IFREG | (file->executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)file->bytes.size);
    archive_entry_set_mtime(entry, PACKED_TIME, 0);
    bool ok = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
              archive_write_data(archive, file->bytes.data, file->bytes.size) >= 0;
    archive_entry_free(entry);
    return ok;
}

void zip_pack(struct buffer *out, const struct packed_file files[], size_t count)
{
    locale_t utf8 = utf8_locale(), before = ready_for_names(utf8);
    struct archive *archive = archive_write_new();
    bool ok = archive && archive_write_set_format_zip(archive) == ARCHIVE_OK &&
              archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
              archive_write_open(archive, out, NULL, append, NULL) == ARCHIVE_OK;
    for (size_t i = 0; ok && i < count; i++)
        ok = pack_file(archive, &files[i]);
    out->failed |= !ok || archive_write_close(archive) != ARCHIVE_OK;
    archive_write_free(archive);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}
