#include "formats/elf/dwarf.h"
#include "formats/elf/numbering.h"
#include "formats/elf/stream.h"
#include "support/bytes.h"

enum {
    VERSION = 4,
    UNIT_CODE = 1, /* of the only abbreviation */
    FIRST_SPECIAL = 13,
    LINE_RANGE = 16, /* a special opcode moves on by 0 to 15 lines */
};

/* Statements in the order of their addresses, all in one region. */
struct stretch {
    const struct statement *first, *end;
};

static uint32_t end_of(const struct statement *statement)
{
    return statement->address + 4 * statement->words;
}

/* Leaves room for the size of what follows, and returns where that starts. */
static size_t open_sized(struct buffer *out)
{
    put_fixed(out, 4, 0);
    return out->size;
}

static void close_sized(struct buffer *out, size_t start)
{
    if (!out->failed)
        bytes_put((uint8_t *)out->data + start - 4, 4, (uint32_t)(out->size - start));
}

static void write_abbreviation(struct buffer *out)
{
    // clang-format off
    static const uint8_t table[] = {
        UNIT_CODE, DW_TAG_compile_unit, false /* has no children */,
        DW_AT_name,      DW_FORM_string,
        DW_AT_comp_dir,  DW_FORM_string,
        DW_AT_producer,  DW_FORM_string,
        DW_AT_language,  DW_FORM_data2,
        DW_AT_low_pc,    DW_FORM_addr,
        DW_AT_high_pc,   DW_FORM_data4,
        DW_AT_stmt_list, DW_FORM_sec_offset,
        0, 0,
        0,
    };
    // clang-format on
    buffer_add(out, table, sizeof table);
}

static void write_unit(struct buffer *out, struct stretch stretch, const char *folder, size_t lines)
{
    size_t start = open_sized(out);
    put_fixed(out, 2, VERSION);
    put_fixed(out, 4, 0); /* where its abbreviations are */
    put_fixed(out, 1, 4); /* the size of an address */
    put_number(out, UNIT_CODE);
    put_string(out, span_outermost(stretch.first->span).file->path);
    put_string(out, folder);
    put_string(out, "phobos");
    put_fixed(out, 2, DW_LANG_Mips_Assembler);
    put_fixed(out, 4, stretch.first->address);
    put_fixed(out, 4, end_of(stretch.end - 1) - stretch.first->address);
    put_fixed(out, 4, (uint32_t)lines);
    close_sized(out, start);
}

static void write_table_header(struct buffer *out, struct stretch stretch, struct numbering *files)
{
    static const uint8_t operand_counts[FIRST_SPECIAL - 1] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
    put_fixed(out, 2, VERSION);
    size_t start = open_sized(out);
    put_fixed(out, 1, 4);    /* the size of an instruction */
    put_fixed(out, 1, 1);    /* operations in each */
    put_fixed(out, 1, true); /* every row is a statement */
    put_fixed(out, 1, 0);    /* the least that a special opcode adds to the line */
    put_fixed(out, 1, LINE_RANGE);
    put_fixed(out, 1, FIRST_SPECIAL);
    buffer_add(out, operand_counts, sizeof operand_counts);
    put_string(out, ""); /* no folders */
    for (const struct statement *statement = stretch.first; statement < stretch.end; statement++) {
        const struct source_file *file = span_outermost(statement->span).file;
        if (numbering_get(files, file))
            continue;
        out->failed |= !numbering_add(files, file);
        put_string(out, file->path);
        buffer_repeat(out, '\0', 3); /* its folder, time and size */
    }
    put_string(out, "");
    close_sized(out, start);
}

static void put_extended(struct buffer *out, uint32_t opcode, uint32_t operand_size)
{
    put_number(out, DW_LNS_extended);
    put_number(out, 1 + operand_size);
    put_number(out, opcode);
}

/* Writes the rows of the statements that follow on from one another, and returns the next. */
static const struct statement *write_sequence(struct buffer *out, struct stretch stretch,
                                              const struct numbering *files)
{
    put_extended(out, DW_LNE_set_address, 4);
    put_fixed(out, 4, stretch.first->address);
    uint32_t file = 1, line = 1, words = 0;
    const struct statement *statement = stretch.first;
    do {
        struct span span = span_outermost(statement->span);
        if (numbering_get(files, span.file) != file) {
            file = numbering_get(files, span.file);
            put_number(out, DW_LNS_set_file);
            put_number(out, file);
        }
        uint32_t special = FIRST_SPECIAL + LINE_RANGE * words + (span.line - line);
        if (span.line - line < LINE_RANGE && special <= UINT8_MAX) {
            put_fixed(out, 1, special);
        } else {
            put_number(out, DW_LNS_advance_pc);
            put_number(out, words);
            put_number(out, DW_LNS_advance_line);
            put_signed(out, (int64_t)span.line - line);
            put_number(out, DW_LNS_copy);
        }
        line = span.line;
        words = statement->words;
        statement++;
    } while (statement < stretch.end && statement->address == end_of(statement - 1));
    put_number(out, DW_LNS_advance_pc);
    put_number(out, words);
    put_extended(out, DW_LNE_end_sequence, 0);
    return statement;
}

static void write_table(struct buffer *out, struct stretch stretch)
{
    struct numbering files = {0};
    size_t start = open_sized(out);
    write_table_header(out, stretch, &files);
    while (stretch.first < stretch.end)
        stretch.first = write_sequence(out, stretch, &files);
    close_sized(out, start);
    numbering_free(&files);
}

void dwarf_write(struct dwarf_sections out, const struct program *program, const char *folder)
{
    const struct statement *statements = program->statements.items;
    size_t count = program->statements.count;
    if (count > 0)
        write_abbreviation(out.abbreviations);
    for (size_t first = 0, end = 0; first < count; first = end) {
        enum region region = memory_map_region(&program->map, statements[first].address);
        while (end < count && memory_map_region(&program->map, statements[end].address) == region)
            end++;
        struct stretch stretch = {statements + first, statements + end};
        write_unit(out.info, stretch, folder, out.lines->size);
        write_table(out.lines, stretch);
    }
}
