/* Blackboard's export, in which each attempt has a receipt that names the student, gives the files'
 * own names, and holds whatever was pasted into the text area. */
#include "grade/common/words.h"
#include "grade/submissions/sites.h"
#include "source/path.h"

enum {
    GROUP_STEM = 1,
    GROUP_TITLE_AND_USER,
    GROUP_TIME,
    GROUP_FILE,
};

struct receipts {
    struct map attempts; /* stem to struct claim */
    struct map names;    /* a file's name in the export to its own */
};

static struct claim claim_attempt(struct export *export, const struct groups *groups,
                                  struct text receipt)
{
    /* Both the title and the user name may hold underscores, so the receipt is the better guide. */
    struct text user = groups->at[GROUP_TITLE_AND_USER], name = {0};
    struct groups line;
    if (pattern_find_once("\\A[^:\\n]*: *(.*)\\(([^()]+)\\)\\s*$", receipt, &line)) {
        name = line.at[1];
        user = line.at[2];
    } else {
        while (text_has(user, "_"))
            text_split(&user, '_');
    }
    struct claim claim = claim_make(export, user, name);
    claim.person.login = claim.person.id;
    claim.stamp = pool_string(&export->roster->pool, groups->at[GROUP_TIME]);
    return claim;
}

/* The text between "Submission Field:" and the last "Comments:", which a student may also type. */
static struct text pasted_text(struct text receipt)
{
    const struct text opening = text_of("\nSubmission Field:"), closing = text_of("\nComments:");
    size_t start = text_find(receipt, opening);
    struct text rest = start == NOT_FOUND ? text_of("") : text_from(receipt, start + opening.size);
    size_t end = rest.size;
    for (size_t at = 0, found; (found = text_find(text_from(rest, at), closing)) != NOT_FOUND;
         at = end + 1)
        end = at + found;
    struct text text = text_trim(text_slice(rest, 0, end));
    return text_starts_with(text, "There is no student submission text") ? text_of("") : text;
}

static void note_names(struct export *export, struct receipts *receipts, struct text receipt)
{
    struct pool *pool = &export->roster->pool;
    struct text own = {0};
    while (receipt.size > 0) {
        struct text value = text_split(&receipt, '\n'), key = text_trim(text_split(&value, ':'));
        if (text_is(key, "Original filename")) {
            own = path_name(text_trim(value));
        } else if (text_is(key, "Filename") && own.size > 0) {
            char *kept = arena_copy(&pool->arena, own);
            pool->failed |=
                !kept || !map_put(&receipts->names, pool_text(pool, text_trim(value)), kept);
            own.size = 0;
        }
    }
}

static bool read_receipt(struct export *export, struct receipts *receipts,
                         const struct entry *entry, const struct groups *groups)
{
    struct pool *pool = &export->roster->pool;
    struct buffer bytes = {0}, text = {0};
    const char *problem = entry->problem ? NULL : roster_read(export->roster, entry, &bytes);
    add_decoded(&text, buffer_text(&bytes));
    struct claim claim = claim_attempt(export, groups, buffer_text(&text));
    struct claim *kept = pool_array(pool, 1, sizeof *kept);
    if (kept) {
        *kept = claim;
        pool->failed |= !map_put(&receipts->attempts, groups->at[GROUP_STEM], kept);
    }
    note_names(export, receipts, buffer_text(&text));
    struct text pasted = pasted_text(buffer_text(&text));
    if (pasted.size > 0)
        claim.part = (struct part){PASTED_NAME, .html = pool_text(pool, pasted), .is_html = true};
    claim_add(export, claim);
    pool->failed |= text.failed;
    buffer_free(&bytes);
    buffer_free(&text);
    return !problem || fail(export->error, "cannot read %s: %s", entry->path, problem);
}

bool blackboard_claim(struct export *export, struct pattern *pattern)
{
    struct receipts receipts = {0};
    struct groups groups;
    bool ok = true;
    VEC_EACH(const struct entry, entry, &export->entries) {
        if (ok && !entry->folder && pattern_find(pattern, text_of(entry->path), &groups) &&
            groups.at[GROUP_FILE].size == 0)
            ok = read_receipt(export, &receipts, entry, &groups);
    }
    VEC_EACH(const struct entry, entry, &export->entries) {
        if (entry->folder || !pattern_find(pattern, text_of(entry->path), &groups)) {
            add_unclaimed(export, entry);
        } else if (groups.at[GROUP_FILE].size > 0) {
            const struct claim *attempt = map_get(&receipts.attempts, groups.at[GROUP_STEM]);
            const char *name = map_get(&receipts.names, text_of(groups.at[GROUP_STEM].data));
            struct claim claim = attempt ? *attempt : claim_attempt(export, &groups, text_of(""));
            claim.part = (struct part){name ? name : groups.at[GROUP_FILE].data, .entry = entry};
            claim_add(export, claim);
        }
    }
    map_free(&receipts.attempts);
    map_free(&receipts.names);
    return ok;
}
