#include "assemble/data.h"

#include "assemble/explain.h"
#include "assemble/labels.h"
#include "assemble/unquote.h"
#include "source/limits.h"
#include "source/number.h"
#include "support/bytes.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* Each value is aligned to its size. Strings have none. */
static const struct value_type {
    enum datum_type type;
    uint32_t size;
} value_types[DIRECTIVE_COUNT] = {
    [DIRECTIVE_BYTE] = {DATUM_BYTE, 1},     [DIRECTIVE_HALF] = {DATUM_HALF, 2},
    [DIRECTIVE_WORD] = {DATUM_WORD, 4},     [DIRECTIVE_FLOAT] = {DATUM_FLOAT, 4},
    [DIRECTIVE_DOUBLE] = {DATUM_DOUBLE, 8}, [DIRECTIVE_ASCII] = {DATUM_ASCII, 0},
    [DIRECTIVE_ASCIIZ] = {DATUM_ASCIIZ, 0},
};

bool data_is_value_type(enum directive directive)
{
    return value_types[directive].type != DATUM_SPACE;
}

bool data_can_start_with(const struct token *token)
{
    return token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL || token->kind == TOKEN_NAME ||
           token->kind == TOKEN_STRING || token->kind == TOKEN_PLUS || token->kind == TOKEN_MINUS;
}

/* How many bytes of data memory there are from `address` on. */
static uint64_t room_at(const struct assembler *as, uint32_t address)
{
    const struct memory_map *map = &as->options->map;
    enum region region = memory_map_region(map, address);
    if (region == REGION_NONE ||
        (region_is_text(region) && (in_data(as) || !as->options->dialect->words_in_text)))
        return 0;
    return (uint64_t)map->regions[region].last - address + 1;
}

/* Takes the next `size` bytes and returns whether they may be stored. */
static bool claim(struct assembler *as, struct span span, uint64_t size)
{
    uint32_t address = as->counters[as->section];
    uint64_t room = room_at(as, address);
    if (size <= room) {
        as->data_bytes_used += size;
        if (as->data_bytes_used > MOST_DATA_BYTES)
            report_limit(&as->reporter, span, "bytes of data", MOST_DATA_BYTES);
        return !as->reporter.stopped;
    }

    if (as->overflowed)
        return false;
    as->overflowed = true;
    if (room == 0)
        report_error(&as->reporter, CODE_BAD_PLACEMENT, span,
                     "this data would be at 0x%08" PRIx32 ", which is not in data memory", address);
    else
        report_error(&as->reporter, CODE_BAD_PLACEMENT, span,
                     "this data takes %" PRIu64 " bytes, but data memory has only %" PRIu64 " left",
                     size, room);
    return false;
}

static bool store(struct assembler *as, const void *bytes, uint32_t size)
{
    uint32_t address = as->counters[as->section];
    as->counters[as->section] += size;
    return report_allocated(&as->reporter, program_store(as->program, address, bytes, size));
}

static void add_datum(struct assembler *as, struct line line, enum datum_type type, uint32_t start)
{
    struct datum datum = {start, as->counters[as->section] - start, type,
                          line_span(line, 0, line.count - 1)};
    if (datum.size > 0 && count_statement(as, datum.span))
        report_allocated(&as->reporter, VEC_PUSH(&as->program->data, datum));
}

void reserve_space(struct assembler *as, struct line line, uint32_t size)
{
    uint32_t start = as->counters[as->section];
    uint64_t room = room_at(as, start);
    if (room > 0 && size > room)
        REPORT_ADVICE(&as->reporter, CODE_BAD_PLACEMENT, token_span(line, 1),
                      "data memory has only %" PRIu64 " bytes left, so the rest of this space "
                      "cannot be used",
                      room);
    as->counters[as->section] += size;
    add_datum(as, line, DATUM_SPACE, start);
}

/* Strings */

static void store_string(struct assembler *as, struct line line, size_t index)
{
    const struct token *token = &line.tokens[index];
    explain_string(as, line, index);
    struct buffer bytes = {0};
    unquote(&bytes, token, token_span(line, index).file, as->options);
    if (as->value_type == DIRECTIVE_ASCIIZ)
        buffer_add_char(&bytes, '\0');
    if (report_allocated(&as->reporter, !bytes.failed) &&
        claim(as, token_span(line, index), bytes.size))
        store(as, bytes.data, (uint32_t)bytes.size);
    buffer_free(&bytes);
}

/* Numbers */

bool data_read_real(struct assembler *as, struct line line, size_t index, bool single,
                    uint64_t *bits)
{
    const struct token *token = &line.tokens[index];
    double value = token->value;
    if (number_is_real(token_text(token)) &&
        !report_allocated(&as->reporter, number_real(token_text(token), &value)))
        return false;
    if (!single) {
        *bits = isnan(value) ? 0x7ff8000000000000 : double_to_bits(value);
        return true;
    }
    if (fabs(value) > FLT_MAX) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, index),
                         "%.*s is too large for a .float", QUOTED(token_text(token)));
        REPORT_HELP(&as->reporter, error, "the largest is 3.4028234e38; a .double holds more");
        return false;
    }
    *bits = isnan(value) ? 0x7fc00000 : float_to_bits((float)value);
    return true;
}

/* MARS warns for each value outside the signed range. That is no help for .byte 0xff, so otherwise
 * there is a warning only if bits are lost. */
static void check_width(struct assembler *as, struct line line, size_t index, uint32_t copies)
{
    uint32_t size = value_types[as->value_type].size;
    uint32_t value = line.tokens[index].value;
    uint32_t half = 1U << (8 * size - 1);
    bool like_mars = as->options->mars_warnings;
    if (size == 4 || value + half < (like_mars ? 2 : 3) * half)
        return;
    uint32_t kept = value & (2 * half - 1);
    for (uint32_t i = 0; i < (like_mars ? copies : 1); i++) {
        if (!report_mars_warning(
                &as->reporter, CODE_OUT_OF_RANGE, token_span(line, index),
                "%" PRId32 " is outside the range of a %s%s, and is stored as %" PRId32,
                (int32_t)value, like_mars ? "signed " : "", directive_infos[as->value_type].name,
                (int32_t)(like_mars ? (kept ^ half) - half : kept)))
            break;
    }
}

static void store_number(struct assembler *as, struct line line, size_t index, uint32_t copies)
{
    struct value_type type = value_types[as->value_type];
    uint64_t bits = line.tokens[index].value;
    if (type.type == DATUM_FLOAT || type.type == DATUM_DOUBLE) {
        if (!data_read_real(as, line, index, type.type == DATUM_FLOAT, &bits))
            return;
    } else {
        check_integer(as, line, index);
        check_width(as, line, index, copies);
    }

    uint8_t block[256];
    uint32_t most = sizeof block / type.size;
    for (size_t i = 0; i < copies && i < most; i++)
        memcpy(block + i * type.size, &bits, type.size);
    bool stored = claim(as, token_span(line, index), (uint64_t)copies * type.size);
    for (uint32_t done = 0; stored && done < copies; done += most)
        stored = store(as, block, (copies - done < most ? copies - done : most) * type.size);
}

static void store_label(struct assembler *as, struct line line, size_t index)
{
    uint32_t addend = line_has(line, index + 1, TOKEN_PLUS) ? line.tokens[index + 2].value : 0;
    uint32_t size = value_types[as->value_type].size;
    struct reference label = reference_to(as, line, index);
    if (!claim(as, label.span, size) || !count_statement(as, label.span) ||
        !store(as, &(uint32_t){0}, size))
        return;
    size_t segment = as->program->segments.count - 1;
    size_t offset = as->program->segments.items[segment].bytes.count - size;
    struct data_fixup fixup = {label, (uint32_t)segment, (uint32_t)offset, size, addend};
    report_allocated(&as->reporter, VEC_PUSH(&as->data_fixups, fixup));
}

static bool takes(enum datum_type type, const struct token *token, bool repeated)
{
    if (type == DATUM_ASCII || type == DATUM_ASCIIZ)
        return token->kind == TOKEN_STRING && !repeated;
    if (type != DATUM_FLOAT && type != DATUM_DOUBLE)
        return token->kind == TOKEN_INTEGER || (token->kind == TOKEN_NAME && !repeated);
    return (token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL) &&
           (token->data[0] == '\'' || number_is_real(token_text(token)));
}

/* Checks the whole line before any of it is stored, so that a wrong one earns a single error. */
static bool check_values(struct assembler *as, struct line line, size_t first, bool repeated)
{
    for (size_t i = first; i < (repeated ? first + 1 : line.count); i++) {
        if (!takes(value_types[as->value_type].type, &line.tokens[i], repeated)) {
            explain_value(as, line, i);
            return false;
        }
    }
    if (!repeated || (line_has(line, 3, TOKEN_INTEGER) && (int32_t)line.tokens[3].value > 0))
        return true;
    if (!explain_constant_name(as, line, 3))
        report_error(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, 3),
                     "the count after ':' must be an integer from 1 to %" PRId32, INT32_MAX);
    return false;
}

/* One value of a list in which any may be repeated. */
struct item {
    uint32_t copies;
    size_t end; /* the index of the next */
};

/* Reads the item at `index`. False if it is wrong, which is reported. */
static bool read_item(struct assembler *as, struct line line, size_t index, struct item *item)
{
    if (!takes(value_types[as->value_type].type, &line.tokens[index], false)) {
        explain_value(as, line, index);
        return false;
    }
    *item = (struct item){1, index + (line_has(line, index + 1, TOKEN_PLUS) ? 3 : 1)};
    if (!line_has(line, item->end, TOKEN_COLON))
        return true;
    size_t count = item->end + 1;
    if (line_has(line, count, TOKEN_INTEGER) && line.tokens[count].value <= INT32_MAX) {
        *item = (struct item){line.tokens[count].value, count + 1};
        return true;
    }
    if (!explain_constant_name(as, line, count))
        report_error(&as->reporter, CODE_BAD_DIRECTIVE,
                     token_span(line, count < line.count ? count : item->end),
                     "the count after ':' must be an integer from 0 to %" PRId32, INT32_MAX);
    return false;
}

static void store_value(struct assembler *as, struct line line, size_t index, uint32_t copies)
{
    enum token_kind kind = line.tokens[index].kind;
    if (kind != TOKEN_STRING && kind != TOKEN_NAME) {
        store_number(as, line, index, copies);
        return;
    }
    for (uint32_t i = 0; i < copies && !as->reporter.stopped; i++) {
        if (i > 0 && (as->overflowed || !source_count_token(&as->source, &line.tokens[index],
                                                            token_span(line, index))))
            break;
        if (kind == TOKEN_STRING)
            store_string(as, line, index);
        else
            store_label(as, line, index);
    }
}

static void assemble_items(struct assembler *as, struct line line, size_t first)
{
    struct value_type type = value_types[as->value_type];
    struct item item;
    for (size_t i = first; i < line.count; i = item.end) {
        if (!read_item(as, line, i, &item))
            return;
    }
    explain_split_sum(as, line);
    if (type.size > 1 && !as->packed)
        labels_align(as, type.size);
    uint32_t start = as->counters[as->section];
    for (size_t i = first; i < line.count && read_item(as, line, i, &item); i = item.end)
        store_value(as, line, i, item.copies);
    add_datum(as, line, type.type, start);
}

void assemble_values(struct assembler *as, struct line line, size_t first)
{
    if (as->options->dialect->repeats_anywhere && line.count > first) {
        assemble_items(as, line, first);
        return;
    }
    struct value_type type = value_types[as->value_type];
    bool repeated = line.count == 4 && line_has(line, 2, TOKEN_COLON);
    if (line.count == first || !check_values(as, line, repeated ? 1 : first, repeated))
        return;
    if (repeated && first == 0)
        REPORT_ADVICE(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, 0),
                      "this value is skipped, as MARS skips whatever stands before value:count");
    explain_split_sum(as, line);
    if (type.size > 1 && !as->packed)
        labels_align(as, type.size);

    uint32_t start = as->counters[as->section];
    if (repeated) {
        check_integer(as, line, 3);
        store_number(as, line, 1, line.tokens[3].value);
    }
    for (size_t i = first; !repeated && i < line.count && !as->reporter.stopped; i++)
        store_value(as, line, i, 1);
    add_datum(as, line, type.type, start);
}
