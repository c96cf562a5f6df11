/* The call stack as remarks. */
#include "analysis/explain/explain.h"

#include <inttypes.h>

enum {
    MAX_CYCLE = 4,  /* the most calls in one round of a recursion that is folded */
    MIN_ROUNDS = 3, /* fewer are listed in full */
    MAX_LINES = 12,
};

struct listing {
    struct diagnostics *all;
    struct diagnostic *to;
    const struct program *program;
    const struct call_stack *calls;
};

/* Lists the place `pc`, which lies `depth` remembered calls deep. */
static void add_frame(const struct listing *listing, size_t depth, uint32_t pc)
{
    const struct program *program = listing->program;
    uint32_t function = depth > 0 ? listing->calls->frames.items[depth - 1].callee : program->entry;
    struct buffer name = {0};
    if (depth == 0 && listing->calls->forgotten > 0)
        program_name_address(&name, program, pc);
    else if (depth == 0 && !program_symbol_before(program, function))
        buffer_add_string(&name, "the main program");
    else
        program_name_address(&name, program, function);
    diagnostics_remark(listing->all, listing->to, REMARK_FRAME,
                       span_outermost(program_span_at(program, pc)), "%s", buffer_string(&name));
    buffer_free(&name);
}

/* How many times the innermost `cycle` of the first `depth` calls comes in a row. */
static size_t count_rounds(const struct frame frames[], size_t depth, size_t cycle)
{
    size_t same = cycle;
    while (same < depth && frames[depth - 1 - same].site == frames[depth - 1 - same + cycle].site)
        same++;
    return same / cycle;
}

/* Lists the innermost of the first `depth` calls, or one round of a recursion and a count of the
 * others. Returns the depth that is left. */
static size_t add_calls(const struct listing *listing, size_t depth, size_t *lines)
{
    const struct frame *frames = listing->calls->frames.items;
    size_t cycle = 1;
    while (cycle <= MAX_CYCLE && count_rounds(frames, depth, cycle) < MIN_ROUNDS)
        cycle++;
    size_t rounds = cycle <= MAX_CYCLE ? count_rounds(frames, depth, cycle) : 1;
    if (rounds == 1)
        cycle = 1;
    for (size_t i = 1; i <= cycle; i++)
        add_frame(listing, depth - i, frames[depth - i].site);
    if (rounds > 1 && cycle == 1)
        diagnostics_remark(listing->all, listing->to, REMARK_ITEM, NOWHERE,
                           "... the same call %zu more times", rounds - 1);
    else if (rounds > 1)
        diagnostics_remark(listing->all, listing->to, REMARK_ITEM, NOWHERE,
                           "... the same %zu calls %zu more times", cycle, rounds - 1);
    *lines += cycle + (rounds > 1);
    return depth - cycle * rounds;
}

void explain_calls(struct diagnostics *all, struct diagnostic *to, const struct program *program,
                   const struct call_stack *calls, uint32_t pc)
{
    size_t depth = calls->frames.count;
    /* A program that was called by a tool has no place in its outermost frame. */
    size_t outermost = depth > 0 && !program_statement_at(program, calls->frames.items[0].site);
    if (depth <= outermost)
        return;
    const struct listing listing = {all, to, program, calls};
    diagnostics_remark(all, to, REMARK_NOTE, NOWHERE, "the calls that led here, latest first:");
    add_frame(&listing, depth, pc);
    for (size_t lines = 0; depth > outermost && (lines < MAX_LINES || depth == 1);)
        depth = add_calls(&listing, depth, &lines);

    if (calls->forgotten > 0 || depth > outermost)
        diagnostics_remark(all, to, REMARK_ITEM, NOWHERE, "... and %" PRIu64 " earlier calls",
                           calls->forgotten + depth);
}
