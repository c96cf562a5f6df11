#include "judge/similarity/starter_code.h"

enum {
    LINES_IN_RUN = 3
};

/* Some consecutive lines that have tokens. */
struct line_run {
    uint32_t lines[LINES_IN_RUN];
    uint32_t count, next_line;
    uint64_t hash;
};

/* Moves a run, zeroed at first, on by a line. False after the last. */
static bool next_run(struct line_run *run, const struct fingerprint *fingerprint)
{
    for (; run->next_line < fingerprint->sources.line_count; run->next_line++) {
        if (!fingerprint->spellings[run->next_line])
            continue;
        memmove(run->lines, run->lines + 1, sizeof run->lines - sizeof *run->lines);
        run->lines[LINES_IN_RUN - 1] = run->next_line;
        if (++run->count < LINES_IN_RUN)
            continue;
        run->hash = 0;
        for (size_t i = 0; i < LINES_IN_RUN; i++)
            run->hash = hash_mix(run->hash, fingerprint->spellings[run->lines[i]]);
        run->next_line++;
        return true;
    }
    return false;
}

bool starter_code_add(struct starter_code *starter, const struct fingerprint *given)
{
    bool ok = true;
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        VEC_EACH(const struct mark, mark, &given->marks.of[kind])
            ok = ok && hash_index_add(&starter->features, mark->hash) != NO_INDEX;
    }
    for (struct line_run run = {0}; ok && next_run(&run, given);)
        ok = hash_index_add(&starter->runs, run.hash) != NO_INDEX;
    return ok;
}

static bool has_own_lines(const struct fingerprint *fingerprint, const struct own_file *file)
{
    for (uint32_t i = 0; i < file->source->line_count; i++) {
        if (fingerprint->spellings[file->first_line + i] &&
            !fingerprint->is_starter[file->first_line + i])
            return true;
    }
    return false;
}

static bool is_given(const struct starter_code *starter, const struct fingerprint *fingerprint,
                     enum feature_kind kind, struct mark mark)
{
    if (hash_index_find(&starter->features, mark.hash) != NO_INDEX)
        return true;
    if (kind == FEATURE_FILES)
        return starter->runs.hashes.count > 0 &&
               !has_own_lines(fingerprint, sources_file_at(&fingerprint->sources, mark.line));
    return kind != FEATURE_COMMENTS && fingerprint->is_starter[mark.line];
}

void starter_code_subtract(const struct starter_code *starter, struct fingerprint *fingerprint)
{
    if (fingerprint->marks.failed)
        return;
    for (struct line_run run = {0}; next_run(&run, fingerprint);) {
        if (hash_index_find(&starter->runs, run.hash) == NO_INDEX)
            continue;
        for (size_t i = 0; i < LINES_IN_RUN; i++)
            fingerprint->is_starter[run.lines[i]] = true;
    }
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        size_t kept = 0;
        VEC_EACH(const struct mark, mark, &fingerprint->marks.of[kind]) {
            if (!is_given(starter, fingerprint, kind, *mark))
                fingerprint->marks.of[kind].items[kept++] = *mark;
        }
        fingerprint->marks.of[kind].count = kept;
    }
}

void starter_code_free(struct starter_code *starter)
{
    hash_index_free(&starter->features);
    hash_index_free(&starter->runs);
}
