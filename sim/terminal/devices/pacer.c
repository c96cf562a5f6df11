#include "terminal/devices/pacer.h"

#include "platform/monotonic.h"

enum {
    TICKS_PER_SECOND = 100,
    TICK_US = 1000000 / TICKS_PER_SECOND,
    UNLIMITED_TICK_STEPS = 100000,
    MOST_BEHIND_US = 5 * TICK_US,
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

void pacer_attach(struct pacer *pacer, struct machine *machine)
{
    pacer->observer.alarm = tick;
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
    return pace_due_us(&pacer->pace, pacer->machine->now.steps, monotonic_us());
}

void pacer_resume(struct pacer *pacer)
{
    pace_resume(&pacer->pace, pacer->machine->now.steps, monotonic_us());
}
