#include "classroom/download/earlier_results.h"

#include "classroom/results/file_names.h"
#include "source/path.h"
#include "support/find.h"
#include "support/map.h"

/* `name` is a path within a folder of results. */
static bool is_result(struct text name)
{
    return results_may_hold(name) || text_is(name, FEEDBACK_FOLDER) ||
           text_is(name, SIMILARITY_FILE) || text_is(name, SIMILARITY_PAGE);
}

/* Whether a file of this name makes its folder one of results, if it opens as it should. */
static bool is_index_name(struct text name)
{
    return text_is(name, RESULTS_FILE) || text_is(name, SIMILARITY_FILE);
}

static bool opens_as_index(struct text bytes)
{
    return results_open_with(bytes) ||
           text_starts_with(bytes, "{\n  \"format\": \"" SIMILARITY_FORMAT "\"");
}

bool earlier_results_hold(const char *path, struct pool *pool)
{
    struct text whole = text_of(path);
    if (text_ends_with_nocase(whole, "/"))
        whole.size--;
    if (!is_result(path_name(whole)))
        return false;
    const char *name =
        text_starts_with(path_name(whole), "similarity.") ? SIMILARITY_FILE : RESULTS_FILE;
    const char *index = pool_printf(pool, "%.*s%s", TEXT_ARG(path_folder(whole)), name);
    struct buffer bytes = {0};
    bool held = results_read_file(index, &bytes) && opens_as_index(buffer_text(&bytes));
    buffer_free(&bytes);
    return held;
}

/* A large class's results.json is too large to be read as a submission, so its name must do. */
static bool is_results_file(const struct roster *roster, const struct download_entry *entry)
{
    if (entry->folder || !is_index_name(path_name(text_of(entry->path))))
        return false;
    if (entry->problem)
        return entry->size > MOST_TEXT_BYTES;
    struct buffer bytes = {0};
    bool ours = !roster_read(roster, entry, &bytes) && opens_as_index(buffer_text(&bytes));
    buffer_free(&bytes);
    return ours;
}

/* The folder that holds `folder`. Both are empty for the top, or else end in a slash. */
static struct text parent_of(struct text folder)
{
    return path_folder(text_slice(folder, 0, folder.size - 1));
}

/* Adds every folder around `path` to `set`. */
static void add_folders(struct map *set, struct text path, struct pool *pool)
{
    for (struct text folder = path_folder(path); folder.size > 0; folder = parent_of(folder))
        pool->failed |= !map_put(set, folder, set);
}

struct survey {
    struct map results;      /* the folders of results */
    struct map with_results; /* those, and the folders around them */
    struct map with_work;    /* the folders with anything in them that could be graded */
    bool at_top;             /* the top is a folder of results */
};

static bool lies_in_results(const struct survey *survey, struct text path)
{
    for (struct text folder = path_folder(path); folder.size > 0; folder = parent_of(folder)) {
        if (map_get(&survey->results, folder) && is_result(text_from(path, folder.size)))
            return true;
    }
    return survey->at_top && is_result(path);
}

/* A teacher keeps notes and sheets beside results, and those make no student. Code in a .txt file
 * does, and it is sure to name a register. */
static bool may_be_work(const struct roster *roster, const struct survey *survey,
                        const struct download_entry *entry)
{
    struct text path = text_of(entry->path);
    if (entry->folder || lies_in_results(survey, path) ||
        text_ends_with_any(path, ".csv .xlsx .json .yaml .log"))
        return false;
    if (entry->problem)
        return path_is_source(path_name(path));
    if (!text_ends_with_any(path, ".txt .md"))
        return true;
    struct buffer bytes = {0};
    bool code = roster_read(roster, entry, &bytes) || text_has(buffer_text(&bytes), "$");
    buffer_free(&bytes);
    return code;
}

static bool is_only_results(const struct survey *survey, struct text folder)
{
    return map_get(&survey->with_results, folder) && !map_get(&survey->with_work, folder);
}

static bool is_dropped(const struct survey *survey, const struct download_entry *entry,
                       struct pool *pool)
{
    struct text path = text_of(entry->path), folder = path_folder(path);
    if (entry->folder) {
        folder = text_of(pool_printf(pool, "%s/", entry->path));
        if (map_get(&survey->with_work, folder))
            return false;
    }
    for (; folder.size > 0; folder = parent_of(folder)) {
        if (is_only_results(survey, folder))
            return true;
    }
    return lies_in_results(survey, path);
}

void earlier_results_drop(struct roster *roster, struct download_entries *entries)
{
    struct pool *pool = &roster->pool;
    struct survey survey = {0};
    VEC_EACH(const struct download_entry, entry, entries) {
        if (!is_results_file(roster, entry))
            continue;
        struct text folder = path_folder(text_of(entry->path));
        if (folder.size == 0)
            survey.at_top = true;
        else
            pool->failed |= !map_put(&survey.results, folder, &survey);
        add_folders(&survey.with_results, text_of(entry->path), pool);
    }
    if (!survey.at_top && survey.results.count == 0)
        return;
    bool any_work = false;
    VEC_EACH(const struct download_entry, entry, entries) {
        if (may_be_work(roster, &survey, entry)) {
            add_folders(&survey.with_work, text_of(entry->path), pool);
            any_work = true;
        }
    }
    if (!any_work)
        entries->count = 0;
    size_t kept = 0;
    VEC_EACH(const struct download_entry, entry, entries) {
        struct text path = text_of(entry->path), folder = path_folder(path);
        bool is_listed =
            roster->strays.count > 0 && text_is(folder, VEC_LAST(&roster->strays)->path);
        if (is_index_name(path_name(path)) && is_only_results(&survey, folder) && !is_listed)
            roster_add_stray(roster, pool_string(pool, folder), "it holds results of phobos");
        if (!is_dropped(&survey, entry, pool))
            entries->items[kept++] = *entry;
    }
    entries->count = kept;
    map_free(&survey.results);
    map_free(&survey.with_results);
    map_free(&survey.with_work);
}
