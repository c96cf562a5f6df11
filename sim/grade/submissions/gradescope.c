/* Gradescope's export: a folder for each submission, and one YAML file that says whose they are. */
#include "grade/common/words.h"
#include "grade/common/yaml_tree.h"
#include "grade/submissions/sites.h"
#include "source/path.h"

enum {
    SUBMITTER_DEPTH = 4, /* the file, a submission, its submitters, one of them */
    MOST_SUBMITTERS = 100,
};

static struct text text_at(const struct node *map, const char *key)
{
    const struct node *node = node_get(map, key);
    return node && !(node->plain && text_is(node->text, "~")) ? node->text : text_of("");
}

static const struct node *read_metadata(struct export *export, struct pool *pool)
{
    const struct entry *found = NULL;
    VEC_EACH(const struct entry, entry, &export->entries) {
        if (text_is(path_name(text_of(entry->path)), GRADESCOPE_METADATA) &&
            (!found || strlen(entry->path) < strlen(found->path)))
            found = entry;
    }
    if (!found) {
        fail(export->error, "this is no Gradescope export: it has no " GRADESCOPE_METADATA);
        return NULL;
    }
    struct buffer bytes = {0}, cause = {0};
    uint32_t line = 0;
    const char *problem =
        found->problem ? found->problem : roster_read(export->roster, found, &bytes);
    const struct node *root =
        problem ? NULL : yaml_tree_parse(buffer_text(&bytes), SUBMITTER_DEPTH, pool, &line, &cause);
    if (problem)
        fail(export->error, "cannot read %s: %s", found->path, problem);
    else if (!root)
        fail(export->error, "%s:%u: %s", found->path, line, buffer_string(&cause));
    buffer_free(&bytes);
    buffer_free(&cause);
    return root;
}

static size_t count_submitters(const struct node *record)
{
    const struct node *submitters = node_get(record, ":submitters");
    size_t count = submitters ? submitters->count : 0;
    return count < MOST_SUBMITTERS ? count : MOST_SUBMITTERS;
}

/* Students may type their own IDs, so several can have the same, such as "0". This maps each ID to
 * its only holder, or to `holders` itself. */
static void note_holders(struct export *export, const struct node *record, struct map *holders)
{
    for (size_t i = 0; i < count_submitters(record); i++) {
        const struct node **submitter = &node_get(record, ":submitters")->items[i];
        struct text sid = text_at(*submitter, ":sid");
        const struct node **other = map_get(holders, sid);
        bool shared =
            other == (void *)holders ||
            (other && !text_equal_nocase(text_at(*other, ":email"), text_at(*submitter, ":email")));
        export->roster->pool.failed |= !map_put(holders, sid, shared ? (void *)holders : submitter);
    }
}

/* Gives `part` to every member of the group that `record` names, and says whether it names any. */
static bool claim_for_group(struct export *export, const struct node *record,
                            const struct map *holders, struct part part)
{
    struct pool *pool = &export->roster->pool;
    bool claimed = false;
    for (size_t i = 0; i < count_submitters(record); i++) {
        const struct node *submitter = node_get(record, ":submitters")->items[i];
        struct text sid = text_at(submitter, ":sid"), email = text_at(submitter, ":email");
        struct text name = text_at(submitter, ":name"), stamp = text_at(record, ":created_at");
        bool own_sid = sid.size > 0 && map_get(holders, sid) != holders;
        struct claim claim = claim_make(export, own_sid ? sid : email.size ? email : name, name);
        claim.person.email = pool_string(pool, email);
        claim.stamp = stamp.size > 0 ? pool_string(pool, stamp) : NULL;
        claim.part = part;
        if (*claim.person.id) {
            claim_add(export, claim);
            claimed = true;
        }
    }
    return claimed;
}

bool gradescope_claim(struct export *export, struct pattern *pattern)
{
    struct pool pool = {0};
    struct map records = {0}; /* folder to its place among the root's items */
    struct map holders = {0};
    const struct node *root = read_metadata(export, &pool);
    size_t count = root && root->kind == NODE_MAP ? root->count : 0;
    for (size_t i = 0; i < count; i++)
        note_holders(export, root->items[i], &holders);
    for (size_t i = 0; i < count; i++) {
        export->roster->pool.failed |= !map_put(&records, root->keys[i]->text, &root->items[i]);
        claim_for_group(export, root->items[i], &holders, (struct part){0});
    }
    VEC_EACH(const struct entry, entry, &export->entries) {
        struct groups groups;
        if (entry->folder || text_is(path_name(text_of(entry->path)), GRADESCOPE_METADATA))
            continue;
        const struct node **record = pattern_find(pattern, text_of(entry->path), &groups)
                                         ? map_get(&records, groups.at[1])
                                         : NULL;
        if (!record || !claim_for_group(export, *record, &holders,
                                        (struct part){groups.at[2].data, NULL, entry}))
            add_unclaimed(export, entry);
    }
    map_free(&records);
    map_free(&holders);
    pool_free(&pool);
    return root != NULL;
}
