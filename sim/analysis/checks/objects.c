#include "analysis/checks/objects.h"

#include "support/find.h"

enum {
    MARKER_SIZE = 4,
    MIN_ROWS = 3,
    MAX_SEARCHED = 1000, /* bytes of a .word line */
};

/* The bytes declared from `symbol` up to `limit`. `*next` is the first datum not yet passed. */
static uint32_t declared_size(const struct program *program, const struct symbol *symbol,
                              uint32_t limit, size_t *next)
{
    enum region region = memory_map_region(&program->map, symbol->address);
    uint32_t size = symbol->size;
    for (; *next < program->data.count && program->data.items[*next].address < limit; ++*next) {
        const struct datum *datum = &program->data.items[*next];
        if (datum->address >= symbol->address &&
            memory_map_region(&program->map, datum->address) == region)
            size = datum->address - symbol->address + datum->size;
    }
    return size;
}

/* Of several labels at one address only the last gets an object. The others mark the end of what
 * came before, or name a group such as the rows of a matrix. */
static bool find_labels(struct objects *objects, const struct program *program)
{
    size_t next_datum = 0, count = program->symbols.count;
    struct object before = {0};
    for (size_t i = 0; i < count && objects->all.count < MAX_DETAIL; i++) {
        const struct symbol *symbol = program->symbols.items[i];
        uint32_t limit = i + 1 < count ? program->symbols.items[i + 1]->address : UINT32_MAX;
        if (symbol->code || limit == symbol->address)
            continue;
        struct object object = {symbol->address, declared_size(program, symbol, limit, &next_datum),
                                .maker = (uint32_t)i};
        if (object.size == 0)
            continue;
        /* One word straight after an array may be there to mark its end, and be walked back from.
         */
        if (object.size <= MARKER_SIZE && before.size > MARKER_SIZE &&
            object.address - before.address - before.size < MARKER_SIZE)
            object.slack = object.address - before.address;
        before = object;
        if (!VEC_PUSH(&objects->all, object))
            return false;
    }
    objects->label_count = objects->all.count;
    return true;
}

/* The name without the digits that end it, or nothing if it has none. */
static struct text row_stem(const struct program *program, const struct object *object)
{
    struct text name = text_of(program->symbols.items[object->maker]->name);
    size_t size = name.size;
    while (size > 0 && name.data[size - 1] >= '0' && name.data[size - 1] <= '9')
        size--;
    return (struct text){name.data, size < name.size ? size : 0};
}

static bool is_next_row(const struct program *program, const struct object *row)
{
    const struct object *before = row - 1;
    return !row->named && row->size == before->size &&
           row->address == before->address + row->size && row_stem(program, row).size > 0 &&
           text_equal(row_stem(program, row), row_stem(program, before));
}

/* Labels such as row0, row1 and row2, of which instructions name only the first, are one table. */
static void join_rows(struct objects *objects, const struct program *program)
{
    for (size_t first = 0, rows; first < objects->label_count; first += rows) {
        struct object *table = &objects->all.items[first];
        for (rows = 1; first + rows < objects->label_count && is_next_row(program, table + rows);)
            rows++;
        if (rows >= MIN_ROWS)
            table->size *= (uint32_t)rows;
    }
}

static int compare_addresses(const void *address, const void *object)
{
    uint32_t a = *(const uint32_t *)address, b = ((const struct object *)object)->address;
    return (a > b) - (a < b);
}

/* The labelled object that starts at `address`, or NULL. */
static struct object *label_at(const struct objects *objects, uint32_t address)
{
    if (objects->label_count == 0)
        return NULL;
    return bsearch(&address, objects->all.items, objects->label_count, sizeof(struct object),
                   compare_addresses);
}

static uint32_t label_tag(struct objects *objects, const struct program *program,
                          const struct symbol *label)
{
    struct object *object = label ? label_at(objects, label->address) : NULL;
    if (!object || program->symbols.items[object->maker] != label)
        return PLAIN_TAG;
    object->named = true;
    return tag_make(TAG_POINTER, (uint32_t)(object - objects->all.items));
}

static bool tag_constants(struct objects *objects, const struct program *program)
{
    struct range text = program->map.regions[REGION_TEXT];
    objects->text_first = text.first;
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (range_has(text, statement->address))
            objects->text_words = (statement->address - text.first) / 4 + 1;
    }
    objects->constant_tags = malloc((objects->text_words + (size_t)1) * sizeof(uint32_t));
    if (!objects->constant_tags)
        return false;
    for (uint32_t i = 0; i < objects->text_words; i++)
        objects->constant_tags[i] = PLAIN_TAG;
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (range_has(text, statement->address))
            objects->constant_tags[(statement->address - text.first) / 4] =
                label_tag(objects, program, statement->label);
    }
    return true;
}

/* Tags the words of a .word line that are labels, and not numbers that happen to equal one. */
static void tag_pointers(struct objects *objects, const struct machine *machine,
                         const struct datum *datum, struct shadow *shadow)
{
    const struct program *program = machine->program;
    struct text line = span_text(datum->span);
    for (uint32_t offset = 0; offset < datum->size && line.size <= MAX_SEARCHED; offset += 4) {
        uint32_t value = 0;
        machine_peek(machine, datum->address + offset, &value, sizeof value);
        const struct object *object = label_at(objects, value);
        const struct symbol *label = object ? program->symbols.items[object->maker] : NULL;
        if (label && text_has(line, label->name))
            shadow_set(shadow, datum->address + offset, label_tag(objects, program, label));
    }
}

bool objects_init(struct objects *objects, const struct machine *machine, struct shadow *shadow)
{
    const struct program *program = machine->program;
    VEC_EACH(const struct datum, datum, &program->data) {
        if (range_has(program->map.regions[REGION_DATA], datum->address))
            objects->data_end = datum->address + datum->size;
    }
    if (!find_labels(objects, program) || !tag_constants(objects, program))
        return false;
    VEC_EACH(const struct datum, datum, &program->data) {
        if (datum->type == DATUM_WORD && datum->address % 4 == 0)
            tag_pointers(objects, machine, datum, shadow);
    }
    join_rows(objects, program);
    return !shadow->failed;
}

void objects_free(struct objects *objects)
{
    VEC_FREE(&objects->all);
    free(objects->constant_tags);
}

uint32_t objects_add_block(struct objects *objects, uint32_t address, uint32_t size, uint32_t pc)
{
    /* Asking for nothing is a way to learn where the heap ends. */
    if (size == 0 || objects->all.count >= MAX_DETAIL ||
        !VEC_PUSH(&objects->all, (struct object){address, size, .maker = pc}))
        return PLAIN_TAG;
    return tag_make(TAG_POINTER, (uint32_t)objects->all.count - 1);
}
