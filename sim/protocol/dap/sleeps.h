/* The steps at which the program slept. For a game these are its frames: they say how its steps
 * map to the time that it was played in, and where its picture is whole. */
#ifndef PHOBOS_PROTOCOL_DAP_SLEEPS_H
#define PHOBOS_PROTOCOL_DAP_SLEEPS_H

#include "support/vec.h"

#include <jansson.h>
#include <stdint.h>

struct adapter;

/* Zeroed, there are none. Of very many, only every so many are kept. */
struct dap_sleeps {
    VEC(struct dap_sleep) kept;
    uint64_t to_skip, skipped; /* between two that are kept */
};

struct dap_sleep {
    uint64_t step;
    uint64_t slept_ms; /* in all the sleeps before */
};

/* Notes that the instruction in progress has slept. */
void dap_sleeps_add(struct adapter *adapter);

/* Drops those from step `end` on. */
void dap_sleeps_cut(struct dap_sleeps *sleeps, uint64_t end);

/* The step of the nearest one, if that is within `reach` of `step`; or else `step`. */
uint64_t dap_sleeps_snap(const struct dap_sleeps *sleeps, uint64_t step, uint64_t reach);

/* A few of them, from the first to the last, as pairs of `step` and `slept_ms`. */
json_t *dap_sleeps_json(struct adapter *adapter);

#endif
