#include "protocol/lsp/uses.h"

#include "protocol/lsp/documents.h"

const struct name_occurrence *lsp_name_at_cursor(const struct lsp_call *call)
{
    const struct name_occurrence *name =
        name_index_at(&call->analysis->names, call->file, call->cursor.line, call->cursor.offset);
    return name && name->definition ? name : NULL;
}

struct search {
    struct lsp_uses *uses;
    struct lsp_call *call;
    struct text name;
    struct buffer key;
    bool failed;
};

/* Each program has its own copy of a file, so a place is known by its path. */
static struct text key_of(struct search *search, struct span span)
{
    buffer_truncate(&search->key, 0);
    buffer_printf(&search->key, "%u:%u:%s", (unsigned)span.line, (unsigned)span.offset,
                  span.file->path);
    search->failed |= search->key.failed;
    return buffer_text(&search->key);
}

/* False if it was known already. */
static bool learn(struct search *search, struct text key)
{
    if (map_get(&search->uses->known, key))
        return false;
    key.data = arena_copy(&search->call->arena, key);
    search->failed |= !key.data || !map_put(&search->uses->known, key, search->uses);
    return !search->failed;
}

static void add_place(struct search *search, const struct name_occurrence *name)
{
    if (learn(search, key_of(search, name->span)))
        search->failed |= !VEC_PUSH(&search->uses->places, *name);
}

static bool is_namesake(const struct search *search, const struct name_occurrence *name)
{
    return name->definition && text_equal(span_text(name->span), search->name);
}

static struct text group_key(const struct name_occurrence *name)
{
    return (struct text){(const char *)&name->definition->group, sizeof name->definition->group};
}

/* Adds all of each group that has a known place. */
static void spread_within(struct search *search, const struct name_index *names)
{
    struct map groups = {0};
    VEC_EACH(const struct name_occurrence, name, &names->occurrences) {
        if (is_namesake(search, name) && map_get(&search->uses->known, key_of(search, name->span)))
            search->failed |= !map_put(&groups, group_key(name), search);
    }
    VEC_EACH(const struct name_occurrence, name, &names->occurrences) {
        if (name->definition && map_get(&groups, group_key(name)))
            add_place(search, name);
    }
    map_free(&groups);
}

/* A module by which to find a program again, since the way from an included file may be lost. */
static const char *module_for(const struct lsp_analysis *analysis, const char *path)
{
    VEC_EACH(const struct source_file *const, module, &analysis->program->modules) {
        if (*module && strcmp((*module)->path, path) == 0)
            return path;
    }
    return buffer_string(&analysis->modules);
}

static void add_program_of(struct search *search, const char *path)
{
    struct lsp_user user = {lsp_analysis_of(search->call->lsp, path)};
    VEC_EACH(const struct lsp_user, known, &search->uses->programs) {
        if (known->analysis == user.analysis)
            return;
    }
    if (user.analysis)
        user.path = arena_copy(&search->call->arena, text_of(module_for(user.analysis, path)));
    search->failed |= !user.path || !VEC_PUSH(&search->uses->programs, user);
}

/* Returns whether the file has a `main`. */
static bool add_nearby_users_of(struct search *search, const char *path)
{
    struct lsp *lsp = search->call->lsp;
    struct project project = {0};
    search->failed |= !lsp_find_project(lsp, path, &lsp->siblings, &project);
    search->uses->incomplete |= project.incomplete;
    add_program_of(search, path);
    VEC_EACH(const char *const, main_path, &project.other_mains)
        add_program_of(search, *main_path);
    bool has_main = project.has_main;
    project_free(&project);
    return has_main;
}

/* A file with a `main` is hardly ever included, so it is not held up by a large workspace. */
static void add_users_of(struct search *search, const char *path)
{
    struct lsp *lsp = search->call->lsp;
    bool has_main = add_nearby_users_of(search, path);
    if (lsp_is_untitled(path))
        return;
    const struct lsp_includer *includer = lsp_includers_of(&lsp->includers, lsp->roots, path);
    search->uses->incomplete |= lsp->includers.incomplete && !has_main;
    search->failed |= lsp->includers.failed;
    if (includer)
        search->uses->widened = lsp;
    for (; includer && !search->failed; includer = includer->next)
        add_nearby_users_of(search, includer->path);
}

static int compare_places(const void *a, const void *b)
{
    struct span left = ((const struct name_occurrence *)a)->span;
    struct span right = ((const struct name_occurrence *)b)->span;
    int by_path = strcmp(left.file->path, right.file->path);
    if (by_path != 0)
        return by_path;
    if (left.line != right.line)
        return left.line < right.line ? -1 : 1;
    return (left.offset > right.offset) - (left.offset < right.offset);
}

bool lsp_uses_find(struct lsp_uses *uses, struct lsp_call *call, const struct name_occurrence *name,
                   bool all_programs)
{
    struct search search = {uses, call, span_text(name->span)};
    add_place(&search, name);
    add_program_of(&search, call->file->path);

    /* New places may be in files that more programs use, and those may have more places. */
    for (size_t seen = 0; seen < uses->places.count && !search.failed;) {
        for (; seen < uses->places.count; seen++) {
            const char *path = uses->places.items[seen].span.file->path;
            if (all_programs && learn(&search, text_of(path)))
                add_users_of(&search, path);
        }
        VEC_EACH(const struct lsp_user, user, &uses->programs)
            spread_within(&search, &user->analysis->names);
    }
    buffer_free(&search.key);
    if (!search.failed)
        qsort(uses->places.items, uses->places.count, sizeof *uses->places.items, compare_places);
    return !search.failed;
}

void lsp_uses_free(struct lsp_uses *uses)
{
    VEC_FREE(&uses->places);
    VEC_FREE(&uses->programs);
    map_free(&uses->known);
    if (uses->widened)
        lsp_forget_all(uses->widened); /* or every edit would survey all the includers again */
}
