/* Evaluating a parsed expression. */
#include "debug/expression_tree.h"

#include <inttypes.h>

struct evaluation {
    const struct machine *machine;
    struct buffer *error;
    const struct changes *undone; /* NULL for the present */
    bool failed;
};

void expression_node_free(struct node *node)
{
    if (!node)
        return;
    expression_node_free(node->left);
    expression_node_free(node->right);
    free(node);
}

void expression_free(struct expression *expression)
{
    if (expression)
        expression_node_free(expression->root);
    free(expression);
}

const char *expression_text(const struct expression *expression)
{
    return expression->text;
}

const struct symbol *expression_label(const struct expression *expression)
{
    return expression->root->label;
}

uint32_t expression_count(const struct expression *expression)
{
    return expression->count;
}

enum value_type expression_node_operand_type(const struct node *node)
{
    static const enum value_type widest_first[] = {VALUE_DOUBLE, VALUE_FLOAT, VALUE_UNSIGNED_WORD};
    const struct node *left = node->left, *right = node->right;
    /* So that $f0 == 0.1 holds for the single nearest to 0.1. */
    if ((left->type == VALUE_FLOAT && right->operation == OP_CONSTANT) ||
        (right->type == VALUE_FLOAT && left->operation == OP_CONSTANT))
        return VALUE_FLOAT;
    for (size_t i = 0; i < COUNT_OF(widest_first); i++) {
        if (left->type == widest_first[i] || right->type == widest_first[i])
            return widest_first[i];
    }
    return VALUE_WORD;
}

static struct value evaluate(struct evaluation *evaluation, const struct node *node);

/* A double holds every 32-bit integer exactly, so one comparison serves all types. */
static bool compare(enum operation operation, double a, double b)
{
    switch (operation) {
    case OP_LESS:
        return a < b;
    case OP_LESS_OR_EQUAL:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_GREATER_OR_EQUAL:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

static double combine_reals(enum operation operation, double a, double b)
{
    switch (operation) {
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_ADD:
        return a + b;
    default:
        return a - b;
    }
}

/* The operands have 32 bits, and so will the result. */
static int64_t combine_integers(enum operation operation, int64_t a, int64_t b)
{
    unsigned shift = b < 0 || b > 32 ? 32 : (unsigned)b;
    switch (operation) {
    case OP_MULTIPLY:
        return (uint32_t)((uint64_t)a * (uint64_t)b);
    case OP_DIVIDE:
        return a / b;
    case OP_REMAINDER:
        return a % b;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_SHIFT_LEFT:
        return (uint32_t)((uint64_t)a << shift);
    case OP_SHIFT_RIGHT:
        return (uint32_t)((uint64_t)a >> shift);
    case OP_AND:
        return a & b;
    case OP_XOR:
        return a ^ b;
    default:
        return a | b;
    }
}

static struct value evaluate_binary(struct evaluation *evaluation, const struct node *node)
{
    enum value_type type = expression_node_operand_type(node);
    enum operation operation = node->operation;
    struct value a = value_convert(evaluate(evaluation, node->left), type);
    struct value b = value_convert(evaluate(evaluation, node->right), type);
    if (operation >= OP_LESS)
        return (struct value){VALUE_WORD, compare(operation, value_real(a), value_real(b))};
    if (value_type_is_real(type))
        return value_of_real(type, combine_reals(operation, value_real(a), value_real(b)));
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && b.bits == 0) {
        if (!evaluation->failed)
            buffer_add_string(evaluation->error, "that divides by zero");
        evaluation->failed = true;
        return b;
    }
    return value_of_integer(type, combine_integers(operation, value_integer(a), value_integer(b)));
}

static bool holds(struct evaluation *evaluation, const struct node *node)
{
    return value_real(evaluate(evaluation, node)) != 0;
}

static struct value read_place(struct evaluation *evaluation, struct place place)
{
    struct value value;
    if (!place_read(evaluation->machine, place, &value) && !evaluation->failed) {
        buffer_printf(evaluation->error, "the program has no memory at 0x%08" PRIx32,
                      place.address);
        evaluation->failed = true;
    }
    if (evaluation->undone)
        changes_find(evaluation->undone, evaluation->machine, place, &value);
    return value;
}

static struct place pointed_to(struct evaluation *evaluation, const struct node *address,
                               enum value_type type)
{
    return place_in_memory((uint32_t)value_integer(evaluate(evaluation, address)), type);
}

static struct place place_of(struct evaluation *evaluation, const struct node *node)
{
    if (node->operation == OP_REGISTER)
        return (struct place){node->reg, 0, 1, node->type};
    return node->operation == OP_MEMORY ? pointed_to(evaluation, node->left, node->type)
                                        : pointed_to(evaluation, node, node->target);
}

static struct value evaluate(struct evaluation *evaluation, const struct node *node)
{
    enum value_type type = node->type;
    const struct node *left = node->left;
    switch (node->operation) {
    case OP_CONSTANT:
        return (struct value){type, node->bits};
    case OP_REGISTER:
    case OP_MEMORY:
        return read_place(evaluation, place_of(evaluation, node));
    case OP_CAST:
        return value_convert(evaluate(evaluation, left), type);
    case OP_NEGATE:
        return value_type_is_real(type)
                   ? value_of_real(type, -value_real(evaluate(evaluation, left)))
                   : value_of_integer(type, -value_integer(evaluate(evaluation, left)));
    case OP_INVERT:
        return value_of_integer(type, ~value_integer(evaluate(evaluation, left)));
    case OP_NOT:
        return (struct value){type, !holds(evaluation, left)};
    case OP_BOTH:
        return (struct value){type, holds(evaluation, left) && holds(evaluation, node->right)};
    case OP_EITHER:
        return (struct value){type, holds(evaluation, left) || holds(evaluation, node->right)};
    default:
        return evaluate_binary(evaluation, node);
    }
}

bool expression_value(const struct expression *expression, const struct machine *machine,
                      struct value *value, struct buffer *error)
{
    struct evaluation evaluation = {machine, error};
    *value = evaluate(&evaluation, expression->root);
    return !evaluation.failed;
}

bool expression_old_value(const struct expression *expression, const struct machine *machine,
                          const struct changes *changes, struct value *value)
{
    struct buffer error = {0};
    struct evaluation evaluation = {machine, &error, changes};
    *value = evaluate(&evaluation, expression->root);
    buffer_free(&error);
    return !evaluation.failed;
}

bool expression_is_place(const struct expression *expression)
{
    return expression->root->operation == OP_REGISTER || expression->root->operation == OP_MEMORY;
}

/* Gives a place the expression's count, and makes sure that both of its ends exist. */
static bool settle(struct evaluation *evaluation, const struct expression *expression,
                   struct place *place)
{
    place->count = expression->count ? expression->count : 1;
    if (place->reg == REG_NONE) {
        read_place(evaluation, *place);
        read_place(evaluation, place_in_memory(place_extent(*place).last, VALUE_BYTE));
    }
    return !evaluation->failed;
}

bool expression_place(const struct expression *expression, const struct machine *machine,
                      struct place *place, struct buffer *error)
{
    const struct node *root = expression->root;
    if (root->operation == OP_REGISTER && expression->count)
        return expression_target(expression, machine, place, error);
    if (root->operation >= OP_LESS || root->operation == OP_NOT) {
        buffer_add_string(error, "that is a condition, not a register or memory; to stop when it "
                                 "holds, write it as in 'watch $t0 if $t0 == 3'");
        return false;
    }
    struct evaluation evaluation = {machine, error};
    *place = place_of(&evaluation, root);
    return settle(&evaluation, expression, place);
}

bool expression_target(const struct expression *expression, const struct machine *machine,
                       struct place *place, struct buffer *error)
{
    const struct node *root = expression->root;
    struct evaluation evaluation = {machine, error};
    *place = root->operation == OP_MEMORY && !root->starred
                 ? place_of(&evaluation, root)
                 : pointed_to(&evaluation, root, root->target);
    return settle(&evaluation, expression, place);
}
