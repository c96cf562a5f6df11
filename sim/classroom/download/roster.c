#include "classroom/download/earlier_results.h"
#include "classroom/download/sites.h"
#include "judge/parsing/times.h"
#include "platform/disk.h"
#include "platform/file_system.h"
#include "source/path.h"

#include <limits.h>

void roster_add_stray(struct roster *roster, const char *path, const char *reason)
{
    roster->pool.failed |= !VEC_PUSH(&roster->strays, (struct stray_file){path, reason});
}

/* The last part of a path, even if that is written as "." or ends in a slash. */
static const char *own_name(struct pool *pool, const char *path)
{
    struct buffer tidy = {0};
    path_join(&tidy, text_of(""), text_of(path));
    struct text name = path_name(pool_take(pool, &tidy));
    char *real = NULL;
    if (text_is(name, ".") || text_is(name, ".."))
        real = file_system_real_path(path);
    if (real)
        name = path_name(text_of(real));
    const char *kept = pool_string(pool, name);
    free(real);
    return kept;
}

static bool claim_path(struct download *download, const char *path,
                       const struct roster_options *options)
{
    struct roster *roster = download->roster;
    if (earlier_results_hold(path, &roster->pool))
        return true;
    if (!intake_list(roster, path, options, &download->entries, download->error))
        return false;
    size_t listed = download->entries.count;
    earlier_results_drop(roster, &download->entries);
    if (listed > 0 && download->entries.count == 0) {
        roster_add_stray(roster, path, "it holds results of phobos");
        return true;
    }
    if (options->each) {
        claim_all(download, own_name(&roster->pool, path));
        return true;
    }
    enum course_site site =
        options->site == SITE_COUNT ? course_site_recognise(download->entries) : options->site;
    if (site != SITE_NONE && roster->site != SITE_NONE && site != roster->site)
        return buffer_fail(download->error, "%s is from %s, and what comes before it from %s", path,
                           course_site_name(site), course_site_name(roster->site));
    if (site != SITE_NONE)
        roster->site = site;
    return course_site_claim(download, site);
}

/* Times are only compared here, so any zone will do. */
static void order_attempts(struct download *download)
{
    const struct claim *previous = NULL;
    VEC_EACH(struct claim, claim, &download->claims) {
        claim->serial = (size_t)(claim - download->claims.items);
        if (!claim->stamp)
            continue;
        if (previous && strcmp(previous->stamp, claim->stamp) == 0)
            claim->order = previous->order;
        else
            time_read(&download->stamps, text_of(claim->stamp), &(struct time_zone){"UTC"},
                      TIME_OF_EVENT, &claim->order);
        previous = claim;
    }
}

/* By student, and the latest attempt first. */
static int compare_claims(const void *a, const void *b)
{
    const struct claim *first = a, *second = b;
    int order = strcmp(first->person.id, second->person.id);
    if (order == 0)
        order = (first->order < second->order) - (first->order > second->order);
    return order ? order : (first->serial > second->serial) - (first->serial < second->serial);
}

/* Makes a student of the attempt that starts at `*next`, and moves that on to the one before. */
static struct student take_attempt(struct download *download, const struct claim **next,
                                   const struct claim *end, const struct time_zone *zone)
{
    const struct claim *first = *next;
    while (*next < end && (*next)->order == first->order)
        ++*next;
    struct student student = {first->person, NO_TIME, NO_TIME, .notes = ""};
    student.parts.items =
        pool_array(&download->roster->pool, (size_t)(*next - first), sizeof(struct student_file));
    for (const struct claim *claim = first; student.parts.items && claim < *next; claim++) {
        student.marked_late |= claim->marked_late;
        student.marked_on_time |= claim->marked_on_time;
        if (!student.attachment)
            student.attachment = claim->attachment;
        if (claim->part.name)
            student.parts.items[student.parts.count++] = claim->part;
    }
    if (first->stamp)
        time_read(&download->stamps, text_of(first->stamp), zone, TIME_OF_EVENT,
                  &student.submitted);
    return student;
}

/* An attempt that cannot be read may hold some, so no earlier one is graded in its place. */
static bool may_hold_code(struct roster *roster, const struct student *attempt)
{
    struct submission submission = {0};
    roster_unpack(&submission, roster, attempt);
    bool holds = !submission.problem || submission.unreadable;
    roster->pool.failed |= submission.pool.failed;
    submission_free(&submission);
    return holds;
}

/* Makes a student of the claims from `first` up to `end`. The attempt that counts is the latest
 * that holds code, since a report or a remark is often handed in after the program. */
static struct student make_student(struct download *download, const struct claim *first,
                                   const struct claim *end, const struct time_zone *zone)
{
    struct roster *roster = download->roster;
    const struct claim *chosen = first, *next = first;
    struct student student = take_attempt(download, &next, end, zone);
    if (next == end)
        return student;
    size_t attempts = 1;
    for (bool found = may_hold_code(roster, &student); next < end; attempts++) {
        const struct claim *start = next;
        struct student earlier = take_attempt(download, &next, end, zone);
        if (!found && may_hold_code(roster, &earlier)) {
            found = true;
            chosen = start;
            student = earlier;
        }
    }
    student.notes = pool_printf(&roster->pool, "Of %zu attempts, %s was graded (%s).\n", attempts,
                                chosen == first ? "the latest" : "the latest that holds code",
                                chosen->stamp ? chosen->stamp : "it has no time");
    return student;
}

/* Attempts whose times cannot be read would be graded as one, or in the wrong order. Those come
 * last among a student's claims. */
static bool can_be_ordered(const struct claim *first, const struct claim *end, struct buffer *error)
{
    const struct claim *last = end - 1;
    if (!last->stamp || last->order != 0)
        return true;
    for (const struct claim *claim = first; claim < last; claim++) {
        if (claim->stamp && strcmp(claim->stamp, last->stamp) != 0)
            return buffer_fail(
                error,
                "cannot tell which attempt of '%s' is the latest, since the time '%s' "
                "cannot be read; unpack the download, and keep one attempt of each student",
                last->person.id, last->stamp);
    }
    return true;
}

static bool gather(struct download *download, const char *const paths[],
                   const struct time_zone *zone)
{
    struct roster *roster = download->roster;
    if (download->claims.count == 0)
        return buffer_fail(download->error, "found no submissions in %s", paths[0]);
    order_attempts(download);
    struct claim *first = download->claims.items, *last = first + download->claims.count;
    qsort(first, download->claims.count, sizeof *first, compare_claims);
    for (struct claim *end = first; first < last; first = end) {
        for (; end < last && strcmp(end->person.id, first->person.id) == 0; end++) {
            if (end->source != first->source && !(end->stamp && end->order != first->order))
                return buffer_fail(
                    download->error,
                    "both %s and %s hold a submission from '%s'; name the folder that holds "
                    "them, or add --each if each is one student's",
                    paths[first->source], paths[end->source], first->person.id);
        }
        if (!can_be_ordered(first, end, download->error))
            return false;
        struct student student = make_student(download, first, end, zone);
        roster->pool.failed |= !VEC_PUSH(&roster->students, student);
    }
    return true;
}

bool roster_collect(struct roster *roster, const char *const paths[], size_t count,
                    const struct roster_options *options, struct buffer *error)
{
    struct download download = {roster, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        size_t before = download.claims.count;
        ok = claim_path(&download, paths[i], options);
        for (size_t k = before; k < download.claims.count; k++)
            download.claims.items[k].source = i;
    }
    ok = ok && gather(&download, paths, options->zone);
    if (roster->is_quiz)
        review_add(&roster->review, REVIEW_CANVAS_QUIZ, "",
                   "the score is only for the files, and each id is read from the end of a name");
    VEC_FREE(&download.claims);
    time_reader_free(&download.stamps);
    return ok && (!roster->pool.failed || buffer_fail(error, "out of memory"));
}

bool roster_of_results(struct roster *roster, const struct results *results)
{
    roster->site = course_site_find(results->site);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        struct student student = {{graded->id, graded->name, graded->email, graded->login},
                                  .group = graded->group};
        if (!VEC_PUSH(&roster->students, student))
            return false;
    }
    return true;
}

static int compare_students(const void *a, const void *b)
{
    return strcmp(((const struct student *)a)->person.id, ((const struct student *)b)->person.id);
}

void roster_sort(struct roster *roster)
{
    qsort(roster->students.items, roster->students.count, sizeof(struct student), compare_students);
}

static int compare_id_with_student(const void *a, const void *b)
{
    const struct text *id = a;
    const char *other = ((const struct student *)b)->person.id;
    int order = strncmp(id->data, other, id->size);
    if (order == 0 && strlen(other) > id->size)
        return -1;
    return order;
}

const struct student *roster_find(const struct roster *roster, struct text id)
{
    if (roster->students.count == 0 || id.size == 0)
        return NULL;
    return bsearch(&id, roster->students.items, roster->students.count, sizeof(struct student),
                   compare_id_with_student);
}

bool roster_is_blind(const struct roster *roster)
{
    VEC_EACH(const struct student, student, &roster->students) {
        if (strcmp(student->person.name, roster->students.items->person.name) != 0)
            return false;
    }
    return roster->students.count > 1;
}

uint64_t roster_hash(uint64_t hash, const struct roster *roster)
{
    VEC_EACH(const struct student, student, &roster->students) {
        int64_t facts[] = {student->submitted, student->due, student->marked_late, 0};
        VEC_EACH(const struct student_file, part, &student->parts)
            facts[3] += (int64_t)(part->entry ? part->entry->size % INT32_MAX : part->html.size);
        hash = text_hash(hash, text_of(student->person.id));
        hash = text_hash(hash, (struct text){(const char *)facts, sizeof facts});
    }
    return hash;
}

void roster_free(struct roster *roster)
{
    if (roster->spool.is_open)
        disk_close(roster->spool.descriptor);
    VEC_FREE(&roster->students);
    VEC_FREE(&roster->strays);
    review_free(&roster->review);
    pool_free(&roster->pool);
}
