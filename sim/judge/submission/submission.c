#include "judge/submission/submission.h"

#include "judge/parsing/pattern.h"
#include "judge/records/graded.h"
#include "judge/submission/code_pages.h"
#include "judge/submission/undecoded.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/find.h"
#include "support/map.h"

enum {
    MOST_REASONS = 4,
    MOST_SUBMISSION_BYTES = 32 << 20, /* as docs/limits.md says */
    MOST_RENAMED = 100,               /* each costs a search of the others */
};

void submission_add_file(struct submission *submission, struct handed_file file)
{
    struct text bytes = file.bytes;
    const char *format = file.problem ? NULL : encoding_foreign_format(bytes);
    if (format)
        file.problem = pool_printf(&submission->pool, "it is %s, not plain text", format);
    else if (!file.problem && text_trim(bytes).size == 0)
        file.problem = "it is empty";
    file.bytes = (struct text){0};
    if (!file.problem) {
        submission->text_bytes += bytes.size;
        if (submission->text_bytes > MOST_SUBMISSION_BYTES)
            submission->problem = "the submission holds more than 32 MiB of text";
        else
            file.bytes = pool_text(&submission->pool, bytes);
    }
    submission->pool.failed |= !VEC_PUSH(&submission->files, file);
}

static void strip_common_folder(struct submission *submission)
{
    struct text common = path_folder(text_of(submission->files.items[0].path));
    VEC_EACH(const struct handed_file, file, &submission->files) {
        while (strncmp(file->path, common.data, common.size) != 0)
            common = path_folder(text_slice(common, 0, common.size - 1));
    }
    VEC_EACH(struct handed_file, file, &submission->files)
        file->path += common.size;
}

/* Whether `text` has `name` right after a quote or a folder. */
static bool ends_a_path(struct text text, const char *name)
{
    for (size_t at; (at = text_find(text, text_of(name))) != NOT_FOUND;
         text = text_from(text, at + strlen(name))) {
        if (at > 0 && strchr("\"/\\", text.data[at - 1]))
            return true;
    }
    return false;
}

/* Canvas's suffix has been taken off every name that seems to have one. It goes back on where it
 * must be the student's own: another file would have the same name, or includes this one by it. */
static void restore_suffixes(struct submission *submission)
{
    struct handed_file *own[MOST_RENAMED];
    size_t count = 0, examined = 0;
    VEC_EACH(struct handed_file, file, &submission->files) {
        if (!file->alias || examined++ >= MOST_RENAMED)
            continue;
        const char *quoted = pool_printf(&submission->pool, "%s\"", file->alias);
        bool restore = false;
        VEC_EACH(const struct handed_file, other, &submission->files)
            restore |= other != file &&
                       (strcmp(other->path, file->path) == 0 || ends_a_path(other->bytes, quoted));
        if (restore)
            own[count++] = file;
    }
    for (size_t i = 0; i < count; i++) {
        own[i]->path = own[i]->alias;
        own[i]->alias = NULL;
    }
}

/* Two questions of a quiz may be answered with files of one name. Only the last can have it. */
static void leave_out_twins(struct submission *submission)
{
    struct map last = {0};
    VEC_EACH(struct handed_file, file, &submission->files) {
        if (file->problem)
            continue;
        struct handed_file *twin = map_get(&last, text_of(file->path));
        if (twin && !text_equal(twin->bytes, file->bytes))
            *twin = (struct handed_file){twin->path, .problem = "a later file has the same name"};
        submission->pool.failed |= !map_put(&last, text_of(file->path), file);
    }
    map_free(&last);
}

/* Whether a line is a statement. A remark that only speaks of a syscall or a register has none. */
static bool looks_like_code(struct text text)
{
    struct pattern_groups groups;
    return pattern_find_once("(?i)^\\h*+(?:\\w++:\\h*+)?(?:\\.text\\b|syscall\\h*+(?:#|$)|"
                             "(?:jr|l[iaw]|sw|move|add[iu]*)\\h++\\$\\w++\\h*+(?:[,#$\\d]|$))",
                             text, &groups);
}

static size_t count_sources(const struct submission *submission)
{
    size_t count = 0;
    VEC_EACH(const struct handed_file, file, &submission->files)
        count += file->source;
    return count;
}

/* Failing files with the right names, it takes any text that looks like assembly: MARS saves a file
 * with no extension, and Notepad adds .txt. Pasted text is often only a remark about the files. */
static void find_sources(struct submission *submission)
{
    VEC_EACH(struct handed_file, file, &submission->files)
        file->source = !file->problem && path_is_source(path_name(text_of(file->path))) &&
                       strcmp(file->path, PASTED_NAME) != 0;
    if (count_sources(submission) > 0)
        return;
    VEC_EACH(struct handed_file, file, &submission->files) {
        struct text path = text_of(file->path);
        struct buffer text = {0};
        encoding_add_as_text(&text, file->bytes);
        file->source = looks_like_code(buffer_text(&text)) &&
                       !text_ends_with_any(path, ".md .html .inc") && !text_has(path, "README");
        buffer_free(&text);
        if (!file->source || path_is_source(path_name(path)))
            continue;
        file->alias = path_name(path).data;
        file->renamed = true;
        path.size -= text_ends_with_nocase(path, ".txt") ? strlen(".txt") : 0;
        const char *before = file->path;
        file->path = pool_printf(&submission->pool, "%.*s%s", TEXT_ARG(path),
                                 path_is_source(path_name(path)) ? "" : ".asm");
        buffer_printf(&submission->notes, "%s was graded as %s.\n", before, file->path);
    }
}

static const char *explain_absence(struct submission *submission)
{
    struct buffer text = {0};
    size_t shown = 0;
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (shown++ >= MOST_REASONS)
            continue;
        buffer_separate(&text, "; ");
        buffer_printf(&text, "%s: %s", file->path,
                      file->problem ? file->problem : "it is not MIPS assembly");
    }
    if (shown > MOST_REASONS)
        buffer_printf(&text, "; and %zu more", shown - MOST_REASONS);
    return pool_take(&submission->pool, &text).data;
}

void submission_finish(struct submission *submission)
{
    if (!submission->problem && submission->files.count == 0)
        submission->problem = NOTHING_HANDED_IN;
    if (submission->problem)
        return;
    strip_common_folder(submission);
    restore_suffixes(submission);
    undecoded_recover(submission);
    leave_out_twins(submission);
    find_sources(submission);
    if (count_sources(submission) == 0) {
        submission->problem = explain_absence(submission);
        return;
    }
    VEC_EACH(const struct handed_file, file, &submission->files) {
        struct text path = text_of(file->path);
        if (file->problem &&
            (text_ends_with_any(path, ".asm .s .mips") || submission_is_archive_name(path)) &&
            strcmp(file->path, PASTED_NAME) != 0)
            buffer_printf(&submission->notes, "%s" LEFT_OUT "%s.\n", file->path, file->problem);
    }
}

void submission_free(struct submission *submission)
{
    VEC_FREE(&submission->files);
    VEC_FREE(&submission->archives);
    buffer_free(&submission->notes);
    review_free(&submission->review);
    pool_free(&submission->pool);
}

bool handed_file_is(const struct handed_file *file, const char *name)
{
    struct text wanted = path_name(text_of(name)), own = path_name(text_of(file->path));
    return text_equal_nocase(own, wanted) || (file->undecoded && code_page_may_give(own, wanted)) ||
           (file->alias && text_equal_nocase(text_of(file->alias), wanted));
}

bool submission_has(const struct submission *submission, const char *name)
{
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (file->renamed ? text_equal_nocase(text_of(file->alias), path_name(text_of(name)))
                          : handed_file_is(file, name))
            return true;
    }
    VEC_EACH(const struct handed_file, archive, &submission->archives) {
        if (handed_file_is(archive, name))
            return true;
    }
    return false;
}

/* How Moodle's folder opens for a person with one name, whose other is entered as a full stop. */
#define NO_FIRST_NAME ". "

bool submission_is_litter(struct text path)
{
    while (path.size > 0) {
        struct text part = text_split(&path, '/');
        bool hidden = text_starts_with(part, ".") && !text_starts_with(part, NO_FIRST_NAME);
        if (hidden || text_starts_with(part, "~$") || text_is(part, "__MACOSX") ||
            text_is(part, "Thumbs.db") || text_is(part, "desktop.ini"))
            return true;
    }
    return false;
}

bool submission_is_archive_name(struct text name)
{
    return text_ends_with_any(name, ".zip .7z .rar .tar .tgz .tbz .tbz2 .txz .gz .bz2 .xz .zst");
}
