#include "session/gathering.h"

#include "source/path.h"

bool gathering_has(const struct gathering *all, const char *path)
{
    return map_get(&all->paths, text_of(path));
}

static void add_module(struct gathering *all, const struct sibling *file)
{
    bool added = VEC_PUSH(&all->modules, file) && map_put(&all->paths, text_of(file->path), all);
    VEC_EACH(const char *const, name, &file->survey.exports)
        added = added && map_put(&all->names, text_of(*name), all);
    all->failed |= !added;
    if (sibling_sign(file) < all->main_is)
        all->main_is = sibling_sign(file);
}

/* A second `main` is another program's, unless it is local and the first is global. */
static bool can_join(const struct gathering *all, const struct sibling *file)
{
    if (sibling_has_main(file) && all->main_is <= SIGN_LOCAL_MAIN &&
        sibling_sign(file) <= all->main_is)
        return false;
    VEC_EACH(const char *const, name, &file->survey.exports) {
        if (map_get(&all->names, text_of(*name)))
            return false;
    }
    return true;
}

/* How well a file suits as the source of a label. */
static int merit(const struct gathering *all, const struct sibling *file)
{
    if (file == all->favourite)
        return 3;
    if (file->included)
        return 0;
    return sibling_has_main(file) ? 1 : 2;
}

/* Adds the sibling that exports `name`, unless a module does or none can be added. */
static void add_exporter_of(struct gathering *all, const char *name)
{
    const struct sibling *best = NULL;
    const struct sibling *rival = NULL;
    const struct exporter *first = map_get(&all->siblings->exporters, text_of(name));
    for (const struct exporter *exporter = first; exporter; exporter = exporter->next) {
        if (gathering_has(all, exporter->file->path))
            return;
    }
    for (const struct exporter *exporter = first; exporter; exporter = exporter->next) {
        const struct sibling *file = exporter->file;
        if (!can_join(all, file))
            continue;
        if (!best || merit(all, file) > merit(all, best)) {
            best = file;
            rival = NULL;
        } else if (!rival && merit(all, file) == merit(all, best)) {
            rival = file;
        }
    }
    if (best)
        add_module(all, best);

    /* Files that share an .extern are no alternatives. */
    if (rival && !can_join(all, rival) && all->doubt.size == 0)
        buffer_printf(&all->doubt, "both %.*s and %.*s define %s; open the one that is meant",
                      TEXT_ARG(path_name(text_of(best->path))),
                      TEXT_ARG(path_name(text_of(rival->path))), name);
}

static void follow_needs(struct gathering *all)
{
    while (all->followed < all->modules.count && !all->failed) {
        const struct sibling *module = all->modules.items[all->followed++];
        VEC_EACH(const char *const, name, &module->survey.needs)
            add_exporter_of(all, *name);
    }
}

static bool is_only_program(const struct gathering *all)
{
    VEC_EACH(const struct sibling, file, &all->siblings->files) {
        if (sibling_starts_program(file) && !gathering_has(all, file->path))
            return false;
    }
    return !all->siblings->too_many;
}

static void add_spare_modules(struct gathering *all)
{
    bool several = all->modules.count > 1;
    add_exporter_of(all, SURVEY_HANDLER);
    VEC_EACH(const struct sibling, file, &all->siblings->files) {
        if (several && !file->included && !gathering_has(all, file->path) && can_join(all, file))
            add_module(all, file);
    }
    follow_needs(all);
}

struct gathering gathering_from(const struct siblings *siblings, const struct sibling *start,
                                const struct sibling *favourite)
{
    struct gathering all = {siblings, favourite, .main_is = SIGN_NAMED};
    add_module(&all, start);
    follow_needs(&all);
    if (start->survey.has_code && is_only_program(&all))
        add_spare_modules(&all);
    return all;
}

void gathering_free(struct gathering *all)
{
    VEC_FREE(&all->modules);
    map_free(&all->paths);
    map_free(&all->names);
    buffer_free(&all->doubt);
}
