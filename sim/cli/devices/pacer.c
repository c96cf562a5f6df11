#include "cli/devices/pacer.h"

#include "cli/monotonic.h"

enum {
    TICKS_PER_SECOND = 100,
    TICK_US = 1000000 / TICKS_PER_SECOND,
    UNLIMITED_TICK_STEPS = 100000,
    MOST_BEHIND_US = 5 * TICK_US,
    SPIN_STEPS = 16, /* a loop this short that reads the keyboard is only waiting */
    IDLE_STEPS_PER_US = 10,
};

int64_t pace_due_us(struct pace *pace, uint64_t steps, int64_t now_us)
{
    int64_t due_us = now_us;
    if (pace->speed)
        due_us = pace->due_us + (int64_t)((steps - pace->steps) * 1000000 / pace->speed);
    pace_resume(pace, steps, due_us < now_us - MOST_BEHIND_US ? now_us : due_us);
    return pace->due_us;
}

void pace_resume(struct pace *pace, uint64_t steps, int64_t now_us)
{
    pace->steps = steps;
    pace->due_us = now_us;
}

static void tick(struct observer *self, struct machine *machine)
{
    uint64_t speed = ((struct pacer *)self)->pace.speed;
    uint64_t steps = speed ? (speed - 1) / TICKS_PER_SECOND + 1 : UNLIMITED_TICK_STEPS;
    machine_poll_now(machine);
    machine_set_alarm(machine, self, machine->now.steps + steps);
}

static void count_read(struct observer *self, struct machine *machine, const struct access *access)
{
    (void)machine;
    ((struct pacer *)self)->keyboard_reads += !access->store;
}

void pacer_attach(struct pacer *pacer, struct machine *machine)
{
    uint32_t keyboard = machine->program->map.regions[REGION_MMIO].first;
    pacer->observer =
        (struct observer){.alarm = tick, .access = count_read, .watched = {keyboard, keyboard + 3}};
    pacer->machine = machine;
    machine_attach(machine, &pacer->observer);
}

void pacer_start(struct pacer *pacer, uint64_t speed)
{
    pacer->pace.speed = speed;
    pacer_resume(pacer);
    machine_set_alarm(pacer->machine, &pacer->observer, pacer->machine->now.steps + 1);
}

int64_t pacer_due_us(struct pacer *pacer)
{
    uint64_t steps = pacer->machine->now.steps, made = steps - pacer->pace.steps;
    bool spinning = !pacer->pace.speed && made >= UNLIMITED_TICK_STEPS / 2 &&
                    made < pacer->keyboard_reads * SPIN_STEPS;
    pacer->keyboard_reads = 0;
    return pace_due_us(&pacer->pace, steps, monotonic_us()) + (spinning ? TICK_US : 0);
}

void pacer_resume(struct pacer *pacer)
{
    pace_resume(&pacer->pace, pacer->machine->now.steps, monotonic_us());
    pacer->keyboard_reads = 0;
}

int64_t pacer_rest_us(struct pacer *pacer)
{
    const struct machine *machine = pacer->machine;
    uint64_t made = machine->now.steps - pacer->seen_steps;
    bool idle = memcmp(pacer->seen_registers, machine->reg, sizeof pacer->seen_registers) == 0;
    memcpy(pacer->seen_registers, machine->reg, sizeof pacer->seen_registers);
    pacer->seen_steps = machine->now.steps;
    return idle && !pacer->pace.speed ? (int64_t)(made / IDLE_STEPS_PER_US) : 0;
}
