#include "debug/debug_index.h"

#include "support/bytes.h"
#include "support/search.h"
#include "support/suggest.h"

static bool lies_in(struct span span, const struct expansion *expansion)
{
    while (span.expansion && span.expansion != expansion)
        span = span.expansion->site;
    return span.expansion != NULL;
}

bool debug_index_starts_line(const struct program *program, uint32_t address, bool whole_macros)
{
    const struct statement *statement = program_statement_at(program, address);
    if (!statement || statement->address != address)
        return !statement;
    struct span line = statement->span, before = program_span_at(program, address - 4);
    if (!statement->mnemonic) /* a compiler makes several rows of one line */
        return line.file != before.file || line.line != before.line;
    for (; whole_macros && line.expansion; line = line.expansion->site) {
        if (lies_in(before, line.expansion))
            return false;
    }
    return true;
}

bool debug_index_starts_macro(const struct program *program, uint32_t address,
                              const struct expansion *use)
{
    return !lies_in(program_span_at(program, address - 4), use);
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_lines(const struct line_entry *a, const struct line_entry *b)
{
    int order = a->file == b->file ? 0 : strcmp(a->file->path, b->file->path);
    return order ? order : compare_numbers(a->line, b->line);
}

static int compare_entries(const void *left, const void *right)
{
    const struct line_entry *a = left, *b = right;
    int order = compare_lines(a, b);
    return order ? order : compare_numbers(a->address, b->address);
}

/* Enters a statement under its own line, and under each use of a macro that it opens. */
static bool index_statement(struct debug_index *index, const struct statement *statement)
{
    uint32_t address = statement->address;
    struct span before = program_span_at(index->program, address - 4);
    struct span line = statement->span;
    if (!line.file || !debug_index_starts_line(index->program, address, false))
        return true;
    for (;; line = line.expansion->site) {
        if (!VEC_PUSH(&index->lines, (struct line_entry){line.file, line.line, address}))
            return false;
        if (!line.expansion || lies_in(before, line.expansion))
            return true;
    }
}

static int compare_labels(const void *left, const void *right)
{
    const struct symbol *const *a = left, *const *b = right;
    int order = strcmp((*a)->name, (*b)->name);
    return order ? order : compare_numbers((*a)->address, (*b)->address);
}

static int compare_constants(const void *left, const void *right)
{
    const struct constant *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    if (order != 0)
        return order;
    return compare_numbers(a->module, b->module);
}

static bool index_constants(struct debug_index *index)
{
    if (!VEC_RESERVE(&index->constants, index->program->constants.count + 1))
        return false;
    VEC_EACH(const struct constant, constant, &index->program->constants)
        index->constants.items[index->constants.count++] = *constant;
    qsort(index->constants.items, index->constants.count, sizeof *index->constants.items,
          compare_constants);
    return true;
}

static bool survey_word(struct debug_index *index, uint32_t word, uint32_t address)
{
    struct reg_use use = isa_reg_use(word);
    for (size_t i = 0; i < use.read_count; i++)
        index->used[use.reads[i]] = true;
    for (size_t i = 0; i < use.write_count; i++)
        index->used[use.writes[i]] = true;

    enum insn insn = isa_decode(word);
    for (size_t i = 0; i < MAX_OPERANDS && isa_insns[insn].operands[i]; i++) {
        enum operand operand = isa_insns[insn].operands[i];
        if (isa_operands[operand].type == TYPE_SINGLE)
            index->as_single[isa_operand_reg(operand, word)] = true;
        else if (isa_operands[operand].type == TYPE_DOUBLE)
            index->as_double[isa_operand_reg(operand, word) & ~1U] = true;
    }
    return insn != INSN_SYSCALL || VEC_PUSH(&index->syscalls, address);
}

static bool survey_code(struct debug_index *index)
{
    VEC_EACH(const struct segment, segment, &index->program->segments) {
        enum region region = memory_map_region(&index->program->map, segment->address);
        bool code = region_is_text(region);
        for (uint32_t at = 0; code && at + 4 <= segment->bytes.count; at += 4) {
            if (!survey_word(index, bytes_get(segment->bytes.items + at, 4), segment->address + at))
                return false;
        }
    }
    return true;
}

bool debug_index_open(struct debug_index *index, const struct program *program)
{
    *index = (struct debug_index){.program = program};
    if (!VEC_RESERVE(&index->lines, 1) || !VEC_RESERVE(&index->labels, program->symbols.count + 1))
        return false;
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (!index_statement(index, statement))
            return false;
    }
    VEC_EACH(struct symbol *const, symbol, &program->symbols)
        index->labels.items[index->labels.count++] = *symbol;
    qsort(index->lines.items, index->lines.count, sizeof *index->lines.items, compare_entries);
    qsort(index->labels.items, index->labels.count, sizeof *index->labels.items, compare_labels);
    return index_constants(index) && survey_code(index);
}

void debug_index_close(struct debug_index *index)
{
    VEC_FREE(&index->lines);
    VEC_FREE(&index->labels);
    VEC_FREE(&index->constants);
    VEC_FREE(&index->syscalls);
}

size_t debug_index_find_line(const struct debug_index *index, const struct source_file *file,
                             uint32_t line, const struct line_entry **first)
{
    const struct line_entry wanted = {file, line}, *entries = index->lines.items;
    size_t low, count = index->lines.count;
    SEARCH_SORTED(low, count, compare_lines(&entries[probe], &wanted) < 0);
    if (low == count || strcmp(entries[low].file->path, file->path) != 0)
        return 0;
    size_t end = low + 1;
    while (end < count && compare_lines(&entries[low], &entries[end]) == 0)
        end++;
    *first = &entries[low];
    return end - low;
}

static bool path_ends_in(struct text path, struct text name)
{
    if (name.size > path.size)
        return false;
    size_t start = path.size - name.size;
    return text_equal((struct text){path.data + start, name.size}, name) &&
           (start == 0 || path.data[start - 1] == '/');
}

const struct source_file *debug_index_find_file(const struct debug_index *index, struct text name)
{
    const struct source_file *by_name = NULL, *by_stem = NULL;
    VEC_EACH(const struct source_file *const, file, &index->program->files) {
        struct text path = text_of((*file)->path);
        const char *dot = strrchr(path.data, '.');
        if (text_equal(path, name))
            return *file;
        if (!by_name && path_ends_in(path, name))
            by_name = *file;
        path.size = dot ? (size_t)(dot - path.data) : path.size;
        if (!by_stem && path_ends_in(path, name))
            by_stem = *file;
    }
    return by_name ? by_name : by_stem;
}

const struct symbol *debug_index_find_label(const struct debug_index *index, struct text name,
                                            const struct source_file *file)
{
    const struct symbol *usual = program_find_symbol(index->program, name);
    if (!usual || !file)
        return usual;
    const struct symbol **labels = index->labels.items;
    size_t low, count = index->labels.count;
    SEARCH_SORTED(low, count, strcmp(labels[probe]->name, usual->name) < 0);
    for (; low < count && strcmp(labels[low]->name, usual->name) == 0; low++) {
        if (span_outermost(labels[low]->span).file == file)
            return labels[low];
    }
    return usual;
}

const struct constant *debug_index_find_constant(const struct debug_index *index, struct text name,
                                                 const struct source_file *file)
{
    const struct constant *first = NULL;
    VEC_EACH(const struct constant, constant, &index->constants) {
        if (!text_is(name, constant->name))
            continue;
        if (constant->span.file == file || index->program->modules.items[constant->module] == file)
            return constant;
        if (!first)
            first = constant;
    }
    if (program_find_symbol(index->program, name))
        return NULL;
    return first;
}

const struct symbol *debug_index_function_at(const struct program *program, uint32_t address)
{
    struct symbol *const *symbols = program->symbols.items;
    size_t low, count = program->symbols.count;
    SEARCH_SORTED(low, count, symbols[probe]->address < address);
    const struct symbol *best = NULL;
    for (; low < count && symbols[low]->address == address; low++)
        best = !best || (symbols[low]->global && !best->global) ? symbols[low] : best;
    return best;
}

void debug_index_refuse_label(struct buffer *error, const struct debug_index *index,
                              struct text name)
{
    struct suggestion suggestion = suggest_for(name);
    VEC_EACH(const struct symbol *const, label, &index->labels)
        suggest_consider(&suggestion, text_of((*label)->name));
    VEC_EACH(const struct constant, constant, &index->constants)
        suggest_consider(&suggestion, text_of(constant->name));
    buffer_printf(error, "there is no label called '%.*s'", TEXT_ARG(name));
    if (suggestion.best.size > 0)
        buffer_printf(error, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
}

struct place debug_index_register(const struct debug_index *index, enum reg reg)
{
    struct place place = {reg, 0, 1, VALUE_WORD};
    if (reg >= REG_F0 && reg < REG_HI)
        place.type = index->as_double[reg] && !index->as_single[reg] ? VALUE_DOUBLE : VALUE_FLOAT;
    return place;
}
