/* From text to an expression tree, by precedence climbing. A function that takes nodes owns them,
 * and gives NULL if any is NULL, so a failure simply passes upwards. */
#include "debug/expression_tree.h"

#include "debug/format.h"
#include "debug/scan.h"
#include "support/suggest.h"
#include "system/numbers.h"

enum {
    MAX_NODES = 256,
    MAX_NESTING = 64,
    MAX_COUNT = 1 << 24,
};

struct parser {
    struct text rest;
    struct scope scope;
    struct buffer *error;
    bool failed;
    unsigned nodes, nesting;
};

/* Longer spellings come before those that they start with. */
static const struct binary {
    const char *spelling;
    enum operation operation;
    int precedence;
} binaries[] = {
    {"||", OP_EITHER, 1},
    {"&&", OP_BOTH, 2},
    {"|", OP_OR, 3},
    {"^", OP_XOR, 4},
    {"&", OP_AND, 5},
    {"==", OP_EQUAL, 6},
    {"!=", OP_NOT_EQUAL, 6},
    {"<<", OP_SHIFT_LEFT, 8},
    {">>", OP_SHIFT_RIGHT, 8},
    {"<=", OP_LESS_OR_EQUAL, 7},
    {">=", OP_GREATER_OR_EQUAL, 7},
    {"<", OP_LESS, 7},
    {">", OP_GREATER, 7},
    {"+", OP_ADD, 9},
    {"-", OP_SUBTRACT, 9},
    {"*", OP_MULTIPLY, 10},
    {"/", OP_DIVIDE, 10},
    {"%", OP_REMAINDER, 10},
};

static const struct type_name {
    const char *name;
    enum value_type type, unsigned_type;
} type_names[] = {
    {"int", VALUE_WORD, VALUE_UNSIGNED_WORD},   {"word", VALUE_WORD, VALUE_UNSIGNED_WORD},
    {"short", VALUE_HALF, VALUE_UNSIGNED_HALF}, {"half", VALUE_HALF, VALUE_UNSIGNED_HALF},
    {"char", VALUE_CHAR, VALUE_CHAR},           {"byte", VALUE_BYTE, VALUE_CHAR},
    {"float", VALUE_FLOAT, VALUE_FLOAT},        {"double", VALUE_DOUBLE, VALUE_DOUBLE},
};

PRINTF_LIKE(2, 3) static struct node *fail(struct parser *parser, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!parser->failed)
        buffer_vprintf(parser->error, format, args);
    va_end(args);
    parser->failed = true;
    return NULL;
}

static struct node *expected(struct parser *parser, const char *what)
{
    struct text rest = text_trim(parser->rest);
    if (rest.size == 0)
        return fail(parser, "expected %s at the end of the expression", what);
    if (text_starts_with(rest, "="))
        return fail(parser, "to compare, write == and not a single =");
    return fail(parser, "expected %s before '%.*s'", what, TEXT_ARG(rest));
}

static struct node *make(struct parser *parser, struct node model)
{
    struct node *node =
        !parser->failed && ++parser->nodes <= MAX_NODES ? malloc(sizeof *node) : NULL;
    if (node) {
        *node = model;
        return node;
    }
    expression_node_free(model.left);
    expression_node_free(model.right);
    return fail(parser, "the expression is too long");
}

static struct node *make_constant(struct parser *parser, struct value value)
{
    return make(parser, (struct node){OP_CONSTANT, value.type, .bits = value.bits});
}

static struct node *make_memory(struct parser *parser, struct node *address, bool starred)
{
    if (!address)
        return NULL;
    if (value_type_is_real(address->type))
        fail(parser, "an address must be a whole number");
    return make(parser,
                (struct node){OP_MEMORY, address->target, .starred = starred, .left = address});
}

/* Catches count == 3, where *count == 3 was meant. */
static void refuse_address_as_value(struct parser *parser, const struct node *a,
                                    const struct node *b)
{
    if (a->label && !a->label->code && b->operation == OP_CONSTANT && !b->label &&
        !format_looks_like_address(parser->scope.index->program, (uint32_t)b->bits))
        fail(parser, "'%s' is an address; for what is stored there, write *%s", a->label->name,
             a->label->name);
}

static struct node *make_binary(struct parser *parser, enum operation operation, struct node *left,
                                struct node *right)
{
    struct node node = {operation, VALUE_WORD, .left = left, .right = right};
    if (!left || !right)
        return make(parser, node);
    if (operation < OP_LESS) {
        node.type = expression_node_operand_type(&node);
        if (operation >= OP_REMAINDER && value_type_is_real(node.type))
            fail(parser, "%%, shifts and bitwise operators need whole numbers");
    } else if (operation < OP_BOTH) {
        refuse_address_as_value(parser, left, right);
        refuse_address_as_value(parser, right, left);
    }
    if (operation == OP_ADD || operation == OP_SUBTRACT)
        node.target = left->target ? left->target : right->target;
    return make(parser, node);
}

static struct node *parse_binary(struct parser *parser, int precedence);

static struct node *parse_until(struct parser *parser, const char *closer, const char *quoted)
{
    struct node *node = parse_binary(parser, 0);
    if (node && !scan_symbol(&parser->rest, closer)) {
        expression_node_free(node);
        return expected(parser, quoted);
    }
    return node;
}

static struct node *parse_number(struct parser *parser, struct text word)
{
    /* The sign of an exponent ends a name, but not a number. */
    if (ascii_lower(word.data[word.size - 1]) == 'e' && !text_starts_with(word, "0x") &&
        (text_starts_with(parser->rest, "-") || text_starts_with(parser->rest, "+"))) {
        parser->rest = (struct text){parser->rest.data + 1, parser->rest.size - 1};
        scan_name(&parser->rest);
        word.size = (size_t)(parser->rest.data - word.data);
    }
    uint64_t whole;
    double real;
    if (scan_parse_number(word, &whole))
        return whole <= UINT32_MAX ? make_constant(parser, (struct value){VALUE_WORD, whole})
                                   : fail(parser, "%.*s does not fit in 32 bits", TEXT_ARG(word));
    if (number_parse_real(word, false, &real))
        return make_constant(parser, value_of_real(VALUE_DOUBLE, real));
    return fail(parser, "'%.*s' is not a number", TEXT_ARG(word));
}

static struct node *parse_character(struct parser *parser)
{
    static const char escapes[] = "ntr0\\'\"", meanings[] = "\n\t\r\0\\'\"";
    struct text rest = parser->rest;
    bool escaped = text_starts_with(rest, "\\");
    size_t size = escaped ? 3 : 2;
    const char *escape = escaped && rest.size > 1 ? strchr(escapes, rest.data[1]) : NULL;
    if (rest.size < size || rest.data[size - 1] != '\'' || (escaped && !escape))
        return fail(parser, "a character is written as 'a' or '\\n'");
    parser->rest = (struct text){rest.data + size, rest.size - size};
    uint8_t code = (uint8_t)(escape ? meanings[escape - escapes] : rest.data[0]);
    return make_constant(parser, (struct value){VALUE_CHAR, code});
}

static struct node *make_register(struct parser *parser, enum reg reg)
{
    enum value_type type = debug_index_register(parser->scope.index, reg).type;
    return make(parser, (struct node){OP_REGISTER, type, .reg = reg});
}

static struct node *refuse_register(struct parser *parser, struct text name)
{
    struct suggestion suggestion = suggest_for(name);
    for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++)
        suggest_consider(&suggestion, text_of(reg_name(reg)));
    fail(parser, "there is no register called %.*s", TEXT_ARG(name));
    if (suggestion.best.size > 0)
        buffer_printf(parser->error, "; did you mean %.*s?", TEXT_ARG(suggestion.best));
    return NULL;
}

/* A constant is its text, in brackets, with the names of the module that defines it. */
static struct node *parse_constant(struct parser *parser, const struct constant *constant)
{
    struct buffer reason = {0};
    struct parser inner = *parser;
    inner.rest = text_of(constant->text);
    inner.scope.file = parser->scope.index->program->modules.items[constant->module];
    inner.error = &reason;
    struct node *node = parse_binary(&inner, 0);
    parser->nodes = inner.nodes;
    buffer_free(&reason);
    if (node && text_trim(inner.rest).size == 0)
        return node;
    expression_node_free(node);
    return fail(parser, "'%s' stands for %s, which is not a value", constant->name, constant->text);
}

static struct node *parse_name(struct parser *parser, struct text name)
{
    const struct debug_index *index = parser->scope.index;
    const struct source_file *file = parser->scope.file;
    if (scan_symbol(&parser->rest, ":")) {
        file = debug_index_find_file(index, name);
        if (!file)
            return fail(parser, "the program has no file called '%.*s'", TEXT_ARG(name));
        name = scan_name(&parser->rest);
    }
    const struct constant *constant = debug_index_find_constant(index, name, file);
    if (constant)
        return parse_constant(parser, constant);
    enum reg reg = text_is(name, "$pc") || text_is(name, "pc") ? PLACE_PC : reg_parse_any(name);
    bool dollar = text_starts_with(name, "$");
    const struct symbol *label = debug_index_find_label(index, name, file);
    if (reg != REG_NONE && (dollar || !label))
        return make_register(parser, reg);
    if (label)
        return make(parser, (struct node){OP_CONSTANT, VALUE_WORD,
                                          value_type_at(index->program, label->address),
                                          .bits = label->address, .label = label});
    if (dollar)
        return refuse_register(parser, name);
    debug_index_refuse_label(parser->error, index, name);
    parser->failed = true;
    return NULL;
}

static struct node *parse_primary(struct parser *parser)
{
    if (scan_symbol(&parser->rest, "("))
        return parse_until(parser, ")", "')'");
    if (scan_symbol(&parser->rest, "'"))
        return parse_character(parser);
    if (scan_symbol(&parser->rest, "\""))
        return fail(parser, "a string cannot be a value; a character is written as 'a'");
    struct text word = scan_name(&parser->rest);
    if (word.size == 0)
        return expected(parser, "a number, a register or a label");
    return scan_is_digit(word.data[0]) ? parse_number(parser, word) : parse_name(parser, word);
}

/* What follows `base` may make it label[INDEX] or OFFSET($reg). */
static struct node *parse_suffixes(struct parser *parser, struct node *base)
{
    while (base) {
        struct node *offset;
        if (scan_symbol(&parser->rest, "[")) {
            struct value size = {VALUE_WORD, value_type_size(base->target)};
            struct node *index = parse_until(parser, "]", "']'");
            offset = make_binary(parser, OP_MULTIPLY, index, make_constant(parser, size));
        } else if (scan_symbol(&parser->rest, "(")) {
            offset = parse_until(parser, ")", "')'");
        } else {
            break;
        }
        base = make_memory(parser, make_binary(parser, OP_ADD, base, offset), false);
    }
    return base;
}

/* Takes (TYPE) or (TYPE *), if that comes next. */
static bool take_cast(struct parser *parser, enum value_type *type, bool *pointer)
{
    struct text rest = parser->rest;
    if (!scan_symbol(&rest, "("))
        return false;
    struct text name = scan_name(&rest);
    bool is_unsigned = text_is(name, "unsigned");
    name = is_unsigned ? scan_name(&rest) : name;
    name = is_unsigned && name.size == 0 ? text_of("int") : name;
    *pointer = scan_symbol(&rest, "*");
    for (size_t i = 0; i < COUNT_OF(type_names); i++) {
        if (text_is(name, type_names[i].name) && scan_symbol(&rest, ")")) {
            *type = is_unsigned ? type_names[i].unsigned_type : type_names[i].type;
            parser->rest = rest;
            return true;
        }
    }
    return false;
}

static struct node *make_cast(struct parser *parser, struct node *operand, enum value_type type,
                              bool pointer)
{
    if (!operand)
        return NULL;
    if (pointer)
        return make(parser, (struct node){OP_CAST, VALUE_WORD, type, .left = operand});
    /* On a floating-point register, float and double say how to read it. */
    if (operand->operation == OP_REGISTER && value_type_is_real(operand->type) &&
        value_type_is_real(type)) {
        if (type == VALUE_DOUBLE && operand->reg % 2 != 0) {
            expression_node_free(operand);
            return fail(parser, "a double needs an even-numbered register");
        }
        operand->type = type;
        return operand;
    }
    return make(parser, (struct node){OP_CAST, type, .left = operand});
}

static struct node *make_address_of(struct parser *parser, struct node *operand)
{
    if (!operand || operand->label)
        return operand;
    struct node *address = operand->operation == OP_MEMORY ? operand->left : NULL;
    if (address)
        operand->left = NULL;
    expression_node_free(operand);
    return address ? address : fail(parser, "only memory has an address");
}

static struct node *make_unary(struct parser *parser, enum operation operation,
                               struct node *operand)
{
    if (!operand)
        return NULL;
    bool real = value_type_is_real(operand->type) && operation != OP_NOT;
    if (real && operation == OP_INVERT)
        fail(parser, "~ needs a whole number");
    if (operation == OP_NEGATE && operand->operation == OP_CONSTANT && !operand->label) {
        struct value value = {operand->type, operand->bits};
        expression_node_free(operand);
        /* The sign belongs to the number, as in -4($sp). */
        return parse_suffixes(
            parser,
            make_constant(parser, real ? value_of_real(value.type, -value_real(value))
                                       : value_of_integer(VALUE_WORD, -(int64_t)value.bits)));
    }
    return make(parser,
                (struct node){operation, real ? operand->type : VALUE_WORD, .left = operand});
}

static struct node *parse_unary(struct parser *parser);

/* Whether a number comes next, or a constant as an offset, as in -SIZE($sp). */
static bool number_follows(const struct parser *parser)
{
    struct text rest = parser->rest;
    if (rest.size > 0 && scan_is_digit(rest.data[0]))
        return true;
    struct text name = scan_name(&rest);
    return scan_symbol(&rest, "(") &&
           debug_index_find_constant(parser->scope.index, name, parser->scope.file);
}

static struct node *parse_prefixed(struct parser *parser)
{
    struct text *rest = &parser->rest;
    enum value_type type;
    bool pointer;
    if (take_cast(parser, &type, &pointer))
        return make_cast(parser, parse_unary(parser), type, pointer);
    if (scan_symbol(rest, "*"))
        return make_memory(parser, parse_unary(parser), true);
    if (scan_symbol(rest, "&"))
        return make_address_of(parser, parse_unary(parser));
    if (scan_symbol(rest, "~"))
        return make_unary(parser, OP_INVERT, parse_unary(parser));
    if (scan_symbol(rest, "!"))
        return make_unary(parser, OP_NOT, parse_unary(parser));
    if (scan_symbol(rest, "-")) {
        if (number_follows(parser))
            return make_unary(parser, OP_NEGATE, parse_primary(parser));
        return make_unary(parser, OP_NEGATE, parse_unary(parser));
    }
    return parse_suffixes(parser, parse_primary(parser));
}

static struct node *parse_unary(struct parser *parser)
{
    struct node *node = ++parser->nesting <= MAX_NESTING
                            ? parse_prefixed(parser)
                            : fail(parser, "the expression is nested too deeply");
    parser->nesting--;
    return node;
}

/* Takes the next operator if it binds more tightly than `precedence`. */
static const struct binary *take_operator(struct parser *parser, int precedence)
{
    for (const struct binary *binary = binaries; binary < binaries + COUNT_OF(binaries); binary++) {
        struct text rest = parser->rest;
        if (!scan_symbol(&rest, binary->spelling))
            continue;
        if (binary->precedence <= precedence)
            break;
        parser->rest = rest;
        return binary;
    }
    return NULL;
}

static struct node *parse_binary(struct parser *parser, int precedence)
{
    struct node *left = parse_unary(parser);
    for (const struct binary *binary; left && (binary = take_operator(parser, precedence));)
        left =
            make_binary(parser, binary->operation, left, parse_binary(parser, binary->precedence));
    return left;
}

struct expression *expression_parse(struct text text, struct scope scope, struct buffer *error)
{
    text = text_trim(text);
    struct parser parser = {text, scope, error};
    struct node *root = parse_binary(&parser, 0);
    uint64_t count = 0;
    if (scan_symbol(&parser.rest, "@") &&
        (!scan_parse_number(scan_name(&parser.rest), &count) || count - 1 >= MAX_COUNT))
        fail(&parser, "@ needs a number from 1 to %d after it", MAX_COUNT);
    if (text_trim(parser.rest).size > 0)
        expected(&parser, "an operator");

    struct expression *expression =
        parser.failed ? NULL : calloc(1, sizeof *expression + text.size + 1);
    if (!expression) {
        expression_node_free(root);
        fail(&parser, "out of memory");
        return NULL;
    }
    expression->root = root;
    expression->count = (uint32_t)count;
    memcpy(expression->text, text.data, text.size);
    return expression;
}
