#include "terminal/devices/treadmill.h"

enum {
    /* A search looks at every step, which is slow. So most are short, and each time that the run
     * has doubled in length one may take this share of it. */
    SHORT_SEARCH_STEPS = 32,
    LONG_SEARCH_SHARE = 2048,

    LEAST_LAP_STEPS = 100000,
};

static void note_difference(void *differs, uint32_t address, uint32_t old)
{
    (void)address;
    (void)old;
    *(bool *)differs = true;
}

static bool registers_are_back(const struct treadmill *treadmill)
{
    return treadmill->machine->now.pc == treadmill->pc &&
           memcmp(treadmill->machine->reg, treadmill->reg, sizeof treadmill->reg) == 0;
}

static bool memory_is_back(const struct treadmill *treadmill)
{
    bool differs = false;
    machine_compare(treadmill->machine, treadmill->memory, note_difference, &differs);
    return !differs;
}

/* The run has come back after `period` steps. A lap is a whole number of those, at full speed. */
static void begin_lap(struct treadmill *treadmill, uint64_t period)
{
    treadmill->start = treadmill->machine->now.steps;
    machine_set_alarm(treadmill->machine, &treadmill->observer,
                      treadmill->start + (LEAST_LAP_STEPS + period - 1) / period * period);
}

static void look(struct observer *self, struct machine *machine)
{
    struct treadmill *treadmill = (struct treadmill *)self;
    uint64_t now = machine->now.steps, made = now - treadmill->start;
    bool back = registers_are_back(treadmill);
    if (!treadmill->memory) {
        treadmill->memory = back ? machine_save(machine) : NULL;
        if (treadmill->memory)
            begin_lap(treadmill, made);
        else if (now < treadmill->search_end)
            machine_set_alarm(machine, self, now + 1);
    } else if (back && memory_is_back(treadmill)) {
        treadmill->idle_steps += made;
        machine_poll_now(machine);
        begin_lap(treadmill, made);
    } else {
        treadmill_reset(treadmill);
    }
}

static void begin_search(struct treadmill *treadmill)
{
    struct machine *machine = treadmill->machine;
    uint64_t now = machine->now.steps;
    treadmill->start = now;
    treadmill->pc = machine->now.pc;
    memcpy(treadmill->reg, machine->reg, sizeof treadmill->reg);
    treadmill->search_end = now + SHORT_SEARCH_STEPS;
    if (now >= treadmill->long_search) {
        treadmill->search_end += now / LONG_SEARCH_SHARE;
        treadmill->long_search = 2 * now;
    }
    machine_set_alarm(machine, &treadmill->observer, now + 1);
}

void treadmill_attach(struct treadmill *treadmill, struct machine *machine)
{
    *treadmill = (struct treadmill){.observer.alarm = look, .machine = machine};
    machine_attach(machine, &treadmill->observer);
}

void treadmill_detach(struct treadmill *treadmill)
{
    treadmill_reset(treadmill);
    machine_detach(treadmill->machine, &treadmill->observer);
}

uint64_t treadmill_check(struct treadmill *treadmill)
{
    if (!treadmill->memory && treadmill->machine->now.steps > treadmill->search_end)
        begin_search(treadmill);
    uint64_t steps = treadmill->idle_steps;
    treadmill->idle_steps = 0;
    return steps;
}

void treadmill_reset(struct treadmill *treadmill)
{
    machine_discard(treadmill->machine, treadmill->memory);
    treadmill->memory = NULL;
    treadmill->search_end = 0;
    machine_set_alarm(treadmill->machine, &treadmill->observer, NO_STEP_LIMIT);
}
