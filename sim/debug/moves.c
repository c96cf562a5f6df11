#include "debug/moves.h"

static struct outcome search(struct debugger *debugger, struct goal goal, enum direction direction)
{
    if (direction == FORWARD)
        return search_forward(debugger, &goal);
    return search_backward(debugger, &goal, timeline_first(debugger->timeline));
}

static bool goes_on(const struct debugger *debugger, struct outcome outcome)
{
    return outcome.reason == REASON_ARRIVED && !debugger->broken;
}

/* Leaves the calls deeper than `depth`, at full speed: by their return, or by their call. Going
 * back, it stops in the call's delay slot if `to_slot`. */
static struct outcome move_out(struct debugger *debugger, uint64_t depth, enum direction direction,
                               bool to_slot)
{
    const struct call_stack *calls = &debugger_machine(debugger)->calls;
    if (direction == FORWARD)
        return search(debugger, (struct goal){GOAL_RETURN, depth}, FORWARD);
    /* In the delay slot of a return the call has left the stack already. */
    if (calls_depth(calls) <= depth) {
        struct outcome outcome = search(debugger, (struct goal){GOAL_INSTRUCTION}, BACKWARD);
        if (!goes_on(debugger, outcome) || calls_depth(calls) <= depth)
            return outcome;
    }
    size_t index = depth > calls->forgotten ? (size_t)(depth - calls->forgotten) : 0;
    uint32_t call[] = {calls->frames.items[index].site, calls->frames.items[index].site + 4};
    return search(debugger, (struct goal){GOAL_CALL, calls->forgotten + index, call, 1U + to_slot},
                  BACKWARD);
}

static struct outcome move_over(struct debugger *debugger, bool by_line, enum direction direction)
{
    const struct machine *machine = debugger_machine(debugger);
    struct goal goal = {by_line ? GOAL_WHOLE_LINE : GOAL_INSTRUCTION, search_depth(machine)};
    for (;;) {
        struct outcome outcome = search(debugger, goal, direction);
        while (goes_on(debugger, outcome) && search_depth(machine) > goal.depth)
            outcome = move_out(debugger, goal.depth, direction, machine->program->delay_slots);
        if (!goes_on(debugger, outcome) || !by_line ||
            atlas_starts_line(machine->program, machine->now.pc, true))
            return outcome;
        goal.depth = search_depth(machine);
    }
}

bool move_out_leaves_handler(const struct debugger *debugger)
{
    return debugger_in_handler(debugger, search_depth(debugger_machine(debugger)));
}

static struct outcome move_out_of_handler(struct debugger *debugger, enum direction direction)
{
    struct outcome outcome;
    do
        outcome = move_over(debugger, false, direction);
    while (goes_on(debugger, outcome) && move_out_leaves_handler(debugger));
    return outcome;
}

struct outcome move_by(struct debugger *debugger, enum stride stride, enum direction direction)
{
    switch (stride) {
    case STRIDE_INSTRUCTION:
        return search(debugger, (struct goal){GOAL_INSTRUCTION}, direction);
    case STRIDE_LINE:
        return search(debugger, (struct goal){GOAL_LINE}, direction);
    case STRIDE_INSTRUCTION_OVER:
    case STRIDE_LINE_OVER:
        return move_over(debugger, stride == STRIDE_LINE_OVER, direction);
    case STRIDE_OUT:
        if (move_out_leaves_handler(debugger))
            return move_out_of_handler(debugger, direction);
        return move_out(debugger, search_depth(debugger_machine(debugger)) - 1, direction, false);
    default:
        return search(debugger, (struct goal){GOAL_NONE}, direction);
    }
}

static struct outcome move_past_loop(struct debugger *debugger)
{
    const struct machine *machine = debugger_machine(debugger);
    uint32_t pc = machine->now.pc;
    uint64_t depth = search_depth(machine);
    struct outcome outcome;
    do
        outcome = move_over(debugger, true, FORWARD);
    while (goes_on(debugger, outcome) && machine->now.pc <= pc && search_depth(machine) >= depth);
    return outcome;
}

/* The address of the function that is running; 0 outside every call. */
static uint32_t running_function(const struct machine *machine)
{
    return machine->calls.frames.count > 0 ? VEC_LAST(&machine->calls.frames)->callee : 0;
}

struct outcome move_until(struct debugger *debugger, const struct location *location)
{
    if (!location)
        return move_past_loop(debugger);
    const struct machine *machine = debugger_machine(debugger);
    uint64_t depth = search_depth(machine);
    uint32_t function = running_function(machine);
    struct goal goal = {depth > 0 ? GOAL_RETURN : GOAL_NONE, depth - 1, location->addresses.items,
                        location->addresses.count};
    struct outcome outcome;
    do
        outcome = search(debugger, goal, FORWARD);
    while (goes_on(debugger, outcome) && search_depth(machine) > depth &&
           running_function(machine) == function);
    return outcome;
}

struct outcome move_to_origin(struct debugger *debugger, struct place place)
{
    struct timeline *timeline = debugger->timeline;
    uint64_t present = timeline_now(timeline), first = timeline_first(timeline);
    const char *command = NULL;
    VEC_EACH(const struct edit, edit, &debugger->edits) {
        if (edit->step >= first && edit->step <= present && place_overlaps(edit->place, place)) {
            first = edit->step;
            command = edit->command;
        }
    }
    struct value now = {0}, then = {0};
    place_read(timeline->machine, place, &now);
    struct watch watch = watch_make(place, false, true);
    struct outcome outcome =
        search_backward(debugger, &(struct goal){GOAL_WRITE, .watch = &watch}, first);
    /* A device may have changed it since the edit, and no watch sees that. */
    if (outcome.reason == REASON_NO_HISTORY && command && !debugger->broken &&
        place_read(timeline->machine, place, &then) && then.bits == now.bits)
        outcome =
            (struct outcome){REASON_EDIT, .command = command, .step = first, .backward = true};
    else if (outcome.reason != REASON_ORIGIN && !debugger->broken)
        debugger_require(debugger, timeline_seek(timeline, present));
    diagnostics_free(debugger->findings);
    return outcome;
}

struct outcome move_to_step(struct debugger *debugger, uint64_t step)
{
    struct timeline *timeline = debugger->timeline;
    if (step > timeline_now(timeline))
        return search(debugger, (struct goal){GOAL_NONE, .step = step}, FORWARD);
    uint64_t first = timeline_first(timeline);
    debugger_require(debugger, timeline_seek(timeline, step < first ? first : step));
    diagnostics_free(debugger->findings);
    return (struct outcome){step < first ? REASON_NO_HISTORY : REASON_ARRIVED};
}

struct outcome move_instructions(struct debugger *debugger, uint64_t count,
                                 enum direction direction)
{
    uint64_t now = timeline_now(debugger->timeline), first = timeline_first(debugger->timeline);
    if (direction == FORWARD)
        return move_to_step(debugger, count < NO_STEP_LIMIT - now ? now + count : NO_STEP_LIMIT);
    bool within = count <= now - first;
    struct outcome outcome =
        search_backward(debugger, &(struct goal){GOAL_NONE}, within ? now - count : first);
    if (within && outcome.reason == REASON_NO_HISTORY)
        outcome.reason = REASON_ARRIVED;
    return outcome;
}
