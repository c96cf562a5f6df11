#include "debug/search.h"

enum {
    FIRST_STRETCH = 16,
    STRETCH_GROWTH = 4,
    LONGEST_STRETCH = 1 << 22,
    LONG_STRETCH = 1 << 18, /* from here on, a stretch starts at a snapshot */
    MOST_PASSED = 1 << 16,  /* stops that are kept */
    MOST_RETURNS = 256,     /* as far out as the machine lets one return skip */
};

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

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

/* Looking at one step */

/* Notes a reason to stop at `step`, and returns true. */
static bool note_stop(struct search *search, uint64_t step, enum outcome_reason reason)
{
    search->outcome = (struct outcome){reason, .backward = search->backward};
    search->found = true;
    search->found_step = step;
    return true;
}

static bool note_machine_stop(struct search *search, uint64_t step, enum stop stop)
{
    note_stop(search, step, REASON_MACHINE_STOP);
    search->outcome.stop = stop;
    return true;
}

/* Whether a breakpoint that the run has come to should stop it at `step`. */
static bool hits(struct search *search, struct breakpoint *breakpoint, uint64_t step)
{
    if (!breakpoint->enabled || search->goal.passes_breakpoints ||
        (breakpoint->service && breakpoint->service != search->machine->reg[REG_V0]))
        return false;
    struct value value = {VALUE_WORD, 1};
    buffer_truncate(&search->error, 0);
    bool failed = breakpoint->condition &&
                  !expression_value(breakpoint->condition, search->machine, &value, &search->error);
    if (!failed && value_real(value) == 0)
        return false;
    if (!search->backward && breakpoint->ignored_hits > 0) {
        breakpoint->ignored_hits--;
        breakpoint->hits++;
        return false;
    }
    if (!hit_count_stops(&breakpoint->hit_count, search->machine->now.steps, search->backward))
        return false;
    note_stop(search, step, REASON_BREAKPOINT);
    search->outcome.hit = (struct breakpoint_hit){breakpoint->number, breakpoint->kind,
                                                  breakpoint->temporary, failed};
    return true;
}

static bool goal_is_reached(const struct search *search)
{
    const struct search_goal *goal = &search->goal;
    const struct machine *machine = search->machine;
    uint32_t pc = machine->now.pc;
    for (size_t i = 0; i < goal->address_count; i++) {
        if (search->held.items[i] == pc)
            return goal->kind != GOAL_CALL || search_depth(machine) <= goal->depth;
    }
    switch (goal->kind) {
    case GOAL_INSTRUCTION:
        return true;
    case GOAL_LINE:
        return debug_index_starts_line(machine->program, pc, false);
    case GOAL_WHOLE_LINE:
        return debug_index_starts_line(machine->program, pc, true) ||
               search_depth(machine) > goal->depth;
    case GOAL_RETURN:
        return search_depth(machine) <= goal->depth;
    default:
        return !search->backward && goal->has_step && machine->now.steps >= goal->step;
    }
}

/* Whether to stop before the next instruction. */
static bool stops_here(struct search *search)
{
    const struct breakpoints *breakpoints = &search->debugger->breakpoints;
    const struct progress *now = &search->machine->now;
    size_t cursor = 0;
    for (struct breakpoint *next; (next = breakpoints_at(breakpoints, now->pc, &cursor));) {
        if (hits(search, next, now->steps))
            return true;
    }
    return goal_is_reached(search) && note_stop(search, now->steps, REASON_ARRIVED);
}

/* Whether the last instruction set off a watch. */
static bool was_watched(struct search *search)
{
    const struct machine *machine = search->machine;
    uint64_t step = search->backward ? machine->now.steps - 1 : machine->now.steps;
    struct sighting sighting;
    bool stops = search->goal.watch && watch_take(search->goal.watch, machine, &sighting);
    if (stops) {
        note_stop(search, step, REASON_ORIGIN);
        search->outcome.sighting = sighting;
    }
    VEC_EACH(struct breakpoint *, watchpoint, &search->debugger->breakpoints.watchpoints) {
        if (watch_take(&(*watchpoint)->watch, machine, &sighting) && !stops &&
            hits(search, *watchpoint, step)) {
            search->outcome.sighting = sighting;
            stops = true;
        }
    }
    return stops;
}

/* Running */

/* Watches are attached only while a stretch runs. So they do not slow a seek, and the user may
 * delete one between two calls. */
static void for_each_watch(struct search *search, void (*act)(struct watch *, struct machine *))
{
    if (search->goal.watch) {
        act(search->goal.watch, search->machine);
        return;
    }
    VEC_EACH(struct breakpoint *, watchpoint, &search->debugger->breakpoints.watchpoints) {
        if ((*watchpoint)->enabled)
            act(&(*watchpoint)->watch, search->machine);
    }
}

/* Whether the goal can be at a step that no breakpoint of the machine marks. */
static bool needs_every_step(const struct search *search)
{
    const struct call_stack *calls = &search->machine->calls;
    switch (search->goal.kind) {
    case GOAL_NONE:
    case GOAL_CALL:
        return false;
    case GOAL_RETURN: /* if the call has been forgotten, or this is its last delay slot */
        if (calls->forgotten > search->goal.depth)
            return search->held.count == 0;
        return calls_depth(calls) <= search->goal.depth;
    default:
        return true;
    }
}

/* Work that runs no step still costs one, so that every budget comes to an end. */
static void spend(uint64_t *budget, uint64_t steps)
{
    *budget -= least(*budget, steps > 0 ? steps : 1);
}

/* Runs to the next step that needs a look, but not past `end` unless it is there already. */
static struct session_status run_towards(struct search *search, uint64_t end, uint64_t *budget)
{
    const struct machine *machine = search->machine;
    uint64_t start = machine->now.steps, steps = least(end - start, *budget);
    /* A syscall that was refused may have set off a watch or a check before it had to wait. */
    if (end <= start || machine->resuming || needs_every_step(search))
        steps = 1;
    struct session_status status = session_advance(search->debugger->session, steps);
    debugger_require(search->debugger, status.stop != STOP_NO_MEMORY);
    spend(budget, machine->now.steps - start);
    return status;
}

/* Whether a run forward that paused with `stop` is over. `start` is the step that it set out from.
 */
static bool stops_forward(struct search *search, enum stop stop, uint64_t start, bool every_step)
{
    struct machine *machine = search->machine;
    uint64_t now = machine->now.steps;
    if (stop == STOP_INTERRUPTED) /* what an unfinished syscall has set off waits for its end */
        return note_machine_stop(search, now, stop);
    bool watched = was_watched(search);
    if (now == search->debugger->shown_finding_step)
        diagnostics_free(session_findings(search->debugger->session));
    if (stop_is_final(stop))
        return note_machine_stop(search, now, stop);
    if (watched)
        return true;
    if (session_findings(search->debugger->session)->list.count > 0)
        return note_stop(search, now, REASON_FINDING);
    if (now == start || !machine_fetch(machine, machine->now.pc))
        return false; /* where there is no code there is nothing to stop before, so let it end */
    if (now >= search->step_limit)
        return note_machine_stop(search, now, STOP_STEP_LIMIT);

    /* A step at which only the budget ran out gets no look, since another budget would give none.
     */
    bool marked = every_step || machine_has_breakpoint(machine, machine->now.pc) ||
                  (search->goal.has_step && now >= search->goal.step);
    return marked && stops_here(search);
}

static struct session_status advance_forward(struct search *search, uint64_t *budget)
{
    uint64_t end = search->step_limit;
    if (search->goal.has_step)
        end = least(end, search->goal.step);
    while (*budget > 0) {
        uint64_t start = search->machine->now.steps;
        bool every_step = needs_every_step(search);
        struct session_status status = run_towards(search, end, budget);
        if (status.stop == STOP_WAITING)
            return status;
        if (stops_forward(search, status.stop, start, every_step))
            return (struct session_status){SESSION_STOPPED};
    }
    return (struct session_status){SESSION_RUNNING};
}

/* Goes to the start of the stretch that ends where the last one began. */
static void begin_stretch(struct search *search, uint64_t *budget)
{
    struct timeline *timeline = search->debugger->timeline;
    uint64_t start = search->end - least(search->length, search->end - search->first);
    uint64_t landmark = timeline_landmark(timeline, start);
    if (search->length >= LONG_STRETCH && landmark >= search->first)
        start = landmark;
    if (search->length < LONGEST_STRETCH)
        search->length *= STRETCH_GROWTH;
    search->start = start;
    search->in_stretch = debugger_require(search->debugger, timeline_seek(timeline, start));
    spend(budget, start - landmark);
}

/* Keeps the stop that was noted last. It replaces one at the same step. */
static void keep_stop(struct search *search)
{
    if (!search->goal.repeats)
        return;
    if (search->passed.count > 0 && VEC_LAST(&search->passed)->step == search->found_step)
        search->passed.count--;
    struct passed_stop stop = {search->found_step, search->outcome.reason, search->outcome.hit};
    if (search->passed.count == MOST_PASSED || !VEC_PUSH(&search->passed, stop))
        search->passed.count = 0; /* another search will find them */
}

/* Runs on through the stretch. Each stop that it passes replaces the one before. */
static struct session_status advance_in_stretch(struct search *search, uint64_t *budget)
{
    struct session_status status = {SESSION_RUNNING};
    while (search->machine->now.steps < search->end && status.state != SESSION_ENDED) {
        if (*budget == 0 || status.stop == STOP_WAITING)
            return (struct session_status){SESSION_RUNNING};
        if (stops_here(search))
            keep_stop(search);
        status = run_towards(search, search->end, budget);
        if (was_watched(search))
            keep_stop(search);
        if (status.stop == STOP_INTERRUPTED) {
            search_interrupt(search);
            return (struct session_status){SESSION_STOPPED};
        }
    }
    search->in_stretch = false;
    search->end = search->start;
    return (struct session_status){SESSION_RUNNING};
}

static struct session_status advance_seek(struct search *search, uint64_t *budget)
{
    struct debugger *debugger = search->debugger;
    const struct progress *now = &search->machine->now;
    uint64_t landmark = timeline_landmark(debugger->timeline, search->found_step);
    uint64_t start = now->steps;
    if (start < landmark || start > search->found_step || search->machine->resuming)
        start = landmark;
    debugger_require(debugger, timeline_approach(debugger->timeline, search->found_step, *budget));
    diagnostics_free(session_findings(debugger->session));
    spend(budget, now->steps - start);
    if (now->steps < search->found_step && now->steps > start && !debugger->broken)
        return (struct session_status){SESSION_RUNNING};
    if (debugger_ended(debugger) && !debugger->broken) {
        /* A run that has come to where there is no code finds that out by trying to go on. */
        enum stop stop = session_advance(debugger->session, 1).stop;
        search->backward = false;
        note_machine_stop(search, now->steps, stop);
    }
    return (struct session_status){SESSION_STOPPED};
}

struct session_status search_advance(struct search *search, uint64_t *budget)
{
    if (search->seeks)
        return advance_seek(search, budget);
    if (search->backward && !search->in_stretch) {
        if (search->found || search->end == search->first)
            return (struct session_status){SESSION_STOPPED};
        begin_stretch(search, budget);
    }
    if (search->debugger->broken)
        return (struct session_status){SESSION_STOPPED};
    for_each_watch(search, watch_attach);
    struct session_status status =
        search->backward ? advance_in_stretch(search, budget) : advance_forward(search, budget);
    for_each_watch(search, watch_detach);
    return status;
}

/* Beginning and ending */

static void hold(struct search *search, uint32_t address)
{
    struct debugger *debugger = search->debugger;
    debugger_require(debugger, VEC_PUSH(&search->held, address) &&
                                   breakpoints_hold(&debugger->breakpoints, address));
}

/* A return may skip calls, so those further out are marked too. */
static void hold_returns(struct search *search)
{
    const struct call_stack *calls = &search->machine->calls;
    uint64_t end = least(search->goal.depth + 1, calls_depth(calls));
    for (uint64_t i = end; i > calls->forgotten && end - i < MOST_RETURNS; i--)
        hold(search, calls->frames.items[i - 1 - calls->forgotten].return_address);
}

/* Unless it finds a later stop, a search back ends at the goal's step or at the start of history.
 */
static void begin_backward(struct search *search)
{
    const struct search_goal *goal = &search->goal;
    const struct debugger *debugger = search->debugger;
    search->first = timeline_first(debugger->timeline);
    search->outcome = (struct outcome){REASON_NO_HISTORY, .backward = true};
    if (goal->has_step && goal->step >= search->first) {
        search->first = goal->step;
        search->outcome.reason = REASON_ARRIVED;
    }
    search->found_step = search->end = search->first;
    search->length = FIRST_STRETCH;
    if (goal->length > FIRST_STRETCH)
        search->length = least(goal->length, MOST_PASSED);
    bool heeds_breakpoints =
        !goal->passes_breakpoints && breakpoints_any_enabled(&debugger->breakpoints);
    if (goal->kind != GOAL_NONE || goal->watch || heeds_breakpoints)
        search->end = timeline_now(debugger->timeline);
}

void search_begin(struct search *search, struct debugger *debugger, struct search_goal goal,
                  bool backward)
{
    *search = (struct search){debugger, debugger_machine(debugger), goal, backward};
    for (size_t i = 0; i < goal.address_count; i++)
        hold(search, goal.addresses[i]);
    if (goal.kind == GOAL_RETURN)
        hold_returns(search);
    search->step_limit = settings_step_limit(&debugger->target.setup.settings);
    if (search->step_limit <= timeline_now(debugger->timeline))
        search->step_limit = NO_STEP_LIMIT;
    if (backward)
        begin_backward(search);
}

void search_begin_seek(struct search *search, struct debugger *debugger, uint64_t step)
{
    const struct timeline *timeline = debugger->timeline;
    *search = (struct search){debugger, timeline->machine, .backward = true, .seeks = true};
    if (step < timeline_first(timeline))
        step = timeline_first(timeline);
    note_stop(search, least(step, timeline->furthest), REASON_ARRIVED);
}

bool search_stops_at_once(struct search *search)
{
    return stops_here(search);
}

bool search_skip_stop(struct search *search)
{
    size_t count = search->passed.count;
    if (count < 2 || search->passed.items[count - 2].reason != search->outcome.reason)
        return false;
    struct passed_stop earlier = search->passed.items[count - 2];
    search->passed.count--;
    note_stop(search, earlier.step, earlier.reason);
    search->outcome.hit = earlier.hit;
    return true;
}

void search_interrupt(struct search *search)
{
    const struct progress *now = &search->machine->now;
    if (search->in_stretch)
        note_machine_stop(search, search->end, STOP_INTERRUPTED);
    else if (now->ended && !search->backward) /* only its last output had to wait */
        note_machine_stop(search, now->steps, now->ended);
    else
        note_machine_stop(search, now->steps, STOP_INTERRUPTED);
}

/* Looks one step back for the instruction that led to where there is no code. */
static void note_stranding(struct debugger *debugger, enum stop stop)
{
    struct timeline *timeline = debugger->timeline;
    struct progress end = timeline->machine->now;
    struct diagnostics *findings = session_findings(debugger->session), kept = *findings;
    *findings = (struct diagnostics){0};
    debugger->stranding = (struct stranding){stop, end.steps, end.pc};
    if (end.steps > timeline_first(timeline) &&
        debugger_require(debugger, timeline_seek(timeline, end.steps - 1))) {
        debugger->stranding.last_pc = timeline->machine->now.pc;
        debugger_require(debugger, timeline_seek(timeline, end.steps));
        timeline->machine->now.fault = end.fault;
    }
    diagnostics_free(findings);
    *findings = kept;
}

void search_finish(struct search *search)
{
    struct debugger *debugger = search->debugger;
    enum stop stop = search->outcome.stop;
    search_free(search);
    if (search->backward)
        debugger_seek(debugger, search->found_step);
    else if ((stop == STOP_FAULT || stop == STOP_END_OF_CODE || stop == STOP_EXIT) &&
             !search->machine->now.ended)
        note_stranding(debugger, stop);
}

void search_free(struct search *search)
{
    VEC_EACH(const uint32_t, address, &search->held)
        breakpoints_release(&search->debugger->breakpoints, *address);
    VEC_FREE(&search->held);
    VEC_FREE(&search->passed);
    buffer_free(&search->error);
}
