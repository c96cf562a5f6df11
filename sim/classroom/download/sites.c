#include "classroom/download/sites.h"

#include "source/path.h"
#include "support/find.h"

/* An export may have been unpacked into a folder, so a pattern may start after any slash. */
#define PART "(?s)(?:\\A|/)"

#define UNDASHED "(?:(?! ?- )[^/])"
#define YEAR "(?<!\\d)20\\d\\d(?!\\d)"
#define CLOCK "\\d\\d?[_:]?\\d\\d(?: [AP]M)?"

static const struct {
    const char *name, *pattern;
} sites[SITE_COUNT] = {
    [SITE_NONE] = {"none"},
    /* name, late mark or a quiz's mark, user, then the file or the kind of entry. The 1 of "team_1"
     * is no user. */
    [SITE_CANVAS] = {"canvas", PART "(?|()(LATE_)?anon_([A-Za-z0-9]+)|"
                                    "((?:(?!_\\d+_\\d+_)[^/])*?)(?=\\d++(_question_))(\\d++)"
                                    "_question_\\d++|"
                                    "([^/]*?)(_LATE|_late)?"
                                    "_(?!\\d\\d?_\\d{3,}_(?:\\d{4,}_|(?:text|link)\\.html))(\\d+))"
                                    "_(?:\\d+_([^/]+)|(text|link)\\.html)\\z"},
    /* name, participant or group unless it is the default group, kind of entry, file */
    [SITE_MOODLE] = {"moodle", PART "([^/]*?)(?:_(\\d+))?_assignsubmission_(file|onlinetext)"
                                    "(?:_?/|_|\\z)(.*)\\z"},
    /* stem, its title and user name, the site's word for "attempt", its time, then the file unless
     * this is the receipt */
    [SITE_BLACKBOARD] = {"blackboard", PART "(([^/]*?)_([^/_\\d]+)_(\\d{4}(?:-\\d\\d){5}))"
                                            "(?:\\.txt|_(.+))\\z"},
    /* user, name, time, file. The time is whatever has a year and then a clock, in any language. */
    [SITE_BRIGHTSPACE] = {"brightspace",
                          PART "(?|(\\d+)-\\d+ - ([^/]+?) ?- (" UNDASHED "{0,32}?" YEAR UNDASHED
                               "{0,32}?\\d\\d" UNDASHED "{0,16})(?:/| - |\\z)|"
                               "(\\d+)_([^/]+?)_([^/_]{5,24} " YEAR " " CLOCK ")_)(.*)\\z"},
    /* folder, file */
    [SITE_GRADESCOPE] = {"gradescope", PART "(submission_\\d+)/(.+)\\z"},
};

const char *course_site_name(enum course_site site)
{
    return sites[site].name;
}

enum course_site course_site_find(const char *name)
{
    enum course_site site = SITE_NONE;
    while (site < SITE_COUNT && !text_equal_nocase(text_of(sites[site].name), text_of(name)))
        site++;
    return site;
}

/* Canvas gives each file a number of its own, so names such as lab_1_2_a.asm and lab_1_2_b.asm, or
 * the same one in each student's folder, only look like Canvas's. */
static bool repeats_canvas_numbers(struct download_entries entries, struct pattern *pattern)
{
    struct map seen = {0}; /* user and file number */
    bool repeats = false;
    VEC_EACH(struct download_entry, entry, &entries) {
        struct pattern_groups groups;
        if (entry->folder || !pattern_find(pattern, text_of(entry->path), &groups) ||
            groups.at[4].size == 0)
            continue;
        struct text numbers = {groups.at[3].data, (size_t)(groups.at[4].data - groups.at[3].data)};
        repeats = map_get(&seen, numbers) != NULL;
        if (repeats || !map_put(&seen, numbers, entry))
            break;
    }
    map_free(&seen);
    return repeats;
}

enum course_site course_site_recognise(struct download_entries entries)
{
    size_t files = 0, most = 0;
    bool has_metadata = false;
    VEC_EACH(const struct download_entry, entry, &entries) {
        if (!entry->folder)
            files++;
        has_metadata |= text_is(path_name(text_of(entry->path)), GRADESCOPE_METADATA);
    }
    enum course_site best = SITE_NONE;
    for (enum course_site site = SITE_NONE + 1; site < SITE_COUNT; site++) {
        struct pattern *pattern = pattern_new(text_of(sites[site].pattern), false, NULL);
        size_t count = 0;
        struct pattern_groups groups;
        VEC_EACH(const struct download_entry, entry, &entries) {
            if (pattern && !entry->folder && pattern_find(pattern, text_of(entry->path), &groups))
                count++;
        }
        if (site == SITE_CANVAS && count > 0 && repeats_canvas_numbers(entries, pattern))
            count = 0;
        if (site == SITE_BLACKBOARD && count > 0 && !blackboard_is_likely(entries, pattern))
            count = 0;
        pattern_free(pattern);

        /* Canvas's names are the least distinctive, so any other site wins a tie. */
        bool likely = site == SITE_GRADESCOPE ? has_metadata : count * 3 >= files;
        if (likely && count > 0 && count >= most) {
            most = count;
            best = site;
        }
    }
    return best;
}

struct claim claim_make(struct download *download, struct text id, struct text name)
{
    struct pool *pool = &download->roster->pool;
    return (struct claim){{pool_string(pool, id), pool_string(pool, text_trim(name)), "", ""}};
}

void claim_add(struct download *download, struct claim claim)
{
    download->roster->pool.failed |= !VEC_PUSH(&download->claims, claim);
}

void claim_for_nobody(struct download *download, const struct download_entry *entry)
{
    if (!entry->folder)
        roster_add_stray(download->roster, entry->path, "its name fits no student");
}

/* The part for an entry whose `name` ends its path. A folder only shows that the student exists. */
static struct student_file part_named(const struct download_entry *entry, struct text name)
{
    if (entry->folder || name.size == 0)
        return (struct student_file){0};
    return (struct student_file){name.data, NULL, entry};
}

static void claim_canvas(struct download *download, const struct download_entry *entry,
                         const struct pattern_groups *groups)
{
    struct claim claim = claim_make(download, groups->at[3], groups->at[1]);
    if (text_is(groups->at[2], "_question_")) {
        download->roster->is_quiz = true; /* whose files have no late mark, even if they are late */
    } else {
        claim.marked_late = groups->at[2].size > 0;
        claim.marked_on_time = !claim.marked_late;
        if (groups->at[4].size > 0) {
            const char *number = groups->at[3].data + groups->at[3].size + strlen("_");
            claim.attachment = pool_string(&download->roster->pool,
                                           (struct text){number, strspn(number, "0123456789")});
        }
    }
    struct text before_user = {groups->at[0].data,
                               (size_t)(groups->at[3].data - groups->at[0].data)};
    if (text_ends_with_nocase(before_user, "anon_") && groups->at[1].size == 0)
        claim.person.name = ANONYMOUS_NAME;
    claim.part = part_named(entry, groups->at[4]);
    if (text_is(groups->at[5], "text"))
        claim.part = (struct student_file){PASTED_NAME, .entry = entry, .is_html = true};
    else if (text_is(groups->at[5], "link"))
        claim.part = (struct student_file){"link.html", .entry = entry};

    /* A name that has been uploaded before gains -1 to -7, and after that a UUID. */
    struct pattern_groups name;
    if (text_has(groups->at[4], "-") &&
        pattern_find_once("(?s)\\A(.+?)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
                          "((?:\\.[A-Za-z0-9]+)*)\\z",
                          groups->at[4], &name)) {
        claim.part.alias = claim.part.name;
        claim.part.name = pool_printf(&download->roster->pool, "%.*s%.*s", TEXT_ARG(name.at[1]),
                                      TEXT_ARG(name.at[2]));
    }
    claim_add(download, claim);
}

static void claim_moodle(struct download *download, const struct download_entry *entry,
                         const struct pattern_groups *groups)
{
    struct claim claim = claim_make(download, groups->at[2], groups->at[1]);
    if (groups->at[2].size == 0)
        claim.person.id = GROUP_PREFIX "0";
    claim.part = part_named(entry, groups->at[4]);
    if (text_is(groups->at[3], "onlinetext") && text_ends_with_any(groups->at[4], ".html .htm"))
        claim.part = (struct student_file){PASTED_NAME, .entry = entry, .is_html = true};
    claim_add(download, claim);
}

static void claim_brightspace(struct download *download, const struct download_entry *entry,
                              const struct pattern_groups *groups)
{
    struct claim claim = claim_make(download, groups->at[1], groups->at[2]);
    claim.stamp = pool_string(&download->roster->pool, groups->at[3]);
    claim.part = part_named(entry, groups->at[4]);
    claim_add(download, claim);
}

/* What lies beside the submissions in a folder, and is nobody's. */
static bool is_housekeeping(struct text name)
{
    struct text rest = name;
    return text_equal_nocase(text_split(&rest, '.'), text_of("readme")) ||
           text_ends_with_any(name, ".yaml .yml .json .csv .md .inc .sh .py .log .xlsx ~");
}

static struct text without_extension(struct text name)
{
    for (size_t end = name.size; end > 1; end--) {
        if (name.data[end - 1] != '.')
            continue;
        struct text stem = text_slice(name, 0, end - 1);
        bool doubled = text_ends_with_any(stem, ".tar .asm") && stem.size > 4;
        return doubled ? without_extension(stem) : stem;
    }
    return name;
}

/* The size of the folder, if any, that an archive was made of rather than from. */
static size_t wrapper_size(struct download_entries entries)
{
    if (entries.count == 0 || entries.items[0].disk_path)
        return 0;
    struct text rest = text_of(entries.items[0].path), first = text_split(&rest, '/');
    VEC_EACH(const struct download_entry, entry, &entries) {
        rest = text_of(entry->path);
        if (!text_equal(text_split(&rest, '/'), first) || (rest.size == 0 && !entry->folder))
            return 0;
    }
    return first.size + 1;
}

static void claim_plain(struct download *download)
{
    size_t skipped = wrapper_size(download->entries);
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        struct text rest = text_from(text_of(entry->path), skipped), top = text_split(&rest, '/');
        bool loose = rest.size == 0 && !entry->folder;
        if (top.size == 0)
            continue;
        if (loose && is_housekeeping(top)) {
            claim_for_nobody(download, entry);
            continue;
        }
        struct claim claim =
            claim_make(download, loose ? without_extension(top) : top, text_of(""));
        claim.part = part_named(entry, loose ? top : rest);
        claim_add(download, claim);
    }
}

void claim_all(struct download *download, const char *id)
{
    bool loose = download->entries.count == 1 && strcmp(download->entries.items[0].path, id) == 0;
    struct claim claim =
        claim_make(download, loose ? without_extension(text_of(id)) : text_of(id), text_of(""));
    claim_add(download, claim);
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        claim.part = part_named(entry, text_of(entry->path));
        claim_add(download, claim);
    }
}

static void claim_by_name(struct download *download, enum course_site site, struct pattern *pattern)
{
    VEC_EACH(const struct download_entry, entry, &download->entries) {
        struct pattern_groups groups;
        if (!pattern_find(pattern, text_of(entry->path), &groups)) {
            if (site != SITE_BRIGHTSPACE || !text_is(path_name(text_of(entry->path)), "index.html"))
                claim_for_nobody(download, entry);
        } else if (site == SITE_CANVAS) {
            claim_canvas(download, entry, &groups);
        } else if (site == SITE_MOODLE) {
            claim_moodle(download, entry, &groups);
        } else {
            claim_brightspace(download, entry, &groups);
        }
    }
}

bool course_site_claim(struct download *download, enum course_site site)
{
    if (site == SITE_NONE) {
        claim_plain(download);
        return true;
    }
    struct pattern *pattern = pattern_new(text_of(sites[site].pattern), false, download->error);
    bool ok = pattern != NULL;
    if (ok && site == SITE_BLACKBOARD)
        ok = blackboard_claim(download, pattern);
    else if (ok && site == SITE_GRADESCOPE)
        ok = gradescope_claim(download, pattern);
    else if (ok)
        claim_by_name(download, site, pattern);
    pattern_free(pattern);
    return ok;
}
