/* Code has the same columns throughout a file. Data, constants and trailing comments are
 * lined up within a block: the lines between blank ones or section directives. */
#include "formats/formatter.h"

#include "formats/line_parts.h"
#include "source/lexer.h"
#include "support/utf8.h"

/* In columns. Whatever is wider than a limit sticks out, rather than move all its neighbours. */
enum {
    USUAL_TAB_SIZE = 8,
    LARGEST_TAB_SIZE = 16,
    LABEL_WIDTH = 8,
    OPERATION_WIDTH = 8,
    OPERANDS_WIDTH = 24,
    CODE_LABEL_LIMIT = 24,
    NAME_LIMIT = 40,
    ABOVE_AVERAGE_LIMIT = 12, /* for a statement among those with comments */
};

struct row {
    struct text text, ending;
    struct line_parts parts;
};

struct formatter {
    struct buffer *out;
    struct formatter_options options;
    const struct row *rows, *rows_end;
    size_t line_start; /* in `out` */

    size_t code_column;
    size_t data_column, eqv_column, equals_column, comment_column; /* of the current block */
    size_t last_comment_column; /* where the last trailing comment went */
};

/* Measuring and padding */

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* The first tab stop beyond `column`. */
static size_t stop_after(const struct formatter *formatter, size_t column)
{
    return column - column % formatter->options.tab_size + formatter->options.tab_size;
}

/* The column at which text ends if it starts a line. */
static size_t width_of(const struct formatter *formatter, struct text text)
{
    size_t column = 0;
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        column = code == '\t' ? stop_after(formatter, column) : column + utf8_character_width(code);
    }
    return column;
}

/* The column at which a part of a row was written. */
static size_t written_column(const struct formatter *formatter, const struct row *row,
                             struct text part)
{
    return width_of(formatter, text_slice(row->text, 0, (size_t)(part.data - row->text.data)));
}

static size_t written_indent(const struct formatter *formatter, const struct row *row)
{
    return written_column(formatter, row, text_trim_blanks(row->text));
}

static size_t current_column(const struct formatter *formatter)
{
    return width_of(formatter, text_from(buffer_text(formatter->out), formatter->line_start));
}

/* Moves on to `column`, which is a tab stop, or by one space if the line has reached it. */
static void pad_to(struct formatter *formatter, size_t column)
{
    size_t at = current_column(formatter);
    if (at >= column) {
        if (formatter->out->size > formatter->line_start)
            buffer_add_char(formatter->out, ' ');
    } else if (formatter->options.use_tabs) {
        for (; at < column; at = stop_after(formatter, at))
            buffer_add_char(formatter->out, '\t');
    } else {
        buffer_repeat(formatter->out, ' ', column - at);
    }
}

/* Writing a statement */

/* Tokens that touch go on touching, and others stay apart, since that decides what a sign means. */
static void add_tidily(struct formatter *formatter, struct text text)
{
    struct buffer *out = formatter->out;
    struct lexer lexer = {text, .dialect = formatter->options.dialect};
    for (bool more = true; more;) {
        struct token token;
        size_t start = lexer.at;
        more = lexer_next(&lexer, &token);
        size_t end = more ? token.offset : text.size;
        for (size_t at = start; at < end; at++) {
            if (text.data[at] == ',')
                buffer_add_char(out, ',');
        }
        if (more && end > start)
            buffer_add_char(out, ' ');
        if (more)
            buffer_add_text(out, token_text(&token));
    }
}

/* The name that opens an .eqv's operands, with any comma after it. */
static struct text eqv_name(struct text operands)
{
    struct lexer lexer = {operands};
    struct token token;
    while (lexer_next(&lexer, &token)) {
        if (token.offset > 0 && !token.glued)
            return text_trim_blanks(text_slice(operands, 0, token.offset));
    }
    return operands;
}

static void add_eqv_operands(struct formatter *formatter, struct text operands)
{
    struct text name = eqv_name(operands);
    buffer_add_char(formatter->out, ' ');
    buffer_add_text(formatter->out, name);
    if (name.size < operands.size) {
        pad_to(formatter, formatter->eqv_column);
        buffer_add_text(formatter->out, text_trim_blanks(text_from(operands, name.size)));
    }
}

static size_t operation_column(const struct formatter *formatter, enum line_role role)
{
    if (role == LINE_OUTER || role == LINE_EQV || role == LINE_CONSTANT)
        return 0;
    if (role == LINE_DATA || role == LINE_VALUES)
        return formatter->data_column;
    return formatter->code_column;
}

static size_t operands_column(const struct formatter *formatter, enum line_role role)
{
    return stop_after(formatter, operation_column(formatter, role) + OPERATION_WIDTH - 1);
}

static void add_operands(struct formatter *formatter, const struct line_parts *parts)
{
    struct text operands = parts->operands;
    bool touches = parts->operation.size > 0 &&
                   parts->operation.data + parts->operation.size == operands.data &&
                   operands.data[-1] != ',' && operands.data[0] != '"';
    if (touches) {
        add_tidily(formatter, operands);
    } else if (parts->role == LINE_CONSTANT) {
        pad_to(formatter, formatter->equals_column);
        add_tidily(formatter, operands);
    } else if (parts->role == LINE_EQV) {
        add_eqv_operands(formatter, operands);
    } else if (parts->role == LINE_DATA || parts->role == LINE_VALUES) {
        /* Values are often set out as a table or a picture. */
        pad_to(formatter, operands_column(formatter, parts->role));
        buffer_add_text(formatter->out, operands);
    } else if (parts->role == LINE_OUTER || operands.data[0] == '(') {
        buffer_add_char(formatter->out, ' ');
        add_tidily(formatter, operands);
    } else {
        pad_to(formatter, operands_column(formatter, parts->role));
        add_tidily(formatter, operands);
    }
}

/* Starts a line with all its parts but the comment. */
static void add_statement(struct formatter *formatter, const struct line_parts *parts)
{
    formatter->line_start = formatter->out->size;
    buffer_add_text(formatter->out, parts->label);
    if (parts->operation.size > 0) {
        pad_to(formatter, operation_column(formatter, parts->role));
        buffer_add_text(formatter->out, parts->operation);
    }
    if (parts->operands.size > 0)
        add_operands(formatter, parts);
}

/* Choosing columns */

static bool has_trailing_comment(const struct row *row)
{
    return row->parts.comment.size > 0 && row->parts.role != LINE_COMMENT;
}

/* Code makes room for long labels only where it is the habit to write them beside it. */
static void choose_code_column(struct formatter *formatter)
{
    size_t alone = 0;
    size_t beside = 0;
    size_t widest = LABEL_WIDTH - 1;
    for (const struct row *row = formatter->rows; row < formatter->rows_end; row++) {
        size_t width = width_of(formatter, row->parts.label);
        alone += row->parts.role == LINE_LABEL;
        if (row->parts.role != LINE_CODE || width == 0)
            continue;
        beside++;
        if (width < CODE_LABEL_LIMIT)
            widest = larger(widest, width);
    }
    formatter->code_column = stop_after(formatter, beside > alone ? widest : LABEL_WIDTH - 1);
}

static void choose_name_columns(struct formatter *formatter, const struct row *first,
                                const struct row *end)
{
    size_t widest_label = formatter->code_column - 1;
    size_t widest_eqv = 0;
    size_t widest_constant = 0;
    for (const struct row *row = first; row < end; row++) {
        const struct line_parts *parts = &row->parts;
        if (parts->role == LINE_DATA || parts->role == LINE_VALUES) {
            size_t width = width_of(formatter, parts->label);
            if (width < NAME_LIMIT)
                widest_label = larger(widest_label, width);
        } else if (parts->role == LINE_EQV) {
            size_t width =
                parts->operation.size + 1 + width_of(formatter, eqv_name(parts->operands));
            if (width < NAME_LIMIT)
                widest_eqv = larger(widest_eqv, width);
        } else if (parts->role == LINE_CONSTANT &&
                   width_of(formatter, parts->operation) < NAME_LIMIT) {
            widest_constant = larger(widest_constant, width_of(formatter, parts->operation));
        }
    }
    formatter->data_column = stop_after(formatter, widest_label);
    formatter->eqv_column = stop_after(formatter, widest_eqv);
    formatter->equals_column = stop_after(formatter, widest_constant);
}

/* The column at which a row's statement will end. */
static size_t measure(struct formatter *formatter, const struct row *row)
{
    add_statement(formatter, &row->parts);
    size_t width = current_column(formatter);
    buffer_truncate(formatter->out, formatter->line_start);
    return width;
}

static void choose_comment_column(struct formatter *formatter, const struct row *first,
                                  const struct row *end)
{
    size_t total = 0;
    size_t count = 0;
    for (const struct row *row = first; row < end; row++) {
        if (has_trailing_comment(row)) {
            total += measure(formatter, row);
            count++;
        }
    }
    size_t widest = operands_column(formatter, LINE_CODE) + OPERANDS_WIDTH - 1;
    for (const struct row *row = first; count > 0 && row < end; row++) {
        size_t width = has_trailing_comment(row) ? measure(formatter, row) : 0;
        if (width < total / count + ABOVE_AVERAGE_LIMIT)
            widest = larger(widest, width);
    }
    formatter->comment_column = stop_after(formatter, widest);
}

/* Writing lines */

/* Whether whole-line comments at `indent` carry on the trailing comment of the row above. */
static bool continues_comment(const struct formatter *formatter, const struct row *above,
                              size_t indent)
{
    if (!has_trailing_comment(above))
        return false;
    size_t code = formatter->code_column;
    if (above->parts.operation.size > 0)
        code = larger(code, written_column(formatter, above, above->parts.operation));
    return indent > code + OPERATION_WIDTH ||
           indent == written_column(formatter, above, above->parts.comment);
}

static bool starts_at_margin(const struct line_parts *parts)
{
    return parts->label.size > 0 || parts->role == LINE_OUTER || parts->role == LINE_EQV ||
           parts->role == LINE_CONSTANT;
}

/* Where the whole-line comments from `first` up to `end` go, which were written at `indent`. */
static size_t comment_indent(const struct formatter *formatter, const struct row *first,
                             const struct row *end, size_t indent)
{
    if (indent == 0)
        return 0;
    if (first > formatter->rows && continues_comment(formatter, first - 1, indent))
        return formatter->last_comment_column;
    if (end < formatter->rows_end && starts_at_margin(&end->parts) &&
        indent <= written_indent(formatter, end))
        return 0;
    return formatter->code_column;
}

static void add_unchanged(struct formatter *formatter, const struct row *row)
{
    buffer_add_text(formatter->out, row->text);
    buffer_add_text(formatter->out, row->ending);
}

/* Writes a run of whole-line comments and returns the row after it. They move only if they are
 * level with each other, since they may be a picture. */
static const struct row *add_comments(struct formatter *formatter, const struct row *first)
{
    size_t indent = written_indent(formatter, first);
    bool level = true;
    const struct row *end = first;
    for (; end < formatter->rows_end && end->parts.role == LINE_COMMENT; end++)
        level = level && written_indent(formatter, end) == indent;

    size_t column = comment_indent(formatter, first, end, indent);
    for (const struct row *row = first; row < end; row++) {
        if (!level) {
            add_unchanged(formatter, row);
            continue;
        }
        formatter->line_start = formatter->out->size;
        pad_to(formatter, column);
        buffer_add_text(formatter->out, row->parts.comment);
        buffer_add_text(formatter->out, row->ending);
    }
    return end;
}

/* A blank line keeps its blanks if they are all that parts a CR from an LF. */
static bool must_stay(const struct formatter *formatter, const struct row *row)
{
    if (row->parts.role == LINE_BLANK)
        return row > formatter->rows && text_is(row[-1].ending, "\r") && text_is(row->ending, "\n");
    return row->parts.role == LINE_UNREADABLE;
}

static void add_row(struct formatter *formatter, const struct row *row)
{
    if (must_stay(formatter, row)) {
        add_unchanged(formatter, row);
        return;
    }
    add_statement(formatter, &row->parts);
    if (has_trailing_comment(row)) {
        formatter->last_comment_column =
            larger(formatter->comment_column, stop_after(formatter, current_column(formatter)));
        pad_to(formatter, formatter->last_comment_column);
        buffer_add_text(formatter->out, row->parts.comment);
    }
    buffer_add_text(formatter->out, row->ending);
}

/* Writes the block that starts at `first`, and returns the row after it. */
static const struct row *add_block(struct formatter *formatter, const struct row *first)
{
    const struct row *end = first + 1;
    while (end < formatter->rows_end && end->parts.role != LINE_BLANK &&
           end->parts.role != LINE_SECTION)
        end++;
    choose_name_columns(formatter, first, end);
    choose_comment_column(formatter, first, end);
    for (const struct row *row = first; row < end;) {
        if (row->parts.role == LINE_COMMENT)
            row = add_comments(formatter, row);
        else
            add_row(formatter, row++);
    }
    return end;
}

static void read_rows(struct row *rows, const struct source_file *file,
                      const struct dialect *dialect)
{
    bool in_list = false;
    bool in_string = false;
    for (uint32_t i = 0; i < file->line_count; i++) {
        struct text text = source_line(file, i + 1);
        struct text ending =
            text_slice(file->text, file->line_starts[i] + text.size, file->line_starts[i + 1]);
        struct line_parts parts = {LINE_UNREADABLE};
        if (in_string) {
            in_string = lexer_string_end(text) == 0;
        } else {
            parts = line_parts_of(dialect, text, in_list);
            in_string = parts.opens_string && dialect && dialect->long_strings;
        }
        if (parts.operation.size > 0 || parts.role == LINE_VALUES)
            in_list = parts.role == LINE_DATA || parts.role == LINE_VALUES;
        rows[i] = (struct row){text, ending, parts};
    }
}

void formatter_format(struct buffer *out, struct text text, struct formatter_options options)
{
    if (options.tab_size < 1 || options.tab_size > LARGEST_TAB_SIZE)
        options.tab_size = USUAL_TAB_SIZE;
    struct arena arena = {0};
    const struct source_file *file = source_file_new(&arena, "", text);
    struct row *rows = file ? calloc((size_t)file->line_count + 1, sizeof *rows) : NULL;
    if (rows) {
        read_rows(rows, file, options.dialect);
        struct formatter formatter = {out, options, rows, rows + file->line_count};
        choose_code_column(&formatter);
        for (const struct row *row = rows; row < formatter.rows_end;)
            row = add_block(&formatter, row);
    } else {
        out->failed = true;
    }
    free(rows);
    arena_free(&arena);
}
