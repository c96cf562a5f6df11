#include "session/measures.h"

#include "session/setting_types.h"

/* A setting that shapes a tool also asks for it. */

static bool wants_cache(const struct settings *settings)
{
    return settings->cache || settings->given.cache_blocks || settings->given.cache_block_words ||
           settings->given.cache_ways || settings->given.cache_replacement;
}

static bool wants_branches(const struct settings *settings)
{
    return settings->branches || settings->given.branch_entries || settings->given.branch_history ||
           settings->given.branch_initial || settings->branches_as_mars;
}

bool measures_are_wanted(const struct settings *settings)
{
    return settings->counts || settings->profile || settings->coverage || wants_cache(settings) ||
           wants_branches(settings);
}

static bool attach(struct measures *measures, struct measure *measure)
{
    if (!measure)
        return false;
    measures->items[measures->count++] = measure;
    machine_attach(measures->machine, &measure->observer);
    return true;
}

bool measures_attach(struct measures *measures, const struct settings *settings,
                     struct machine *machine)
{
    struct profile_options profile = {settings->profile, settings->coverage};
    struct cache_options cache = {settings->cache_blocks, settings->cache_block_words,
                                  settings->cache_ways, settings->cache_replacement};
    if (cache.ways == EVERY_WAY)
        cache.ways = cache.blocks;
    struct branch_options branches = {settings->branch_entries, settings->branch_history,
                                      settings->branch_initial, settings->branches_as_mars};

    measures->machine = machine;
    if (settings->counts && !attach(measures, counts_new()))
        return false;
    if ((profile.hot_spots || profile.listing) && !attach(measures, profile_new(machine, profile)))
        return false;
    if (wants_cache(settings) && !attach(measures, cache_new(machine->program, cache)))
        return false;
    return !wants_branches(settings) || attach(measures, branches_new(machine->program, branches));
}

void measures_free(struct measures *measures)
{
    for (size_t i = 0; i < measures->count; i++) {
        machine_detach(measures->machine, &measures->items[i]->observer);
        measures->items[i]->destroy(measures->items[i]);
    }
    measures->count = 0;
}
