/* Saving a machine and going back to what was saved. */
#include "machine/jit/jit.h"
#include "machine/loops.h"

struct saved_observer {
    struct observer *observer;
    void *state;
    uint64_t alarm_step;
};

struct snapshot {
    uint32_t reg[REG_COUNT];
    struct progress progress;
    uint32_t departure;
    struct call_stack calls;
    struct memory_image memory;
    VEC(struct saved_observer) observers;
    size_t bytes;
};

static bool copy_calls(struct call_stack *to, const struct call_stack *from)
{
    to->frames.count = 0;
    if (!VEC_RESERVE(&to->frames, from->frames.count))
        return false;
    to->frames.count = from->frames.count;
    if (from->frames.count > 0)
        memcpy(to->frames.items, from->frames.items, from->frames.count * sizeof(struct frame));
    to->forgotten = from->forgotten;
    return true;
}

static bool save_observers(struct machine *machine, struct snapshot *snapshot)
{
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (!observer->save)
            continue;
        if (!VEC_RESERVE(&snapshot->observers, 1))
            return false;
        size_t size = 0;
        struct saved_observer saved = {observer, observer->save(observer, &size),
                                       observer->alarm_step};
        if (!saved.state)
            return false;
        snapshot->observers.items[snapshot->observers.count++] = saved;
        snapshot->bytes += size;
    }
    return true;
}

struct snapshot *machine_save(struct machine *machine)
{
    struct snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    memcpy(snapshot->reg, machine->reg, sizeof snapshot->reg);
    snapshot->progress = machine->now;
    snapshot->departure = machine->departure;
    bool whole = copy_calls(&snapshot->calls, &machine->calls) &&
                 memory_take_image(&machine->memory, &snapshot->memory) &&
                 save_observers(machine, snapshot);
    snapshot->bytes += sizeof *snapshot + memory_image_bytes(&snapshot->memory) +
                       snapshot->calls.frames.capacity * sizeof(struct frame);
    machine->snapshot_bytes += snapshot->bytes;
    if (!whole) {
        machine_discard(machine, snapshot);
        return NULL;
    }
    return snapshot;
}

bool machine_restore(struct machine *machine, const struct snapshot *snapshot)
{
    memcpy(machine->reg, snapshot->reg, sizeof snapshot->reg);
    machine->now = snapshot->progress;
    machine->departure = snapshot->departure;
    machine->resuming = false;
    memory_restore_image(&machine->memory, &snapshot->memory);
    if (machine->text_changes > 0) {
        memset(machine->decoded, 0, (machine->decoded_mask + (size_t)1) * sizeof *machine->decoded);
        threaded_code_forget_all(machine->threaded);
        if (machine->jit)
            jit_forget_all(machine->jit);
    }
    VEC_EACH(const struct saved_observer, saved, &snapshot->observers) {
        saved->observer->alarm_step = saved->alarm_step;
        if (!saved->observer->restore(saved->observer, saved->state))
            return false;
    }
    return copy_calls(&machine->calls, &snapshot->calls);
}

void machine_discard(struct machine *machine, struct snapshot *snapshot)
{
    if (!snapshot)
        return;
    machine->snapshot_bytes -= snapshot->bytes;
    VEC_EACH(struct saved_observer, saved, &snapshot->observers)
        saved->observer->discard(saved->observer, saved->state);
    VEC_FREE(&snapshot->observers);
    VEC_FREE(&snapshot->calls.frames);
    memory_drop_image(&machine->memory, &snapshot->memory);
    free(snapshot);
}

void machine_compare(const struct machine *machine, const struct snapshot *snapshot,
                     word_visitor *changed, void *context)
{
    memory_compare_image(&machine->memory, &snapshot->memory, changed, context);
}

size_t machine_bytes(const struct machine *machine)
{
    return machine->memory.page_count * sizeof(struct page) + machine->snapshot_bytes;
}
