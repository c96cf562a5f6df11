#include "judge/similarity/inlining.h"

enum {
    MOST_ROUNDS = 4
};

/* Of a routine that is called from several places. It is the limit on accesses that real code
 * meets, since dead instructions do not change their number. */
enum {
    MOST_INLINED_ACCESSES = 10,
    MOST_INLINED_OPERATIONS = 200,
};

/* What inlining needs to know of an operation. */
struct inlining {
    uint32_t callers;
    uint32_t straight; /* how many operations lead from here to a return, or NO_INDEX */
    uint32_t accesses; /* how many of them are syscalls, or use memory other than the stack */
    uint32_t moved;    /* its index afterwards */
};

/* How many operations take the place of a call; NO_INDEX if it stays. */
static uint32_t inlined_size(const struct flow_operation *call, const struct inlining facts[])
{
    if (call->opcode != DO_CALL || call->target == NO_INDEX)
        return NO_INDEX;
    const struct inlining *callee = &facts[call->target];
    bool fits = callee->callers == 1 || (callee->straight <= MOST_INLINED_OPERATIONS &&
                                         callee->accesses <= MOST_INLINED_ACCESSES);
    return fits && callee->straight > 0 ? callee->straight : NO_INDEX;
}

/* Returns how many operations there will be, or 0 if there is nothing to inline. */
static size_t plan_inlining(const struct operations *in, struct inlining facts[])
{
    uint32_t straight = NO_INDEX, accesses = 0;
    for (size_t i = in->list.count; i-- > 0;) {
        const struct flow_operation *operation = &in->list.items[i];
        if (opcode_ends_block(operation->opcode)) {
            straight = operation->opcode == DO_RETURN ? 0 : NO_INDEX;
            accesses = 0;
        } else if (straight != NO_INDEX) {
            straight++;
            accesses += operation->opcode == DO_SYSCALL ||
                        (operation->width > 0 && operation->inputs[0] != REG_SP);
        }
        facts[i].straight = straight;
        facts[i].accesses = accesses;
        if (operation->opcode == DO_CALL && operation->target != NO_INDEX)
            facts[operation->target].callers++;
    }
    size_t count = 0;
    bool any = false;
    for (size_t i = 0; i < in->list.count && count <= MOST_OPERATIONS; i++) {
        uint32_t size = inlined_size(&in->list.items[i], facts);
        facts[i].moved = (uint32_t)count;
        count += size == NO_INDEX ? 1 : size;
        any |= size != NO_INDEX;
    }
    return any ? count : 0;
}

/* Returns whether it changed anything, in which case another routine may have become straight. */
static bool inline_once(struct operations *in, struct inlining facts[])
{
    size_t count = plan_inlining(in, facts);
    if (count == 0 || count > MOST_OPERATIONS)
        return false;
    struct operations out = {.entry = in->entry == NO_INDEX ? NO_INDEX : facts[in->entry].moved};
    if (!VEC_RESERVE(&out.list, count)) {
        in->failed = true;
        return false;
    }
    VEC_EACH(const struct flow_operation, operation, &in->list) {
        uint32_t size = inlined_size(operation, facts);
        if (size == NO_INDEX) {
            struct flow_operation *copy = &out.list.items[out.list.count++];
            *copy = *operation;
            if (copy->target != NO_INDEX)
                copy->target = facts[copy->target].moved;
            continue;
        }
        for (uint32_t i = 0; i < size; i++) {
            struct flow_operation *copy = &out.list.items[out.list.count++];
            *copy = in->list.items[operation->target + i];
            copy->labelled = i == 0 && operation->labelled;
            if (facts[operation->target].callers > 1)
                copy->line = operation->line;
        }
    }
    VEC_FREE(&in->list);
    *in = out;
    return true;
}

void inline_routines(struct operations *operations)
{
    bool changed = !operations->failed && !operations->overflowed && operations->list.count > 0;
    for (size_t round = 0; changed && round < MOST_ROUNDS; round++) {
        struct inlining *facts = calloc(operations->list.count, sizeof *facts);
        operations->failed |= !facts;
        changed = facts && inline_once(operations, facts);
        free(facts);
    }
}
