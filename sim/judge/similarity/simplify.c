#include "judge/similarity/simplify.h"

#include "judge/similarity/origins.h"

enum {
    ROUNDS = 2,        /* the second sees through the copies that the first has found */
    MOST_REWRITES = 8, /* of one value in one round */
};

/* What stands for a value. The inputs of earlier copies have been resolved, so a few steps do. */
static uint32_t resolve(const struct values *values, uint32_t index)
{
    for (size_t step = 0; index != NO_INDEX && step < MOST_REWRITES; step++) {
        const struct flow_value *value = &values->list.items[index];
        if (value->opcode == DO_COPY)
            index = value->inputs[0];
        else if (value->opcode == DO_MERGE && value->origin_count == 1)
            index = value->origins[0];
        else
            break;
    }
    return index;
}

static void resolve_inputs(struct values *values, size_t index)
{
    uint32_t *inputs = values->list.items[index].inputs;
    for (size_t i = 0; i < MOST_INPUTS; i++)
        inputs[i] = resolve(values, inputs[i]);
}

/* A value with two inputs that is being rewritten, and copies of those, since the list may move. */
struct rewriting {
    struct values *values;
    size_t index;
    enum opcode opcode;
    uint32_t left, right;
    struct flow_value a, b;
};

/* Like the rules below, these return whether they changed the value. */
static bool become(struct rewriting *r, enum opcode opcode, uint32_t left, uint32_t right)
{
    struct flow_value *value = &r->values->list.items[r->index];
    value->opcode = (uint8_t)opcode;
    value->inputs[0] = left;
    value->inputs[1] = right;
    return true;
}

static bool become_copy(struct rewriting *r, uint32_t source)
{
    return become(r, DO_COPY, source, NO_INDEX);
}

static bool become_with_number(struct rewriting *r, enum opcode opcode, uint32_t left,
                               uint32_t number, const struct symbol *anchor)
{
    return become(r, opcode, left, values_add_constant(r->values, number, anchor));
}

static bool become_constant(struct rewriting *r, uint32_t number, const struct symbol *anchor)
{
    return become_copy(r, values_add_constant(r->values, number, anchor));
}

static bool is_number(const struct flow_value *value, uint32_t number)
{
    return value->opcode == DO_CONSTANT && !value->anchor && value->number == number;
}

static bool is_condition(enum opcode opcode)
{
    return opcode == DO_EQUAL || opcode == DO_LESS || opcode == DO_BELOW;
}

/* The constant on the right of a value with this opcode, or NULL. */
static const struct flow_value *constant_of(const struct rewriting *r,
                                            const struct flow_value *value, enum opcode opcode)
{
    if (value->opcode != opcode)
        return NULL;
    const struct flow_value *right = &r->values->list.items[value->inputs[1]];
    return right->opcode == DO_CONSTANT ? right : NULL;
}

static bool is_negation(const struct rewriting *r, const struct flow_value *value)
{
    const struct flow_value *factor = constant_of(r, value, DO_MULTIPLY);
    return factor && is_number(factor, UINT32_MAX);
}

/* An address stays near its label when a number is added, but not when another address is. */
static const struct symbol *joint_anchor(const struct flow_value *a, const struct flow_value *b)
{
    if (a->anchor && b->anchor)
        return NULL;
    return a->anchor ? a->anchor : b->anchor;
}

static bool rewrite_constant_on_left(struct rewriting *r)
{
    uint32_t number;
    if (r->b.opcode == DO_CONSTANT && is_condition(r->opcode))
        return become_constant(r, 0, NULL);
    if (r->b.opcode == DO_CONSTANT)
        return opcode_compute(r->opcode, r->a.number, r->b.number, &number) &&
               become_constant(r, number, joint_anchor(&r->a, &r->b));
    if (opcode_commutes(r->opcode))
        return become(r, r->opcode, r->right, r->left);
    if (r->opcode == DO_LESS || r->opcode == DO_BELOW)
        return become_with_number(r, r->opcode, r->right, r->a.number + 1, r->a.anchor);
    if (r->opcode == DO_SUBTRACT && is_number(&r->a, 1) && is_condition(r->b.opcode))
        return become_copy(r, r->right);
    if (r->opcode == DO_SUBTRACT && is_number(&r->a, 0))
        return become_with_number(r, DO_MULTIPLY, r->right, UINT32_MAX, NULL);
    return false;
}

static bool rewrite_comparison_with_constant(struct rewriting *r)
{
    bool zero = is_number(&r->b, 0), one = is_number(&r->b, 1);
    if (r->opcode == DO_BELOW)
        return one ? become(r, DO_EQUAL, r->left, VALUE_ZERO)
                   : become(r, DO_LESS, r->left, r->right);
    if (is_condition(r->a.opcode) && (zero || one))
        return become_copy(r, r->left);
    const struct flow_value *added = constant_of(r, &r->a, DO_ADD);
    if (added && !added->anchor)
        return become_with_number(r, r->opcode, r->a.inputs[0], r->b.number - added->number,
                                  r->b.anchor);
    if (zero && (r->a.opcode == DO_SUBTRACT || (r->a.opcode == DO_XOR && r->opcode == DO_EQUAL)))
        return become(r, r->opcode, r->a.inputs[0], r->a.inputs[1]);
    if (one && r->a.opcode == DO_SUBTRACT && r->opcode == DO_LESS)
        return become(r, DO_LESS, r->a.inputs[1], r->a.inputs[0]);
    return false;
}

static bool changes_nothing(enum opcode opcode, const struct flow_value *constant)
{
    if (opcode == DO_MULTIPLY || opcode == DO_DIVIDE)
        return is_number(constant, 1);
    if (opcode == DO_AND)
        return is_number(constant, UINT32_MAX);
    return is_number(constant, 0) && opcode != DO_NOR && opcode != DO_REMAINDER;
}

static bool rewrite_constant_on_right(struct rewriting *r)
{
    uint32_t number = r->b.number;
    if (is_condition(r->opcode))
        return rewrite_comparison_with_constant(r);
    if (changes_nothing(r->opcode, &r->b) ||
        (r->opcode == DO_XOR && is_number(&r->b, 1) && is_condition(r->a.opcode)))
        return become_copy(r, r->left);
    if (is_number(&r->b, 0) && (r->opcode == DO_MULTIPLY || r->opcode == DO_AND))
        return become_copy(r, VALUE_ZERO);
    if (is_number(&r->b, 0) && r->opcode == DO_NOR)
        return become_with_number(r, DO_XOR, r->left, UINT32_MAX, NULL);
    if (r->opcode == DO_SUBTRACT && !r->b.anchor)
        return become_with_number(r, DO_ADD, r->left, 0 - number, NULL);
    if (r->opcode == DO_SHIFT_LEFT)
        return become_with_number(r, DO_MULTIPLY, r->left, UINT32_C(1) << (number % 32), NULL);
    if (r->opcode == DO_SHIFT_RIGHT)
        return become_with_number(r, DO_DIVIDE, r->left, UINT32_C(1) << (number % 32), NULL);
    if (r->opcode == DO_REMAINDER && number > 0 && (number & (number - 1)) == 0)
        return become_with_number(r, DO_AND, r->left, number - 1, NULL);

    const struct flow_value *inner = constant_of(r, &r->a, r->opcode);
    return inner && opcode_commutes(r->opcode) && r->opcode != DO_NOR &&
           opcode_compute(r->opcode, inner->number, number, &number) &&
           become_with_number(r, r->opcode, r->a.inputs[0], number, joint_anchor(inner, &r->b));
}

static bool rewrite_two_variables(struct rewriting *r)
{
    if (r->opcode == DO_BELOW)
        return become(r, DO_LESS, r->left, r->right);
    if (r->opcode == DO_ADD && is_negation(r, &r->b))
        return become(r, DO_SUBTRACT, r->left, r->b.inputs[0]);
    if (r->opcode == DO_ADD && is_negation(r, &r->a))
        return become(r, DO_SUBTRACT, r->right, r->a.inputs[0]);
    if (r->opcode == DO_SUBTRACT && is_negation(r, &r->b))
        return become(r, DO_ADD, r->left, r->b.inputs[0]);
    if (r->left != r->right)
        return false;
    if (r->opcode == DO_ADD)
        return become_with_number(r, DO_MULTIPLY, r->left, 2, NULL);
    if (r->opcode == DO_NOR)
        return become_with_number(r, DO_XOR, r->left, UINT32_MAX, NULL);
    if (r->opcode == DO_AND || r->opcode == DO_OR)
        return become_copy(r, r->left);
    if (r->opcode == DO_SUBTRACT || r->opcode == DO_XOR || is_condition(r->opcode))
        return become_copy(r, VALUE_ZERO);
    return false;
}

static bool rewrite(struct values *values, size_t index)
{
    resolve_inputs(values, index);
    const struct flow_value *list = values->list.items, *value = &list[index];
    if (!opcode_is_arithmetic(value->opcode))
        return false;
    uint32_t left = value->inputs[0], right = value->inputs[1];
    struct rewriting r = {values, index, value->opcode, left, right, list[left], list[right]};
    if (r.a.opcode == DO_CONSTANT)
        return rewrite_constant_on_left(&r);
    if (r.b.opcode == DO_CONSTANT)
        return rewrite_constant_on_right(&r);
    return rewrite_two_variables(&r);
}

void simplify_values(struct values *values)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        origins_find(values);
        for (size_t i = 0; i < values->list.count; i++) {
            size_t rewrites = 0;
            while (rewrites < MOST_REWRITES && rewrite(values, i))
                rewrites++;
        }
    }
    origins_find(values);
    for (size_t i = 0; i < values->list.count; i++)
        resolve_inputs(values, i);
    values_find_live(values);
}
