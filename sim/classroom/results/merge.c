/* Joining the results of shards. */
#include "classroom/results/results.h"

/* Takes what all shards have in common from the first. */
static void adopt(struct results *results, const struct results *part)
{
    results->assignment = part->assignment;
    results->site = part->site;
    results->fingerprint = part->fingerprint;
    results->max_score = part->max_score;
    results->shard_count = part->shard_count;
    results->strays = part->strays;
    results->assignment_checksum = part->assignment_checksum;
    results->adjustments_checksum = part->adjustments_checksum;
    results->assignment_changes = part->assignment_changes;
    results->grade_changes = part->grade_changes;
}

static void add_unused_adjustments(struct results *results, const struct results *part)
{
    if (part->unused_adjustments.count == 0)
        return;
    VEC(struct student_adjustments) all = {0};
    VEC_EACH(const struct student_adjustments, unused, &results->unused_adjustments)
        results->pool.failed |= !VEC_PUSH(&all, *unused);
    VEC_EACH(const struct student_adjustments, unused, &part->unused_adjustments)
        results->pool.failed |= !VEC_PUSH(&all, *unused);
    POOL_TAKE_LIST(&results->pool, &results->unused_adjustments, &all);
}

static bool absorb(struct results *results, const struct results *part, const char *path,
                   const char **sources, struct buffer *error)
{
    if (!sources)
        return buffer_fail(error, "out of memory");
    if (strcmp(part->fingerprint, results->fingerprint) != 0)
        return buffer_fail(
            error, "%s is from another assignment or other submissions than the first", path);
    if (part->shard_count != results->shard_count)
        return buffer_fail(error, "%s is one of %.0f shards, and the first is one of %.0f", path,
                           part->shard_count, results->shard_count);
    const char **source = &sources[(size_t)part->shard - 1];
    if (*source)
        return buffer_fail(error, "%s and %s are both shard %.0f", *source, path, part->shard);
    *source = path;
    if (strcmp(part->adjustments_checksum, results->adjustments_checksum) != 0)
        results->adjusted_otherwise = path;
    add_unused_adjustments(results, part);
    review_add_all(&results->review, &part->review);
    VEC_EACH(const struct graded, graded, &part->submissions) {
        if (!VEC_PUSH(&results->submissions, *graded))
            return buffer_fail(error, "out of memory");
    }
    return results_check_tests(results, path, error);
}

bool results_merge(struct results *results, const char *const paths[], size_t count,
                   struct buffer *error)
{
    const char **sources = NULL; /* the path of each shard */
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct results part = {0};
        ok = results_load(&part, paths[i], &results->pool, error);
        if (ok && i == 0) {
            adopt(results, &part);
            sources = pool_array(&results->pool, (size_t)part.shard_count, sizeof *sources);
        }
        ok = ok && absorb(results, &part, paths[i], sources, error);
        results_free(&part);
    }
    for (size_t i = 0; ok && sources && i < (size_t)results->shard_count; i++) {
        if (!sources[i])
            ok = buffer_fail(error, "shard %zu of %.0f is missing", i + 1, results->shard_count);
    }
    results_sort(results);
    results->shard = results->shard_count = 1;
    return ok;
}
