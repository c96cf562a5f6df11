#include "judge/values/value_reading.h"

#include "support/map.h"

enum {
    EXCESS_BYTES = 64,  /* that are read of a string, beyond what is expected */
    EXCESS_BLOCKS = 32, /* likewise */
    MOST_WORK = 64 << 20 /* bytes of what is read with no guide */,
};

/* A block that has been met and not yet read. */
struct errand {
    struct value_block *block;
    const struct test_value *guide;
};

struct walk {
    struct value_reading *reading;
    VEC(struct errand) errands;
    VEC(struct test_value *) back_links; /* which are followed only to blocks that are known */
    struct map blocks;                   /* by address */
    size_t unguided_blocks, work;
};

/* A guide is of use only where it has the same form. */
static const struct test_value *part_of(const struct test_value *guide, size_t index)
{
    bool has_part = guide && guide->form == FORM_PARTS && index < guide->parts.count;
    return has_part ? &guide->parts.items[index] : NULL;
}

static struct value_block *find_block(const struct walk *walk, uint32_t address,
                                      const struct data_type *type)
{
    struct value_block *block =
        map_get(&walk->blocks, (struct text){(const char *)&address, sizeof address});
    return block && block->contents.type == type ? block : NULL;
}

/* How many bytes must be in memory for a block to be read. */
static size_t least_size(const struct data_type *type, const struct test_value *guide)
{
    if (data_is_text(type))
        return 1;
    if (!guide || !type->open)
        return type->size;
    return guide->form == FORM_BYTES && guide->bytes.size > 0 ? guide->bytes.size : guide->size;
}

/* Address 0 is data in one memory map, so it is null only where nothing else is expected. */
static bool leads_somewhere(const struct walk *walk, uint32_t address, const struct data_type *type,
                            const struct test_value *guide)
{
    const struct machine *machine = walk->reading->machine;
    size_t size = least_size(type, guide);
    if (size == 0 && guide)
        return true;
    if ((address == 0 && !guide) || (!data_is_flat(type) && address % type->alignment % 4 != 0))
        return false;
    char byte;
    uint32_t last = address + (uint32_t)(size > 0 ? size - 1 : 0);
    return last >= address && machine_peek(machine, address, &byte, 1) &&
           machine_peek(machine, last, &byte, 1);
}

static void follow(struct walk *walk, struct test_value *pointer, const struct test_value *guide)
{
    struct pool *pool = walk->reading->pool;
    const struct data_type *type = pointer->type->of;
    uint32_t address = test_value_address(pointer);
    const struct test_value *inner =
        guide && guide->form == FORM_POINTER ? &guide->target->contents : NULL;
    if (!leads_somewhere(walk, address, type, inner)) {
        if (walk->reading->learning && address > UINT16_MAX && address != UINT32_MAX)
            walk->reading->problem = "a pointer in it is neither null nor an address of data";
        return;
    }
    bool unique = !value_block_is_shared_freely(type);
    struct value_block *block = unique ? find_block(walk, address, type) : NULL;
    if (!block && (block = pool_array(pool, 1, sizeof *block))) {
        *block = (struct value_block){{FORM_UNKNOWN, type}, .address = address};
        struct text key = {(const char *)&block->address, sizeof block->address};
        pool->failed |= unique && !map_put(&walk->blocks, key, block);
        if (!inner && (walk->reading->learning || walk->unguided_blocks++ < EXCESS_BLOCKS))
            pool->failed |= !VEC_PUSH(&walk->errands, (struct errand){block});
    }
    if (!block)
        return;
    pointer->form = FORM_POINTER;
    pointer->target = block;

    /* It may have been met through a pointer that does not matter, and read only in part. */
    if (inner && !block->had_guide)
        pool->failed |= !VEC_PUSH(&walk->errands, (struct errand){block, inner});
    block->had_guide |= inner != NULL;
}

static struct text take_bytes(struct walk *walk, uint32_t address, size_t size)
{
    char *bytes = pool_array(walk->reading->pool, size + 1, 1);
    if (!bytes)
        return text_of("");
    walk->work += size;
    machine_peek(walk->reading->machine, address, bytes, size);
    return (struct text){bytes, size};
}

static void read_text(struct walk *walk, struct test_value *value, const struct test_value *guide,
                      uint32_t address)
{
    size_t most = EXCESS_BYTES + (guide ? guide->bytes.size : 0), size = 0;
    if (walk->reading->learning)
        most = MOST_VALUE_BYTES;
    if (!value->type->open)
        most = value->type->count;
    for (char c; size < most; size++) {
        if (!machine_peek(walk->reading->machine, address + (uint32_t)size, &c, 1) || !c)
            break;
    }
    value->bytes = take_bytes(walk, address, size);
    if (value->type->open)
        value->size = size + 1;
}

static size_t count_items(struct walk *walk, const struct data_type *type,
                          const struct test_value *guide)
{
    if (type->count > 0)
        return type->count;
    if (guide && guide->form == FORM_PARTS)
        return guide->parts.count;
    if (guide && guide->form == FORM_BYTES && !walk->reading->learning)
        return guide->bytes.size / type->of->size;
    if (guide && (guide->form == FORM_BYTES || guide->form == FORM_UNKNOWN) && !type->of->open)
        return guide->size / type->of->size;
    if (walk->reading->learning)
        walk->reading->problem = "nothing says how long an array in it is; write the length in its "
                                 "type, as in word[4]";
    return 0;
}

static void read_value(struct walk *walk, struct test_value *value, const struct test_value *guide,
                       uint32_t address);

static void read_parts(struct walk *walk, struct test_value *value, const struct test_value *guide,
                       uint32_t address, size_t count)
{
    const struct data_type *type = value->type;
    if (!part_of(guide, 0) && walk->work + count * sizeof *value > MOST_WORK) {
        value->form = FORM_UNKNOWN;
        walk->reading->problem = "it is too large";
        return;
    }
    struct test_value *parts = pool_array(walk->reading->pool, count, sizeof *parts);
    size_t end = 0;
    walk->work += count * sizeof *parts;
    for (size_t i = 0; parts && i < count; i++) {
        const struct data_field *field = type->kind == DATA_RECORD ? &type->fields.items[i] : NULL;
        struct test_value *part = &parts[i];
        part->type = field ? field->type : type->of;
        part->offset = data_align(end, part->type);
        uint32_t at = address + (uint32_t)part->offset;
        if (field && field->link == LINK_BACK) {
            part->bytes = take_bytes(walk, at, part->size = part->type->size);
            walk->reading->pool->failed |= !VEC_PUSH(&walk->back_links, part);
        } else {
            read_value(walk, part, part_of(guide, i), at);
        }
        end = part->offset + part->size;
    }
    value->form = FORM_PARTS;
    value->parts.items = parts;
    value->parts.count = parts ? count : 0;
    value->size = data_align(end, type);
}

/* The value's type is set. */
static void read_value(struct walk *walk, struct test_value *value, const struct test_value *guide,
                       uint32_t address)
{
    const struct data_type *type = value->type;
    value->form = FORM_BYTES;
    value->size = type->size;
    if (guide)
        value->hex = guide->hex;
    if (data_is_scalar(type)) {
        value->bytes = take_bytes(walk, address, type->size);
        if (type->kind == DATA_POINTER && !walk->reading->pool->failed)
            follow(walk, value, guide);
    } else if (data_is_text(type)) {
        read_text(walk, value, guide, address);
    } else if (data_is_flat(type) && (!part_of(guide, 0) || walk->reading->learning)) {
        value->size = count_items(walk, type, guide) * type->of->size;
        value->bytes = take_bytes(walk, address, value->size);
    } else if (type->kind == DATA_ARRAY) {
        read_parts(walk, value, guide, address, count_items(walk, type, guide));
    } else {
        read_parts(walk, value, guide, address, type->fields.count);
    }
}

/* A link back to what the value does not hold cannot be asked of a student. */
static void settle_back_link(const struct walk *walk, struct test_value *link)
{
    uint32_t address = test_value_address(link);
    link->target = find_block(walk, address, link->type->of);
    if (link->target)
        link->form = FORM_POINTER;
    else if (address != 0 && walk->reading->learning)
        link->form = FORM_ANY;
}

static void finish(struct walk *walk)
{
    struct value_reading *reading = walk->reading;
    for (size_t i = 0; i < walk->errands.count && !reading->pool->failed; i++) {
        struct errand errand = walk->errands.items[i];
        if (reading->learning && walk->work > MOST_WORK) {
            reading->problem = "it is too large";
            break;
        }
        read_value(walk, &errand.block->contents, errand.guide, errand.block->address);
    }
    for (size_t i = 0; i < walk->back_links.count && !reading->pool->failed; i++)
        settle_back_link(walk, walk->back_links.items[i]);
    VEC_FREE(&walk->errands);
    VEC_FREE(&walk->back_links);
    map_free(&walk->blocks);
}

void value_read(struct value_reading *reading, const struct test_value *guide, const void *bytes,
                struct test_value *found)
{
    struct walk walk = {reading};
    const struct data_type *type = guide->type;
    *found =
        (struct test_value){FORM_BYTES, type, type->size, .hex = guide->hex,
                            .bytes = pool_text(reading->pool, (struct text){bytes, type->size})};
    if (type->kind == DATA_POINTER && !reading->pool->failed)
        follow(&walk, found, guide);
    finish(&walk);
}
