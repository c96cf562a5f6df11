#include "assemble/args.h"

static bool has_base(struct line line, size_t index)
{
    return line_has(line, index, TOKEN_OPEN) && line_has(line, index + 1, TOKEN_REGISTER) &&
           line_has(line, index + 2, TOKEN_CLOSE);
}

/* Reads the operand at `index` and returns the index after it. */
static size_t read_arg(struct line line, size_t index, struct arg *arg)
{
    const struct token *token = &line.tokens[index];
    *arg = (struct arg){.token = (uint8_t)index};
    if (token->kind == TOKEN_REGISTER || token->kind == TOKEN_FLOAT_REGISTER) {
        arg->kind = token->kind == TOKEN_REGISTER ? ARG_GENERAL : ARG_FLOAT;
        arg->value = token->value;
        return index + 1;
    }

    if (token->kind == TOKEN_INTEGER) {
        arg->kind = ARG_NUMBER;
        arg->value = token->value;
        index++;
    } else if (token->kind == TOKEN_NAME) {
        bool plus =
            line_has(line, index + 1, TOKEN_PLUS) && line_has(line, index + 2, TOKEN_INTEGER);
        arg->kind = plus ? ARG_LABEL_PLUS : ARG_LABEL;
        arg->value = plus ? token[2].value : 0;
        index += plus ? 3 : 1;
    } else if (has_base(line, index)) {
        arg->kind = ARG_BASE;
    } else {
        arg->kind = token->kind == TOKEN_REAL ? ARG_REAL : ARG_OTHER;
        return index + 1;
    }

    if (!has_base(line, index))
        return index;
    arg->based = true;
    arg->base = (uint8_t)line.tokens[index + 1].value;
    return index + 3;
}

struct args args_read(struct line line)
{
    struct args args = {0};
    for (size_t index = 1; index < line.count && args.count <= MOST_ARGS;)
        index = read_arg(line, index, &args.items[args.count++]);
    return args;
}
