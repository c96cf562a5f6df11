/* A Program's code as a list of simple operations, in which the many ways to write one thing are
 * already fewer: add, addi, addu and addiu are all DO_ADD, and a shift left multiplies. */
#ifndef PHOBOS_JUDGE_SIMILARITY_OPERATIONS_H
#define PHOBOS_JUDGE_SIMILARITY_OPERATIONS_H

#include "isa/registers.h"
#include "judge/similarity/marks.h"
#include "judge/similarity/sources.h"
#include "program/program.h"

enum opcode {
    DO_COPY,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_REMAINDER,
    DO_AND,
    DO_OR,
    DO_XOR,
    DO_NOR,
    DO_SHIFT_LEFT,
    DO_SHIFT_RIGHT,

    /* A condition and its opposite are the same operation. */
    DO_EQUAL,
    DO_LESS,
    DO_BELOW, /* as unsigned numbers */

    DO_OTHER, /* the number is its enum insn */
    DO_LOAD,  /* from the first input plus the number */
    DO_STORE, /* the second input, likewise */

    DO_SYSCALL,
    DO_BRANCH, /* on its input */
    DO_CALL,
    DO_RETURN,
    DO_JUMP,

    /* Only values have these; see values.h. */
    DO_CONSTANT,
    DO_MERGE,
    DO_PARAMETER,
    DO_RESULT,
    DO_ARGUMENT,
    DO_ANSWER,
};

/* What an operation reads and writes: a register, or one of these. */
enum {
    VARIABLE_NONE = REG_NONE,
    VARIABLE_NUMBER,    /* the operation's own number */
    VARIABLE_CONDITION, /* of the branch that follows */
    VARIABLE_STACK,     /* the first of the places on the stack */
    STACK_VARIABLES = 61,
    VARIABLE_COUNT = VARIABLE_STACK + STACK_VARIABLES,
};

enum {
    MOST_INPUTS = 3,
    MOST_OPERATIONS = 200000, /* as docs/similarity.md says */
};

struct flow_operation {
    uint8_t opcode; /* enum opcode */
    uint8_t output, inputs[MOST_INPUTS];
    uint8_t width; /* of a load or a store, in bytes */
    bool labelled; /* or the first of a file: code that is not shown here could go to it */
    uint32_t number;
    const struct symbol *anchor; /* the label from whose address the number comes, or NULL */
    uint32_t target;             /* of a branch, jump or call; NO_INDEX if it is not known */
    uint32_t line;               /* among the sources, or NO_INDEX */
};

/* Zeroed, it is empty. */
struct operations {
    VEC(struct flow_operation) list;
    uint32_t entry;
    bool overflowed; /* the end of the program was left out */
    bool failed;     /* out of memory */
};

/* Translates a program, which may have errors. */
struct operations operations_of(const struct program *program, const struct sources *sources);

/* It computes something from two numbers, in a way that is known here. */
static inline bool opcode_is_arithmetic(enum opcode opcode)
{
    return opcode >= DO_ADD && opcode <= DO_BELOW;
}

static inline bool opcode_ends_block(enum opcode opcode)
{
    return opcode == DO_BRANCH || opcode == DO_CALL || opcode == DO_RETURN || opcode == DO_JUMP;
}

/* Unlike the rest of the code, events cannot easily be put in another order. */
static inline bool opcode_is_event(enum opcode opcode)
{
    return opcode == DO_SYSCALL || opcode == DO_BRANCH || opcode == DO_CALL || opcode == DO_RETURN;
}

static inline bool opcode_commutes(enum opcode opcode)
{
    return opcode == DO_ADD || opcode == DO_MULTIPLY || opcode == DO_EQUAL ||
           (opcode >= DO_AND && opcode <= DO_NOR);
}

/* Computes an arithmetic or logical operation. False if it is another, or divides by zero. */
bool opcode_compute(enum opcode opcode, uint32_t a, uint32_t b, uint32_t *result);

#endif
