#include "classroom/download/intake.h"

#include "classroom/download/archives.h"
#include "judge/submission/code_pages.h"
#include "platform/disk.h"
#include "platform/file_system.h"
#include "platform/interrupt.h"
#include "source/path.h"
#include "support/utf8.h"

#include <errno.h>

struct listing {
    struct roster *roster;
    const struct roster_options *options;
    const char *root;
    VEC(struct download_entry) entries;
    struct buffer *error;
};

const char *intake_reason_to_skip(struct text path, uint64_t size)
{
    static const char *const kinds[][2] = {
        {".doc .docx", "it is a Word document, not plain text"},
        {".pdf", "it is a PDF document, not plain text"},
        {".odt .pages .rtf .ppt .pptx .xls .xlsx", "it is an office document, not plain text"},
        {".png .jpg .jpeg .gif .bmp .heic .webp", "it is a picture"},
        {".mp4 .mov .mkv .avi .webm .mp3 .wav", "it is a recording"},
        {".jar .exe .class", "it is a compiled program"},
        {"~", "it is an editor's backup"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_ends_with_any(path, kinds[i][0]))
            return kinds[i][1];
    }
    if (submission_is_archive_name(path))
        return size > MOST_INNER_ARCHIVE_BYTES ? "it is an archive of over 64 MiB" : NULL;
    if (text_is(path_name(path), GRADESCOPE_METADATA))
        return size > MOST_METADATA_BYTES ? "it is larger than 256 MiB" : NULL;
    return size > MOST_TEXT_BYTES ? "it is larger than 4 MiB" : NULL;
}

static bool add_entry(struct listing *listing, struct download_entry entry)
{
    if (interrupt_pending())
        return buffer_fail(listing->error, "interrupted");
    if (listing->entries.count == MOST_ENTRIES)
        return buffer_fail(listing->error, "%s holds more than %d files", listing->root,
                           MOST_ENTRIES);
    return VEC_PUSH(&listing->entries, entry) || buffer_fail(listing->error, "out of memory");
}

/* A link that the user made is followed. One inside a submission could lead to any file. */
static struct download_entry examine(const char *path, const char *disk_path, bool follow)
{
    struct download_entry entry = {path, disk_path};
    struct disk_entry info;
    if (disk_examine(disk_path, follow, &info) != 0) {
        entry.problem = "it cannot be read";
    } else if (info.is_folder) {
        entry.folder = true;
    } else if (info.is_file) {
        entry.size = info.size;
        entry.problem = intake_reason_to_skip(text_of(path), entry.size);
    } else {
        entry.problem = "it is a link or a device, not a file";
    }
    return entry;
}

static bool list_folder(struct listing *listing, const char *inner, const char *folder, int depth)
{
    struct pool *pool = &listing->roster->pool;
    struct buffer names = {0}, path = {0};
    enum read_status status = disk_reader.list(NULL, folder, &names);
    bool ok = status == READ_OK ||
              buffer_fail(listing->error, "cannot read %s: %s", folder, read_status_text(status));
    for (struct text name = {0}; ok && path_next_name(&names, &name);) {
        struct text bare = {name.data, name.size - text_ends_with_nocase(name, "/")};
        if (submission_is_litter(bare))
            continue;
        buffer_add_string(&path, inner);
        buffer_separate(&path, "/");
        code_page_add_name(&path, bare);
        struct download_entry entry = examine(pool_take(pool, &path).data,
                                              pool_printf(pool, "%s/%.*s", folder, TEXT_ARG(bare)),
                                              depth == 0 && !listing->options->each);
        entry.undecoded = !utf8_is_valid(bare);
        const char *ignored = listing->options->ignored;
        if (entry.folder && ignored && disk_is_same_file(entry.disk_path, ignored))
            continue;
        ok = add_entry(listing, entry);
        if (ok && entry.folder && depth < MOST_FOLDER_DEPTH)
            ok = list_folder(listing, entry.path, entry.disk_path, depth + 1);
    }
    buffer_free(&names);
    return ok;
}

static bool is_wanted(const struct archive_member *member)
{
    struct text path = text_of(member->path);
    return !member->folder && !member->problem && !submission_is_litter(path) &&
           !intake_reason_to_skip(path, member->size);
}

static bool check_sound(struct listing *listing, const struct unpacker *unpacker)
{
    const char *problem = unpacker ? unpacker_problem(unpacker) : "out of memory";
    return !problem || buffer_fail(listing->error, "cannot read %s: %s", listing->root, problem);
}

/* Adds up what the archive says that it holds, before any of that is unpacked. */
static bool check_size(struct listing *listing, uint64_t packed)
{
    struct unpacker *unpacker = unpacker_open(listing->root);
    uint64_t room = UNPACKED_ALLOWANCE + UNPACKED_PER_BYTE * packed, count = 0;
    bool ok = true;
    for (struct archive_member member; ok && unpacker && unpacker_next(unpacker, &member);) {
        uint64_t size = is_wanted(&member) ? member.size : member.cost_to_skip;
        if (size > room)
            ok = buffer_fail(listing->error,
                             "%s unpacks to far more than its own size, as a ZIP bomb does",
                             listing->root);
        else if (++count > MOST_ENTRIES)
            ok = buffer_fail(listing->error, "%s holds more than %d files", listing->root,
                             MOST_ENTRIES);
        room -= size;
    }
    ok = ok && check_sound(listing, unpacker);
    unpacker_free(unpacker);
    return ok;
}

static bool spool(struct listing *listing, struct text bytes, struct download_entry *entry)
{
    struct spool *spool = &listing->roster->spool;
    if (!spool->is_open) {
        spool->descriptor = file_system_open_temporary();
        spool->is_open = spool->descriptor >= 0;
    }
    int cause = spool->is_open ? disk_write_all(spool->descriptor, bytes) : errno;
    entry->offset = spool->size;
    spool->size += bytes.size;
    return !cause || buffer_fail(listing->error, "cannot unpack %s to a temporary file: %s",
                                 listing->root, strerror(cause));
}

static bool list_archive(struct listing *listing)
{
    struct unpacker *unpacker = unpacker_open(listing->root);
    struct buffer bytes = {0};
    bool ok = true;
    for (struct archive_member member; ok && unpacker && unpacker_next(unpacker, &member);) {
        struct text path = text_of(member.path);
        if (path.size == 0 || submission_is_litter(path))
            continue;
        struct download_entry entry = {pool_string(&listing->roster->pool, path),
                                       .size = member.size, .folder = member.folder,
                                       .undecoded = member.undecoded};
        entry.problem = member.problem ? member.problem : intake_reason_to_skip(path, member.size);
        buffer_truncate(&bytes, 0);
        if (is_wanted(&member) && unpacker_read(unpacker, &bytes))
            ok = spool(listing, buffer_text(&bytes), &entry);
        else if (is_wanted(&member))
            ok = buffer_fail(
                listing->error, "cannot unpack %s from %s: %s", member.path, listing->root,
                bytes.failed ? "out of memory" : "it is damaged; download the export again");
        if (member.escapes)
            roster_add_stray(listing->roster, entry.path, member.problem);
        else
            ok = ok && add_entry(listing, entry);
    }
    ok = ok && check_sound(listing, unpacker);
    unpacker_free(unpacker);
    buffer_free(&bytes);
    return ok;
}

static int compare_entries(const void *a, const void *b)
{
    const struct download_entry *first = a, *second = b;
    int order = strcmp(first->path, second->path);
    return order ? order : (first->offset > second->offset) - (first->offset < second->offset);
}

/* One that is named like an archive and is none gets an error, since it may have been cut short. */
static bool is_download(const char *path, const struct disk_entry *info)
{
    if (submission_is_archive_name(text_of(path)))
        return true;
    return info->is_file && !path_is_source(path_name(text_of(path))) &&
           archive_is_recognised(path, text_of(""));
}

bool intake_list(struct roster *roster, const char *path, const struct roster_options *options,
                 struct download_entries *entries, struct buffer *error)
{
    struct listing listing = {roster, options, path, .error = error};
    struct disk_entry info;
    int cause = disk_examine(path, true, &info);
    if (!cause)
        cause = file_system_check(path, MAY_READ);
    if (cause)
        return buffer_fail(error, "cannot read %s: %s", path, strerror(cause));
    bool ok;
    if (info.is_folder)
        ok = list_folder(&listing, "", path, 0);
    else if (!options->each && is_download(path, &info))
        ok = check_size(&listing, info.size) && list_archive(&listing);
    else
        ok = add_entry(&listing, examine(path_name(text_of(path)).data, path, true));

    size_t count = listing.entries.count;
    *entries =
        (struct download_entries){pool_array(&roster->pool, count, sizeof(struct download_entry))};
    if (entries->items && count > 0) {
        entries->count = count;
        memcpy(entries->items, listing.entries.items, count * sizeof(struct download_entry));
        qsort(entries->items, count, sizeof(struct download_entry), compare_entries);
    }
    VEC_FREE(&listing.entries);
    return ok;
}

const char *roster_read(const struct roster *roster, const struct download_entry *entry,
                        struct buffer *out)
{
    if (entry->problem)
        return entry->problem;
    size_t size = (size_t)entry->size;
    if (entry->disk_path) {
        enum read_status status = disk_reader.read(NULL, entry->disk_path, size, out);
        return status == READ_OK ? NULL : read_status_text(status);
    }
    char *room = buffer_extend(out, size);
    if (!room)
        return "out of memory";
    if (!disk_read_at(roster->spool.descriptor, entry->offset, room, size))
        return "the temporary file cannot be read";
    return NULL;
}
