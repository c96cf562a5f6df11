#include "session/project.h"

#include "session/gathering.h"
#include "source/path.h"

/* The search for the programs that use one file. */
struct search {
    struct project *project;
    const struct settings *settings;
    const char *path;
    size_t found;
    bool chosen; /* the project is the one that the settings name */
    bool failed;
};

static struct text file_name(const char *path)
{
    return path_name(text_of(path));
}

static bool is_named(const struct search *search, const struct sibling *file)
{
    const char *name = search->settings->main;
    return name && text_equal(file_name(name), file_name(file->path));
}

/* The module that the settings name, else the first found of those with the strongest sign. */
static const struct sibling *main_module(const struct search *search, const struct gathering *all)
{
    const struct sibling *chosen = all->modules.items[0];
    VEC_EACH(const struct sibling *const, module, &all->modules) {
        if (is_named(search, *module))
            return *module;
        if (sibling_sign(*module) < sibling_sign(chosen))
            chosen = *module;
    }
    return chosen;
}

static const char *keep_path(struct search *search, const char *path)
{
    const char *copy = arena_copy(&search->project->arena, text_of(path));
    search->failed |= !copy;
    return copy ? copy : "";
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void set_modules(struct search *search, const struct gathering *all,
                        const struct sibling *first)
{
    struct project *project = search->project;
    project->modules.count = 0;
    search->failed |= !VEC_PUSH(&project->modules, keep_path(search, first->path));
    VEC_EACH(const struct sibling *const, module, &all->modules) {
        if (*module != first)
            search->failed |= !VEC_PUSH(&project->modules, keep_path(search, (*module)->path));
    }
    if (!search->failed)
        qsort(project->modules.items + 1, project->modules.count - 1,
              sizeof *project->modules.items, compare_strings);
    buffer_truncate(&project->doubt, 0);
    buffer_add_text(&project->doubt, buffer_text(&all->doubt));
    search->chosen = is_named(search, first);
}

static bool is_known(const struct project *project, const char *main_path)
{
    VEC_EACH(const char *const, path, &project->other_mains) {
        if (strcmp(*path, main_path) == 0)
            return true;
    }
    return project->modules.count > 0 && strcmp(project->modules.items[0], main_path) == 0;
}

/* Takes the program as the project, or else as one of the others. */
static void consider(struct search *search, const struct gathering *all)
{
    struct project *project = search->project;
    const struct sibling *first = main_module(search, all);
    if (is_known(project, first->path))
        return;
    if (search->found++ == 0) {
        set_modules(search, all, first);
    } else if (is_named(search, first)) {
        search->failed |= !VEC_PUSH(&project->other_mains, project->modules.items[0]);
        set_modules(search, all, first);
    } else {
        search->failed |= !VEC_PUSH(&project->other_mains, keep_path(search, first->path));
    }
}

static bool uses(const struct gathering *all, const char *path)
{
    VEC_EACH(const struct sibling *const, module, &all->modules) {
        if (sibling_includes(*module, path))
            return true;
    }
    return gathering_has(all, path);
}

static void try_start(struct search *search, const struct siblings *siblings,
                      const struct sibling *start, const struct sibling *favourite)
{
    struct gathering all = gathering_from(siblings, start, favourite);
    search->failed |= all.failed || all.doubt.failed;
    if (!search->failed && uses(&all, search->path))
        consider(search, &all);
    gathering_free(&all);
}

static bool found_nothing(const struct search *search)
{
    return search->found == 0 && !search->failed;
}

static const struct sibling *find_sibling(const struct siblings *siblings, const char *path)
{
    VEC_EACH(const struct sibling, file, &siblings->files) {
        if (file->surveyed && strcmp(file->path, path) == 0)
            return file;
    }
    return NULL;
}

/* Tries the sure programs of a folder, then whatever nothing else needs, then any includer. */
static void search_folder(struct search *search, const struct siblings *siblings)
{
    const struct sibling *own = find_sibling(siblings, search->path);
    size_t before = search->found;
    VEC_EACH(const struct sibling, file, &siblings->files) {
        if (sibling_starts_program(file))
            try_start(search, siblings, file, own);
    }
    if (search->found > before)
        return;
    VEC_EACH(const struct sibling, file, &siblings->files) {
        if (!file->included && !file->needed)
            try_start(search, siblings, file, own);
    }
    VEC_EACH(const struct sibling, file, &siblings->files) {
        if (search->found == before && !file->included && sibling_includes(file, search->path))
            try_start(search, siblings, file, own);
    }
}

static bool is_included(const struct siblings *siblings, const char *path)
{
    VEC_EACH(const struct sibling, file, &siblings->files) {
        if (sibling_includes(file, path))
            return true;
    }
    return false;
}

/* Only an .include reaches into another folder. The one above is always looked at. */
static void search_other_folders(struct search *search, struct sibling_cache *cache,
                                 const struct siblings *own)
{
    struct text folder = text_of(own->folder);
    if (folder.size > 1 && !text_ends_with_nocase(folder, "../"))
        search->failed |=
            !sibling_cache_get(cache, path_folder(text_slice(folder, 0, folder.size - 1)));
    search->failed |= !sibling_cache_refresh(cache);
    VEC_EACH(struct siblings *const, other, &cache->folders) {
        if (!search->failed && *other != own && is_included(*other, search->path))
            search_folder(search, *other);
    }
}

static void search_from(struct search *search, struct sibling_cache *cache,
                        const struct siblings *siblings, const struct sibling *own)
{
    bool included = is_included(siblings, own->path);
    bool self_contained = sibling_has_main(own) && own->survey.needs.count == 0;
    search->project->incomplete = siblings->too_many && !self_contained;
    search->project->has_main = sibling_has_main(own);
    if (included)
        search_folder(search, siblings);
    if (!sibling_has_main(own))
        search_other_folders(search, cache, siblings);
    if (found_nothing(search) && !included && !sibling_starts_program(own))
        search_folder(search, siblings);
    if (found_nothing(search))
        try_start(search, siblings, own, own);
}

static void doubt_among_programs(const struct search *search)
{
    struct project *project = search->project;
    size_t others = project->other_mains.count;
    if (others == 0 || search->chosen)
        return;
    buffer_truncate(&project->doubt, 0);
    buffer_printf(&project->doubt, "%.*s is used by %.*s and by %.*s",
                  TEXT_ARG(file_name(search->path)), TEXT_ARG(file_name(project->modules.items[0])),
                  TEXT_ARG(file_name(project->other_mains.items[0])));
    if (others > 1)
        buffer_printf(&project->doubt, ", and by %zu more", others - 1);
    buffer_add_string(&project->doubt, "; open the program that is meant");
}

bool project_find_cached(struct project *project, const char *path, const struct settings *settings,
                         struct sibling_cache *cache)
{
    struct buffer plain = {0};
    path_join(&plain, text_of(""), text_of(path));
    const struct siblings *siblings = sibling_cache_get(cache, path_folder(buffer_text(&plain)));
    struct search search = {project, settings, buffer_string(&plain),
                            .failed = plain.failed || !siblings};

    /* A file with another ending, or past the limits, is surveyed for this question alone. */
    struct sibling unlisted = {search.path};
    const struct sibling *own = search.failed ? NULL : find_sibling(siblings, search.path);
    if (!own && !search.failed) {
        search.failed =
            !survey_module(&unlisted.survey, search.path, cache->dialect, cache->reader);
        own = &unlisted;
    }
    if (!search.failed)
        search_from(&search, cache, siblings, own);
    if (!search.failed)
        doubt_among_programs(&search);
    survey_free(&unlisted.survey);
    buffer_free(&plain);
    return !search.failed && !project->doubt.failed;
}

bool project_find(struct project *project, const char *path, const struct settings *settings,
                  const struct file_reader *reader)
{
    struct sibling_cache cache = {reader, settings->dialect};
    bool found = project_find_cached(project, path, settings, &cache);
    sibling_cache_clear(&cache);
    return found;
}

void project_free(struct project *project)
{
    VEC_FREE(&project->modules);
    VEC_FREE(&project->other_mains);
    buffer_free(&project->doubt);
    arena_free(&project->arena);
}
