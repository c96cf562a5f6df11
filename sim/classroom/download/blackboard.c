/* Blackboard's export, in which each attempt has a receipt that names the student, gives the files'
 * own names, and holds whatever was pasted into the text area. Every word of
 * Blackboard's own is in the site's language, so a receipt is read by its layout. */
#include "classroom/download/sites.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/find.h"

enum {
    GROUP_STEM = 1,
    GROUP_TITLE_AND_USER,
    GROUP_WORD,
    GROUP_TIME,
    GROUP_FILE,
};

struct receipts {
    struct map attempts; /* stem to struct claim */
    struct map names;    /* a file's name in the export to its own */
    struct map guesses;  /* a user name that had no receipt, to the words that it was taken from */
};

static struct claim claim_attempt(struct download *download, const struct pattern_groups *groups,
                                  struct text receipt)
{
    /* Both the title and the user name may hold underscores, so the receipt is the better guide. */
    struct text user = groups->at[GROUP_TITLE_AND_USER], name = {0};
    struct pattern_groups line;
    if (pattern_find_once("\\A[^:：\\n]*[:：]\\h*(.*)[(（]([^()（）]+)[)）]\\s*$", receipt,
                          &line)) {
        name = line.at[1];
        user = line.at[2];
    } else {
        while (text_has(user, "_"))
            text_split(&user, '_');
    }
    struct claim claim = claim_make(download, user, name);
    claim.person.login = claim.person.id;
    claim.stamp = pool_string(&download->roster->pool, groups->at[GROUP_TIME]);
    return claim;
}

static bool is_heading(struct text line)
{
    return text_ends_with_any(text_trim(line), ": ：") && !text_starts_with(line, "\t");
}

/* After its opening lines a receipt has three sections, each under a blank line and a heading: the
 * pasted text, the comments and the files. A label in the text may look like a heading too, so the
 * comments are found from the end. In English their heading is known, whatever they hold. */
static struct text pasted_text(struct text receipt)
{
    const char *start = NULL, *last = NULL, *last_but_one = NULL, *comments = NULL;
    bool after_blank = false;
    for (struct text rest = receipt; rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        bool heading = after_blank && is_heading(line);
        if (!start && (heading || text_starts_with(line, "Submission Field:"))) {
            start = rest.data;
        } else if (text_starts_with(line, "Comments:")) {
            comments = line.data;
        } else if (heading) {
            last_but_one = last;
            last = line.data;
        }
        after_blank = text_trim(line).size == 0;
    }
    if (!comments)
        comments = last_but_one;
    if (!comments)
        comments = receipt.data + receipt.size;
    if (!start || comments < start)
        return text_of("");

    /* In other languages this sentence stays, and is then passed over for not being code. */
    struct text text = text_trim((struct text){start, (size_t)(comments - start)});
    if (text_starts_with(text, "There is no student submission text"))
        return text_of("");
    return text;
}

/* What follows the label of a line. */
static struct text value_of(struct text line)
{
    size_t narrow = text_find(line, text_of(":")), wide = text_find(line, text_of("："));
    if (wide < narrow)
        return text_trim(text_from(line, wide + strlen("：")));
    text_split(&line, ':');
    return text_trim(line);
}

/* Each file has a line with its own name, and then one with its name in the export. */
static void note_names(struct download *download, struct receipts *receipts, struct text stem,
                       struct text receipt)
{
    struct pool *pool = &download->roster->pool;
    struct text own = {0};
    while (receipt.size > 0) {
        struct text value = value_of(text_split(&receipt, '\n'));
        if (own.size > 0 && text_equal(text_slice(value, 0, stem.size), stem)) {
            char *kept = arena_copy(&pool->arena, own);
            pool->failed |= !kept || !map_put(&receipts->names, pool_text(pool, value), kept);
        }
        own = path_name(value);
    }
}

static bool read_receipt(struct download *download, struct receipts *receipts,
                         const struct download_entry *entry, const struct pattern_groups *groups)
{
    struct pool *pool = &download->roster->pool;
    struct buffer bytes = {0}, text = {0};
    const char *problem = entry->problem ? NULL : roster_read(download->roster, entry, &bytes);
    encoding_decode(&text, buffer_text(&bytes));
    struct claim claim = claim_attempt(download, groups, buffer_text(&text));
    struct claim *kept = pool_array(pool, 1, sizeof *kept);
    if (kept) {
        *kept = claim;
        pool->failed |= !map_put(&receipts->attempts, groups->at[GROUP_STEM], kept);
    }
    note_names(download, receipts, groups->at[GROUP_STEM], buffer_text(&text));
    struct text pasted = pasted_text(buffer_text(&text));
    if (pasted.size > 0)
        claim.part =
            (struct student_file){PASTED_NAME, .html = pool_text(pool, pasted), .is_html = true};
    claim_add(download, claim);
    pool->failed |= text.failed;
    buffer_free(&bytes);
    buffer_free(&text);
    return !problem || buffer_fail(download->error, "cannot read %s: %s", entry->path, problem);
}

/* Without a receipt the user name is a guess, which must not make one student of two. */
static bool check_guess(struct download *download, struct receipts *receipts, const char *user,
                        struct text title_and_user)
{
    const char *known = map_get(&receipts->guesses, text_of(user));
    if (known && !text_is(title_and_user, known))
        return buffer_fail(
            download->error,
            "cannot tell whether %s and %.*s are one student, since Blackboard's receipts "
            "(.txt) are missing; download again, or add --site none",
            known, TEXT_ARG(title_and_user));
    struct pool *pool = &download->roster->pool;
    char *kept = arena_copy(&pool->arena, title_and_user);
    pool->failed |= !kept || !map_put(&receipts->guesses, text_of(user), kept);
    return true;
}

bool blackboard_is_likely(struct download_entries entries, struct pattern *pattern)
{
    /* In one download every name opens with the same title, and has the same word for "attempt".
     * Other files have time stamps too, but no receipts. */
    struct text title = {0}, word = {0};
    bool alike = true, has_receipt = false;
    VEC_EACH(const struct download_entry, entry, &entries) {
        struct pattern_groups groups;
        if (entry->folder || !pattern_find(pattern, text_of(entry->path), &groups))
            continue;
        if (text_is(groups.at[GROUP_WORD], "attempt"))
            return true;
        struct text user = groups.at[GROUP_TITLE_AND_USER], opening = text_split(&user, '_');
        if (word.size == 0) {
            title = opening;
            word = groups.at[GROUP_WORD];
        }
        alike &=
            user.size > 0 && text_equal(opening, title) && text_equal(groups.at[GROUP_WORD], word);
        has_receipt |= groups.at[GROUP_FILE].size == 0;
    }
    return alike && has_receipt;
}

bool blackboard_claim(struct download *download, struct pattern *pattern)
{
    struct receipts receipts = {0};
    struct pattern_groups groups;
    bool ok = true;
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        if (ok && !entry->folder && pattern_find(pattern, text_of(entry->path), &groups) &&
            groups.at[GROUP_FILE].size == 0)
            ok = read_receipt(download, &receipts, entry, &groups);
    }
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        if (entry->folder || !pattern_find(pattern, text_of(entry->path), &groups)) {
            claim_for_nobody(download, entry);
        } else if (groups.at[GROUP_FILE].size > 0) {
            const struct claim *attempt = map_get(&receipts.attempts, groups.at[GROUP_STEM]);
            const char *name = map_get(&receipts.names, text_of(groups.at[GROUP_STEM].data));
            struct claim claim = attempt ? *attempt : claim_attempt(download, &groups, text_of(""));
            if (ok && !attempt)
                ok = check_guess(download, &receipts, claim.person.id,
                                 groups.at[GROUP_TITLE_AND_USER]);
            claim.part =
                (struct student_file){name ? name : groups.at[GROUP_FILE].data, .entry = entry};
            claim_add(download, claim);
        }
    }
    map_free(&receipts.attempts);
    map_free(&receipts.names);
    map_free(&receipts.guesses);
    return ok;
}
