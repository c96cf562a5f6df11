#include "classroom/download/archives.h"

#include "judge/submission/code_pages.h"
#include "source/path.h"
#include "support/utf8.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

enum {
    BLOCK_BYTES = 1 << 16,
    MOST_PATH_BYTES = 1024,
    MOST_HEADER_BYTES = 256 << 20,
    MOST_LONE_FILE_BYTES = 4 << 20,
    /* A ZIP holds local times, but none before 1980. So with this the same files make the same ZIP
     * in every time zone. */
    PACKED_TIME = 86400,
};

#define NOT_WHOLE "it is not a whole archive; was the download cut short?"

struct unpacker {
    struct archive *archive;
    const char *name;
    locale_t utf8;
    uint64_t declared; /* the sizes of all the entries so far */

    /* Of the current entry. */
    struct buffer path;
    uint64_t size;
    struct buffer lone_file; /* the contents of a file that is only compressed */

    const char *problem;
};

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

static void enable_other_formats(struct archive *archive)
{
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_cpio(archive);
    archive_read_support_format_raw(archive);

    /* Without the library for a compression, libarchive would run a program on untrusted bytes. */
    if (archive_zlib_version())
        archive_read_support_filter_gzip(archive);
    if (archive_bzlib_version())
        archive_read_support_filter_bzip2(archive);
    if (archive_liblzma_version()) {
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_lzma(archive);
        archive_read_support_filter_lzip(archive);
    }
    if (archive_libzstd_version())
        archive_read_support_filter_zstd(archive);
    if (archive_liblz4_version())
        archive_read_support_filter_lz4(archive);
}

static struct unpacker *unopened(const char *name, struct text opening)
{
    struct unpacker *unpacker = calloc(1, sizeof *unpacker);
    if (!unpacker)
        return NULL;
    *unpacker = (struct unpacker){archive_read_new(), name, utf8_locale()};
    if (!unpacker->archive) {
        unpacker_free(unpacker);
        return NULL;
    }

    /* Only a ZIP's closing directory shows that no entry is missing, so it is never streamed. */
    archive_read_support_format_zip_seekable(unpacker->archive);
    archive_read_set_format_option(unpacker->archive, "zip", "mac-ext", NULL);

    /* Nearly all are ZIPs, and making ready for the others costs more than reading a small one. */
    if (!text_starts_with(opening, "PK\3\4"))
        enable_other_formats(unpacker->archive);
    return unpacker;
}

struct unpacker *unpacker_open(const char *path)
{
    struct unpacker *unpacker = unopened(path, text_of(""));
    if (unpacker && archive_read_open_filename(unpacker->archive, path, BLOCK_BYTES) != ARCHIVE_OK)
        unpacker->problem = NOT_WHOLE;
    return unpacker;
}

struct unpacker *unpacker_new(const char *name, struct text bytes)
{
    struct unpacker *unpacker = unopened(name, bytes);
    if (unpacker &&
        archive_read_open_memory(unpacker->archive, bytes.data, bytes.size) != ARCHIVE_OK)
        unpacker->problem = NOT_WHOLE;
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
    buffer_free(&unpacker->lone_file);
    free(unpacker);
}

/* Sets the path from `name`. False if that leads out of the archive. */
static bool set_path(struct buffer *path, struct text name)
{
    struct buffer decoded = {0};
    code_page_add_path(&decoded, text_slice(name, 0, MOST_PATH_BYTES));
    struct text rest = buffer_text(&decoded);
    bool inside = !text_starts_with(rest, "/");
    buffer_truncate(path, 0);
    while (rest.size > 0) {
        struct text part = text_split(&rest, '/');
        inside &= !text_is(part, "..");
        if (part.size > 0 && !text_is(part, ".") && !text_is(part, "..")) {
            buffer_separate(path, "/");
            buffer_add_text(path, part);
        }
    }
    path->failed |= decoded.failed;
    buffer_free(&decoded);
    return inside;
}

static bool has_format(struct unpacker *unpacker, int format)
{
    return (archive_format(unpacker->archive) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

/* A file that is only compressed states neither its name nor its size, so it is read at once. */
static bool take_lone_file(struct unpacker *unpacker, struct archive_member *member)
{
    /* libarchive takes any bytes at all for such a file, even with no compression. */
    if (archive_filter_count(unpacker->archive) < 2) {
        unpacker->problem = NOT_WHOLE;
        return false;
    }
    struct buffer *contents = &unpacker->lone_file;
    char block[4096];
    la_ssize_t count;
    while ((count = archive_read_data(unpacker->archive, block, sizeof block)) > 0 &&
           contents->size <= MOST_LONE_FILE_BYTES && !contents->failed)
        buffer_add(contents, block, (size_t)count);

    struct text name = path_name(text_of(unpacker->name));
    const char *dot = strrchr(name.data, '.');
    if (dot && !path_is_source(name))
        name.size = (size_t)(dot - name.data);
    set_path(&unpacker->path, name);
    *member = (struct archive_member){buffer_string(&unpacker->path), .size = contents->size,
                                      .cost_to_skip = contents->size};
    if (contents->size > MOST_LONE_FILE_BYTES)
        member->problem = "it is larger than 4 MiB";
    if (count < 0)
        note_damage(unpacker);
    if (contents->failed || unpacker->path.failed)
        unpacker->problem = "out of memory";
    return !unpacker->problem;
}

/* Callers bound the entries' sizes, but a compressed tar can be a bomb of nothing but headers. */
static void bound_headers(struct unpacker *unpacker)
{
    uint64_t unpacked = (uint64_t)archive_filter_bytes(unpacker->archive, 0);
    if (archive_filter_count(unpacker->archive) > 1 &&
        unpacked > unpacker->declared + MOST_HEADER_BYTES)
        unpacker->problem = "its headers unpack to more than 256 MiB";
    unpacker->declared += unpacker->size;
}

bool unpacker_next(struct unpacker *unpacker, struct archive_member *member)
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
    if (has_format(unpacker, ARCHIVE_FORMAT_RAW))
        return take_lone_file(unpacker, member);
    bool inside = set_path(&unpacker->path, text_of(name ? name : "?"));
    unpacker->size = (uint64_t)archive_entry_size(entry);
    *member = (struct archive_member){buffer_string(&unpacker->path),
                                      archive_entry_filetype(entry) == AE_IFDIR, unpacker->size};
    if (!has_format(unpacker, ARCHIVE_FORMAT_ZIP))
        member->cost_to_skip = member->size;
    member->undecoded = !name || !utf8_is_valid(text_of(name));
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
    bound_headers(unpacker);
    if (unpacker->path.failed)
        unpacker->problem = "out of memory";
    return !unpacker->problem;
}

bool unpacker_read(struct unpacker *unpacker, struct buffer *out)
{
    if (has_format(unpacker, ARCHIVE_FORMAT_RAW)) {
        buffer_add_text(out, buffer_text(&unpacker->lone_file));
        return !out->failed;
    }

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

/* Word, OpenDocument and Java files are ZIPs that open with one of these. */
static bool opens_a_document(struct text path)
{
    static const char *const openings[] = {"[Content_Types].xml", "_rels", "docProps", "mimetype",
                                           "META-INF"};
    struct text rest = path, first = text_split(&rest, '/');
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (text_is(first, openings[i]))
            return true;
    }
    return text_is(first, "word") && text_ends_with_any(rest, ".xml .rels");
}

bool archive_is_recognised(const char *path, struct text bytes)
{
    struct unpacker *unpacker = path ? unpacker_open(path) : unpacker_new("", bytes);
    struct archive_member first;
    bool recognised =
        unpacker && unpacker_next(unpacker, &first) && !opens_a_document(text_of(first.path));
    unpacker_free(unpacker);
    return recognised;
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

static void pack_zip(struct buffer *out, const struct packed_file files[], size_t count,
                     bool compresses)
{
    locale_t utf8 = utf8_locale(), before = ready_for_names(utf8);
    struct archive *archive = archive_write_new();
    bool ok = archive && archive_write_set_format_zip(archive) == ARCHIVE_OK &&
              (compresses || archive_write_zip_set_compression_store(archive) == ARCHIVE_OK) &&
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

void archive_pack_zip(struct buffer *out, const struct packed_file files[], size_t count)
{
    pack_zip(out, files, count, true);
}

void archive_pack_stored_zip(struct buffer *out, const struct packed_file files[], size_t count)
{
    pack_zip(out, files, count, false);
}
