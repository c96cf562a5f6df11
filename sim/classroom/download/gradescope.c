/* Gradescope's export: a folder for each submission, and one YAML file that says whose they are. */
#include "classroom/download/sites.h"
#include "judge/parsing/yaml_tree.h"
#include "source/path.h"

enum {
    SUBMITTER_DEPTH = 4, /* the file, a submission, its submitters, one of them */
    MOST_SUBMITTERS = 100,
};

static struct text text_at(const struct yaml_node *map, const char *key)
{
    const struct yaml_node *node = yaml_tree_get(map, key);
    return node && !(node->plain && text_is(node->text, "~")) ? node->text : text_of("");
}

static const struct yaml_node *read_metadata(struct download *download, struct pool *pool)
{
    const struct download_entry *found = NULL;
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        if (text_is(path_name(text_of(entry->path)), GRADESCOPE_METADATA) &&
            (!found || strlen(entry->path) < strlen(found->path)))
            found = entry;
    }
    if (!found) {
        buffer_fail(download->error,
                    "this is no Gradescope export: it has no " GRADESCOPE_METADATA);
        return NULL;
    }
    struct buffer bytes = {0}, cause = {0};
    uint32_t line = 0;
    const struct yaml_node *root = NULL;
    const char *problem = roster_read(download->roster, found, &bytes);
    if (!problem)
        root = yaml_tree_parse(buffer_text(&bytes), SUBMITTER_DEPTH, pool, &line, &cause);
    if (problem)
        buffer_fail(download->error, "cannot read %s: %s", found->path, problem);
    else if (!root)
        buffer_fail(download->error, "%s:%u: %s", found->path, line, buffer_string(&cause));
    buffer_free(&bytes);
    buffer_free(&cause);
    return root;
}

static size_t count_submitters(const struct yaml_node *record)
{
    const struct yaml_node *submitters = yaml_tree_get(record, ":submitters");
    size_t count = submitters ? submitters->count : 0;
    return count < MOST_SUBMITTERS ? count : MOST_SUBMITTERS;
}

/* Students may type their own IDs, so several can have the same, such as "0". This maps each ID to
 * its only holder, or to `holders` itself. */
static void note_holders(struct download *download, const struct yaml_node *record,
                         struct map *holders)
{
    for (size_t i = 0; i < count_submitters(record); i++) {
        const struct yaml_node **submitter = &yaml_tree_get(record, ":submitters")->items[i];
        struct text sid = text_at(*submitter, ":sid");
        const struct yaml_node **other = map_get(holders, sid);
        bool shared =
            other == (void *)holders ||
            (other && !text_equal_nocase(text_at(*other, ":email"), text_at(*submitter, ":email")));
        download->roster->pool.failed |=
            !map_put(holders, sid, shared ? (void *)holders : submitter);
    }
}

/* Gives `part` to every member of the group that `record` names, and says whether it names any. */
static bool claim_for_group(struct download *download, const struct yaml_node *record,
                            const struct map *holders, struct student_file part)
{
    struct pool *pool = &download->roster->pool;
    bool claimed = false;
    for (size_t i = 0; i < count_submitters(record); i++) {
        const struct yaml_node *submitter = yaml_tree_get(record, ":submitters")->items[i];
        struct text sid = text_at(submitter, ":sid"), email = text_at(submitter, ":email");
        struct text name = text_at(submitter, ":name"), stamp = text_at(record, ":created_at");
        struct text id = email.size > 0 ? email : name;
        if (sid.size > 0 && map_get(holders, sid) != holders)
            id = sid;
        struct claim claim = claim_make(download, id, name);
        claim.person.email = pool_string(pool, email);
        claim.stamp = stamp.size > 0 ? pool_string(pool, stamp) : NULL;
        claim.part = part;
        if (*claim.person.id) {
            claim_add(download, claim);
            claimed = true;
        }
    }
    return claimed;
}

bool gradescope_claim(struct download *download, struct pattern *pattern)
{
    struct pool pool = {0};
    struct map records = {0}; /* folder to its place among the root's items */
    struct map holders = {0};
    const struct yaml_node *root = read_metadata(download, &pool);
    size_t count = root && root->kind == YAML_MAP ? root->count : 0;
    for (size_t i = 0; i < count; i++)
        note_holders(download, root->items[i], &holders);
    for (size_t i = 0; i < count; i++) {
        download->roster->pool.failed |= !map_put(&records, root->keys[i]->text, &root->items[i]);
        claim_for_group(download, root->items[i], &holders, (struct student_file){0});
    }
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        struct pattern_groups groups;
        if (entry->folder || text_is(path_name(text_of(entry->path)), GRADESCOPE_METADATA))
            continue;
        const struct yaml_node **record = NULL;
        if (pattern_find(pattern, text_of(entry->path), &groups))
            record = map_get(&records, groups.at[1]);
        if (!record || !claim_for_group(download, *record, &holders,
                                        (struct student_file){groups.at[2].data, NULL, entry}))
            claim_for_nobody(download, entry);
    }
    map_free(&records);
    map_free(&holders);
    pool_free(&pool);
    return root != NULL;
}
