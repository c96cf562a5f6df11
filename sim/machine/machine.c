/* A machine's life, and the choice between its ways of running. */
#include "machine/jit/jit.h"
#include "machine/loops.h"

enum {
    INITIAL_STATUS = 0xff11,
    FAST_POLL_STEPS = 1 << 21,
    OBSERVED_POLL_STEPS = 1 << 17,
    TROUBLED_STEPS = 256,
    TURNS_BEFORE_IDLE_RUN = 64,
    MIN_DECODED = 1 << 6,
    MAX_DECODED = 1 << 16,
};

#define NO_ALARM UINT64_MAX

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static bool load_program(struct machine *machine, const struct program *program)
{
    uint32_t entries = MIN_DECODED;
    size_t words = 0;
    VEC_EACH(const struct segment, segment, &program->segments) {
        enum region region = memory_map_region(&program->map, segment->address);
        if (region_is_text(region))
            words += segment->bytes.count / 4;
    }
    while (entries < words && entries < MAX_DECODED)
        entries *= 2;
    machine->decoded = calloc(entries, sizeof *machine->decoded);
    machine->decoded_mask = entries - 1;
    machine->threaded = threaded_code_new(program);
    if (!machine->decoded || !machine->threaded)
        return false;

    VEC_EACH(const struct segment, segment, &program->segments) {
        if (!machine_poke(machine, segment->address, segment->bytes.items, segment->bytes.count))
            return false;
    }
    machine->text_changes = 0;
    return true;
}

struct machine *machine_new(const struct program *program, struct environment environment)
{
    struct machine *machine = calloc(1, sizeof *machine);
    if (!machine)
        return NULL;
    memory_init(&machine->memory);
    machine->program = program;
    machine->environment = environment;
    machine->reg[REG_GP] = program->map.gp;
    machine->reg[REG_SP] = program->map.sp;
    machine->reg[REG_RA] = program->entry_link;
    machine->reg[REG_STATUS] = program->dialect->status ? program->dialect->status : INITIAL_STATUS;
    if (program->compiled) /* position-independent code finds its data from its own address */
        machine->reg[REG_T9] = program->entry;
    machine->now.pc = program->entry;
    if (!load_program(machine, program)) {
        machine_free(machine);
        return NULL;
    }
    return machine;
}

void machine_free(struct machine *machine)
{
    if (!machine)
        return;
    memory_free(&machine->memory);
    jit_free(machine->jit);
    threaded_code_free(machine->threaded);
    free(machine->decoded);
    address_set_free(&machine->breakpoints);
    VEC_FREE(&machine->calls.frames);
    free(machine);
}

bool machine_use_jit(struct machine *machine, struct jit_options options)
{
    if (!HAVE_JIT || !options.pages)
        return true;
    machine->jit = jit_new(machine, options);
    return machine->jit;
}

static void ring_alarms(struct machine *machine)
{
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (observer->alarm_step <= machine->now.steps) {
            observer->alarm_step = NO_ALARM;
            observer->alarm(observer, machine);
        }
    }
}

static uint64_t next_alarm(const struct machine *machine)
{
    uint64_t step = NO_ALARM;
    for (struct observer *observer = machine->observers; observer; observer = observer->next)
        step = least(step, observer->alarm_step);
    return step;
}

static void run_fast(struct machine *machine)
{
    if (HAVE_JIT && machine->jit)
        jit_run(machine->jit, machine->pause_step);
    else
        fast_run(machine, machine->pause_step, machine->pause_step);
}

/* Runs fast wherever it can, and takes the step that it cannot in the observed loop. A handler, or
 * a store to code, is likely to mean more such steps, so then it stays there for a while. */
static enum stop take_turn(struct machine *machine)
{
    struct progress *now = &machine->now;
    uint64_t start = now->steps, text_changes = machine->text_changes;
    if (!now->in_delay_slot && !now->interrupt)
        run_fast(machine);
    if (machine->breakpoints.count > 0 && now->steps != start &&
        machine_has_breakpoint(machine, now->pc))
        return STOP_BREAKPOINT;
    enum stop stop = observed_run(machine, now->steps + 1);
    bool in_text = range_has(machine->program->map.regions[REGION_TEXT], now->pc);
    if (stop || (in_text && machine->text_changes == text_changes))
        return stop;
    return observed_run(machine, now->steps + TROUBLED_STEPS);
}

static enum stop run_mixed(struct machine *machine)
{
    enum stop stop = STOP_NONE;
    for (unsigned turn = 1; !stop && machine->now.steps < machine->pause_step; turn++)
        stop = turn == TURNS_BEFORE_IDLE_RUN ? idle_run(machine) : take_turn(machine);
    return stop;
}

static enum stop poll_when_due(struct machine *machine)
{
    uint64_t steps = machine->now.steps;
    uint64_t interval = machine->single_steps ? OBSERVED_POLL_STEPS : FAST_POLL_STEPS;
    bool due = steps >= machine->poll_step;
    if (due || machine->poll_step - steps > interval)
        machine->poll_step = steps + interval;
    const struct environment *environment = &machine->environment;
    return due && environment->poll ? environment->poll(environment->context) : STOP_NONE;
}

enum stop machine_run(struct machine *machine, uint64_t step_limit)
{
    enum stop stop = machine->now.ended;
    machine->requested = STOP_NONE;
    while (!stop) {
        if (machine->requested)
            return machine->requested;
        if (machine->now.steps >= step_limit)
            return STOP_STEP_LIMIT;
        stop = poll_when_due(machine);
        if (stop)
            return stop;
        ring_alarms(machine);
        if (machine->requested || machine->now.ended)
            return machine->now.ended ? machine->now.ended : machine->requested;
        /* A poll may end the run, so even that comes at the same step however the machine runs. */
        machine->pause_step = least(least(step_limit, machine->poll_step), next_alarm(machine));
        stop =
            machine->single_steps ? observed_run(machine, machine->pause_step) : run_mixed(machine);
    }
    return stop;
}

void machine_jump(struct machine *machine, uint32_t pc)
{
    machine->now.pc = pc;
    machine->now.in_delay_slot = false;
    machine->now.ended = STOP_NONE;
}

void machine_forget_code(struct machine *machine, uint32_t address)
{
    threaded_code_forget(machine->threaded, address);
    if (machine->jit)
        jit_forget(machine->jit, address);
}

bool machine_set_breakpoint(struct machine *machine, uint32_t address, bool set)
{
    if (set == machine_has_breakpoint(machine, address))
        return true;
    machine_forget_code(machine, address);
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (observer->breakpoint)
            observer->breakpoint(observer, address);
    }
    return address_set_toggle(&machine->breakpoints, address);
}

bool machine_has_breakpoint(const struct machine *machine, uint32_t address)
{
    return address_set_has(&machine->breakpoints, address);
}

/* The observer that may take steps itself, or NULL. Beside one that watches every address it would
 * have to give up at each access. */
static struct observer *find_runner(const struct machine *machine)
{
    struct observer *runner = NULL;
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        bool watches_all =
            observer->access && observer->watched.last - observer->watched.first == UINT32_MAX;
        if (observer->run && !runner)
            runner = observer;
        else if (observer->before || observer->after || watches_all)
            return NULL;
    }
    return runner;
}

static void observers_changed(struct machine *machine)
{
    machine->single_steps = false;
    for (struct observer *observer = machine->observers; observer; observer = observer->next)
        machine->single_steps |= observer->before || observer->after;
    machine->runner = find_runner(machine);
    memory_forget_cached(&machine->memory);
    if (machine->jit && !machine->single_steps)
        jit_check_assumptions(machine->jit);
}

void machine_attach(struct machine *machine, struct observer *observer)
{
    struct observer **link = &machine->observers;
    while (*link)
        link = &(*link)->next;
    *link = observer;
    observer->next = NULL;
    observer->alarm_step = NO_ALARM;
    observers_changed(machine);
}

void machine_detach(struct machine *machine, struct observer *observer)
{
    struct observer **link = &machine->observers;
    while (*link && *link != observer)
        link = &(*link)->next;
    if (*link)
        *link = observer->next;
    observers_changed(machine);
}

void machine_request_stop(struct machine *machine)
{
    machine->requested = STOP_REQUESTED;
    machine->pause_step = 0;
}

void machine_pass_refusal(struct machine *machine, enum stop refusal)
{
    machine->requested = refusal;
}

void machine_poll_now(struct machine *machine)
{
    machine->poll_step = machine->now.steps;
    machine->pause_step = least(machine->pause_step, machine->poll_step);
}

void machine_set_alarm(struct machine *machine, struct observer *observer, uint64_t step)
{
    observer->alarm_step = step;
    machine->pause_step = least(machine->pause_step, step);
}

void machine_interrupt(struct machine *machine, uint32_t cause_bit)
{
    machine->now.interrupt = cause_bit;
}

enum stop machine_trap(struct machine *machine, enum trap trap)
{
    machine->now.fault = (struct fault){.trap = trap, .pc = machine->now.pc};
    return STOP_FAULT;
}
