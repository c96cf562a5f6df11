#include "judge/similarity/flow_marks.h"

#include "judge/similarity/inlining.h"
#include "judge/similarity/simplify.h"

enum {
    DEPTHS = 4,
    MOST_NEXT_EVENTS = 4,
    MOST_BLOCKS_PASSED = 16, /* in looking for them */
};

/* An event is a branch, a call, a return or a syscall. Unlike the rest of the code, events cannot
 * easily be put in another order. */

struct summary {
    /* Hashes of the value with its inputs down to each depth. A shape leaves out the constants. */
    uint64_t exact[DEPTHS], shape[DEPTHS];
    uint32_t next_event; /* in its own block, or NO_INDEX */
};

struct hasher {
    const struct program *program;
    const struct control_flow *flow;
    const struct values *values;
    struct summary *summaries;
    uint32_t *first_events; /* of each block, or NO_INDEX */
    struct marks *marks;
};

struct events {
    uint32_t items[MOST_NEXT_EVENTS];
    size_t count;
};

/* The program knows it only as what a variable happens to hold. */
static bool is_variable(const struct value *value)
{
    return value->opcode == OP_MERGE || value->opcode == OP_COPY || value->opcode == OP_PARAMETER ||
           value->opcode == OP_RESULT;
}

/* Where a label lies depends on the order of the data, so an address is known by the kind of thing
 * that is labelled, and by how far into that it points. */
static uint64_t hash_constant(const struct program *program, const struct value *constant)
{
    if (!constant->anchor)
        return hash_mix(OP_CONSTANT, constant->number);
    const struct datum *datum = program_datum_at(program, constant->anchor->address);
    bool is_string = datum && (datum->type == DATUM_ASCII || datum->type == DATUM_ASCIIZ);
    return hash_mix(hash_mix(OP_LOAD, is_string), constant->number - constant->anchor->address);
}

static void hash_alone(const struct hasher *hasher, const struct value *value, struct summary *out)
{
    if (value->opcode == OP_CONSTANT) {
        out->exact[0] = hash_constant(hasher->program, value);
        out->shape[0] = hash_mix(OP_CONSTANT, value->anchor != NULL);
    } else if (is_variable(value)) {
        out->exact[0] = out->shape[0] = hash_mix(OP_MERGE, 0);
    } else {
        out->exact[0] = out->shape[0] = hash_mix(value->opcode, value->number);
    }
}

/* Neither order nor repetition matters. */
static uint64_t hash_set(const uint64_t hashes[], size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (hashes[first] != hashes[i])
            first++;
        if (first == i)
            sum += hashes[i];
    }
    return sum;
}

static void hash_with_inputs(const struct hasher *hasher, const struct value *value, size_t depth,
                             struct summary *out)
{
    const uint32_t *parts = value->inputs;
    size_t count = MOST_INPUTS;
    if (is_variable(value)) {
        parts = value->origins;
        count = value->origin_count <= MOST_ORIGINS ? value->origin_count : 0;
    }
    uint64_t exact[MOST_ORIGINS] = {0}, shape[MOST_ORIGINS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i] != NO_INDEX) {
            exact[i] = hasher->summaries[parts[i]].exact[depth - 1];
            shape[i] = hasher->summaries[parts[i]].shape[depth - 1];
        }
    }
    if (is_variable(value) || opcode_commutes(value->opcode)) {
        exact[0] = hash_set(exact, count);
        shape[0] = hash_set(shape, count);
        count = 1;
    }
    out->exact[depth] = out->exact[0];
    out->shape[depth] = out->shape[0];
    for (size_t i = 0; i < count && value->opcode != OP_CONSTANT; i++) {
        out->exact[depth] = hash_mix(out->exact[depth], exact[i]);
        out->shape[depth] = hash_mix(out->shape[depth], shape[i]);
    }
}

/* A variable that merely lives on through a call says nothing about the call. */
static bool is_idle_argument(const struct values *values, const struct value *value)
{
    return value->opcode == OP_ARGUMENT && is_variable(&values->list.items[value->inputs[0]]);
}

static void hash_values(struct hasher *hasher)
{
    const struct values *values = hasher->values;
    struct summary *summaries = hasher->summaries;
    for (size_t i = 0; i < values->list.count; i++) {
        if (values->list.items[i].live)
            hash_alone(hasher, &values->list.items[i], &summaries[i]);
    }
    for (size_t depth = 1; depth < DEPTHS; depth++) {
        for (size_t i = 0; i < values->list.count; i++) {
            const struct value *value = &values->list.items[i];
            if (!value->live)
                continue;
            hash_with_inputs(hasher, value, depth, &summaries[i]);
            if (value->opcode == OP_ARGUMENT && value->call != NO_INDEX &&
                !is_idle_argument(values, value)) { /* it comes after its call in the list */
                summaries[value->call].exact[depth] += summaries[i].exact[depth];
                summaries[value->call].shape[depth] += summaries[i].shape[depth];
            }
        }
    }
}

/* A branch on a constant, or to where the program goes anyway, decides nothing. */
static bool is_event(const struct hasher *hasher, const struct value *value)
{
    if (value->opcode != OP_BRANCH)
        return value->opcode >= OP_SYSCALL && value->opcode <= OP_RETURN;
    const struct block *block = &hasher->flow->blocks.items[value->block];
    return block->next[0] != block->next[1] &&
           hasher->values->list.items[value->inputs[0]].opcode != OP_CONSTANT;
}

static void link_events(struct hasher *hasher)
{
    for (size_t i = 0; i < hasher->flow->blocks.count; i++)
        hasher->first_events[i] = NO_INDEX;
    for (uint32_t i = (uint32_t)hasher->values->list.count; i-- > 0;) {
        const struct value *value = &hasher->values->list.items[i];
        if (value->block == NO_INDEX)
            continue;
        hasher->summaries[i].next_event = hasher->first_events[value->block];
        if (is_event(hasher, value))
            hasher->first_events[value->block] = i;
    }
}

/* The events that can be the first to follow a value. */
static struct events events_after(const struct hasher *hasher, uint32_t index)
{
    if (hasher->summaries[index].next_event != NO_INDEX)
        return (struct events){{hasher->summaries[index].next_event}, 1};
    struct events events = {0};
    uint32_t passed[MOST_BLOCKS_PASSED] = {hasher->values->list.items[index].block};
    for (size_t taken = 0, count = 1; taken < count; taken++) {
        for (size_t k = 0; k < 2; k++) {
            uint32_t next = hasher->flow->blocks.items[passed[taken]].next[k];
            if (next == NO_INDEX)
                continue;
            if (hasher->first_events[next] == NO_INDEX && count < MOST_BLOCKS_PASSED)
                passed[count++] = next;
            else if (hasher->first_events[next] != NO_INDEX && events.count < MOST_NEXT_EVENTS)
                events.items[events.count++] = hasher->first_events[next];
        }
    }
    return events;
}

/* A branch is as deep as its condition, which is its only input. */
static const struct summary *summary_of_event(const struct hasher *hasher, uint32_t index)
{
    const struct value *event = &hasher->values->list.items[index];
    return &hasher->summaries[event->opcode == OP_BRANCH ? event->inputs[0] : index];
}

static void add_mark(struct hasher *hasher, uint64_t hash, uint32_t index)
{
    marks_add(hasher->marks, EVIDENCE_FLOW, hash, hasher->values->list.items[index].line);
}

/* Marks each way on from an event, as far as the event after the next. */
static void mark_event(struct hasher *hasher, uint32_t index)
{
    const struct summary *own = summary_of_event(hasher, index);
    struct events seconds = events_after(hasher, index);
    for (size_t i = 0; i < seconds.count; i++) {
        const struct summary *second = summary_of_event(hasher, seconds.items[i]);
        add_mark(hasher, hash_mix(own->exact[2], second->exact[2]), index);
        struct events thirds = events_after(hasher, seconds.items[i]);
        for (size_t k = 0; k < thirds.count; k++) {
            const struct summary *third = summary_of_event(hasher, thirds.items[k]);
            add_mark(hasher, hash_mix(hash_mix(own->exact[1], second->exact[1]), third->exact[1]),
                     index);
        }
    }
}

/* Marks how a value is made, and what it leads up to. */
static void mark_value(struct hasher *hasher, uint32_t index)
{
    const struct summary *own = &hasher->summaries[index];
    add_mark(hasher, own->exact[2], index);
    add_mark(hasher, own->exact[3], index);
    add_mark(hasher, own->shape[3], index);
    struct events events = events_after(hasher, index);
    if (events.count == 1)
        add_mark(hasher,
                 hash_mix(own->exact[1], summary_of_event(hasher, events.items[0])->exact[1]),
                 index);
}

static void mark_all(struct hasher *hasher)
{
    hash_values(hasher);
    link_events(hasher);
    for (uint32_t i = 0; i < hasher->values->list.count; i++) {
        const struct value *value = &hasher->values->list.items[i];
        if (!value->live || value->opcode == OP_CONSTANT || is_variable(value) ||
            is_idle_argument(hasher->values, value))
            continue;
        if (is_event(hasher, value))
            mark_event(hasher, i);
        if (value->opcode != OP_BRANCH)
            mark_value(hasher, i);
    }
}

static void mark_flow(struct marks *marks, const struct program *program,
                      const struct operations *operations, const struct control_flow *flow)
{
    struct values values = values_of(operations, flow);
    if (!values.failed && !values.overflowed) {
        simplify_values(&values);
        values_find_live(&values);
    }
    struct hasher hasher = {program, flow, &values, .marks = marks};
    hasher.summaries = calloc(values.list.count + 1, sizeof *hasher.summaries);
    hasher.first_events = calloc(flow->blocks.count + 1, sizeof *hasher.first_events);
    if (values.failed || !hasher.summaries || !hasher.first_events)
        marks->failed = true;
    else if (values.overflowed)
        marks->overflowed = true;
    else
        mark_all(&hasher);
    free(hasher.summaries);
    free(hasher.first_events);
    values_free(&values);
}

void flow_marks_add(struct marks *marks, const struct program *program,
                    const struct sources *sources, bool has_errors)
{
    struct operations operations = operations_of(program, sources);
    inline_routines(&operations);
    struct control_flow flow = control_flow_of(&operations, has_errors);
    marks->overflowed |= operations.overflowed || flow.overflowed;
    marks->failed |= operations.failed || flow.failed;
    if (!marks->failed && !flow.overflowed)
        mark_flow(marks, program, &operations, &flow);
    control_flow_free(&flow);
    VEC_FREE(&operations.list);
}
