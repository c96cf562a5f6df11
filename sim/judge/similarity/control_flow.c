#include "judge/similarity/control_flow.h"

#include "system/syscalls.h"

enum {
    MOST_ROUTINE_STEPS = 20000000 /* operations looked at, for all routines together */
};

#define BIT(variable) ((variable) < 64 ? UINT64_C(1) << ((variable) % 64) : 0)
#define RETURN_REGISTERS (BIT(REG_V0) | BIT(REG_V1) | BIT(REG_F0))

/* The general registers, on the first way that was found to an operation. That is no proof of what
 * they hold, but good enough for the stack pointer and the number of a service. */
struct path {
    uint32_t at;
    uint32_t values[32];
    uint64_t known, on_stack; /* bits; one on the stack is relative to the routine's first $sp */
};

struct operation_facts {
    bool seen, leads, is_entry, is_jumped_to;
    uint8_t stack_variable; /* that a load or store means, or 0 */
    uint32_t stack_change;  /* by the routine that starts here */
    uint32_t root, block;
};

struct tracer {
    struct operations *operations;
    struct operation_facts *facts;
    VEC(uint32_t) order; /* the operations, as they were reached */
    VEC(uint32_t) callees;
    VEC(struct path) paths;
    uint32_t root;
    bool failed;
};

static bool ends_path(const struct flow_operation *operation)
{
    if (operation->opcode == DO_SYSCALL)
        return operation->number == SYSCALL_exit || operation->number == SYSCALL_exit2;
    return operation->opcode == DO_RETURN || operation->opcode == DO_JUMP;
}

static void follow_computation(struct path *path, const struct flow_operation *operation)
{
    uint32_t inputs[2] = {0};
    bool known = true, on_stack = false;
    for (size_t i = 0; i < 2; i++) {
        unsigned variable = operation->inputs[i];
        if (variable < 32) {
            inputs[i] = path->values[variable];
            on_stack |= (path->on_stack & BIT(variable)) != 0;
        } else if (variable == VARIABLE_NUMBER) {
            inputs[i] = operation->number;
        }
        known &= variable == VARIABLE_NUMBER || variable == VARIABLE_NONE ||
                 (path->known & BIT(variable));
    }
    unsigned output = operation->output;
    known = known && opcode_compute(operation->opcode, inputs[0], inputs[1], &path->values[output]);
    path->known &= ~BIT(output);
    path->on_stack &= ~BIT(output);
    if (known || output == REG_SP)
        path->known |= BIT(output);
    if ((known && on_stack) || output == REG_SP)
        path->on_stack |= BIT(output);
}

static void follow(struct tracer *tracer, struct path *path, struct flow_operation *operation)
{
    /* Past a label, any other pointer into the stack may be one that walks along an array. */
    if (operation->labelled)
        path->on_stack &= BIT(REG_SP) | BIT(REG_FP);
    unsigned base = operation->inputs[0];
    if (operation->width && path->on_stack & BIT(base)) {
        uint32_t place = path->values[base] + operation->number + (UINT32_C(1) << 31);
        tracer->facts[path->at].stack_variable =
            (uint8_t)(VARIABLE_STACK + place % STACK_VARIABLES);
    }
    if (operation->opcode == DO_SYSCALL) {
        operation->number = path->known & BIT(REG_V0) ? path->values[REG_V0] : 0;
    } else if (operation->opcode == DO_CALL) {
        path->known &= ~BIT(REG_V0);
        if (operation->target != NO_INDEX) {
            path->values[REG_SP] += tracer->facts[operation->target].stack_change;
            tracer->failed |= !VEC_PUSH(&tracer->callees, operation->target);
        }
    } else if (operation->output < 32) {
        follow_computation(path, operation);
    }
}

static void trace_path(struct tracer *tracer, struct path path, uint32_t entry)
{
    tracer->facts[path.at].leads = true;
    for (; path.at < tracer->operations->list.count; path.at++) {
        struct flow_operation *operation = &tracer->operations->list.items[path.at];
        if (tracer->facts[path.at].seen)
            return;
        tracer->facts[path.at].seen = true;
        tracer->facts[path.at].root = tracer->root;
        tracer->failed |= !VEC_PUSH(&tracer->order, path.at);
        follow(tracer, &path, operation);
        if (operation->opcode == DO_RETURN)
            tracer->facts[entry].stack_change = path.values[REG_SP];
        if (operation->opcode != DO_CALL && operation->target != NO_INDEX) {
            struct path taken = path;
            taken.at = operation->target;
            tracer->failed |= !VEC_PUSH(&tracer->paths, taken);
        }
        if (ends_path(operation))
            return;
        if (opcode_ends_block(operation->opcode))
            tracer->facts[path.at + 1].leads = true;
    }
}

/* Traces the routine at `entry`, and those that it calls. */
static void trace_from(struct tracer *tracer, uint32_t entry)
{
    tracer->root = entry;
    tracer->failed |= !VEC_PUSH(&tracer->callees, entry);
    while (tracer->callees.count > 0) {
        entry = tracer->callees.items[--tracer->callees.count];
        tracer->facts[entry].is_entry = true;
        struct path start = {entry, .known = BIT(REG_ZERO) | BIT(REG_SP), .on_stack = BIT(REG_SP)};
        trace_path(tracer, start, entry);
        while (tracer->paths.count > 0)
            trace_path(tracer, tracer->paths.items[--tracer->paths.count], entry);
    }
}

/* Whether no other code can come to the operation, except by a call. */
static bool is_detached(const struct tracer *tracer, uint32_t index)
{
    return !tracer->facts[index].is_jumped_to &&
           (index == 0 || tracer->facts[index - 1].seen ||
            ends_path(&tracer->operations->list.items[index - 1]));
}

/* A routine that nothing calls is best traced from its start, which is usually detached. */
static void trace_all(struct tracer *tracer, bool keep_all)
{
    const struct operations *operations = tracer->operations;
    tracer->order.count = 0;
    bool may_run = true;
    for (size_t i = 0; i < operations->list.count; i++) {
        const struct flow_operation *operation = &operations->list.items[i];
        tracer->facts[i].seen = false;
        may_run |= operation->labelled;
        if (may_run && operation->opcode != DO_CALL && operation->target != NO_INDEX)
            tracer->facts[operation->target].is_jumped_to = true;
        may_run &= !ends_path(operation);
    }
    if (operations->entry != NO_INDEX)
        trace_from(tracer, operations->entry);
    for (uint32_t i = 0; i < operations->list.count; i++) {
        if (!tracer->facts[i].seen && operations->list.items[i].labelled && is_detached(tracer, i))
            trace_from(tracer, i);
    }
    for (uint32_t i = 0; i < operations->list.count; i++) {
        if (!tracer->facts[i].seen && (keep_all || operations->list.items[i].labelled))
            trace_from(tracer, i);
    }
}

static void use_stack_variable(struct flow_operation *access, uint8_t variable)
{
    if (access->opcode == DO_STORE) {
        access->output = variable;
        access->inputs[0] = access->inputs[1];
    } else {
        access->inputs[0] = variable;
    }
    access->inputs[1] = VARIABLE_NONE;
    access->opcode = DO_COPY;
}

static void make_blocks(struct control_flow *flow, struct tracer *tracer)
{
    struct flow_operation *operations = tracer->operations->list.items;
    struct operation_facts *facts = tracer->facts;
    VEC_EACH(const uint32_t, index, &tracer->order) {
        struct block block = {*index, *index, {NO_INDEX, NO_INDEX}, NO_INDEX};
        block.root = facts[*index].root;
        block.is_entry = facts[*index].is_entry;
        if ((facts[*index].leads || flow->blocks.count == 0) && !VEC_PUSH(&flow->blocks, block)) {
            flow->failed = true;
            return;
        }
        VEC_LAST(&flow->blocks)->last = *index;
        facts[*index].block = (uint32_t)flow->blocks.count - 1;
        if (facts[*index].stack_variable)
            use_stack_variable(&operations[*index], facts[*index].stack_variable);
    }
    VEC_EACH(struct block, block, &flow->blocks) {
        const struct flow_operation *last = &operations[block->last];
        if (!ends_path(last) && facts[block->last + 1].seen)
            block->next[0] = facts[block->last + 1].block;
        if (last->target != NO_INDEX && last->opcode == DO_CALL)
            block->callee = facts[last->target].block;
        else if (last->target != NO_INDEX)
            block->next[1] = facts[last->target].block;
    }
}

/* Counts each block in the lists that it belongs to or, if they have their room, puts it there. */
static void enter_in_lists(struct control_flow *flow, bool have_room)
{
    struct block *blocks = flow->blocks.items;
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        const uint32_t others[] = {blocks[i].next[0], blocks[i].next[1], blocks[i].callee};
        for (size_t k = 0; k < COUNT_OF(others); k++) {
            if (others[k] == NO_INDEX)
                continue;
            struct block_list *list =
                k < 2 ? &blocks[others[k]].predecessors : &blocks[others[k]].callers;
            if (have_room)
                flow->lists.items[list->first + list->count] = i;
            list->count++;
        }
    }
}

static void list_predecessors_and_callers(struct control_flow *flow)
{
    enter_in_lists(flow, false);
    uint32_t total = 0;
    VEC_EACH(struct block, block, &flow->blocks) {
        uint32_t count = block->predecessors.count + block->callers.count;
        block->callers = (struct block_list){total + block->predecessors.count};
        block->predecessors = (struct block_list){total};
        total += count;
    }
    flow->failed |= !VEC_RESERVE(&flow->lists, (size_t)total + 1);
    if (flow->failed)
        return;
    flow->lists.count = total;
    enter_in_lists(flow, true);
}

struct routine_walk {
    const struct flow_operation *operations;
    uint32_t *visitor; /* for each block, one more than the last routine that came to it */
    uint32_t *pending;
    size_t steps;
    uint64_t written, saved, loaded; /* saved on the stack before they were written */
};

static void note_registers(struct routine_walk *walk, const struct control_flow *flow,
                           const struct block *block)
{
    for (uint32_t i = block->first; i <= block->last; i++, walk->steps++) {
        const struct flow_operation *operation = &walk->operations[i];
        const struct syscall_info *service =
            operation->opcode == DO_SYSCALL ? syscall_find(operation->number) : NULL;
        if (operation->output >= VARIABLE_STACK)
            walk->saved |= BIT(operation->inputs[0]) & ~walk->written;
        if (operation->inputs[0] >= VARIABLE_STACK)
            walk->loaded |= BIT(operation->output);
        walk->written |= BIT(operation->output);
        if (service && service->writes[0] != REG_ZERO)
            walk->written |= BIT(service->writes[0]);
    }
    if (block->callee != NO_INDEX)
        walk->written |= flow->blocks.items[block->callee].changes;
    else if (walk->operations[block->last].opcode == DO_CALL)
        walk->written |= RETURN_REGISTERS;
}

/* Adds to what the routine changes, and returns whether that grew. */
static bool walk_routine(struct routine_walk *walk, struct control_flow *flow, uint32_t entry,
                         bool lists_returns)
{
    struct block *routine = &flow->blocks.items[entry];
    if (lists_returns)
        routine->returns.first = (uint32_t)flow->lists.count;
    walk->written = walk->saved = walk->loaded = 0;
    walk->pending[0] = entry;
    walk->visitor[entry] = entry + 1;
    for (size_t taken = 0, count = 1; taken < count; taken++) {
        struct block *block = &flow->blocks.items[walk->pending[taken]];
        block->is_called = true;
        note_registers(walk, flow, block);
        if (lists_returns && walk->operations[block->last].opcode == DO_RETURN) {
            flow->failed |= !VEC_PUSH(&flow->lists, walk->pending[taken]);
            routine->returns.count++;
        }
        for (size_t k = 0; k < 2; k++) {
            if (block->next[k] != NO_INDEX && walk->visitor[block->next[k]] != entry + 1) {
                walk->visitor[block->next[k]] = entry + 1;
                walk->pending[count++] = block->next[k];
            }
        }
    }
    uint64_t before = routine->changes;
    routine->changes |= walk->written & ~(walk->saved & walk->loaded) & ~BIT(REG_SP);
    return routine->changes != before;
}

static void describe_routines(struct control_flow *flow, const struct operations *operations)
{
    size_t count = flow->blocks.count;
    struct routine_walk walk = {operations->list.items, calloc(count + 1, sizeof(uint32_t)),
                                calloc(count + 1, sizeof(uint32_t))};
    flow->failed |= !walk.visitor || !walk.pending;
    for (bool first = true, grew = !flow->failed; grew; first = false) {
        grew = false;
        memset(walk.visitor, 0, count * sizeof *walk.visitor);
        for (uint32_t i = (uint32_t)count; i-- > 0 && !flow->overflowed;) {
            if (flow->blocks.items[i].callers.count > 0)
                grew |= walk_routine(&walk, flow, i, first);
            flow->overflowed = walk.steps > MOST_ROUTINE_STEPS;
        }
    }
    free(walk.visitor);
    free(walk.pending);
}

struct control_flow control_flow_of(struct operations *operations, bool keep_all)
{
    struct control_flow flow = {0};
    struct tracer tracer = {operations, calloc(operations->list.count + 1, sizeof *tracer.facts)};
    if (tracer.facts) {
        /* The first time only finds how far each routine moves $sp, as by popping its arguments. */
        trace_all(&tracer, keep_all);
        trace_all(&tracer, keep_all);
    }
    flow.failed = !tracer.facts || tracer.failed;
    if (!flow.failed)
        make_blocks(&flow, &tracer);
    if (!flow.failed)
        list_predecessors_and_callers(&flow);
    if (!flow.failed)
        describe_routines(&flow, operations);
    free(tracer.facts);
    VEC_FREE(&tracer.order);
    VEC_FREE(&tracer.callees);
    VEC_FREE(&tracer.paths);
    return flow;
}

void control_flow_free(struct control_flow *flow)
{
    VEC_FREE(&flow->blocks);
    VEC_FREE(&flow->lists);
}

bool control_flow_call_changes(const struct control_flow *flow, const struct block *block,
                               unsigned variable)
{
    if (block->callee == NO_INDEX)
        return (RETURN_REGISTERS & BIT(variable)) != 0;
    return (flow->blocks.items[block->callee].changes & BIT(variable)) != 0;
}
