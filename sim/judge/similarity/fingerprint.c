#include "judge/similarity/fingerprint.h"

#include "assemble/assemble.h"
#include "judge/similarity/flow_marks.h"
#include "judge/similarity/text_marks.h"
#include "judge/submission/includes.h"
#include "source/limits.h"

enum {
    MOST_ASSEMBLED_APART = 50, /* files, as docs/similarity.md says */
};

struct reading {
    struct fingerprint *fingerprint;
    struct pool *pool;
    bool *was_read; /* for each own file, by a program whose marks were added */
    size_t most_tokens;
    const struct dialect *dialect;
};

static void note_error(const struct reading *reading, const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->severity != SEVERITY_ERROR || reading->fingerprint->error)
            continue;
        struct span span = span_outermost((*message)->span);
        if (span.file && span.line > 0)
            reading->fingerprint->error = pool_printf(reading->pool, "%s:%u: %s", span.file->path,
                                                      (unsigned)span.line, (*message)->text);
        else
            reading->fingerprint->error = pool_string(reading->pool, text_of((*message)->text));
    }
}

static void note_files_read(const struct reading *reading, const struct program *program)
{
    const struct sources *sources = &reading->fingerprint->sources;
    VEC_EACH(const struct source_file *const, file, &program->files) {
        const struct own_file *own = map_get(&sources->by_path, text_of((*file)->path));
        if (own)
            reading->was_read[own - sources->files.items] = true;
    }
}

/* Assembles the files as one program and adds its marks. If it has errors, that is done only for a
 * `last_resort`, and otherwise this is false. */
static bool add_program(const struct reading *reading, const char *const paths[], size_t count,
                        bool last_resort)
{
    struct fingerprint *fingerprint = reading->fingerprint;
    const struct file_reader reader = {&fingerprint->sources.visible, includes_read,
                                       reader_list_nothing};
    struct assemble_options options = assemble_options_native();
    options.dialect = reading->dialect;
    options.most_tokens = reading->most_tokens;
    struct name_index names = {0};
    if (last_resort)
        options.names = &names; /* which makes the assembler keep the code of the sound lines */
    struct diagnostics messages = {0};
    struct program *program = assemble(paths, count, &options, &reader, &messages);
    fingerprint->marks.failed |= !program || messages.out_of_memory;
    bool usable = program && (messages.errors == 0 || last_resort);
    if (usable) {
        note_error(reading, &messages);
        note_files_read(reading, program);
        flow_marks_add(&fingerprint->marks, program, &fingerprint->sources, messages.errors > 0);
    }
    name_index_free(&names);
    diagnostics_free(&messages);
    program_free(program);
    return usable;
}

static void add_linked(const struct reading *reading)
{
    const struct sources *sources = &reading->fingerprint->sources;
    size_t count = 0, library_count = sources->libraries.count;
    const char **paths =
        pool_array(reading->pool, sources->files.count + library_count, sizeof *paths);
    VEC_EACH(const struct own_file, file, &sources->files) {
        if (paths && !file->included)
            paths[count++] = file->source->path;
    }
    if (count == 0 || add_program(reading, paths, count, false) || library_count == 0)
        return;
    memcpy(paths + count, sources->libraries.items, library_count * sizeof *paths);
    add_program(reading, paths, count + library_count, false);
}

/* Of the files that no program has read: the longest, and if possible one that is not included. */
static const struct own_file *next_unread(const struct reading *reading)
{
    const struct sources *sources = &reading->fingerprint->sources;
    const struct own_file *best = NULL;
    VEC_EACH(const struct own_file, file, &sources->files) {
        if (reading->was_read[file - sources->files.items])
            continue;
        if (!best || (best->included && !file->included))
            best = file;
        if (best->included == file->included && file->source->line_count > best->source->line_count)
            best = file;
    }
    return best;
}

/* The files share the tokens of one program, so many that expand without end cost no more. */
static void add_unread_apart(struct reading *reading)
{
    struct fingerprint *fingerprint = reading->fingerprint;
    size_t most = fingerprint->sources.files.count;
    if (most > MOST_ASSEMBLED_APART)
        most = MOST_ASSEMBLED_APART;
    for (size_t i = 0; i < most && !fingerprint->marks.overflowed; i++) {
        const struct own_file *file = next_unread(reading);
        if (!file)
            return;
        reading->most_tokens = MOST_TOKENS / most;
        reading->was_read[file - fingerprint->sources.files.items] = true;
        add_program(reading, &file->source->path, 1, true);
    }
    fingerprint->marks.overflowed |= next_unread(reading) != NULL;
}

/* A counting sort, which keeps the order within a line. */
static void sort_by_line(struct marks *marks, enum feature_kind kind, uint32_t line_count)
{
    size_t count = marks->of[kind].count;
    uint32_t *starts = calloc((size_t)line_count + 1, sizeof *starts);
    struct mark *sorted = calloc(count + 1, sizeof *sorted);
    if (starts && sorted && count > 0) {
        VEC_EACH(const struct mark, mark, &marks->of[kind])
            starts[mark->line + 1]++;
        for (uint32_t line = 1; line < line_count; line++)
            starts[line] += starts[line - 1];
        VEC_EACH(const struct mark, mark, &marks->of[kind])
            sorted[starts[mark->line]++] = *mark;
        memcpy(marks->of[kind].items, sorted, count * sizeof *sorted);
    }
    marks->failed |= !starts || !sorted;
    free(starts);
    free(sorted);
}

struct fingerprint fingerprint_take(struct submission *submission, struct file_list supplied,
                                    const struct dialect *dialect)
{
    struct pool *pool = &submission->pool;
    struct fingerprint fingerprint = {sources_gather(submission, supplied)};
    struct marks *marks = &fingerprint.marks;
    uint32_t line_count = fingerprint.sources.line_count;
    fingerprint.spellings = pool_array(pool, line_count, sizeof *fingerprint.spellings);
    fingerprint.is_starter = pool_array(pool, line_count, sizeof *fingerprint.is_starter);
    bool *was_read = pool_array(pool, fingerprint.sources.files.count, sizeof *was_read);
    if (!pool->failed) {
        struct reading reading = {&fingerprint, pool, was_read, MOST_TOKENS, dialect};
        add_linked(&reading);
        add_unread_apart(&reading);
        VEC_EACH(const struct own_file, file, &fingerprint.sources.files)
            text_marks_add(marks, file, dialect, fingerprint.spellings);
        for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
            sort_by_line(marks, kind, line_count);
    }
    marks->overflowed |= fingerprint.sources.overflowed;
    marks->failed |= pool->failed;

    /* A statement usually gives one mark of tokens and two of flow. It gives far fewer of flow in
     * macros that are never used, and in code whose results are all constants or unused. */
    bool thin = 2 * marks->of[FEATURE_FLOW].count < marks->of[FEATURE_TOKENS].count;
    fingerprint.needs_tokens = fingerprint.error || marks->overflowed || thin;
    return fingerprint;
}

void fingerprint_free(struct fingerprint *fingerprint)
{
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
        VEC_FREE(&fingerprint->marks.of[kind]);
    sources_free(&fingerprint->sources);
}
