#include "protocol/dap/adapter.h"

static const char *const kind_names[MILESTONE_KINDS] = {"output", "input", "key", "file",
                                                        "finding"};

static bool is_covered(const struct milestone_list *list, uint64_t step)
{
    return list->count > 0 && step <= list->steps[list->count - 1] + list->reach;
}

static void thin_out(struct milestone_list *list)
{
    size_t count = list->count;
    list->reach = 2 * list->reach + 1;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_covered(list, list->steps[i]))
            list->steps[list->count++] = list->steps[i];
    }
}

void dap_milestones_add(struct adapter *adapter, enum milestone_kind kind)
{
    struct milestone_list *list = &adapter->milestones.kinds[kind];
    uint64_t now = timeline_now(adapter->debugger->timeline);
    if (list->count == 0 || now > list->last)
        list->last = now;
    while (list->count == MOST_MILESTONES && !is_covered(list, now))
        thin_out(list);
    if (!is_covered(list, now))
        list->steps[list->count++] = now;
}

/* Keeps those before `end`. */
static void cut(struct milestone_list *list, uint64_t end)
{
    while (list->count > 0 && list->steps[list->count - 1] >= end)
        list->count--;
    if (list->count == 0) {
        list->reach = 0;
    } else if (list->last >= end) {
        uint64_t bound = list->steps[list->count - 1] + 2 * list->reach;
        list->last = bound < end ? bound : end - 1;
    }
}

void dap_milestones_trim(struct adapter *adapter)
{
    const struct timeline *timeline = adapter->debugger->timeline;
    uint64_t furthest = timeline->furthest;
    dap_sleeps_cut(&adapter->sleeps, furthest);
    /* A run stops before a finding, so one may lie at the furthest step, until an edit there. */
    bool is_edited = timeline->edits.count > 0 && *VEC_LAST(&timeline->edits) == furthest;
    for (size_t kind = 0; kind < MILESTONE_KINDS; kind++) {
        bool keeps_furthest = kind == MILESTONE_FINDING && !is_edited;
        cut(&adapter->milestones.kinds[kind], keeps_furthest ? furthest + 1 : furthest);
    }
}

bool dap_milestone_is_here(const struct adapter *adapter, enum milestone_kind kind)
{
    const struct milestone_list *list = &adapter->milestones.kinds[kind];
    for (size_t i = 0; i < list->count; i++) {
        if (list->steps[i] == timeline_now(adapter->debugger->timeline))
            return true;
    }
    return false;
}

bool dap_milestone_is_ahead(const struct adapter *adapter, enum milestone_kind kind)
{
    const struct milestone_list *list = &adapter->milestones.kinds[kind];
    const struct timeline *timeline = adapter->debugger->timeline;
    uint64_t now = timeline_now(timeline);
    return list->count > 0 && list->last >= now && now < timeline->furthest;
}

json_t *dap_milestones_json(struct adapter *adapter)
{
    json_t *all = json_object();
    for (size_t kind = 0; kind < MILESTONE_KINDS; kind++) {
        const struct milestone_list *list = &adapter->milestones.kinds[kind];
        json_t *steps = json_array();
        for (size_t i = 0; i < list->count; i++)
            dap_append(adapter, steps, json_integer((json_int_t)list->steps[i]));
        dap_put(adapter, all, kind_names[kind], steps);
    }
    return all;
}
