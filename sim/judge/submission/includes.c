#include "judge/submission/includes.h"

#include "source/encoding.h"
#include "source/path.h"
#include "support/find.h"

#define DIRECTIVE ".include"

enum {
    MOST_SEARCHES = 1000, /* each looks at every file */
    LONGEST_PATH = 4096,
};

struct mending {
    struct file_list files;
    bool forgiving;
    struct submission *submission;
    size_t searches;
};

struct text includes_path_in(struct text line)
{
    struct text opening = text_trim(text_split(&line, '"'));
    bool includes = text_ends_with_nocase(opening, DIRECTIVE) && !text_has(opening, "#");
    return includes ? text_split(&line, '"') : text_of("");
}

/* The only file but `from` at `path` or, if `by_name`, with its last part, in any letter case. One
 * that is there under two names counts once. */
static const struct named_file *find_only(struct file_list files, const struct named_file *from,
                                          struct text path, bool by_name)
{
    const struct named_file *only = NULL;
    VEC_EACH(const struct named_file, file, &files) {
        struct text own = text_of(file->name);
        if (file == from || !(by_name ? text_equal_nocase(path_name(own), path_name(path))
                                      : text_equal_nocase(own, path)))
            continue;
        if (only && only->bytes.data != file->bytes.data)
            return NULL;
        only = file;
    }
    return only;
}

static bool exists(struct file_list files, struct text path)
{
    VEC_EACH(const struct named_file, file, &files) {
        if (text_is(path, file->name))
            return true;
    }
    return false;
}

/* The file that is meant, or NULL if the assembler will find it unaided or there is no telling. */
static const struct named_file *find_meant(struct mending *mending, const struct named_file *from,
                                           struct text written)
{
    struct buffer slashed = {0}, path = {0};
    struct text folder = path_folder(text_of(from->name));
    const struct named_file *meant = NULL;
    path_join(&path, folder, written);
    if (!exists(mending->files, buffer_text(&path))) {
        for (size_t i = 0; i < written.size; i++)
            buffer_add(&slashed, written.data[i] == '\\' ? "/" : &written.data[i], 1);
        path_join(&path, folder, buffer_text(&slashed));
        meant = find_only(mending->files, from, buffer_text(&path), false);
        if (!meant)
            meant = find_only(mending->files, from, buffer_text(&path), true);
        else if (mending->forgiving)
            meant = NULL;
    }
    mending->submission->pool.failed |= slashed.failed || path.failed;
    buffer_free(&slashed);
    buffer_free(&path);
    return meant;
}

static void add_way(struct buffer *out, const struct named_file *from, const struct named_file *to)
{
    for (const char *c = from->name; *c; c++) {
        if (*c == '/')
            buffer_add_string(out, "../");
    }
    buffer_add_string(out, to->name);
}

static void note_change(struct submission *submission, const struct named_file *from,
                        struct text written, const struct named_file *meant)
{
    const char *note = pool_printf(&submission->pool, "In %s, %.*s was taken to mean %s.\n",
                                   from->name, TEXT_ARG(written), meant->name);
    if (text_has(buffer_text(&submission->notes), note))
        return;
    buffer_add_string(&submission->notes, note);
    review_add(&submission->review, REVIEW_FILE_GUESSED, "", "in %s, %.*s was taken to mean %s",
               from->name, TEXT_ARG(written), meant->name);
}

static struct text mend_file(struct mending *mending, const struct named_file *file)
{
    struct buffer decoded = {0}, mended = {0};
    struct text text = file->bytes;
    if (mending->forgiving && encoding_is_utf16(encoding_detect(text))) {
        encoding_decode(&decoded, text);
        text = buffer_text(&decoded);
    }
    size_t copied = 0;
    for (struct text rest = text; rest.size > 0 && mending->searches < MOST_SEARCHES;) {
        struct text written = includes_path_in(text_split(&rest, '\n'));
        if (written.size == 0 || written.size > LONGEST_PATH)
            continue;
        mending->searches++;
        const struct named_file *meant = find_meant(mending, file, written);
        if (!meant)
            continue;
        size_t start = (size_t)(written.data - text.data);
        buffer_add_text(&mended, text_slice(text, copied, start));
        add_way(&mended, file, meant);
        copied = start + written.size;
        note_change(mending->submission, file, written, meant);
    }
    if (copied > 0)
        buffer_add_text(&mended, text_from(text, copied));
    mending->submission->pool.failed |= decoded.failed;
    buffer_free(&decoded);
    return copied > 0 ? pool_take(&mending->submission->pool, &mended) : file->bytes;
}

void includes_mend(struct file_list files, bool forgiving, struct submission *submission)
{
    struct mending mending = {files, forgiving, submission};
    struct text *texts = pool_array(&submission->pool, files.count, sizeof *texts);
    for (size_t i = 0; texts && i < files.count; i++)
        texts[i] = mend_file(&mending, &files.items[i]);
    for (size_t i = 0; texts && i < files.count; i++)
        files.items[i].bytes = texts[i];
}

enum read_status includes_read(void *files, const char *path, size_t most, struct buffer *out)
{
    VEC_EACH(const struct named_file, file, (const struct file_list *)files) {
        if (strcmp(file->name, path) != 0)
            continue;
        if (file->bytes.size > most)
            return READ_TOO_LARGE;
        buffer_add_text(out, file->bytes);
        return READ_OK;
    }
    return READ_MISSING;
}
