#include "protocol/dap/adapter.h"

#include "support/search.h"

enum {
    MOST_KEPT = 1 << 16,
    MOST_SENT = 128,
};

static void thin_out(struct dap_sleeps *sleeps)
{
    sleeps->kept.count /= 2;
    for (size_t i = 0; i < sleeps->kept.count; i++)
        sleeps->kept.items[i] = sleeps->kept.items[2 * i];
    sleeps->to_skip = 2 * sleeps->to_skip + 1;
}

void dap_sleeps_add(struct adapter *adapter)
{
    struct dap_sleeps *sleeps = &adapter->sleeps;
    const struct timeline *timeline = adapter->debugger->timeline;
    if (sleeps->skipped++ < sleeps->to_skip)
        return;
    sleeps->skipped = 0;
    if (sleeps->kept.count == MOST_KEPT)
        thin_out(sleeps);
    struct dap_sleep sleep = {timeline_now(timeline), timeline->process->state.slept_ms};
    dap_require(adapter, VEC_PUSH(&sleeps->kept, sleep));
}

static size_t count_before(const struct dap_sleeps *sleeps, uint64_t step)
{
    size_t count;
    SEARCH_SORTED(count, sleeps->kept.count, sleeps->kept.items[probe].step < step);
    return count;
}

void dap_sleeps_cut(struct dap_sleeps *sleeps, uint64_t end)
{
    sleeps->kept.count = count_before(sleeps, end);
}

uint64_t dap_sleeps_snap(const struct dap_sleeps *sleeps, uint64_t step, uint64_t reach)
{
    const struct dap_sleep *kept = sleeps->kept.items;
    size_t next = count_before(sleeps, step);
    uint64_t nearest = step;
    if (next < sleeps->kept.count && kept[next].step - step <= reach) {
        nearest = kept[next].step;
        reach = nearest - step;
    }
    if (next > 0 && step - kept[next - 1].step <= reach)
        nearest = kept[next - 1].step;
    return nearest;
}

json_t *dap_sleeps_json(struct adapter *adapter)
{
    const struct dap_sleep *kept = adapter->sleeps.kept.items;
    size_t count = adapter->sleeps.kept.count;
    json_t *pairs = json_array();
    for (size_t i = 0; i < count; i++) {
        if (i % (count / MOST_SENT + 1) == 0 || i == count - 1)
            dap_append(adapter, pairs,
                       json_pack("[II]", (json_int_t)kept[i].step, (json_int_t)kept[i].slept_ms));
    }
    return pairs;
}
