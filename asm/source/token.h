/* The words of the language, and lines made of them. */
#ifndef PHOBOS_SOURCE_TOKEN_H
#define PHOBOS_SOURCE_TOKEN_H

#include "diagnostics/span.h"
#include "program/dialect.h"
#include "support/vec.h"

enum directive {
#define DIRECTIVE(id, ...) DIRECTIVE_##id,
#include "source/directives.def"
#undef DIRECTIVE
    DIRECTIVE_COUNT
};

struct directive_info {
    const char *name;
    unsigned dialects;
    const char *operands, *description;
};

extern const struct directive_info directive_infos[DIRECTIVE_COUNT];

/* The dialect's directive called `name`, in any letter case, or DIRECTIVE_COUNT. */
enum directive directive_find(const struct dialect *dialect, struct text name);

/* Whether it is only a note for other tools. */
static inline bool directive_is_note(enum directive directive)
{
    return directive >= DIRECTIVE_ENT;
}

enum token_kind {
    TOKEN_NAME,           /* a mnemonic, label, macro or .eqv name */
    TOKEN_DIRECTIVE,      /* the value is an enum directive */
    TOKEN_REGISTER,       /* the value is its number */
    TOKEN_FLOAT_REGISTER, /* likewise */
    TOKEN_INTEGER,        /* the value is its own; a quoted character is one too */
    TOKEN_REAL,
    TOKEN_STRING, /* with its quotes; the value is 1 if the closing one is missing */
    TOKEN_PARAMETER,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_COLON,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_BAD, /* the value is the offset of the first character that is wrong */

    /* Only in the dialects that have them. */
    TOKEN_OPERATOR, /* other than a sign; the value is its first character */
    TOKEN_EQUALS,
    TOKEN_SEMICOLON,

    /* Only in the body of a macro. */
    TOKEN_ARGUMENT,    /* the value is the parameter's position */
    TOKEN_LOCAL_LABEL, /* renamed in each expansion */
};

/* A token that replaces a parameter or an .eqv name has its own text, but the name's place. */
struct token {
    const char *data;
    uint32_t size;
    uint32_t value;
    uint32_t offset;      /* of what was written, in bytes within the line */
    uint16_t width;       /* likewise, cut to fit */
    uint8_t kind;         /* enum token_kind */
    bool glued : 1;       /* nothing parts it from the token before */
    bool after_comma : 1; /* noted only in a dialect with expressions */
};

typedef VEC(struct token) token_vec;

/* The tokens of one line, or those of them still to be read. */
struct line {
    struct token *tokens;
    size_t count;
    const struct source_file *file;
    const struct expansion *expansion;
    uint32_t number;
};

static inline struct text token_text(const struct token *token)
{
    return (struct text){token->data, token->size};
}

/* `token` in the place of `name`, as the first of its replacements or a later one. */
static inline struct token token_in_place_of(struct token token, const struct token *name,
                                             bool first)
{
    token.offset = name->offset;
    token.width = name->width;
    token.glued = first ? name->glued : token.glued;
    token.after_comma = first ? name->after_comma : token.after_comma;
    return token;
}

/* Whether the line has a token of that kind at `index`. */
static inline bool line_has(struct line line, size_t index, enum token_kind kind)
{
    return index < line.count && line.tokens[index].kind == kind;
}

static inline bool line_opens_with(struct line line, enum directive directive)
{
    return line_has(line, 0, TOKEN_DIRECTIVE) && line.tokens[0].value == directive;
}

static inline bool line_has_label(struct line line)
{
    return line_has(line, 1, TOKEN_COLON) && line.tokens[0].kind == TOKEN_NAME;
}

/* Whether a statement is NAME = value. */
static inline bool line_defines_constant(struct line line)
{
    return line_has(line, 1, TOKEN_EQUALS);
}

/* The line without its first `count` tokens, which it must have. */
static inline struct line line_after(struct line line, size_t count)
{
    line.tokens += count;
    line.count -= count;
    return line;
}

/* The line without its label, if it has one. */
static inline struct line line_statement(struct line line)
{
    return line_has(line, 1, TOKEN_COLON) && line.tokens[0].kind != TOKEN_DIRECTIVE &&
                   line.tokens[0].kind != TOKEN_INTEGER && line.tokens[0].kind != TOKEN_REAL
               ? line_after(line, 2)
               : line;
}

/* From the token at `first` to the one at `last`. */
static inline struct span line_span(struct line line, size_t first, size_t last)
{
    uint32_t offset = line.tokens[first].offset;
    return (struct span){line.file, line.expansion, line.number, offset,
                         line.tokens[last].offset + line.tokens[last].width - offset};
}

static inline struct span token_span(struct line line, size_t index)
{
    return line_span(line, index, index);
}

/* Whether the token at `index` is what is written in its place, rather than a replacement. */
static inline bool line_is_written(struct line line, size_t index)
{
    return text_equal(span_text(token_span(line, index)), token_text(&line.tokens[index]));
}

/* Whether a line of a macro's body has been given arguments, so that what would mend this call
 * might break another. */
bool line_has_arguments(struct line line);

/* Whether any token is of that kind. */
bool line_contains(struct line line, enum token_kind kind);

/* What kind of thing a token is, such as "a register". */
const char *token_description(const struct token *token);

#endif
