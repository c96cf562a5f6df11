#include "judge/similarity/value_hashes.h"

/* Where a label lies depends on the order of the data, so an address is known by the kind of thing
 * that is labelled, and by how far into that it points. */
static uint64_t hash_constant(const struct program *program, const struct flow_value *constant)
{
    if (!constant->anchor)
        return hash_mix(DO_CONSTANT, constant->number);
    const struct datum *datum = program_datum_at(program, constant->anchor->address);
    bool is_string = datum && (datum->type == DATUM_ASCII || datum->type == DATUM_ASCIIZ);
    return hash_mix(hash_mix(DO_LOAD, is_string), constant->number - constant->anchor->address);
}

static void hash_alone(const struct program *program, const struct flow_value *value,
                       struct value_hash *out)
{
    if (value->opcode == DO_CONSTANT) {
        out->exact[0] = hash_constant(program, value);
        out->shape[0] = hash_mix(DO_CONSTANT, value->anchor != NULL);
    } else if (value_is_variable(value)) {
        out->exact[0] = out->shape[0] = hash_mix(DO_MERGE, 0);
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

static void hash_with_inputs(const struct value_hash hashes[], const struct flow_value *value,
                             size_t depth, struct value_hash *out)
{
    const uint32_t *parts = value->inputs;
    size_t count = MOST_INPUTS;
    if (value_is_variable(value)) {
        parts = value->origins;
        count = value->origin_count <= MOST_ORIGINS ? value->origin_count : 0;
    }
    uint64_t exact[MOST_ORIGINS] = {0}, shape[MOST_ORIGINS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i] != NO_INDEX) {
            exact[i] = hashes[parts[i]].exact[depth - 1];
            shape[i] = hashes[parts[i]].shape[depth - 1];
        }
    }
    if (value_is_variable(value) || opcode_commutes(value->opcode)) {
        exact[0] = hash_set(exact, count);
        shape[0] = hash_set(shape, count);
        count = 1;
    }
    out->exact[depth] = out->exact[0];
    out->shape[depth] = out->shape[0];
    for (size_t i = 0; i < count && value->opcode != DO_CONSTANT; i++) {
        out->exact[depth] = hash_mix(out->exact[depth], exact[i]);
        out->shape[depth] = hash_mix(out->shape[depth], shape[i]);
    }
}

static bool is_hashed(const struct flow_value *value)
{
    return value->used || value->opcode == DO_CONSTANT;
}

struct value_hash *value_hashes_make(const struct values *values, const struct program *program)
{
    struct value_hash *hashes = calloc(values->list.count + 1, sizeof *hashes);
    if (!hashes)
        return NULL;
    for (size_t i = 0; i < values->list.count; i++) {
        if (is_hashed(&values->list.items[i]))
            hash_alone(program, &values->list.items[i], &hashes[i]);
    }
    for (size_t depth = 1; depth < HASH_DEPTHS; depth++) {
        for (size_t i = 0; i < values->list.count; i++) {
            const struct flow_value *value = &values->list.items[i];
            if (!is_hashed(value))
                continue;
            hash_with_inputs(hashes, value, depth, &hashes[i]);
            if (value->live && value->opcode == DO_ARGUMENT && value->call != NO_INDEX &&
                !value_is_idle_argument(values, value)) { /* it comes after its call in the list */
                hashes[value->call].exact[depth] += hashes[i].exact[depth];
                hashes[value->call].shape[depth] += hashes[i].shape[depth];
            }
        }
    }
    return hashes;
}
