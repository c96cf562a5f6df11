#include "judge/values/value_difference.h"

#include "judge/compare/compare.h"
#include "support/find.h"
#include "support/map.h"

enum {
    MOST_REPEATS_SPELT = 3
};

/* Two values to compare, and the way to them. */
struct pair {
    const struct test_value *wanted, *found;
    size_t parent;
    const struct data_field *field; /* of the parent that they are; NULL for an item */
    size_t index;
};

struct walk {
    const struct value_comparison *comparison;
    VEC(struct pair) pairs;
    VEC(struct pair) back_links; /* last, since a wrong link onward explains a wrong one back */
    struct map matched;          /* the expected blocks that have been met */
    struct value_difference difference;
};

static bool is_in_range(const struct test_value *wanted, const struct test_value *found)
{
    double number = data_number_at(found->type, found->bytes, 0);
    if (!data_is_real(found->type)) {
        uint32_t bits = 0, sign = UINT32_C(1) << (8 * found->type->size - 1);
        memcpy(&bits, found->bytes.data, found->type->size);
        number = bits;
        if (wanted->range.is_signed && bits & sign)
            number -= 2.0 * sign;
    }
    return number >= wanted->range.least && number <= wanted->range.most;
}

/* The index of the first element that differs, or NOT_FOUND. */
static size_t compare_elements(const struct walk *walk, const struct data_type *element,
                               struct text wanted, struct text found)
{
    size_t common = (wanted.size < found.size ? wanted.size : found.size) / element->size;
    for (size_t i = 0; i < common; i++) {
        double a = data_number_at(element, wanted, i), b = data_number_at(element, found, i);
        if (data_is_real(element) ? !compare_numbers(a, b, false, walk->comparison->options)
                                  : a != b)
            return i;
    }
    return wanted.size == found.size ? NOT_FOUND : common;
}

static bool scalars_agree(const struct walk *walk, const struct test_value *wanted,
                          const struct test_value *found)
{
    const struct value_comparison *comparison = walk->comparison;
    if (wanted->form == FORM_RANGE)
        return is_in_range(wanted, found) && !comparison->is_junk(comparison->context, found);
    if (wanted->form == FORM_CHOICE) {
        VEC_EACH(const struct test_value, choice, &wanted->parts) {
            if (scalars_agree(walk, choice, found))
                return true;
        }
        return false;
    }
    if (wanted->form == FORM_BYTES && found->form == FORM_BYTES)
        return compare_elements(walk, wanted->type, wanted->bytes, found->bytes) == NOT_FOUND;
    if (wanted->form == FORM_BYTES)
        return test_value_address(found) == test_value_address(wanted);
    uint32_t words[2] = {comparison->resolve(comparison->context, wanted)};
    if (found->form == FORM_POINTER)
        return found->target->address == words[0];
    return memcmp(found->bytes.data, words, found->bytes.size) == 0;
}

static void add_parts(struct walk *walk, size_t at, const struct test_value *wanted,
                      const struct test_value *found)
{
    bool *failed = &walk->difference.path.failed;
    for (size_t i = 0; i < wanted->parts.count && i < found->parts.count; i++) {
        struct pair pair = {&wanted->parts.items[i], &found->parts.items[i], at, NULL, i};
        if (wanted->type->kind == DATA_RECORD)
            pair.field = &wanted->type->fields.items[i];
        if (pair.field && pair.field->link == LINK_BACK)
            *failed |= !VEC_PUSH(&walk->back_links, pair);
        else
            *failed |= !VEC_PUSH(&walk->pairs, pair);
    }
}

/* Each expected block must be met as one found block, and no two as the same. */
static bool pointers_agree(struct walk *walk, size_t at, const struct test_value *wanted,
                           const struct test_value *found)
{
    if (found->form != FORM_POINTER)
        return false;
    struct value_block *block = found->target;
    if (block->match == wanted->target)
        return true;
    if (!value_block_is_shared_freely(wanted->type->of)) {
        struct text key = {(const char *)&wanted->target, sizeof(struct value_block *)};
        walk->difference.in_identity = block->match || map_get(&walk->matched, key);
        if (walk->difference.in_identity)
            return false;
        walk->difference.path.failed |= !map_put(&walk->matched, key, block);
    }
    block->match = wanted->target;
    struct pair pair = {&wanted->target->contents, &block->contents, at};
    walk->difference.path.failed |= !VEC_PUSH(&walk->pairs, pair);
    return true;
}

/* Compares what can be at once, and adds pairs for the rest. */
static bool agree(struct walk *walk, size_t at)
{
    const struct test_value *wanted = walk->pairs.items[at].wanted;
    const struct test_value *found = walk->pairs.items[at].found;
    if (wanted->form == FORM_ANY)
        return true;
    if (wanted->form == FORM_POINTER)
        return pointers_agree(walk, at, wanted, found);
    if (data_is_scalar(wanted->type))
        return scalars_agree(walk, wanted, found);
    if (wanted->form != found->form)
        return false;
    if (wanted->form == FORM_PARTS) {
        add_parts(walk, at, wanted, found);
        return wanted->parts.count == found->parts.count;
    }
    walk->difference.index = compare_elements(walk, wanted->type->of, wanted->bytes, found->bytes);
    return walk->difference.index == NOT_FOUND;
}

/* The way to a pair */

static bool is_target(const struct walk *walk, const struct pair *pair)
{
    return pair != walk->pairs.items &&
           walk->pairs.items[pair->parent].wanted->form == FORM_POINTER;
}

static void add_step(struct buffer *out, const struct walk *walk, const struct pair *pair)
{
    if (!pair->field)
        buffer_printf(out, "[%zu]", pair->index);
    else if (is_target(walk, &walk->pairs.items[pair->parent]))
        buffer_printf(out, "->%s", pair->field->name);
    else
        buffer_printf(out, ".%s", pair->field->name);
}

static void add_path(struct buffer *out, const struct walk *walk, size_t at)
{
    VEC(const struct pair *) steps = {0}; /* the last first */
    for (; at > 0; at = walk->pairs.items[at].parent) {
        if (!is_target(walk, &walk->pairs.items[at]))
            out->failed |= !VEC_PUSH(&steps, &walk->pairs.items[at]);
    }
    for (size_t left = steps.count; left > 0;) {
        const struct pair *step = steps.items[left - 1];
        size_t repeats = 1;
        while (step->field && repeats < left &&
               steps.items[left - 1 - repeats]->field == step->field)
            repeats++;
        add_step(out, walk, step);
        if (repeats > MOST_REPEATS_SPELT)
            buffer_printf(out, " (%zu times)", repeats);
        left -= repeats > MOST_REPEATS_SPELT ? repeats : 1;
    }
    VEC_FREE(&steps);
}

struct value_difference value_compare(const struct value_comparison *comparison,
                                      const struct test_value *wanted,
                                      const struct test_value *found)
{
    struct walk walk = {comparison};
    struct value_difference *difference = &walk.difference;
    difference->path.failed = !VEC_PUSH(&walk.pairs, (struct pair){wanted, found});
    size_t back_links = 0;
    for (size_t at = 0; at < walk.pairs.count && !difference->wanted; at++) {
        if (!agree(&walk, at)) {
            difference->wanted = walk.pairs.items[at].wanted;
            difference->found = walk.pairs.items[at].found;
            add_path(&difference->path, &walk, at);
        }
        if (at + 1 == walk.pairs.count && back_links < walk.back_links.count)
            difference->path.failed |= !VEC_PUSH(&walk.pairs, walk.back_links.items[back_links++]);
    }
    VEC_FREE(&walk.pairs);
    VEC_FREE(&walk.back_links);
    map_free(&walk.matched);
    return walk.difference;
}
