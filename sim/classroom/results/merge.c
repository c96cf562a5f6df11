/* Joining the results of shards. */
#include "classroom/results/stored.h"
#include "platform/disk.h"

enum {
    MOST_SHARDS = 1000000,
};

static bool load(struct results *part, const char *path, struct pool *pool, struct buffer *error)
{
    struct buffer bytes = {0};
    if (!disk_load(path, MOST_RESULTS_BYTES, &bytes, error)) {
        buffer_free(&bytes);
        return false;
    }
    json_t *json = json_loadb(buffer_string(&bytes), bytes.size, 0, NULL);
    buffer_free(&bytes);
    bool ok = false;
    if (json_integer_value(json_object_get(json, "version")) > RESULTS_VERSION)
        buffer_fail(error, "%s was written by a newer phobos", path);
    else if (!results_from_json(part, json, pool) || part->shard < 1 ||
             part->shard > part->shard_count || part->shard_count > (double)MOST_SHARDS)
        buffer_fail(error, "%s is damaged, or is not a results.json of phobos", path);
    else
        ok = true;
    json_decref(json);
    return ok;
}

/* Takes what all shards have in common from the first. */
static void adopt(struct results *results, const struct results *part)
{
    results->assignment = part->assignment;
    results->site = part->site;
    results->fingerprint = part->fingerprint;
    results->max_score = part->max_score;
    results->shard_count = part->shard_count;
    results->strays = part->strays;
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
    review_add_all(&results->review, &part->review);
    VEC_EACH(const struct graded, graded, &part->submissions) {
        if (results->submissions.count > 0 &&
            graded->tests.count != results->submissions.items->tests.count)
            return buffer_fail(error, "%s is damaged: '%s' has other tests than the rest", path,
                               graded->id);
        if (!VEC_PUSH(&results->submissions, *graded))
            return buffer_fail(error, "out of memory");
    }
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const struct graded *)a)->id, ((const struct graded *)b)->id);
}

const struct graded *results_find(const struct results *results, const char *id)
{
    if (results->submissions.count == 0)
        return NULL;
    return bsearch(&(struct graded){id}, results->submissions.items, results->submissions.count,
                   sizeof(struct graded), compare_ids);
}

bool results_merge(struct results *results, const char *const paths[], size_t count,
                   struct buffer *error)
{
    const char **sources = NULL; /* the path of each shard */
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct results part = {0};
        ok = load(&part, paths[i], &results->pool, error);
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
    if (results->submissions.count > 0)
        qsort(results->submissions.items, results->submissions.count, sizeof(struct graded),
              compare_ids);
    results->shard = results->shard_count = 1;
    return ok;
}
