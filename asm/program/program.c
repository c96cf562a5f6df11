#include "program/program.h"

#include "isa/isa.h"
#include "support/bytes.h"
#include "support/search.h"

#include <inttypes.h>

struct program *program_new(const struct memory_map *map)
{
    struct program *program = calloc(1, sizeof *program);
    if (program) {
        program->dialect = &dialects[DIALECT_MARS];
        program->map = *map;
        program->entry = map->regions[REGION_TEXT].first;
    }
    return program;
}

void program_free(struct program *program)
{
    if (!program)
        return;
    VEC_EACH(struct segment, segment, &program->segments)
        VEC_FREE(&segment->bytes);
    VEC_FREE(&program->segments);
    VEC_FREE(&program->symbols);
    VEC_FREE(&program->constants);
    VEC_FREE(&program->statements);
    VEC_FREE(&program->far_branches);
    VEC_FREE(&program->data);
    VEC_FREE(&program->undefined);
    VEC_FREE(&program->modules);
    VEC_FREE(&program->files);
    map_free(&program->names);
    arena_free(&program->arena);
    free(program);
}

static bool continues(const struct program *program, const struct segment *segment,
                      uint32_t address)
{
    return segment->address + segment->bytes.count == address &&
           memory_map_region(&program->map, address) ==
               memory_map_region(&program->map, segment->address);
}

bool program_store(struct program *program, uint32_t address, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    if (program->segments.count == 0 ||
        !continues(program, VEC_LAST(&program->segments), address)) {
        if (!VEC_PUSH(&program->segments, (struct segment){.address = address}))
            return false;
    }
    struct segment *segment = VEC_LAST(&program->segments);
    if (!VEC_RESERVE(&segment->bytes, size))
        return false;
    memcpy(segment->bytes.items + segment->bytes.count, bytes, size);
    segment->bytes.count += size;
    return true;
}

/* One of the program's lists, seen as items that each have an address. */
struct table {
    char *items;
    size_t count, item_size;
    uint32_t (*address_of)(const void *item);
};

#define TABLE(vec, address_of) \
    ((struct table){(char *)(vec).items, (vec).count, sizeof *(vec).items, address_of})

static uint32_t symbol_address(const void *item)
{
    return (*(struct symbol *const *)item)->address;
}

static uint32_t statement_address(const void *item)
{
    return ((const struct statement *)item)->address;
}

static uint32_t far_branch_address(const void *item)
{
    return ((const struct far_branch *)item)->address;
}

static uint32_t datum_address(const void *item)
{
    return ((const struct datum *)item)->address;
}

static uint32_t address_at(struct table table, size_t index)
{
    return table.address_of(table.items + index * table.item_size);
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* A stable sort that costs one pass when the items are in order, as they mostly are. */
static bool sort_table(struct table table)
{
    size_t ordered = 1;
    while (ordered < table.count && address_at(table, ordered - 1) <= address_at(table, ordered))
        ordered++;
    if (ordered >= table.count)
        return true;

    uint64_t *keys = malloc(table.count * (sizeof *keys + table.item_size));
    if (!keys)
        return false;
    char *copy = memcpy(keys + table.count, table.items, table.count * table.item_size);
    for (size_t i = 0; i < table.count; i++)
        keys[i] = (uint64_t)address_at(table, i) << 32 | i;
    qsort(keys, table.count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < table.count; i++)
        memcpy(table.items + i * table.item_size, copy + (uint32_t)keys[i] * table.item_size,
               table.item_size);
    free(keys);
    return true;
}

/* The last item at or below `address`, or NULL. */
static const void *last_up_to(struct table table, uint32_t address)
{
    size_t low;
    SEARCH_SORTED(low, table.count, address_at(table, probe) <= address);
    return low ? table.items + (low - 1) * table.item_size : NULL;
}

bool program_finish(struct program *program)
{
    if (!map_reserve(&program->names, program->symbols.count))
        return false;
    for (size_t i = 0; i < program->symbols.count; i++) {
        struct symbol *symbol = program->symbols.items[i];
        struct text name = text_of(symbol->name);
        const struct symbol *known = map_get(&program->names, name);
        bool wins =
            !known || (!known->global && (symbol->global || symbol->module < known->module));
        if (wins && !map_put(&program->names, name, symbol))
            return false;
    }
    return sort_table(TABLE(program->symbols, symbol_address)) &&
           sort_table(TABLE(program->statements, statement_address)) &&
           sort_table(TABLE(program->far_branches, far_branch_address)) &&
           sort_table(TABLE(program->data, datum_address));
}

const struct symbol *program_find_symbol(const struct program *program, struct text name)
{
    return map_get(&program->names, name);
}

const struct symbol *program_symbol_before(const struct program *program, uint32_t address)
{
    struct symbol *const *found = last_up_to(TABLE(program->symbols, symbol_address), address);
    if (!found || memory_map_region(&program->map, (*found)->address) !=
                      memory_map_region(&program->map, address))
        return NULL;
    return *found;
}

const struct statement *program_statement_at(const struct program *program, uint32_t address)
{
    const struct statement *found =
        last_up_to(TABLE(program->statements, statement_address), address);
    return found && (address - found->address) / 4 < found->words ? found : NULL;
}

const struct datum *program_datum_at(const struct program *program, uint32_t address)
{
    const struct datum *found = last_up_to(TABLE(program->data, datum_address), address);
    return found && address - found->address < found->size ? found : NULL;
}

struct span program_span_at(const struct program *program, uint32_t address)
{
    const struct statement *statement = program_statement_at(program, address);
    return statement ? statement->span : (struct span){0};
}

bool program_word_at(const struct program *program, uint32_t address, uint32_t *word)
{
    for (size_t i = program->segments.count; i-- > 0;) {
        const struct segment *segment = &program->segments.items[i];
        uint64_t offset = address - segment->address;
        if (offset + 4 <= segment->bytes.count) {
            *word = bytes_get(segment->bytes.items + offset, 4);
            return true;
        }
    }
    return false;
}

bool program_target(const struct program *program, uint32_t word, uint32_t address,
                    uint32_t *target)
{
    if (!isa_target(word, address, target))
        return false;
    /* Another word at a far branch's address was stored by the program, and means what it says. */
    const struct far_branch *branch =
        last_up_to(TABLE(program->far_branches, far_branch_address), address);
    if (branch && branch->address == address && branch->word == word)
        *target = branch->target;
    return true;
}

void program_disassemble(struct buffer *out, const struct program *program, uint32_t word,
                         uint32_t address)
{
    uint32_t target = 0;
    program_target(program, word, address, &target);
    isa_disassemble(out, word, target);
}

void program_name_address(struct buffer *out, const struct program *program, uint32_t address)
{
    const struct symbol *symbol = program_symbol_before(program, address);
    uint32_t offset = symbol ? address - symbol->address : 0;
    if (symbol && offset == 0)
        buffer_add_string(out, symbol->name);
    else if (symbol && (offset < symbol->size || program_statement_at(program, address) ||
                        program_datum_at(program, address)))
        buffer_printf(out, "%s+%" PRIu32, symbol->name, offset);
    else
        buffer_printf(out, "0x%08" PRIx32, address);
}

static bool same_segment(const struct segment *a, const struct segment *b)
{
    return a->address == b->address &&
           text_equal((struct text){(const char *)a->bytes.items, a->bytes.count},
                      (struct text){(const char *)b->bytes.items, b->bytes.count});
}

bool program_same_code(const struct program *a, const struct program *b)
{
    if (a->entry != b->entry || a->segments.count != b->segments.count ||
        a->far_branches.count != b->far_branches.count)
        return false;
    for (size_t i = 0; i < a->segments.count; i++) {
        if (!same_segment(&a->segments.items[i], &b->segments.items[i]))
            return false;
    }
    for (size_t i = 0; i < a->far_branches.count; i++) {
        if (a->far_branches.items[i].target != b->far_branches.items[i].target)
            return false;
    }
    return true;
}
