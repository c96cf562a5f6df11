#include "terminal/idle_detector.h"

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

static bool registers_are_back(const struct idle_detector *detector)
{
    return detector->machine->now.pc == detector->pc &&
           memcmp(detector->machine->reg, detector->reg, sizeof detector->reg) == 0;
}

static bool memory_is_back(const struct idle_detector *detector)
{
    bool differs = false;
    machine_compare(detector->machine, detector->memory, note_difference, &differs);
    return !differs;
}

/* The run has come back after `period` steps. A lap is a whole number of those, at full speed. */
static void begin_lap(struct idle_detector *detector, uint64_t period)
{
    detector->start = detector->machine->now.steps;
    machine_set_alarm(detector->machine, &detector->observer,
                      detector->start + (LEAST_LAP_STEPS + period - 1) / period * period);
}

static void look(struct observer *self, struct machine *machine)
{
    struct idle_detector *detector = (struct idle_detector *)self;
    uint64_t now = machine->now.steps, made = now - detector->start;
    bool back = registers_are_back(detector);
    if (!detector->memory) {
        detector->memory = back ? machine_save(machine) : NULL;
        if (detector->memory)
            begin_lap(detector, made);
        else if (now < detector->search_end)
            machine_set_alarm(machine, self, now + 1);
    } else if (back && memory_is_back(detector)) {
        detector->idle_steps += made;
        machine_poll_now(machine);
        begin_lap(detector, made);
    } else {
        idle_detector_reset(detector);
    }
}

static void begin_search(struct idle_detector *detector)
{
    struct machine *machine = detector->machine;
    uint64_t now = machine->now.steps;
    detector->start = now;
    detector->pc = machine->now.pc;
    memcpy(detector->reg, machine->reg, sizeof detector->reg);
    detector->search_end = now + SHORT_SEARCH_STEPS;
    if (now >= detector->long_search) {
        detector->search_end += now / LONG_SEARCH_SHARE;
        detector->long_search = 2 * now;
    }
    machine_set_alarm(machine, &detector->observer, now + 1);
}

void idle_detector_attach(struct idle_detector *detector, struct machine *machine)
{
    *detector = (struct idle_detector){.observer.alarm = look, .machine = machine};
    machine_attach(machine, &detector->observer);
}

void idle_detector_detach(struct idle_detector *detector)
{
    idle_detector_reset(detector);
    machine_detach(detector->machine, &detector->observer);
}

uint64_t idle_detector_check(struct idle_detector *detector)
{
    if (!detector->memory && detector->machine->now.steps > detector->search_end)
        begin_search(detector);
    uint64_t steps = detector->idle_steps;
    detector->idle_steps = 0;
    return steps;
}

void idle_detector_reset(struct idle_detector *detector)
{
    machine_discard(detector->machine, detector->memory);
    detector->memory = NULL;
    detector->search_end = 0;
    machine_set_alarm(detector->machine, &detector->observer, NO_STEP_LIMIT);
}
