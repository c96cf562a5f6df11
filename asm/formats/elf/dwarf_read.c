#include "formats/elf/dwarf.h"
#include "formats/elf/source_finder.h"
#include "formats/elf/stream.h"
#include "source/limits.h"

enum {
    MOST_PATHS = 100000,                /* files and folders, in all tables together */
    MOST_ABBREVIATION_BYTES = 16 << 10, /* searched for that of one unit */
};

struct path {
    struct text name;
    uint32_t folder;
    const struct source_file *file; /* once it has been looked for */
};

typedef VEC(struct path) path_vec;

/* Before version 5 a line table does not say where the compiler ran; its unit does. */
struct home {
    uint32_t table; /* offset in .debug_line */
    struct text folder;
};

struct row {
    uint32_t address, file, line;
};

struct line_reader {
    struct reading *reading;
    struct source_finder finder;
    struct text strings, line_strings;
    VEC(struct home) homes;
    size_t path_count, word_count;

    /* The table being read. Folder 0 is the home. */
    path_vec folders, files;
    uint32_t instruction_size, line_base, line_range, first_special;
    struct text operand_counts;
    struct row row, previous; /* the previous row has line 0 at the start of a sequence */
};

struct value {
    uint32_t number;
    struct text string;
};

static struct text string_at(struct text section, uint32_t offset)
{
    struct stream in = stream_at(section, offset);
    return get_string(&in, MOST_NAME_BYTES);
}

/* Reads a value in any form that compilers use for a unit or a path; another fails the stream. */
static struct value get_value(const struct line_reader *reader, struct stream *in, uint32_t form)
{
    switch (form) {
    case DW_FORM_string:
        return (struct value){.string = get_string(in, MOST_NAME_BYTES)};
    case DW_FORM_strp:
        return (struct value){.string = string_at(reader->strings, get_fixed(in, 4))};
    case DW_FORM_line_strp:
        return (struct value){.string = string_at(reader->line_strings, get_fixed(in, 4))};
    case DW_FORM_data1:
    case DW_FORM_flag:
        return (struct value){get_fixed(in, 1)};
    case DW_FORM_data2:
        return (struct value){get_fixed(in, 2)};
    case DW_FORM_data4:
    case DW_FORM_addr:
    case DW_FORM_sec_offset:
        return (struct value){get_fixed(in, 4)};
    case DW_FORM_udata:
        return (struct value){get_number(in)};
    case DW_FORM_data8:
    case DW_FORM_data16:
        get_bytes(in, form == DW_FORM_data8 ? 8 : 16);
        break;
    case DW_FORM_block:
        get_block(in);
        break;
    default:
        stream_require(in, form == DW_FORM_flag_present || form == DW_FORM_implicit_const);
    }
    return (struct value){0};
}

/* Reads one attribute of an abbreviation. False at the end of them. */
static bool get_attribute(struct stream *in, uint32_t *name, uint32_t *form)
{
    *name = get_number(in);
    *form = get_number(in);
    if (*form == DW_FORM_implicit_const)
        get_signed(in);
    return *name != 0;
}

/* The attributes of the abbreviation numbered `code`. */
static struct stream find_abbreviation(struct stream table, uint32_t code)
{
    if (table.rest.size > MOST_ABBREVIATION_BYTES)
        table.rest.size = MOST_ABBREVIATION_BYTES;
    for (uint32_t found; (found = get_number(&table)) != 0;) {
        get_number(&table); /* its tag */
        get_fixed(&table, 1);
        if (found == code)
            return table;
        for (uint32_t name, form; get_attribute(&table, &name, &form);)
            continue;
    }
    return (struct stream){.failed = true};
}

static struct home read_home(const struct line_reader *reader, struct stream unit,
                             struct text abbreviations)
{
    bool version_5 = get_fixed(&unit, 2) >= 5;
    get_bytes(&unit, version_5 ? 2 : 0); /* its type, and the size of an address */
    struct stream table = stream_at(abbreviations, get_fixed(&unit, 4));
    get_bytes(&unit, version_5 ? 0 : 1);
    struct stream attributes = find_abbreviation(table, get_number(&unit));

    struct home home = {UINT32_MAX};
    for (uint32_t name, form; get_attribute(&attributes, &name, &form);) {
        struct value value = get_value(reader, &unit, form);
        if (name == DW_AT_stmt_list && !unit.failed)
            home.table = value.number;
        else if (name == DW_AT_comp_dir)
            home.folder = value.string;
    }
    return home;
}

static void read_homes(struct line_reader *reader)
{
    struct stream units = {reading_section(reader->reading, ".debug_info")};
    struct text abbreviations = reading_section(reader->reading, ".debug_abbrev");
    while (stream_has_more(&units) && reader->homes.count < MOST_FILES) {
        struct stream unit = {get_bytes(&units, get_fixed(&units, 4))};
        if (!VEC_PUSH(&reader->homes, read_home(reader, unit, abbreviations)))
            stream_require(&units, reading_no_memory(reader->reading));
    }
}

static void add_path(struct line_reader *reader, struct stream *in, path_vec *paths,
                     struct path path)
{
    if (stream_require(in, ++reader->path_count <= MOST_PATHS) && !VEC_PUSH(paths, path))
        stream_require(in, reading_no_memory(reader->reading));
}

/* The folders and files of a table before version 5, where both count from 1. */
static void read_old_paths(struct line_reader *reader, struct stream *in, size_t table)
{
    struct path home = {text_of("")};
    VEC_EACH(const struct home, known, &reader->homes) {
        if (known->table == table)
            home.name = known->folder;
    }
    add_path(reader, in, &reader->folders, home);
    add_path(reader, in, &reader->files, (struct path){0});
    for (struct text name; (name = get_string(in, MOST_NAME_BYTES)).size > 0;)
        add_path(reader, in, &reader->folders, (struct path){name});
    for (struct text name; (name = get_string(in, MOST_NAME_BYTES)).size > 0;) {
        add_path(reader, in, &reader->files, (struct path){name, get_number(in)});
        get_number(in); /* its time */
        get_number(in); /* its size */
    }
}

/* One list of version 5, which first says what each entry holds. */
static void read_paths(struct line_reader *reader, struct stream *in, path_vec *paths)
{
    uint32_t field_count = get_fixed(in, 1);
    const struct stream layout = *in;
    for (uint32_t i = 0; i < 2 * field_count; i++)
        get_number(in);
    for (uint32_t count = get_number(in); count > 0 && !in->failed; count--) {
        struct stream fields = layout;
        struct path path = {0};
        for (uint32_t i = 0; i < field_count; i++) {
            uint32_t content = get_number(&fields);
            struct value value = get_value(reader, in, get_number(&fields));
            if (content == DW_LNCT_path)
                path.name = value.string;
            else if (content == DW_LNCT_directory_index)
                path.folder = value.number;
        }
        add_path(reader, in, paths, path);
    }
}

/* Reads the header of the table at offset `table`, leaving `in` at its opcodes. */
static bool read_header(struct line_reader *reader, struct stream *in, size_t table)
{
    uint32_t version = get_fixed(in, 2);
    get_bytes(in, version >= 5 ? 2 : 0); /* the sizes of an address and a segment */
    struct stream header = {get_bytes(in, get_fixed(in, 4))};
    reader->instruction_size = get_fixed(&header, 1);
    get_bytes(&header, version >= 4 ? 2 : 1); /* operations in each, and is_stmt */
    reader->line_base = (get_fixed(&header, 1) ^ 0x80) - 0x80;
    reader->line_range = get_fixed(&header, 1);
    reader->first_special = get_fixed(&header, 1);
    reader->operand_counts = get_bytes(&header, reader->first_special - 1);

    reader->folders.count = reader->files.count = 0;
    if (version >= 5) {
        read_paths(reader, &header, &reader->folders);
        read_paths(reader, &header, &reader->files);
    } else if (!header.failed) {
        read_old_paths(reader, &header, table);
    }
    return version >= 2 && version <= 5 && !header.failed && reader->line_range > 0;
}

static const struct source_file *file_of(struct line_reader *reader, struct row row)
{
    struct path *path = row.file < reader->files.count ? &reader->files.items[row.file] : NULL;
    if (!path || path->name.size == 0 || path->folder >= reader->folders.count)
        return NULL;
    const struct path *folders = reader->folders.items;
    if (!path->file)
        path->file = source_finder_get(&reader->finder, folders[0].name, folders[path->folder].name,
                                       path->name);
    if (!path->file)
        path->name.size = 0;
    return path->file;
}

/* A whole line, less its indentation. */
static struct span span_of_line(const struct source_file *file, uint32_t number)
{
    struct text line = source_line(file, number);
    uint32_t indent = 0;
    while (indent < line.size && indent < UINT8_MAX && strchr(" \t", line.data[indent]))
        indent++;
    return (struct span){file, NULL, number, indent, (uint32_t)line.size - indent};
}

/* Gives the instructions from `row` up to `end` to its line. */
static void add_statement(struct line_reader *reader, struct row row, uint32_t end)
{
    struct program *program = reader->reading->program;
    enum region region = memory_map_region(&program->map, row.address);
    if (row.line == 0 || end <= row.address || (row.address | end) % 4 != 0 ||
        (region != REGION_TEXT && region != REGION_KERNEL_TEXT) ||
        !memory_map_holds(&program->map, row.address, end - row.address))
        return;
    uint32_t words = (end - row.address) / 4;
    reader->word_count += words;
    if (reader->word_count > MOST_CODE_BYTES / 4 || program->statements.count == MOST_STATEMENTS)
        return;
    const struct source_file *file = file_of(reader, row);
    if (!file)
        return;

    struct statement *last = program->statements.count > 0 ? VEC_LAST(&program->statements) : NULL;
    if (last && last->span.file == file && last->span.line == row.line &&
        last->address + 4 * last->words == row.address)
        last->words += words;
    else if (!VEC_PUSH(&program->statements,
                       (struct statement){row.address, words, span_of_line(file, row.line)}))
        reading_no_memory(reader->reading);
}

static void begin_sequence(struct line_reader *reader)
{
    reader->row = (struct row){.file = 1, .line = 1};
    reader->previous = (struct row){0};
}

static void add_row(struct line_reader *reader)
{
    struct row previous = reader->previous;
    add_statement(reader, previous, reader->row.address);
    reader->previous = reader->row;
    if (reader->row.line == 0) /* code of no line in particular stays with the line before */
        reader->previous = (struct row){reader->row.address, previous.file, previous.line};
}

static void run_extended(struct line_reader *reader, struct stream in)
{
    uint32_t opcode = get_fixed(&in, 1);
    if (opcode == DW_LNE_set_address) {
        reader->row.address = get_fixed(&in, 4);
    } else if (opcode == DW_LNE_end_sequence) {
        add_row(reader);
        begin_sequence(reader);
    }
}

static void run_opcode(struct line_reader *reader, struct stream *in)
{
    struct row *row = &reader->row;
    uint32_t opcode = get_fixed(in, 1);
    if (opcode >= reader->first_special) {
        uint32_t special = opcode - reader->first_special;
        row->address += special / reader->line_range * reader->instruction_size;
        row->line += reader->line_base + special % reader->line_range;
        add_row(reader);
        return;
    }
    switch (opcode) {
    case DW_LNS_extended:
        run_extended(reader, (struct stream){get_block(in)});
        break;
    case DW_LNS_copy:
        add_row(reader);
        break;
    case DW_LNS_advance_pc:
        row->address += get_number(in) * reader->instruction_size;
        break;
    case DW_LNS_const_add_pc:
        row->address +=
            (UINT8_MAX - reader->first_special) / reader->line_range * reader->instruction_size;
        break;
    case DW_LNS_fixed_advance_pc:
        row->address += get_fixed(in, 2);
        break;
    case DW_LNS_advance_line:
        row->line += get_signed(in);
        break;
    case DW_LNS_set_file:
        row->file = get_number(in);
        break;
    default:
        for (uint8_t count = (uint8_t)reader->operand_counts.data[opcode - 1]; count > 0; count--)
            get_number(in);
    }
}

bool dwarf_read_lines(struct reading *reading)
{
    struct line_reader reader = {
        .reading = reading,
        .finder = {reading},
        .strings = reading_section(reading, ".debug_str"),
        .line_strings = reading_section(reading, ".debug_line_str"),
    };
    read_homes(&reader);
    struct text section = reading_section(reading, ".debug_line");
    struct stream tables = {section};
    for (size_t count = 0; stream_has_more(&tables) && count < MOST_FILES; count++) {
        size_t offset = section.size - tables.rest.size;
        struct stream table = {get_bytes(&tables, get_fixed(&tables, 4))};
        if (!read_header(&reader, &table, offset))
            continue;
        for (begin_sequence(&reader); stream_has_more(&table);)
            run_opcode(&reader, &table);
    }
    source_finder_free(&reader.finder);
    VEC_FREE(&reader.homes);
    VEC_FREE(&reader.folders);
    VEC_FREE(&reader.files);
    return !reading->messages->out_of_memory;
}
