#include "analysis/explain/repetition.h"

enum {
    MAX_LOOPS_IN_A_CALL = 256,
    MAX_CYCLE = 64, /* calls in one round of a recursion */
};

struct running_loop {
    struct loop loop;
    uint64_t depth;
    uint64_t first_step, last_step; /* at which it went back */
    uint64_t longest_pass;          /* in steps; 0 until it has gone back twice */
};

static uint64_t half_of_stretch(const struct repetitions *all)
{
    return (all->last_step - all->first_step) / 2;
}

void repetitions_note_step(struct repetitions *all, uint64_t step, uint64_t depth)
{
    while (all->loops.count > 0 && VEC_LAST(&all->loops)->depth > depth)
        all->loops.count--;
    if (step <= all->first_step + half_of_stretch(all) || depth < all->least_depth)
        all->least_depth = depth;
}

void repetitions_note_pass(struct repetitions *all, uint64_t step, uint64_t depth, struct loop loop)
{
    size_t others = 0;
    for (size_t i = all->loops.count; i > 0 && all->loops.items[i - 1].depth == depth; i--) {
        struct running_loop *known = &all->loops.items[i - 1];
        if (known->loop.tail == loop.tail && known->loop.head == loop.head) {
            if (step - known->last_step > known->longest_pass)
                known->longest_pass = step - known->last_step;
            known->last_step = step;
            return;
        }
        others++;
    }
    /* Past the limit, or out of memory, the explanation only says less. */
    if (others < MAX_LOOPS_IN_A_CALL)
        (void)VEC_PUSH(&all->loops, (struct running_loop){loop, depth, step, step});
}

/* The outermost of the newest `count` calls that entered a function which was running already. */
static struct recursion find_recursion(const struct call_stack *calls, uint64_t count)
{
    const struct frame *frames = calls->frames.items;
    size_t first = count < calls->frames.count ? calls->frames.count - (size_t)count : 0;
    for (size_t i = first; i < calls->frames.count; i++) {
        for (size_t back = 1; back <= i && back <= MAX_CYCLE; back++) {
            if (frames[i - back].callee == frames[i].callee)
                return (struct recursion){frames[i].site, frames[i].callee,
                                          .pushes = frames[i - back].sp != frames[i].sp};
        }
    }
    return (struct recursion){NO_PC};
}

/* The depth from which `function` was first called. */
static uint64_t depth_of_caller(const struct call_stack *calls, uint32_t function)
{
    size_t i = 0;
    while (calls->frames.items[i].callee != function)
        i++;
    return calls->forgotten + i;
}

/* Whether the call that `running` belongs to stands inside it. */
static bool is_inside(const struct evidence *evidence, const struct running_loop *running)
{
    const struct call_stack *calls = &evidence->calls;
    uint32_t pc = evidence->now.pc;
    if (running->depth >= calls->forgotten && running->depth < calls_depth(calls))
        pc = calls->frames.items[running->depth - calls->forgotten].site;
    return pc >= running->loop.head && pc <= running->loop.tail;
}

/* A loop has ended, or is held up by something within it, once it is long overdue. */
static bool is_going_round(const struct repetitions *all, const struct evidence *evidence,
                           const struct running_loop *running)
{
    if (running->longest_pass > 0)
        return all->last_step - running->last_step <= 2 * running->longest_pass;
    return running->last_step >= all->last_step / 2 && is_inside(evidence, running);
}

/* More steps than one level of the recursion takes, going by the newest levels or by all. */
static uint64_t level_steps(const struct repetitions *all, uint64_t new_levels, uint64_t levels)
{
    uint64_t steps = half_of_stretch(all);
    if (new_levels > 2)
        steps = 2 * steps / new_levels;
    if (4 * all->last_step / levels < steps)
        steps = 4 * all->last_step / levels;
    return steps;
}

static uint32_t width_of(struct loop loop)
{
    return loop.tail - loop.head;
}

/* Each level of a recursion may have a loop that ends. A loop is to blame instead if it lies round
 * the recursion, or if it has gone on for longer than a level takes. */
static bool outlasts(const struct running_loop *running, uint64_t caller_depth, uint64_t steps)
{
    return running->longest_pass > 0 &&
           (running->depth <= caller_depth || running->last_step - running->first_step >= steps);
}

void repetitions_blame(const struct repetitions *all, struct evidence *evidence)
{
    const struct call_stack *calls = &evidence->calls;
    uint64_t depth = calls_depth(calls), caller_depth = 0, steps = 0;
    uint64_t new_levels = depth > all->least_depth ? depth - all->least_depth : 0;
    struct recursion recursion = find_recursion(calls, new_levels);
    bool recurses = recursion.site != NO_PC;
    if (recurses) {
        caller_depth = depth_of_caller(calls, recursion.function);
        steps = level_steps(all, new_levels, depth - caller_depth);
    }

    /* The widest loop of the outermost call holds all the others. */
    const struct running_loop *blamed = NULL;
    VEC_EACH(const struct running_loop, running, &all->loops) {
        if (running->depth > depth || (blamed && running->depth > blamed->depth))
            break;
        if (!is_going_round(all, evidence, running) ||
            (recurses && !outlasts(running, caller_depth, steps)))
            continue;
        if (!blamed || width_of(running->loop) > width_of(blamed->loop))
            blamed = running;
    }
    if (blamed)
        evidence->loop = blamed->loop;
    else
        evidence->recursion = recursion;
}

void repetitions_free(struct repetitions *all)
{
    VEC_FREE(&all->loops);
}
