/* The steps at which something happened, for a client to mark on a timeline. However long the run,
 * there are few of each kind: as they grow in number, those that are close together become one. */
#ifndef PHOBOS_PROTOCOL_DAP_MILESTONES_H
#define PHOBOS_PROTOCOL_DAP_MILESTONES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

struct adapter;

enum milestone_kind {
    MILESTONE_OUTPUT,
    MILESTONE_INPUT,
    MILESTONE_KEY,
    MILESTONE_FILE, /* was written */
    MILESTONE_FINDING,
    MILESTONE_KINDS,
};

enum {
    MOST_MILESTONES = 256
};

/* Zeroed, there are none. */
struct dap_milestones {
    struct milestone_list {
        uint64_t steps[MOST_MILESTONES]; /* ascending, each more than `reach` after the last */
        size_t count;
        uint64_t reach; /* how many steps after its own each stands for too */
        uint64_t last;  /* if there are any: nothing happened after this step */
    } kinds[MILESTONE_KINDS];
};

/* Notes that the next instruction, or the one in progress, makes something happen. */
void dap_milestones_add(struct adapter *adapter, enum milestone_kind kind);

/* Drops those, and the sleeps, of a future that has been forgotten. */
void dap_milestones_trim(struct adapter *adapter);

/* Whether there is one at the present step; and whether there may be one there or later. */
bool dap_milestone_is_here(const struct adapter *adapter, enum milestone_kind kind);
bool dap_milestone_is_ahead(const struct adapter *adapter, enum milestone_kind kind);

/* An object with a list of steps for each kind. */
json_t *dap_milestones_json(struct adapter *adapter);

#endif
