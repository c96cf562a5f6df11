#include "grade/submissions/submission.h"

#include "grade/common/archives.h"
#include "grade/common/code_pages.h"
#include "grade/common/pattern.h"
#include "grade/common/words.h"
#include "grade/submissions/intake.h"
#include "grade/submissions/pasted.h"
#include "grade/submissions/undecoded.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/map.h"
#include "support/utf8.h"

enum {
    MOST_REASONS = 4,
    SAMPLE_BYTES = 512,
    MOST_RENAMED = 100, /* each costs a search of the others */
};

struct opening {
    struct submission *submission;
    struct pool *pool;
    uint64_t kept, unpacked; /* bytes */
    size_t entries, ignored;
};

static void add_file(struct opening *opening, struct handed_file file, struct text bytes)
{
    struct submission *submission = opening->submission;
    const char *format = file.problem ? NULL : encoding_foreign_format(bytes);
    if (format)
        file.problem = pool_printf(opening->pool, "it is %s, not plain text", format);
    else if (!file.problem && text_trim(bytes).size == 0)
        file.problem = "it is empty";
    if (!file.problem && (opening->kept += bytes.size) > MOST_SUBMISSION_BYTES)
        submission->problem = "the submission holds more than 32 MiB of text";
    else if (!file.problem)
        file.bytes = pool_text(opening->pool, bytes);
    opening->pool->failed |= !VEC_PUSH(&submission->files, file);
}

/* Counts one more file. False if the submission is refused. */
static bool count_file(struct opening *opening, uint64_t size)
{
    struct submission *submission = opening->submission;
    if (size > MOST_UNPACKED_BYTES || (opening->unpacked += size) > MOST_UNPACKED_BYTES)
        submission->problem = "the submission unpacks to more than 256 MiB, as a ZIP bomb does";
    else if (++opening->entries > MOST_SUBMISSION_FILES)
        submission->problem = "the submission holds more than 2000 files";
    return !submission->problem;
}

static void take_file(struct opening *opening, struct handed_file file, struct text bytes,
                      int depth);

static void take_archive(struct opening *opening, struct handed_file archive, struct text bytes,
                         int depth)
{
    struct unpacker *unpacker = unpacker_new(archive.path, bytes);
    struct buffer contents = {0};
    size_t before = opening->submission->files.count;
    for (struct member member; unpacker && unpacker_next(unpacker, &member);) {
        struct text path = text_of(member.path);
        bool litter = member.folder || path.size == 0 || path_is_litter(path);
        const char *problem = member.problem ? member.problem : reason_to_skip(path, member.size);
        opening->entries -= litter && ++opening->ignored < MOST_IGNORED_FILES;
        if (!count_file(opening, litter || problem ? member.cost_to_skip : member.size))
            break;
        if (litter)
            continue;
        buffer_truncate(&contents, 0);
        if (!problem && !unpacker_read(unpacker, &contents))
            problem = "it is damaged";
        struct handed_file file = {pool_printf(opening->pool, "%s/%s", archive.path, member.path),
                                   .problem = problem, .undecoded = member.undecoded};
        take_file(opening, file, buffer_text(&contents), depth + 1);
    }
    const char *damage = unpacker ? unpacker_problem(unpacker) : NULL;
    archive.problem = damage ? "it is a damaged archive" : "it is an empty archive";
    if (damage || opening->submission->files.count == before)
        add_file(opening, archive, text_of(""));
    else
        opening->pool->failed |= !VEC_PUSH(&opening->submission->archives, archive);
    opening->pool->failed |= !unpacker || contents.failed;
    unpacker_free(unpacker);
    buffer_free(&contents);
}

/* The contents decide. The name counts only for a file that is not text either, so that a damaged
 * archive is called that. */
static bool is_archive(const char *path, struct text bytes)
{
    struct text sample = text_slice(bytes, 0, SAMPLE_BYTES);
    bool foreign = encoding_foreign_format(bytes) != NULL;
    if (!foreign && !memchr(sample.data, '\0', sample.size) && utf8_is_valid(sample))
        return false;
    return (foreign && archive_name_is_known(text_of(path))) || archive_is_recognised(NULL, bytes);
}

static void take_file(struct opening *opening, struct handed_file file, struct text bytes,
                      int depth)
{
    bool archive = !file.problem && is_archive(file.path, bytes);
    if (archive && depth == MOST_ARCHIVE_DEPTH)
        file.problem = "it is an archive inside three others";
    if (archive && !file.problem)
        take_archive(opening, file, bytes, depth);
    else
        add_file(opening, file, bytes);
}

static void take_pasted(struct opening *opening, struct handed_file file, struct text page)
{
    struct buffer text = {0};
    enum pasted_status status = pasted_read(&text, page);
    if (status == PASTED_TOO_INTRICATE)
        file.problem = "its HTML is too deeply nested or too tangled to read";
    if (status == PASTED_NO_PROCESS) {
        opening->submission->problem = "cannot start a process to read the pasted text";
        opening->submission->unreadable = true;
    }
    add_file(opening, file, buffer_text(&text));
    opening->pool->failed |= text.failed;
    buffer_free(&text);
}

static void take_part(struct opening *opening, const struct roster *roster, const struct part *part)
{
    const struct entry *entry = part->entry;
    struct handed_file file = {part->name, part->alias, .problem = entry ? entry->problem : NULL};
    file.undecoded = entry && entry->undecoded;
    if (!count_file(opening, entry && !file.problem ? entry->size : 0))
        return;
    struct buffer bytes = {0};
    const char *cause = entry && !file.problem ? roster_read(roster, entry, &bytes) : NULL;
    if (cause) {
        opening->submission->problem =
            pool_printf(opening->pool, "cannot read %s: %s", entry->path, cause);
        opening->submission->unreadable = true;
    } else if (part->is_html) {
        take_pasted(opening, file, entry ? buffer_text(&bytes) : part->html);
    } else {
        take_file(opening, file, buffer_text(&bytes), 0);
    }
    buffer_free(&bytes);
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
    struct groups groups;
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
        add_decoded(&text, file->bytes);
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
        if (shown++ < MOST_REASONS)
            buffer_printf(&text, "%s%s: %s", shown > 1 ? "; " : "", file->path,
                          file->problem ? file->problem : "it is not MIPS assembly");
    }
    if (shown > MOST_REASONS)
        buffer_printf(&text, "; and %zu more", shown - MOST_REASONS);
    return pool_take(&submission->pool, &text).data;
}

void submission_open(struct submission *submission, const struct roster *roster,
                     const struct student *student)
{
    struct opening opening = {submission, &submission->pool};
    buffer_add_string(&submission->notes, student->notes);
    VEC_EACH(const struct part, part, &student->parts)
        take_part(&opening, roster, part);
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
            (text_ends_with_any(path, ".asm .s .mips") || archive_name_is_known(path)) &&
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
