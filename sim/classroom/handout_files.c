#include "classroom/handout_files.h"

#include "classroom/download/archives.h"
#include "classroom/publish/publish.h"
#include "classroom/results/results.h"
#include "platform/disk.h"
#include "source/path.h"
#include "support/find.h"
#include "support/utf8.h"

/* assignment.yaml ends in this line, and then a line "# CHECKSUM PATH" for each file. Its own
 * checksum is of the text before. */
#define LIST_HEADING "\n# By these checksums, phobos knows what a newer handout may replace.\n"

enum {
    MOST_FILE_BYTES = 32 << 20
};

static void add_list(struct handout *handout)
{
    struct buffer text = {0};
    buffer_add_text(&text, handout->files.items[0].bytes);
    buffer_add_string(&text, LIST_HEADING);
    VEC_EACH(const struct named_file, file, &handout->files) {
        buffer_printf(&text, "# %s ", checksum_of(file->bytes).digits);
        utf8_add_printable(&text, text_of(file->name));
        buffer_add_char(&text, '\n');
    }
    handout->files.items[0].bytes = pool_take(&handout->pool, &text);
}

static bool refuse(struct buffer *error, const char *path)
{
    return buffer_fail(
        error,
        "will not replace %s, which phobos did not write or which has been changed; move it, "
        "or name another place with -o",
        path);
}

/* As a folder */

struct writing {
    struct handout *handout;
    const char *folder;
    VEC(const char *)
    earlier; /* the paths of an earlier handout's files that are as it left them */
    struct buffer *error;
};

static const char *path_of(const struct writing *writing, struct text name)
{
    return pool_printf(&writing->handout->pool, "%s/%.*s", writing->folder, TEXT_ARG(name));
}

static bool stays_inside(struct text name)
{
    return !path_is_absolute(name) && !text_starts_with(name, "../") && !text_has(name, "/../");
}

/* One that was changed is in the way even if the new handout has no such file, since it may belong
 * to a test that is now hidden. */
static bool take_earlier(struct writing *writing, struct text line, struct text own_text)
{
    text_split(&line, ' ');
    struct text checksum = text_split(&line, ' ');
    const char *path = path_of(writing, line);
    if (line.size == 0 || !stays_inside(line) || !disk_exists(path))
        return true;
    struct buffer bytes = {0};
    bool is_read = disk_is_plain_file(path) &&
                   disk_reader.read(NULL, path, MOST_FILE_BYTES, &bytes) == READ_OK;
    struct text text = text_is(line, ASSIGNMENT_FILE) ? own_text : buffer_text(&bytes);
    bool is_ours = is_read && text_is(checksum, checksum_of(text).digits);
    buffer_free(&bytes);
    if (!is_ours)
        return refuse(writing->error, path);
    writing->handout->pool.failed |= !VEC_PUSH(&writing->earlier, path);
    return true;
}

static bool find_earlier(struct writing *writing)
{
    struct buffer old = {0};
    const char *path = path_of(writing, text_of(ASSIGNMENT_FILE));
    disk_reader.read(NULL, path, MOST_FILE_BYTES, &old);
    size_t end = text_find(buffer_text(&old), text_of(LIST_HEADING));
    struct text list =
        end == NOT_FOUND ? text_of("") : text_from(buffer_text(&old), end + strlen(LIST_HEADING));
    bool ok = true;
    while (ok && list.size > 0) {
        struct text line = text_split(&list, '\n');
        if (text_starts_with(line, "# "))
            ok = take_earlier(writing, line, text_slice(buffer_text(&old), 0, end));
        else if (text_trim(line).size > 0)
            ok = refuse(writing->error, path);
    }
    buffer_free(&old);
    return ok;
}

static bool is_free(const struct writing *writing, const char *path)
{
    VEC_EACH(const char *const, earlier, &writing->earlier) {
        if (strcmp(*earlier, path) == 0)
            return true;
    }
    struct disk_entry entry;
    return disk_examine(path, false, &entry) != 0 || refuse(writing->error, path);
}

static bool write_file(const struct writing *writing, const struct named_file *file)
{
    const char *path = path_of(writing, text_of(file->name));
    if (!publish_prepare(pool_string(&writing->handout->pool, path_folder(text_of(path))),
                         writing->error))
        return false;
    int cause = disk_replace(path, file->bytes);
    return cause == 0 || buffer_fail(writing->error, "cannot write %s: %s", path, strerror(cause));
}

/* The list goes first, so that a run which is cut short leaves no file that it does not name. */
static bool write_folder(struct handout *handout, const char *folder, struct buffer *error)
{
    struct writing writing = {handout, folder, .error = error};
    bool ok = find_earlier(&writing);
    VEC_EACH(const struct named_file, file, &handout->files)
        ok = ok && is_free(&writing, path_of(&writing, text_of(file->name)));
    ok = ok && (!handout->pool.failed || buffer_fail(error, "out of memory"));
    for (size_t i = writing.earlier.count; ok && i-- > 0;) {
        const char *path = writing.earlier.items[i];
        struct text parent = path_folder(text_of(path));
        disk_remove_file(path);
        if (parent.size > strlen(folder) + 1)
            disk_remove_folder(pool_string(&handout->pool, parent));
    }
    VEC_EACH(const struct named_file, file, &handout->files)
        ok = ok && write_file(&writing, file);
    VEC_FREE(&writing.earlier);
    return ok;
}

/* As a ZIP */

/* A student's ZIP of their work has the list too, so every file in it must be as the list says. */
static bool is_earlier_zip(const char *path)
{
    struct unpacker *unpacker = unpacker_open(path);
    struct buffer list = {0}, bytes = {0}, line = {0};
    bool ours = unpacker != NULL;
    for (struct archive_member member; ours && unpacker_next(unpacker, &member);) {
        buffer_truncate(&bytes, 0);
        buffer_truncate(&line, 0);
        ours = member.size <= MOST_FILE_BYTES && unpacker_read(unpacker, &bytes);
        size_t end =
            list.size == 0 ? text_find(buffer_text(&bytes), text_of(LIST_HEADING)) : NOT_FOUND;
        buffer_add_text(&list, text_from(buffer_text(&bytes), end));
        buffer_printf(&line, "# %s %s\n",
                      checksum_of(text_slice(buffer_text(&bytes), 0, end)).digits, member.path);
        ours = ours && text_has(buffer_text(&list), buffer_string(&line));
    }
    ours = ours && list.size > 0;
    unpacker_free(unpacker);
    buffer_free(&list);
    buffer_free(&bytes);
    buffer_free(&line);
    return ours;
}

static bool write_zip(struct handout *handout, const char *path, struct buffer *error)
{
    if (disk_exists(path) && !is_earlier_zip(path))
        return refuse(error, path);
    struct packed_file *files = pool_array(&handout->pool, handout->files.count, sizeof *files);
    struct buffer zip = {0};
    for (size_t i = 0; files && i < handout->files.count; i++)
        files[i] =
            (struct packed_file){handout->files.items[i].name, handout->files.items[i].bytes};
    if (files)
        archive_pack_zip(&zip, files, handout->files.count);
    bool whole = !handout->pool.failed && !zip.failed;
    int cause = whole ? disk_replace(path, buffer_text(&zip)) : 0;
    buffer_free(&zip);
    if (!whole)
        return buffer_fail(error, "out of memory");
    return cause == 0 || buffer_fail(error, "cannot write %s: %s", path, strerror(cause));
}

bool handout_write(struct handout *handout, const char *path, struct buffer *error)
{
    add_list(handout);
    if (text_ends_with_nocase(text_of(path), ".zip"))
        return write_zip(handout, path, error);
    return write_folder(handout, path, error);
}
