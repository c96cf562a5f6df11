#include "debug/breakpoints.h"

/* An address at which something has wanted to stop. */
struct breakpoint_site {
    uint32_t address;
    size_t holds;
    VEC(size_t) numbers; /* of the breakpoints put here, deleted ones included */
};

static struct text key_of(const uint32_t *address)
{
    return (struct text){(const char *)address, sizeof *address};
}

static struct breakpoint_site *find_site(const struct breakpoints *breakpoints, uint32_t address)
{
    return map_get(&breakpoints->by_address, key_of(&address));
}

static struct breakpoint_site *make_site(struct breakpoints *breakpoints, uint32_t address)
{
    struct breakpoint_site *site = find_site(breakpoints, address);
    if (site)
        return site;
    site = calloc(1, sizeof *site);
    if (!site || !VEC_PUSH(&breakpoints->sites, site)) {
        free(site);
        return NULL;
    }
    site->address = address;
    return map_put(&breakpoints->by_address, key_of(&site->address), site) ? site : NULL;
}

static void free_sites(struct breakpoints *breakpoints)
{
    VEC_EACH(struct breakpoint_site *, site, &breakpoints->sites) {
        VEC_FREE(&(*site)->numbers);
        free(*site);
    }
    VEC_FREE(&breakpoints->sites);
    map_free(&breakpoints->by_address);
}

bool breakpoints_hold(struct breakpoints *breakpoints, uint32_t address)
{
    struct breakpoint_site *site = make_site(breakpoints, address);
    if (!site || !machine_set_breakpoint(breakpoints->machine, address, true))
        return false;
    site->holds++;
    return true;
}

void breakpoints_release(struct breakpoints *breakpoints, uint32_t address)
{
    struct breakpoint_site *site = find_site(breakpoints, address);
    if (site && site->holds > 0 && --site->holds == 0)
        machine_set_breakpoint(breakpoints->machine, address, false);
}

bool breakpoints_enable(struct breakpoints *breakpoints, struct breakpoint *breakpoint, bool on)
{
    if (breakpoint->enabled == on)
        return true;
    breakpoint->enabled = on;
    VEC_EACH(const uint32_t, address, &breakpoint->location.addresses) {
        if (!on)
            breakpoints_release(breakpoints, *address);
        else if (!breakpoints_hold(breakpoints, *address))
            return false;
    }
    return true;
}

static bool install(struct breakpoints *breakpoints, struct breakpoint *breakpoint)
{
    VEC_EACH(const uint32_t, address, &breakpoint->location.addresses) {
        struct breakpoint_site *site = make_site(breakpoints, *address);
        if (!site || !VEC_PUSH(&site->numbers, breakpoint->number) ||
            (breakpoint->enabled && !breakpoints_hold(breakpoints, *address)))
            return false;
    }
    return true;
}

bool breakpoints_install(struct breakpoints *breakpoints, struct machine *machine)
{
    free_sites(breakpoints);
    breakpoints->machine = machine;
    VEC_EACH(struct breakpoint *, breakpoint, &breakpoints->all) {
        if (*breakpoint && !install(breakpoints, *breakpoint))
            return false;
    }
    return true;
}

static void free_parts(struct breakpoint *breakpoint)
{
    hit_count_free(&breakpoint->hit_count);
    expression_free(breakpoint->condition);
    location_free(&breakpoint->location);
}

struct breakpoint *breakpoints_add(struct breakpoints *breakpoints, struct breakpoint model)
{
    bool room = VEC_RESERVE(&breakpoints->all, 1) && VEC_RESERVE(&breakpoints->watchpoints, 1);
    struct breakpoint *breakpoint = room ? malloc(sizeof *breakpoint) : NULL;
    if (!breakpoint) {
        free_parts(&model);
        return NULL;
    }
    *breakpoint = model;
    breakpoints->all.items[breakpoints->all.count++] = breakpoint;
    breakpoint->number = breakpoints->all.count;
    breakpoint->enabled = true;
    if (model.kind == BREAK_ON_ACCESS)
        breakpoints->watchpoints.items[breakpoints->watchpoints.count++] = breakpoint;
    return install(breakpoints, breakpoint) ? breakpoint : NULL;
}

void breakpoints_delete(struct breakpoints *breakpoints, struct breakpoint *breakpoint)
{
    breakpoints_enable(breakpoints, breakpoint, false);
    size_t kept = 0;
    VEC_EACH(struct breakpoint *, watchpoint, &breakpoints->watchpoints) {
        if (*watchpoint != breakpoint)
            breakpoints->watchpoints.items[kept++] = *watchpoint;
    }
    breakpoints->watchpoints.count = kept;
    breakpoints->all.items[breakpoint->number - 1] = NULL;
    free_parts(breakpoint);
    free(breakpoint);
}

void breakpoints_free(struct breakpoints *breakpoints)
{
    VEC_EACH(struct breakpoint *, breakpoint, &breakpoints->all) {
        if (*breakpoint)
            free_parts(*breakpoint);
        free(*breakpoint);
    }
    VEC_FREE(&breakpoints->all);
    VEC_FREE(&breakpoints->watchpoints);
    free_sites(breakpoints);
}

bool breakpoints_any_enabled(const struct breakpoints *breakpoints)
{
    VEC_EACH(struct breakpoint *const, breakpoint, &breakpoints->all) {
        if (*breakpoint && (*breakpoint)->enabled)
            return true;
    }
    return false;
}

struct breakpoint *breakpoints_find(const struct breakpoints *breakpoints, uint64_t number)
{
    return number - 1 < breakpoints->all.count ? breakpoints->all.items[number - 1] : NULL;
}

struct breakpoint *breakpoints_at(const struct breakpoints *breakpoints, uint32_t address,
                                  size_t *cursor)
{
    const struct breakpoint_site *site = find_site(breakpoints, address);
    struct breakpoint *found = NULL;
    while (site && !found && *cursor < site->numbers.count)
        found = breakpoints_find(breakpoints, site->numbers.items[(*cursor)++]);
    return found;
}
