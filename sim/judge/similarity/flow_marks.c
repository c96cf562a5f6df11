#include "judge/similarity/flow_marks.h"

#include "judge/similarity/inlining.h"
#include "judge/similarity/simplify.h"
#include "judge/similarity/value_hashes.h"

enum {
    MOST_NEXT_EVENTS = 4,
    MOST_BLOCKS_PASSED = 16, /* in looking for them */
};

/* What an author is free to choose. Each starts the hashes of its own marks. */
enum choice {
    CHOICE_OF_LAYOUT,
    CHOICE_OF_PLACE,    /* where a value is put in a register */
    CHOICE_OF_REGISTER, /* which values share one */
};

struct marker {
    const struct operations *operations;
    const struct control_flow *flow;
    const struct values *values;
    struct marks *marks;
    struct value_hash *hashes;
    uint32_t *next_events;  /* for each value, in its own block; or NO_INDEX */
    uint32_t *first_events; /* of each block, likewise */
};

struct events {
    uint32_t items[MOST_NEXT_EVENTS];
    size_t count;
};

/* A branch on a constant, or to where the program goes anyway, decides nothing. */
static bool is_event(const struct marker *marker, const struct flow_value *value)
{
    if (value->opcode != DO_BRANCH)
        return opcode_is_event(value->opcode);
    const struct block *block = &marker->flow->blocks.items[value->block];
    return block->next[0] != block->next[1] &&
           marker->values->list.items[value->inputs[0]].opcode != DO_CONSTANT;
}

static void link_events(struct marker *marker)
{
    for (size_t i = 0; i < marker->flow->blocks.count; i++)
        marker->first_events[i] = NO_INDEX;
    for (uint32_t i = (uint32_t)marker->values->list.count; i-- > 0;) {
        const struct flow_value *value = &marker->values->list.items[i];
        if (value->block == NO_INDEX)
            continue;
        marker->next_events[i] = marker->first_events[value->block];
        if (is_event(marker, value))
            marker->first_events[value->block] = i;
    }
}

/* The events that can be the first to follow a value. */
static struct events events_after(const struct marker *marker, uint32_t index)
{
    if (marker->next_events[index] != NO_INDEX)
        return (struct events){{marker->next_events[index]}, 1};
    struct events events = {0};
    uint32_t passed[MOST_BLOCKS_PASSED] = {marker->values->list.items[index].block};
    for (size_t taken = 0, count = 1; taken < count; taken++) {
        for (size_t k = 0; k < 2; k++) {
            uint32_t next = marker->flow->blocks.items[passed[taken]].next[k];
            if (next == NO_INDEX)
                continue;
            if (marker->first_events[next] == NO_INDEX && count < MOST_BLOCKS_PASSED)
                passed[count++] = next;
            else if (marker->first_events[next] != NO_INDEX && events.count < MOST_NEXT_EVENTS)
                events.items[events.count++] = marker->first_events[next];
        }
    }
    return events;
}

/* A branch is as deep as its condition, which is its only input. */
static const struct value_hash *hash_of_event(const struct marker *marker, uint32_t index)
{
    const struct flow_value *event = &marker->values->list.items[index];
    return &marker->hashes[event->opcode == DO_BRANCH ? event->inputs[0] : index];
}

static void add_mark(struct marker *marker, uint64_t hash, uint32_t index)
{
    marks_add(marker->marks, FEATURE_FLOW, hash, marker->values->list.items[index].line);
}

/* Marks each way on from an event, as far as the event after the next. */
static void mark_event(struct marker *marker, uint32_t index)
{
    const struct value_hash *own = hash_of_event(marker, index);
    struct events seconds = events_after(marker, index);
    for (size_t i = 0; i < seconds.count; i++) {
        const struct value_hash *second = hash_of_event(marker, seconds.items[i]);
        add_mark(marker, hash_mix(own->exact[2], second->exact[2]), index);
        struct events thirds = events_after(marker, seconds.items[i]);
        for (size_t k = 0; k < thirds.count; k++) {
            const struct value_hash *third = hash_of_event(marker, thirds.items[k]);
            add_mark(marker, hash_mix(hash_mix(own->exact[1], second->exact[1]), third->exact[1]),
                     index);
        }
    }
}

/* Marks how a value is made, and what it leads up to. */
static void mark_value(struct marker *marker, uint32_t index)
{
    const struct value_hash *own = &marker->hashes[index];
    add_mark(marker, own->exact[2], index);
    add_mark(marker, own->exact[3], index);
    add_mark(marker, own->shape[3], index);
    struct events events = events_after(marker, index);
    if (events.count == 1)
        add_mark(marker, hash_mix(own->exact[1], hash_of_event(marker, events.items[0])->exact[1]),
                 index);
}

static void mark_computation(struct marker *marker)
{
    for (uint32_t i = 0; i < marker->values->list.count; i++) {
        const struct flow_value *value = &marker->values->list.items[i];
        if (!value->live || value->opcode == DO_CONSTANT || value_is_variable(value) ||
            value_is_idle_argument(marker->values, value))
            continue;
        if (is_event(marker, value))
            mark_event(marker, i);
        if (value->opcode != DO_BRANCH)
            mark_value(marker, i);
    }
}

/* Whether it was for the author to choose the register, not for a convention. */
static bool is_chosen(unsigned reg)
{
    return reg != REG_V0 && reg != REG_A0 && reg != REG_SP && reg != REG_RA;
}

/* In a short exercise, students who work alone compute the very same. They still differ in how they
 * lay out the code, in where they keep a value in a register, and in which values share one. This
 * goes through the code from its end. */
static void mark_choices(struct marker *marker)
{
    const struct values *values = marker->values;
    uint64_t next_event = 0, next_held[REG_HI] = {0};
    unsigned written_next = VARIABLE_NONE;
    for (size_t i = marker->operations->list.count; i-- > 0;) {
        uint32_t index = values->of_operations[i];
        const struct flow_value *value = &values->list.items[index];
        unsigned output = marker->operations->list.items[i].output;
        if (index == 0 || !value->used)
            continue;
        if (is_event(marker, value)) {
            uint64_t own = hash_of_event(marker, index)->exact[1];
            add_mark(marker, hash_mix(hash_mix(CHOICE_OF_LAYOUT, own), next_event), index);
            next_event = own;
        } else if (output < REG_HI && output != REG_AT &&
                   output != written_next) { /* else it is only a step */
            uint32_t held = value->opcode == DO_COPY ? value->inputs[0] : index;
            uint64_t own = marker->hashes[held].exact[1];
            if (value->opcode == DO_COPY)
                add_mark(marker, hash_mix(hash_mix(CHOICE_OF_PLACE, own), next_event), index);
            if (is_chosen(output))
                add_mark(marker, hash_mix(hash_mix(CHOICE_OF_REGISTER, own), next_held[output]),
                         index);
            next_held[output] = own;
        }
        if (output != REG_AT)
            written_next = output;
    }
}

static void mark_flow(struct marks *marks, const struct program *program,
                      const struct operations *operations, const struct control_flow *flow)
{
    struct values values = values_of(operations, flow);
    if (!values.failed && !values.overflowed)
        simplify_values(&values);
    struct marker marker = {operations, flow, &values, marks};
    if (!values.failed && !values.overflowed) {
        marker.hashes = value_hashes_make(&values, program);
        marker.next_events = calloc(values.list.count + 1, sizeof *marker.next_events);
        marker.first_events = calloc(flow->blocks.count + 1, sizeof *marker.first_events);
    }
    if (marker.hashes && marker.next_events && marker.first_events) {
        link_events(&marker);
        mark_computation(&marker);
        mark_choices(&marker);
    } else if (values.overflowed) {
        marks->overflowed = true;
    } else {
        marks->failed = true;
    }
    free(marker.hashes);
    free(marker.next_events);
    free(marker.first_events);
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
