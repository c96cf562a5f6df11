#include "classroom/similar/study.h"

#include "platform/interrupt.h"
#include "source/encoding.h"
#include "source/path.h"

static struct file_list supplied_files(const struct study *study)
{
    return (struct file_list){study->supplied.items, study->supplied.count};
}

/* Any text counts, since a file that is only included may have any name. */
static bool supply(struct study *study, const char *path, const struct submission *given,
                   struct buffer *error)
{
    size_t before = study->supplied.count;
    VEC_EACH(const struct handed_file, file, &given->files) {
        if (file->problem)
            continue;
        struct buffer text = {0};
        encoding_decode(&text, file->bytes);
        struct named_file kept = {
            pool_string(&study->pool, text_of(file->renamed ? file->alias : file->path)),
            pool_take(&study->pool, &text)};
        study->pool.failed |= !VEC_PUSH(&study->supplied, kept);
    }
    study->pool.failed |= given->pool.failed;
    if (study->supplied.count == before && given->problem)
        return buffer_fail(error, "cannot use %s as starter code: %s", path, given->problem);
    return true;
}

static bool read_starter(struct study *study, const char *path, struct buffer *error)
{
    const struct roster_options options = {SITE_NONE, .each = true};
    struct roster roster = {0};
    struct submission given = {0};
    bool ok = roster_collect(&roster, &path, 1, &options, error);
    if (ok) {
        roster_unpack(&given, &roster, roster.students.items);
        ok = supply(study, path, &given, error);
    }
    submission_free(&given);
    roster_free(&roster);
    return ok;
}

/* Each file is read by itself, as two may be versions of one, and then all are read together. */
static void learn_starter_code(struct study *study, struct file_list files)
{
    struct submission given = {0};
    VEC_EACH(const struct named_file, file, &files)
        submission_add_file(&given, (struct handed_file){file->name, .bytes = file->bytes});
    VEC_EACH(struct handed_file, file, &given.files)
        file->source = files.count == 1 || path_is_source(path_name(text_of(file->path)));
    struct fingerprint fingerprint =
        fingerprint_take(&given, supplied_files(study), study->request.dialect);
    study->pool.failed |=
        fingerprint.marks.failed || !starter_code_add(&study->starter, &fingerprint);
    fingerprint_free(&fingerprint);
    submission_free(&given);
}

static bool finish_step(const struct study *study, struct buffer *error)
{
    if (interrupt_pending())
        return buffer_fail(error, "interrupted");
    return !study_is_out_of_memory(study) || buffer_fail(error, "out of memory");
}

bool study_open(struct study *study, const struct study_request *request, struct buffer *error)
{
    study->request = *request;
    VEC_EACH(const char *const, path, &request->starters) {
        if (!read_starter(study, *path, error))
            return false;
    }
    VEC_EACH(struct named_file, file, &study->supplied)
        learn_starter_code(study, (struct file_list){file, 1});
    if (study->supplied.count > 1)
        learn_starter_code(study, supplied_files(study));

    size_t count = 1 + request->earlier.count;
    study->terms.items = pool_array(&study->pool, count, sizeof(struct roster));
    for (size_t term = 0; study->terms.items && term < count; term++) {
        struct path_list paths = request->submissions;
        if (term > 0)
            paths = (struct path_list){&request->earlier.items[term - 1], 1};
        struct roster *roster = &study->terms.items[study->terms.count++];
        if (!roster_collect(roster, paths.items, paths.count, &request->options, error))
            return false;
    }
    return finish_step(study, error);
}

struct fingerprint study_read(const struct study *study, const struct author *author,
                              struct submission *submission)
{
    roster_unpack(submission, &study->terms.items[author->term], author->student);
    struct fingerprint fingerprint =
        fingerprint_take(submission, supplied_files(study), study->request.dialect);
    starter_code_subtract(&study->starter, &fingerprint);
    return fingerprint;
}

static const char *keep(struct study *study, const char *text)
{
    return text ? pool_string(&study->pool, text_of(text)) : NULL;
}

static void note_files(struct study *study, const struct fingerprint *fingerprint)
{
    VEC_EACH(const struct mark, mark, &fingerprint->marks.of[FEATURE_FILES]) {
        const struct source_file *file = sources_file_at(&fingerprint->sources, mark->line)->source;
        struct twin_file twin = {mark->hash, (uint32_t)study->authors.count,
                                 keep(study, file->path), file->line_count};
        study->pool.failed |= !VEC_PUSH(&study->twins, twin);
    }
}

static bool is_only_starter_code(const struct study *study, const struct fingerprint *fingerprint)
{
    const struct marks *marks = &fingerprint->marks;
    return study->supplied.count > 0 && !marks->overflowed &&
           marks->of[FEATURE_FLOW].count + marks->of[FEATURE_TOKENS].count == 0;
}

/* Takes over the author's list of partners. */
static void add_author(struct study *study, struct author author)
{
    struct submission submission = {0};
    struct fingerprint fingerprint = study_read(study, &author, &submission);
    author.problem = keep(study, submission.problem);
    if (!author.problem && is_only_starter_code(study, &fingerprint))
        author.problem = "it has no code beyond the starter code";
    author.error = keep(study, fingerprint.error);
    author.notes = keep(study, buffer_string(&submission.notes));
    author.is_cut = fingerprint.marks.overflowed;
    if (!author.problem) {
        note_files(study, &fingerprint);
        corpus_add(&study->corpus, &fingerprint, author.term > 0);
    }
    bool added =
        author.problem ? VEC_PUSH(&study->passed_over, author) : VEC_PUSH(&study->authors, author);
    if (!added)
        VEC_FREE(&author.partners);
    study->pool.failed |= !added || fingerprint.marks.failed;
    fingerprint_free(&fingerprint);
    submission_free(&submission);
}

/* A site gives the members of a group the very same entries of the download. */
static struct text group_key(const struct student *student)
{
    if (student->parts.count == 0 || !student->parts.items->entry)
        return text_of("");
    return (struct text){(const char *)&student->parts.items->entry, sizeof(void *)};
}

/* An id is kept as it is unless a later term has it too. */
static const char *choose_id(struct study *study, struct map *ids, const char *id, uint32_t term)
{
    while (map_get(ids, text_of(id)) && !study->pool.failed)
        id = pool_printf(&study->pool, "earlier-%u/%s", (unsigned)term, id);
    study->pool.failed |= !map_put(ids, text_of(id), ids);
    return id;
}

static void add_term(struct study *study, uint32_t term, struct map *ids)
{
    const struct roster *roster = &study->terms.items[term];
    struct author *authors = pool_array(&study->pool, roster->students.count, sizeof *authors);
    struct map groups = {0};
    size_t count = 0;
    for (size_t i = 0; authors && i < roster->students.count; i++) {
        const struct student *student = &roster->students.items[i];
        struct text key = group_key(student);
        struct author *group = key.size > 0 ? map_get(&groups, key) : NULL;
        if (group) {
            study->pool.failed |= !VEC_PUSH(&group->partners, student->person);
            continue;
        }
        authors[count] =
            (struct author){choose_id(study, ids, student->person.id, term), term, student};
        study->pool.failed |= !map_put(&groups, key, &authors[count++]);
    }
    map_free(&groups);
    for (size_t i = 0; i < count; i++) {
        if (interrupt_pending() || study_is_out_of_memory(study))
            VEC_FREE(&authors[i].partners);
        else
            add_author(study, authors[i]);
    }
}

static int compare_twins(const void *a, const void *b)
{
    const struct twin_file *first = a, *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    if (first->author != second->author)
        return first->author < second->author ? -1 : 1;
    return strcmp(first->path, second->path);
}

/* Of all the files, keeps those that several authors have, once for each. */
static void keep_twins(struct study *study)
{
    struct twin_file *twins = study->twins.items;
    if (study->twins.count > 0)
        qsort(twins, study->twins.count, sizeof *twins, compare_twins);
    size_t kept = 0;
    for (size_t first = 0, end; first < study->twins.count; first = end) {
        end = study_twins_end(study, first);
        if (twins[first].author == twins[end - 1].author ||
            study->authors.items[twins[first].author].term > 0)
            continue;
        twins[kept++] = twins[first];
        for (size_t i = first + 1; i < end; i++) {
            if (twins[i].author != twins[kept - 1].author)
                twins[kept++] = twins[i];
        }
    }
    study->twins.count = kept;
}

bool study_compare(struct study *study, struct buffer *error)
{
    struct map ids = {0};
    for (uint32_t term = 0; term < study->terms.count; term++)
        add_term(study, term, &ids);
    map_free(&ids);
    if (!finish_step(study, error))
        return false;
    keep_twins(study);
    study->ranking = pair_ranking_make(&study->corpus);
    return finish_step(study, error);
}

void study_free(struct study *study)
{
    VEC_EACH(struct author, author, &study->authors)
        VEC_FREE(&author->partners);
    VEC_EACH(struct author, author, &study->passed_over)
        VEC_FREE(&author->partners);
    VEC_EACH(struct roster, roster, &study->terms)
        roster_free(roster);
    VEC_FREE(&study->supplied);
    VEC_FREE(&study->authors);
    VEC_FREE(&study->passed_over);
    VEC_FREE(&study->twins);
    starter_code_free(&study->starter);
    pair_ranking_free(&study->ranking);
    corpus_free(&study->corpus);
    pool_free(&study->pool);
}

bool study_is_out_of_memory(const struct study *study)
{
    return study->pool.failed || study->corpus.pool.failed;
}

size_t study_current_count(const struct study *study)
{
    size_t count = 0;
    while (count < study->authors.count && study->authors.items[count].term == 0)
        count++;
    return count;
}

size_t study_twins_end(const struct study *study, size_t first)
{
    size_t end = first;
    while (end < study->twins.count &&
           study->twins.items[end].hash == study->twins.items[first].hash)
        end++;
    return end;
}
