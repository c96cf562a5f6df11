#include "debug/search.h"

enum {
    FIRST_STRETCH = 16,
    STRETCH_GROWTH = 4,
    LONGEST_STRETCH = 1 << 22,
    LONG_STRETCH = 1 << 18, /* from here on, a stretch starts at a snapshot */
    MOST_RETURNS = 256,     /* as far out as the machine lets one return skip */
};

struct search {
    struct debugger *debugger;
    struct machine *machine;
    const struct goal *goal;
    bool forward;
    VEC(uint32_t) held; /* the machine's breakpoints for the goal */
    struct buffer error;
};

uint64_t search_depth(const struct machine *machine)
{
    const struct call_stack *calls = &machine->calls;
    uint64_t depth = calls_depth(calls);
    uint32_t branch = machine->now.pc - 4, word;
    if (!machine->now.in_delay_slot || !machine_peek(machine, branch, &word, sizeof word))
        return depth;
    if (calls->frames.count > 0 && VEC_LAST(&calls->frames)->site == branch)
        return depth - 1;
    return depth + (isa_decode(word) == INSN_JR && isa_field(OPERAND_RS, word) == REG_RA);
}

/* Whether a breakpoint that the run has come to should stop it. */
static bool applies(struct search *search, struct breakpoint *breakpoint, struct outcome *outcome)
{
    if (!breakpoint->enabled || search->goal->kind == GOAL_WRITE ||
        (breakpoint->service && breakpoint->service != search->machine->reg[REG_V0]))
        return false;
    struct value value = {VALUE_WORD, 1};
    buffer_truncate(&search->error, 0);
    bool failed = breakpoint->condition &&
                  !expression_value(breakpoint->condition, search->machine, &value, &search->error);
    if (!failed && value_real(value) == 0)
        return false;
    if (search->forward && breakpoint->ignored_hits > 0) {
        breakpoint->ignored_hits--;
        breakpoint->hits++;
        return false;
    }
    bool watching = breakpoint->kind == BREAK_ON_ACCESS;
    *outcome = (struct outcome){watching ? REASON_WATCHPOINT : REASON_BREAKPOINT,
                                .breakpoint = breakpoint, .condition_failed = failed};
    return true;
}

static bool goal_is_reached(const struct search *search)
{
    const struct goal *goal = search->goal;
    const struct machine *machine = search->machine;
    uint32_t pc = machine->now.pc;
    for (size_t i = 0; i < goal->address_count; i++) {
        if (goal->addresses[i] == pc)
            return goal->kind != GOAL_CALL || search_depth(machine) <= goal->depth;
    }
    if (goal->step > 0 && machine->now.steps == goal->step)
        return true;
    switch (goal->kind) {
    case GOAL_LINE:
        return atlas_starts_line(machine->program, pc, false);
    case GOAL_WHOLE_LINE:
        return atlas_starts_line(machine->program, pc, true) || search_depth(machine) > goal->depth;
    case GOAL_RETURN:
        return search_depth(machine) <= goal->depth;
    default:
        return goal->kind == GOAL_INSTRUCTION;
    }
}

/* Whether to stop before the next instruction. Leaves `*outcome` alone if not. */
static bool stops_here(struct search *search, struct outcome *outcome)
{
    const struct breakpoints *breakpoints = &search->debugger->breakpoints;
    const struct progress *now = &search->machine->now;
    bool stops = false;
    size_t cursor = 0;
    for (struct breakpoint *breakpoint;
         !stops && (breakpoint = breakpoints_at(breakpoints, now->pc, &cursor));)
        stops = applies(search, breakpoint, outcome);
    if (!stops && goal_is_reached(search)) {
        *outcome = (struct outcome){REASON_ARRIVED};
        stops = true;
    }
    outcome->step = stops ? now->steps : outcome->step;
    return stops;
}

/* Whether the last instruction set off a watch. Leaves `*outcome` alone if not. */
static bool was_watched(struct search *search, struct outcome *outcome)
{
    struct sighting sighting, first = {0};
    bool stops = search->goal->watch && watch_take(search->goal->watch, search->machine, &first);
    if (stops)
        *outcome = (struct outcome){REASON_ORIGIN};
    VEC_EACH(struct breakpoint *, watchpoint, &search->debugger->breakpoints.watchpoints) {
        if (watch_take(&(*watchpoint)->watch, search->machine, &sighting) && !stops &&
            applies(search, *watchpoint, outcome)) {
            first = sighting;
            stops = true;
        }
    }
    if (stops) {
        outcome->sighting = first;
        outcome->step = search->machine->now.steps - !search->forward;
    }
    return stops;
}

/* Watches are attached only while a stretch is searched, so that they do not slow replay. */
static void set_watching(struct search *search, bool on)
{
    void (*change)(struct machine *, struct observer *) = on ? machine_attach : machine_detach;
    if (search->goal->watch) {
        change(search->machine, &search->goal->watch->observer);
        return;
    }
    VEC_EACH(struct breakpoint *, watchpoint, &search->debugger->breakpoints.watchpoints) {
        if ((*watchpoint)->enabled)
            change(search->machine, &(*watchpoint)->watch.observer);
    }
}

static void hold(struct search *search, uint32_t address)
{
    struct debugger *debugger = search->debugger;
    debugger_require(debugger, VEC_PUSH(&search->held, address) &&
                                   breakpoints_hold(&debugger->breakpoints, address));
}

static struct search begin_search(struct debugger *debugger, const struct goal *goal, bool forward)
{
    struct search search = {debugger, debugger_machine(debugger), goal, forward};
    for (size_t i = 0; i < goal->address_count; i++)
        hold(&search, goal->addresses[i]);
    if (goal->kind == GOAL_RETURN) {
        const struct call_stack *calls = &search.machine->calls;
        uint64_t end = goal->depth < calls_depth(calls) ? goal->depth + 1 : calls_depth(calls);
        for (uint64_t i = end; i > calls->forgotten && end - i < MOST_RETURNS; i--)
            hold(&search, calls->frames.items[i - 1 - calls->forgotten].return_address);
    }
    return search;
}

static void end_search(struct search *search)
{
    VEC_EACH(const uint32_t, address, &search->held)
        breakpoints_release(&search->debugger->breakpoints, *address);
    VEC_FREE(&search->held);
    buffer_free(&search->error);
}

/* The call to return from is not on the stack: it is forgotten, or this is its last delay slot. */
static bool return_is_unmarked(const struct search *search)
{
    const struct call_stack *calls = &search->machine->calls;
    return calls->forgotten > search->goal->depth ? search->held.count == 0
                                                  : calls_depth(calls) <= search->goal->depth;
}

/* Runs to the next step that needs a look, but not past `limit`. */
static enum stop advance(struct search *search, uint64_t limit)
{
    const struct goal *goal = search->goal;
    const struct progress *now = &search->machine->now;
    bool every_step = goal->kind == GOAL_INSTRUCTION || goal->kind == GOAL_LINE ||
                      goal->kind == GOAL_WHOLE_LINE ||
                      (goal->kind == GOAL_RETURN && return_is_unmarked(search));
    enum stop stop = timeline_run(search->debugger->timeline, every_step ? now->steps + 1 : limit);
    debugger_require(search->debugger, stop != STOP_NO_MEMORY);
    return stop;
}

struct outcome search_here(struct debugger *debugger)
{
    struct search search = begin_search(debugger, &(struct goal){GOAL_NONE}, true);
    struct outcome outcome = {REASON_ARRIVED};
    stops_here(&search, &outcome);
    end_search(&search);
    return outcome;
}

static struct outcome run_forward(struct search *search)
{
    struct debugger *debugger = search->debugger;
    const struct progress *now = &search->machine->now;
    uint64_t most = settings_step_limit(&debugger->target.setup.settings);
    uint64_t limit = now->steps < most ? most : NO_STEP_LIMIT;
    if (search->goal->step > 0 && search->goal->step < limit)
        limit = search->goal->step;
    for (struct outcome outcome = {0};;) {
        uint64_t start = now->steps;
        enum stop stop = advance(search, limit);
        bool watched = was_watched(search, &outcome);
        if (stop_is_final(stop) || stop == STOP_INTERRUPTED)
            return (struct outcome){REASON_MACHINE_STOP, stop};
        if (watched)
            return outcome;
        if (debugger->findings->list.count > 0)
            return (struct outcome){REASON_FINDING};
        if (!machine_fetch(search->machine, now->pc))
            limit = NO_STEP_LIMIT; /* there is nothing to stop before, so let it end */
        else if (now->steps > start && now->steps == most)
            return (struct outcome){REASON_MACHINE_STOP, STOP_STEP_LIMIT};
        else if (now->steps > start && stops_here(search, &outcome))
            return outcome;
    }
}

/* Looks one step back for the instruction that led to where there is no code. */
static void note_stranding(struct debugger *debugger, enum stop stop)
{
    struct timeline *timeline = debugger->timeline;
    struct progress end = timeline->machine->now;
    struct diagnostics findings = *debugger->findings;
    *debugger->findings = (struct diagnostics){0};
    debugger->stranding = (struct stranding){stop, end.steps, end.pc};
    if (end.steps > timeline_first(timeline) &&
        debugger_require(debugger, timeline_seek(timeline, end.steps - 1))) {
        debugger->stranding.last_pc = timeline->machine->now.pc;
        debugger_require(debugger, timeline_seek(timeline, end.steps));
        timeline->machine->now.fault = end.fault;
    }
    diagnostics_free(debugger->findings);
    *debugger->findings = findings;
}

struct outcome search_forward(struct debugger *debugger, const struct goal *goal)
{
    struct search search = begin_search(debugger, goal, true);
    set_watching(&search, true);
    struct outcome outcome = run_forward(&search);
    set_watching(&search, false);
    end_search(&search);
    if ((outcome.stop == STOP_FAULT || outcome.stop == STOP_END_OF_CODE) &&
        !search.machine->now.ended)
        note_stranding(debugger, outcome.stop);
    return outcome;
}

/* Runs from the present to `end`, leaving the last stop before that in `*outcome`. */
static void search_stretch(struct search *search, uint64_t end, struct outcome *outcome)
{
    const struct progress *now = &search->machine->now;
    set_watching(search, true);
    for (enum stop stop = STOP_NONE; now->steps < end && !stop_is_final(stop);) {
        stops_here(search, outcome);
        stop = advance(search, end);
        was_watched(search, outcome);
        if (stop == STOP_INTERRUPTED) {
            *outcome = (struct outcome){REASON_MACHINE_STOP, stop, .step = end};
            break;
        }
    }
    set_watching(search, false);
}

struct outcome search_backward(struct debugger *debugger, const struct goal *goal, uint64_t first)
{
    struct timeline *timeline = debugger->timeline;
    struct search search = begin_search(debugger, goal, false);
    struct outcome outcome = {REASON_NO_HISTORY, .step = first};
    uint64_t end = timeline_now(timeline), length = FIRST_STRETCH;
    if (goal->kind == GOAL_NONE && !breakpoints_any_enabled(&debugger->breakpoints))
        end = first; /* there is nothing to look for on the way */
    while (end > first && outcome.reason == REASON_NO_HISTORY && !debugger->broken) {
        uint64_t start = end - first > length ? end - length : first;
        if (length >= LONG_STRETCH && timeline_landmark(timeline, start) >= first)
            start = timeline_landmark(timeline, start);
        if (debugger_require(debugger, timeline_seek(timeline, start)))
            search_stretch(&search, end, &outcome);
        end = start;
        length *= length < LONGEST_STRETCH ? STRETCH_GROWTH : 1;
    }
    end_search(&search);
    if (!debugger->broken)
        debugger_require(debugger, timeline_seek(timeline, outcome.step));
    diagnostics_free(debugger->findings);
    outcome.backward = true;
    return outcome;
}
