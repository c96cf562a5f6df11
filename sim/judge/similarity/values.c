#include "judge/similarity/values.h"

#include "system/syscalls.h"

enum {
    MOST_VALUES = 1000000,
    MOST_LINKS = 8000000,
    MOST_BLOCKS = 50000,
};

/* The values of the variables as a block starts and as it ends. Value 0 is the constant 0, which
 * only $zero has, so here 0 means that nothing has asked for the variable or written it. */
struct block_variables {
    uint32_t at_start[VARIABLE_COUNT], written[VARIABLE_COUNT];
    uint32_t call; /* the value of the call that ends it */
};

struct builder {
    const struct operations *operations;
    const struct control_flow *flow;
    struct values *values;
    struct block_variables *variables;
};

static struct flow_value blank_value(enum opcode opcode, uint32_t block, uint32_t line)
{
    return (struct flow_value){(uint8_t)opcode, VARIABLE_NONE,
                               .inputs = {NO_INDEX, NO_INDEX, NO_INDEX}, .block = block,
                               .line = line};
}

static uint32_t add(struct values *values, struct flow_value value)
{
    values->overflowed |= values->list.count >= MOST_VALUES;
    if (values->overflowed)
        return 0;
    if (VEC_PUSH(&values->list, value))
        return (uint32_t)values->list.count - 1;
    values->failed = true;
    return 0;
}

uint32_t values_add_constant(struct values *values, uint32_t number, const struct symbol *anchor)
{
    struct flow_value constant = blank_value(DO_CONSTANT, NO_INDEX, NO_INDEX);
    constant.number = number;
    constant.anchor = anchor;
    return add(values, constant);
}

/* A value whose links are found later, so that following a variable back needs no recursion. */
static uint32_t add_unlinked(struct builder *builder, enum opcode opcode, uint32_t block,
                             unsigned variable)
{
    struct flow_value value = blank_value(opcode, block, NO_INDEX);
    value.variable = (uint8_t)variable;
    return add(builder->values, value);
}

/* The variable's value after as much of the block as has been built. */
static uint32_t read_variable(struct builder *builder, uint32_t block, unsigned variable)
{
    if (variable == VARIABLE_NONE)
        return NO_INDEX;
    struct block_variables *variables = &builder->variables[block];
    if (variable == REG_ZERO || variables->written[variable])
        return variables->written[variable];
    if (!variables->at_start[variable])
        variables->at_start[variable] = add_unlinked(builder, DO_MERGE, block, variable);
    return variables->at_start[variable];
}

static uint32_t write_variable(struct builder *builder, unsigned variable, struct flow_value value)
{
    value.variable = (uint8_t)variable;
    uint32_t index = add(builder->values, value);
    if (variable != VARIABLE_NONE)
        builder->variables[value.block].written[variable] = index;
    return index;
}

static uint32_t build_syscall(struct builder *builder, struct flow_value value)
{
    /* The table has no arguments for a note, which phobos does not play. */
    static const uint8_t usual[MAX_SYSCALL_REGS] = {REG_A0, REG_A1, REG_A2};
    const struct syscall_info *service = syscall_find(value.number);
    bool is_note = value.number == SYSCALL_midi || value.number == SYSCALL_midi_wait;
    const uint8_t *reads = service && !is_note ? service->reads : usual;
    for (size_t i = 0; i < MAX_SYSCALL_REGS && reads[i] != REG_ZERO; i++)
        value.inputs[i] = read_variable(builder, value.block, reads[i]);
    uint32_t syscall = add(builder->values, value);
    value.opcode = DO_ANSWER;
    for (size_t i = 0; service && i < MAX_SYSCALL_REGS && service->writes[i] != REG_ZERO; i++)
        write_variable(builder, service->writes[i], value);
    return syscall;
}

/* Only the convention says what is passed to or from code that is not there. */
static void hand_over(struct builder *builder, const struct flow_value *event, unsigned reg,
                      uint32_t call)
{
    struct flow_value argument = blank_value(DO_ARGUMENT, event->block, event->line);
    argument.inputs[0] = read_variable(builder, event->block, reg);
    argument.call = call;
    argument.is_effect = true;
    add(builder->values, argument);
}

static uint32_t build_return(struct builder *builder, struct flow_value value)
{
    if (!builder->flow->blocks.items[value.block].is_called) {
        hand_over(builder, &value, REG_V1, NO_INDEX);
        hand_over(builder, &value, REG_F0, NO_INDEX);
    }
    value.inputs[0] = read_variable(builder, value.block, REG_V0);
    return add(builder->values, value);
}

static uint32_t build_call(struct builder *builder, struct flow_value value)
{
    uint32_t call = add(builder->values, value);
    builder->variables[value.block].call = call;
    if (builder->flow->blocks.items[value.block].callee != NO_INDEX)
        return call;
    for (unsigned reg = REG_A0; reg <= REG_A3; reg++)
        hand_over(builder, &value, reg, call);
    return call;
}

static void build_operation(struct builder *builder, uint32_t block, uint32_t index)
{
    const struct flow_operation *operation = &builder->operations->list.items[index];
    struct values *values = builder->values;
    struct flow_value value = blank_value(operation->opcode, block, operation->line);
    for (size_t i = 0; i < MOST_INPUTS; i++) {
        if (operation->inputs[i] == VARIABLE_NUMBER)
            value.inputs[i] = values_add_constant(values, operation->number, operation->anchor);
        else
            value.inputs[i] = read_variable(builder, block, operation->inputs[i]);
    }
    if (value.opcode == DO_OTHER || value.opcode == DO_SYSCALL)
        value.number = operation->number;
    if (value.opcode == DO_LOAD || value.opcode == DO_STORE) {
        struct flow_value address = blank_value(DO_ADD, block, operation->line);
        address.inputs[0] = value.inputs[0];
        address.inputs[1] = values_add_constant(values, operation->number, NULL);
        value.inputs[0] = add(values, address);
        value.number = operation->width;
    }

    if (value.opcode == DO_SYSCALL)
        values->of_operations[index] = build_syscall(builder, value);
    else if (value.opcode == DO_CALL)
        values->of_operations[index] = build_call(builder, value);
    else if (value.opcode == DO_RETURN)
        values->of_operations[index] = build_return(builder, value);
    else if (value.opcode != DO_JUMP)
        values->of_operations[index] = write_variable(builder, operation->output, value);
}

static void add_link(struct values *values, uint32_t link)
{
    values->overflowed |= values->links.count >= MOST_LINKS;
    if (!values->overflowed && !VEC_PUSH(&values->links, link))
        values->failed = true;
}

/* Links a merge to the blocks before its own: to those with the same root, or to the strays. */
static void link_predecessors(struct builder *builder, struct flow_value merge, bool strays)
{
    const struct control_flow *flow = builder->flow;
    const struct block *block = &flow->blocks.items[merge.block];
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        uint32_t index = flow->lists.items[block->predecessors.first + i];
        const struct block *before = &flow->blocks.items[index];
        if ((before->root != block->root) != strays)
            continue;
        if (builder->operations->list.items[before->last].opcode == DO_CALL &&
            control_flow_call_changes(flow, before, merge.variable))
            add_link(builder->values, add_unlinked(builder, DO_RESULT, index, merge.variable));
        else
            add_link(builder->values, read_variable(builder, index, merge.variable));
    }
}

static void link_merge(struct builder *builder, size_t index)
{
    struct values *values = builder->values;
    struct flow_value merge = values->list.items[index];
    if (builder->flow->blocks.items[merge.block].is_entry)
        add_link(values, add_unlinked(builder, DO_PARAMETER, merge.block, merge.variable));
    link_predecessors(builder, merge, false);
    size_t first_stray = values->links.count;
    link_predecessors(builder, merge, true);
    values->list.items[index].stray_link_count = (uint32_t)(values->links.count - first_stray);
}

static void link_parameter(struct builder *builder, const struct block *block, unsigned variable)
{
    if (variable >= VARIABLE_STACK || variable == REG_SP || variable == REG_RA)
        return;
    for (uint32_t i = 0; i < block->callers.count; i++) {
        uint32_t caller = builder->flow->lists.items[block->callers.first + i];
        uint32_t call = builder->variables[caller].call;
        struct flow_value argument =
            blank_value(DO_ARGUMENT, caller, builder->values->list.items[call].line);
        argument.inputs[0] = read_variable(builder, caller, variable);
        argument.call = call;
        add_link(builder->values, add(builder->values, argument));
    }
}

static void link_result(struct builder *builder, const struct block *block, unsigned variable)
{
    if (block->callee == NO_INDEX)
        return;
    struct block_list returns = builder->flow->blocks.items[block->callee].returns;
    for (uint32_t i = 0; i < returns.count; i++)
        add_link(builder->values,
                 read_variable(builder, builder->flow->lists.items[returns.first + i], variable));
}

/* Linking a value may append others, which get their turn. */
static void link_all(struct builder *builder)
{
    struct values *values = builder->values;
    for (size_t i = 1; i < values->list.count && !values->overflowed && !values->failed; i++) {
        const struct flow_value *value = &values->list.items[i];
        uint32_t first = (uint32_t)values->links.count;
        if (value->opcode == DO_MERGE)
            link_merge(builder, i);
        else if (value->opcode == DO_PARAMETER)
            link_parameter(builder, &builder->flow->blocks.items[value->block], value->variable);
        else if (value->opcode == DO_RESULT)
            link_result(builder, &builder->flow->blocks.items[value->block], value->variable);
        values->list.items[i].first_link = first;
        values->list.items[i].link_count = (uint32_t)values->links.count - first;
    }
}

/* Makes live all that the live values lead to: by their links, and perhaps by their inputs. */
static void spread_life(struct values *values, bool by_inputs)
{
    uint32_t *pending = calloc(values->list.count + 1, sizeof *pending);
    values->failed |= !pending;
    size_t count = 0;
    for (uint32_t i = 0; pending && i < values->list.count; i++) {
        if (values->list.items[i].live)
            pending[count++] = i;
    }
    while (count > 0) {
        const struct flow_value *value = &values->list.items[pending[--count]];
        uint32_t total = value->link_count + (by_inputs ? MOST_INPUTS : 0);
        for (uint32_t i = 0; i < total; i++) {
            uint32_t used = i < value->link_count ? values->links.items[value->first_link + i]
                                                  : value->inputs[i - value->link_count];
            if (used != NO_INDEX && !values->list.items[used].live) {
                values->list.items[used].live = true;
                pending[count++] = used;
            }
        }
    }
    free(pending);
}

static bool is_stack_value(const struct flow_value *value)
{
    return value->variable >= VARIABLE_STACK;
}

/* What is put on the stack and never taken back there must be meant for other code. Here `live`
 * marks what is taken back; find_used then sets it anew. */
static void keep_pushed_values(struct values *values)
{
    VEC_EACH(const struct flow_value, value, &values->list) {
        if (value->opcode == DO_COPY && is_stack_value(&values->list.items[value->inputs[0]]))
            values->list.items[value->inputs[0]].live = true;
    }
    spread_life(values, false);
    VEC_EACH(struct flow_value, value, &values->list) {
        if (!is_stack_value(value))
            continue;
        if (value->opcode == DO_COPY && !value->live) {
            value->is_effect = true;
            value->opcode = DO_ARGUMENT;
            value->call = NO_INDEX;
        }
    }
}

static void find_used(struct values *values)
{
    bool has_output = false;
    VEC_EACH(struct flow_value, value, &values->list) {
        value->is_effect |= value->opcode == DO_STORE || opcode_is_event(value->opcode);
        has_output |= value->opcode == DO_STORE || value->opcode == DO_RETURN ||
                      (value->opcode == DO_SYSCALL && value->number != SYSCALL_exit);
    }
    /* A first exercise may just leave its answers in registers. */
    VEC_EACH(struct flow_value, value, &values->list)
        value->is_effect |= !has_output;
    values_find_live(values);
    VEC_EACH(struct flow_value, value, &values->list)
        value->used = value->live;
}

static void build_all(struct builder *builder)
{
    const struct control_flow *flow = builder->flow;
    struct values *values = builder->values;
    values_add_constant(values, 0, NULL);
    for (uint32_t i = 0; i < flow->blocks.count && !values->failed; i++) {
        for (uint32_t k = flow->blocks.items[i].first; k <= flow->blocks.items[i].last; k++)
            build_operation(builder, i, k);
    }
    link_all(builder);
    if (!values->failed && !values->overflowed) {
        keep_pushed_values(values);
        find_used(values);
    }
}

struct values values_of(const struct operations *operations, const struct control_flow *flow)
{
    struct values values = {.overflowed = flow->blocks.count > MOST_BLOCKS};
    if (values.overflowed)
        return values;
    struct block_variables *variables = calloc(flow->blocks.count + 1, sizeof *variables);
    values.of_operations = calloc(operations->list.count + 1, sizeof *values.of_operations);
    if (variables && values.of_operations && VEC_RESERVE(&values.list, 4 * operations->list.count))
        build_all(&(struct builder){operations, flow, &values, variables});
    else
        values.failed = true;
    free(variables);
    return values;
}

void values_free(struct values *values)
{
    VEC_FREE(&values->list);
    VEC_FREE(&values->links);
    free(values->of_operations);
}

void values_find_live(struct values *values)
{
    VEC_EACH(struct flow_value, value, &values->list)
        value->live = value->is_effect;
    spread_life(values, true);
}
