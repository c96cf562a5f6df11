/* A parsed expression, as expression_parse.c hands it to expression.c. */
#ifndef PHOBOS_DEBUG_EXPRESSION_TREE_H
#define PHOBOS_DEBUG_EXPRESSION_TREE_H

#include "debug/expression.h"

enum operation {
    OP_CONSTANT,
    OP_REGISTER,
    OP_MEMORY, /* at `left` */
    OP_CAST,
    OP_NEGATE,
    OP_INVERT,
    OP_NOT,

    OP_MULTIPLY,
    OP_DIVIDE,
    OP_ADD,
    OP_SUBTRACT,

    /* Only for integers. */
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_XOR,
    OP_OR,

    /* These give 0 or 1. */
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_BOTH,
    OP_EITHER,
};

struct node {
    enum operation operation;
    enum value_type type;
    enum value_type target; /* of what it points to, if it is an address */
    bool starred;           /* memory written as *ADDRESS */
    enum reg reg;
    uint64_t bits;
    const struct symbol *label; /* that a constant came from */
    struct node *left, *right;
};

struct expression {
    struct node *root; /* owns the tree */
    uint32_t count;
    char text[];
};

void expression_node_free(struct node *node);

/* The type in which a binary operator works on its operands. */
enum value_type expression_node_operand_type(const struct node *node);

#endif
