#include "session/siblings.h"

#include "source/path.h"

static int compare_siblings(const void *a, const void *b)
{
    return strcmp(((const struct sibling *)a)->path, ((const struct sibling *)b)->path);
}

/* A folder that cannot be listed has no files. */
static bool list_files(struct siblings *all, const struct file_reader *reader)
{
    struct buffer names = {0};
    struct buffer path = {0};
    bool listed = path_list(reader, text_of(all->folder), &names) == READ_OK;
    bool kept = true;
    for (struct text name = {0}; listed && kept && path_next_name(&names, &name);) {
        if (!path_is_source(name))
            continue;
        path_join(&path, text_of(all->folder), name);
        struct sibling file = {arena_copy(&all->arena, buffer_text(&path))};
        kept = !path.failed && file.path && VEC_PUSH(&all->files, file);
    }
    buffer_free(&names);
    buffer_free(&path);
    if (all->files.count > 1)
        qsort(all->files.items, all->files.count, sizeof *all->files.items, compare_siblings);
    return kept;
}

static bool survey_files(struct siblings *all, const struct sibling_cache *cache)
{
    size_t work = 0;
    all->too_many = false;
    for (size_t i = 0; i < all->files.count && !all->too_many; i++) {
        struct sibling *file = &all->files.items[i];
        all->too_many = i == MOST_SIBLINGS || work > MOST_SURVEY_WORK;
        if (!file->surveyed && !all->too_many) {
            survey_free(&file->survey);
            if (!survey_module(&file->survey, file->path, cache->dialect, cache->reader))
                return false;
            file->surveyed = true;
        }
        work += file->survey.work;
    }
    return true;
}

static bool add_exporter(struct siblings *all, struct sibling *file, const survey_names *names)
{
    VEC_EACH(const char *const, name, names) {
        struct exporter *first = arena_alloc(&all->index_arena, sizeof *first);
        if (!first)
            return false;
        *first = (struct exporter){file, map_get(&all->exporters, text_of(*name))};
        if (!map_put(&all->exporters, text_of(*name), first))
            return false;
    }
    return true;
}

static struct sibling *find_file(const struct siblings *all, const char *path)
{
    if (all->files.count == 0)
        return NULL;
    return bsearch(&(struct sibling){path}, all->files.items, all->files.count,
                   sizeof *all->files.items, compare_siblings);
}

static void mark_used(struct siblings *all, const struct sibling *user)
{
    VEC_EACH(const char *const, path, &user->survey.includes) {
        struct sibling *file = find_file(all, *path);
        if (file)
            file->included = true;
    }
    VEC_EACH(const char *const, name, &user->survey.needs) {
        const struct exporter *exporter = map_get(&all->exporters, text_of(*name));
        for (; exporter; exporter = exporter->next)
            exporter->file->needed = true;
    }
}

static bool index_files(struct siblings *all)
{
    map_free(&all->exporters);
    arena_free(&all->index_arena);
    for (size_t i = all->files.count; i-- > 0;) {
        struct sibling *file = &all->files.items[i];
        file->included = file->needed = false;
        if (!add_exporter(all, file, &file->survey.exports) ||
            !add_exporter(all, file, &file->survey.externs))
            return false;
    }
    VEC_EACH(const struct sibling, file, &all->files)
        mark_used(all, file);
    return true;
}

static void siblings_free(struct siblings *all)
{
    VEC_EACH(struct sibling, file, &all->files)
        survey_free(&file->survey);
    VEC_FREE(&all->files);
    map_free(&all->exporters);
    arena_free(&all->index_arena);
    arena_free(&all->arena);
    free(all);
}

static struct siblings *find_folder(struct sibling_cache *cache, struct text folder)
{
    VEC_EACH(struct siblings *, known, &cache->folders) {
        if (text_is(folder, (*known)->folder))
            return *known;
    }
    struct siblings *all = calloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->folder = arena_copy(&all->arena, folder);
    if (all->folder && list_files(all, cache->reader) && VEC_PUSH(&cache->folders, all))
        return all;
    siblings_free(all);
    return NULL;
}

static bool bring_up_to_date(struct siblings *all, const struct sibling_cache *cache)
{
    if (!all->indexed)
        all->indexed = survey_files(all, cache) && index_files(all);
    return all->indexed;
}

const struct siblings *sibling_cache_get(struct sibling_cache *cache, struct text folder)
{
    struct siblings *all = find_folder(cache, folder);
    return all && bring_up_to_date(all, cache) ? all : NULL;
}

bool sibling_cache_refresh(struct sibling_cache *cache)
{
    VEC_EACH(struct siblings *, all, &cache->folders) {
        if (!bring_up_to_date(*all, cache))
            return false;
    }
    return true;
}

bool sibling_includes(const struct sibling *file, const char *path)
{
    VEC_EACH(const char *const, included, &file->survey.includes) {
        if (strcmp(*included, path) == 0)
            return true;
    }
    return false;
}

void sibling_cache_forget(struct sibling_cache *cache, const char *path)
{
    VEC_EACH(struct siblings *, all, &cache->folders) {
        VEC_EACH(struct sibling, file, &(*all)->files) {
            if (strcmp(file->path, path) == 0 || sibling_includes(file, path))
                file->surveyed = (*all)->indexed = false;
        }
    }
}

void sibling_cache_notice(struct sibling_cache *cache, const char *path)
{
    if (!path_is_source(path_name(text_of(path))))
        return;
    sibling_cache_forget(cache, path);
    size_t kept = 0;
    VEC_EACH(struct siblings *, all, &cache->folders) {
        if (text_is(path_folder(text_of(path)), (*all)->folder) && !find_file(*all, path))
            siblings_free(*all);
        else
            cache->folders.items[kept++] = *all;
    }
    cache->folders.count = kept;
}

void sibling_cache_clear(struct sibling_cache *cache)
{
    VEC_EACH(struct siblings *, all, &cache->folders)
        siblings_free(*all);
    VEC_FREE(&cache->folders);
}

enum sign sibling_sign(const struct sibling *file)
{
    enum sign sign = 0;
    while (sign < SIGN_NAMED && !file->survey.signs[sign])
        sign++;
    return sign;
}

bool sibling_has_main(const struct sibling *file)
{
    return sibling_sign(file) <= SIGN_LOCAL_MAIN;
}

/* Code that no other file can reach is there to be run, whatever its first label is called. */
bool sibling_starts_program(const struct sibling *file)
{
    const struct survey *survey = &file->survey;
    if (file->included)
        return false;
    if (sibling_has_main(file))
        return true;
    return !file->needed && (survey->signs[SIGN_OPENS_WITH_CODE] ||
                             (survey->has_code && survey->exports.count == 0));
}
