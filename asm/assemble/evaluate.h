/* Works out constant expressions, with C's operators and their precedence, in 64 bits. */
#ifndef PHOBOS_ASSEMBLE_EVALUATE_H
#define PHOBOS_ASSEMBLE_EVALUATE_H

#include "assemble/assembler.h"

/* A number, or a label plus a number, which has to wait for linking. */
struct operand_value {
    int64_t number;
    struct token label; /* has no data if there is none; its place is in the expression's line */
};

struct evaluation {
    struct assembler *as;
    struct line line;
    size_t at;      /* the next token */
    unsigned depth; /* of the expressions around this one */
    bool in_list;   /* of data, where a dialect may take 5 -1 for two values */
};

/* Whether an expression starts at `index`. */
bool evaluate_starts_at(struct line line, size_t index);

/* Reads one expression and moves past it. False if it is wrong, which is reported. */
bool evaluate(struct evaluation *job, struct operand_value *value);

#endif
