/* Reading one student's files into memory. */
#include "classroom/download/archives.h"
#include "classroom/download/intake.h"
#include "classroom/download/pasted.h"
#include "source/encoding.h"
#include "support/utf8.h"

enum {
    SAMPLE_BYTES = 512
};

struct opening {
    struct submission *submission;
    uint64_t unpacked; /* bytes */
    size_t entries, ignored;
};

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

static void take_file(struct opening *opening, struct handed_file file, int depth);

static void take_archive(struct opening *opening, struct handed_file archive, int depth)
{
    struct submission *submission = opening->submission;
    struct unpacker *unpacker = unpacker_new(archive.path, archive.bytes);
    struct buffer contents = {0};
    size_t before = submission->files.count;
    for (struct archive_member member; unpacker && unpacker_next(unpacker, &member);) {
        struct text path = text_of(member.path);
        bool litter = member.folder || path.size == 0 || submission_is_litter(path);
        const char *problem =
            member.problem ? member.problem : intake_reason_to_skip(path, member.size);
        if (litter && ++opening->ignored < MOST_IGNORED_FILES)
            opening->entries--; /* so that it is not counted */
        if (!count_file(opening, litter || problem ? member.cost_to_skip : member.size))
            break;
        if (litter)
            continue;
        buffer_truncate(&contents, 0);
        if (!problem && !unpacker_read(unpacker, &contents))
            problem = "it is damaged";
        struct handed_file file = {
            pool_printf(&submission->pool, "%s/%s", archive.path, member.path),
            .bytes = buffer_text(&contents), .problem = problem, .undecoded = member.undecoded};
        take_file(opening, file, depth + 1);
    }
    const char *damage = unpacker ? unpacker_problem(unpacker) : NULL;
    archive.problem = damage ? "it is a damaged archive" : "it is an empty archive";
    archive.bytes = (struct text){0};
    if (damage || submission->files.count == before)
        submission_add_file(submission, archive);
    else
        submission->pool.failed |= !VEC_PUSH(&submission->archives, archive);
    submission->pool.failed |= !unpacker || contents.failed;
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
    return (foreign && submission_is_archive_name(text_of(path))) ||
           archive_is_recognised(NULL, bytes);
}

static void take_file(struct opening *opening, struct handed_file file, int depth)
{
    bool archive = !file.problem && is_archive(file.path, file.bytes);
    if (archive && depth == MOST_ARCHIVE_DEPTH)
        file.problem = "it is an archive inside three others";
    if (archive && !file.problem)
        take_archive(opening, file, depth);
    else
        submission_add_file(opening->submission, file);
}

static void take_pasted(struct submission *submission, struct handed_file file)
{
    struct buffer text = {0};
    enum pasted_status status = pasted_read(&text, file.bytes);
    if (status == PASTED_TOO_INTRICATE)
        file.problem = "its HTML is too deeply nested or too tangled to read";
    if (status == PASTED_NO_PROCESS) {
        submission->problem = "cannot start a process to read the pasted text";
        submission->unreadable = true;
    }
    file.bytes = buffer_text(&text);
    submission_add_file(submission, file);
    submission->pool.failed |= text.failed;
    buffer_free(&text);
}

static void take_part(struct opening *opening, const struct roster *roster,
                      const struct student_file *part)
{
    struct submission *submission = opening->submission;
    const struct download_entry *entry = part->entry;
    struct handed_file file = {part->name, part->alias, .problem = entry ? entry->problem : NULL};
    file.undecoded = entry && entry->undecoded;
    if (!count_file(opening, entry && !file.problem ? entry->size : 0))
        return;
    struct buffer bytes = {0};
    const char *cause = entry && !file.problem ? roster_read(roster, entry, &bytes) : NULL;
    file.bytes = entry ? buffer_text(&bytes) : part->html;
    if (cause) {
        submission->problem =
            pool_printf(&submission->pool, "cannot read %s: %s", entry->path, cause);
        submission->unreadable = true;
    } else if (part->is_html) {
        take_pasted(submission, file);
    } else {
        take_file(opening, file, 0);
    }
    buffer_free(&bytes);
}

void roster_unpack(struct submission *submission, const struct roster *roster,
                   const struct student *student)
{
    struct opening opening = {submission};
    buffer_add_string(&submission->notes, student->notes);
    VEC_EACH(const struct student_file, part, &student->parts)
        take_part(&opening, roster, part);
    submission_finish(submission);
}
