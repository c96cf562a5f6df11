#include "judge/values/value_text.h"

#include "judge/parsing/yaml_tree.h"
#include "support/map.h"
#include "support/utf8.h"
#include "system/guest_text.h"
#include "system/numbers.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* In a brief value. */
    MOST_SHOWN_ELEMENTS = 16,
    MOST_SHOWN_BYTES = 140,
    SHOWN_TEXT_BYTES = 64, /* before the start of a string is left out */

    LEAST_SPARSE = 5,                  /* items of an array that is written by its indexes */
    MOST_DEPTH = MOST_YAML_DEPTH - 12, /* the rest is for the test around it */
};

/* A block that is pointed to twice needs a name where it is first written. So a value is written
 * twice, and the first time only finds those. */
struct visit {
    const struct value_block *block;
    size_t pass;   /* the latest that wrote it */
    size_t number; /* in its name; 0 if it needs none */
};

struct writer {
    struct buffer *out;
    size_t start; /* of the value in `out` */
    bool whole, cut;
    size_t focus, depth, pass, names;
    struct map visits;
    struct pool pool;
};

/* Numbers and text */

/* With as many digits as the teacher wrote, and in their case. */
static void add_hex(struct buffer *out, const struct data_type *element,
                    const struct test_value *value, size_t index)
{
    uint32_t bits = 0;
    memcpy(&bits, value->bytes.data + index * element->size, element->size);
    int digits = (int)(value->hex.size - strlen("0x"));
    if (digits > 2 * (int)element->size)
        digits = 2 * (int)element->size;
    if (strpbrk(value->hex.data, "ABCDEF"))
        buffer_printf(out, "0x%0*" PRIX32, digits, bits);
    else
        buffer_printf(out, "0x%0*" PRIx32, digits, bits);
}

static void add_element(struct buffer *out, const struct data_type *element,
                        const struct test_value *value, size_t index)
{
    double number = data_number_at(element, value->bytes, index);
    if (element == &data_double)
        number_add_double(out, number);
    else if (element == &data_float)
        number_add_float(out, (float)number);
    else if (value->hex.size > 0)
        add_hex(out, element, value, index);
    else if (element == &data_char && number > ' ' && number <= '~' && number != '\'')
        buffer_printf(out, "'%c'", (int)number);
    else if (element == &data_char)
        buffer_printf(out, "0x%02x", (int)number);
    else
        number_add_integer(out, (int64_t)number);
}

static void add_elements(const struct writer *writer, const struct test_value *value)
{
    struct buffer *out = writer->out;
    size_t count = value->bytes.size / value->type->of->size, first = 0, end = count;
    if (!writer->whole && writer->focus >= MOST_SHOWN_ELEMENTS)
        first = writer->focus - MOST_SHOWN_ELEMENTS / 2;
    if (!writer->whole && count > first + MOST_SHOWN_ELEMENTS)
        end = first + MOST_SHOWN_ELEMENTS;
    buffer_add_string(out, first > 0 ? "[..., " : "[");
    for (size_t i = first; i < end; i++) {
        if (i > first)
            buffer_add_string(out, ", ");
        add_element(out, value->type->of, value, i);
    }
    buffer_add_string(out, end < count ? ", ...]" : "]");
}

void value_add_latin1(struct buffer *out, struct text bytes)
{
    buffer_add_char(out, '"');
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = (uint8_t)bytes.data[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            buffer_printf(out, "\\x%02x", byte);
        else
            buffer_add_char(out, (char)byte);
    }
    buffer_add_char(out, '"');
}

static void add_brief_text(const struct writer *writer, struct text bytes)
{
    size_t first = writer->focus < SHOWN_TEXT_BYTES ? 0 : writer->focus - MOST_SHOWN_ELEMENTS / 2;
    struct buffer text = {0};
    text_from_guest(&text, text_from(bytes, first), true);
    if (first > 0)
        buffer_add_string(writer->out, "...");
    utf8_add_quoted(writer->out, buffer_text(&text));
    buffer_free(&text);
}

static void add_bytes(const struct writer *writer, const struct test_value *value)
{
    const struct data_type *type = value->type;
    if (type->kind == DATA_NUMBER)
        add_element(writer->out, type, value, 0);
    else if (type->kind == DATA_POINTER && test_value_address(value) == 0)
        buffer_add_string(writer->out, type->of->next && writer->depth == 0 ? "[]" : "null");
    else if (type->kind == DATA_POINTER && writer->whole)
        buffer_printf(writer->out, "{address: 0x%" PRIx32 "}", test_value_address(value));
    else if (type->kind == DATA_POINTER)
        buffer_printf(writer->out, "0x%08" PRIx32, test_value_address(value));
    else if (data_is_text(type) && writer->whole)
        value_add_latin1(writer->out, value->bytes);
    else if (data_is_text(type))
        add_brief_text(writer, value->bytes);
    else if (type == &data_bytes && value->bytes.size == 0 && value->size > 0)
        buffer_printf(writer->out, "room for %zu bytes", value->size);
    else
        add_elements(writer, value);
}

void value_add_range(struct buffer *out, struct value_range range)
{
    if (isinf(range.least))
        buffer_printf(out, "%.15g or less", range.most);
    else if (isinf(range.most))
        buffer_printf(out, "%.15g or more", range.least);
    else
        buffer_printf(out, "from %.15g to %.15g", range.least, range.most);
}

/* Records and pointers */

/* Where a record's links lead unless it says otherwise. */
struct links {
    const struct value_block *self, *back, *next;
};

static void add_value(struct writer *writer, const struct test_value *value,
                      const struct value_block *holder);

static struct visit *visit_of(struct writer *writer, const struct value_block *block)
{
    struct visit *visit =
        map_get(&writer->visits, (struct text){(const char *)&block, sizeof(struct value_block *)});
    if (visit || !(visit = pool_array(&writer->pool, 1, sizeof *visit)))
        return visit;
    visit->block = block;
    struct text key = {(const char *)&visit->block, sizeof(struct value_block *)};
    writer->pool.failed |= !map_put(&writer->visits, key, visit);
    return visit;
}

/* What is read back must not hide a name that the test has already. */
static void add_name(const struct writer *writer, size_t number)
{
    buffer_printf(writer->out, writer->whole ? "_n%zu" : "n%zu", number);
}

static bool is_written(struct writer *writer, const struct value_block *block)
{
    const struct visit *visit = visit_of(writer, block);
    return !visit || visit->pass == writer->pass;
}

/* Whether to go on; if not, it says that something is left out. */
static bool has_room(struct writer *writer)
{
    bool full = !writer->whole && writer->out->size - writer->start > MOST_SHOWN_BYTES;
    writer->cut |= full || writer->depth > MOST_DEPTH || writer->pool.failed;
    if (writer->cut)
        buffer_add_string(writer->out, "...");
    return !writer->cut;
}

static void add_comma(const struct writer *writer, size_t index)
{
    if (index > 0)
        buffer_add_string(writer->out, ", ");
}

static bool leads_to(const struct test_value *link, const struct value_block *block)
{
    if (block)
        return link->form == FORM_POINTER && link->target == block;
    return link->form == FORM_BYTES && test_value_address(link) == 0;
}

static bool goes_without_saying(const struct test_value *record, size_t index, struct links links)
{
    const struct data_field *field = &record->type->fields.items[index];
    const struct test_value *part = &record->parts.items[index];
    if (field->link == LINK_BACK)
        return leads_to(part, links.back);
    if (field == record->type->next)
        return leads_to(part, links.next);
    return field->type->kind == DATA_POINTER && leads_to(part, NULL);
}

/* A record of which only a first number or string need be said is written as just that. */
static bool is_brief(const struct test_value *record, struct links links)
{
    const struct test_value *first = record->parts.items;
    bool is_string = first->form == FORM_POINTER && data_is_text(first->type->of);
    bool is_plain = first->form == FORM_BYTES &&
                    (first->type->kind == DATA_NUMBER || data_is_text(first->type));
    for (size_t i = 1; i < record->parts.count; i++) {
        if (!goes_without_saying(record, i, links))
            return false;
    }
    if (!links.self || record->type->next)
        return (is_string || is_plain) && record->parts.count > 1;

    /* In place of a pointer only a tree's leaf is, and not if it would look like null. */
    const struct data_type *last = VEC_LAST(&record->type->fields)->type;
    bool is_zero = is_plain && data_is_scalar(first->type) &&
                   data_number_at(first->type, first->bytes, 0) == 0;
    return (is_string || is_plain) && !is_zero && last->kind == DATA_POINTER &&
           last->of == record->type;
}

static void add_record(struct writer *writer, const struct test_value *record, struct links links)
{
    const struct visit *visit = links.self ? visit_of(writer, links.self) : NULL;
    size_t number = visit ? visit->number : 0, written = 0;
    if (number == 0 && writer->depth > 0 && is_brief(record, links)) {
        add_value(writer, record->parts.items, links.self);
        return;
    }
    buffer_add_char(writer->out, '{');
    if (number > 0) {
        buffer_add_string(writer->out, "as: ");
        add_name(writer, number);
        written++;
    }
    writer->depth++;
    for (size_t i = 0; i < record->parts.count; i++) {
        if (goes_without_saying(record, i, links))
            continue;
        add_comma(writer, written++);
        if (!has_room(writer))
            break;
        buffer_printf(writer->out, "%s: ", record->type->fields.items[i].name);
        add_value(writer, &record->parts.items[i], links.self);
    }
    writer->depth--;
    buffer_add_char(writer->out, '}');
}

static const struct test_value *next_link(const struct value_block *block)
{
    const struct data_type *type = block->contents.type;
    return &block->contents.parts.items[type->next - type->fields.items];
}

/* The block that a list goes on to, if that is yet to be written. */
static const struct value_block *next_in_list(struct writer *writer,
                                              const struct value_block *block)
{
    const struct test_value *link = block->contents.form == FORM_PARTS ? next_link(block) : NULL;
    if (!link || link->form != FORM_POINTER || is_written(writer, link->target))
        return NULL;
    return link->target;
}

/* The last block of the list that starts at `first`. */
static const struct value_block *find_last(struct writer *writer, const struct value_block *first)
{
    const struct value_block *last = first;
    VEC(struct visit *) passed = {0};
    for (const struct value_block *next; (next = next_in_list(writer, last)); last = next) {
        struct visit *visit = visit_of(writer, next);
        if (!VEC_PUSH(&passed, visit))
            break;
        visit->pass = writer->pass;
    }
    VEC_EACH(struct visit *, visit, &passed)
        (*visit)->pass = 0;
    VEC_FREE(&passed);
    return last;
}

static void add_list(struct writer *writer, const struct value_block *first,
                     const struct value_block *back)
{
    bool is_ring = first->contents.type->next->link == LINK_RING;
    struct links links = {first, is_ring ? find_last(writer, first) : back};
    buffer_add_char(writer->out, '[');
    writer->depth++;
    for (size_t i = 0; links.self; i++) {
        add_comma(writer, i);
        if (links.self->contents.form == FORM_UNKNOWN)
            buffer_add_string(writer->out, "...");
        if (links.self->contents.form == FORM_UNKNOWN || !has_room(writer))
            break;
        const struct value_block *next = next_in_list(writer, links.self);
        if (next)
            visit_of(writer, next)->pass = writer->pass;
        links.next = !next && is_ring ? first : next;
        add_record(writer, &links.self->contents, links);
        links = (struct links){next, links.self};
    }
    writer->depth--;
    buffer_add_char(writer->out, ']');
}

static void add_target(struct writer *writer, const struct value_block *block,
                       const struct value_block *holder)
{
    const struct data_type *type = block->contents.type;
    if (type->kind != DATA_RECORD || block->contents.form != FORM_PARTS) {
        size_t step = type->kind == DATA_POINTER; /* it could lead on for ever */
        writer->depth += step;
        if (step == 0 || has_room(writer))
            add_value(writer, &block->contents, NULL);
        writer->depth -= step;
        return;
    }
    struct visit *visit = visit_of(writer, block);
    if (!visit)
        return;
    if (visit->pass == writer->pass) {
        if (visit->number == 0)
            visit->number = ++writer->names;
        buffer_add_char(writer->out, '$');
        add_name(writer, visit->number);
        return;
    }
    visit->pass = writer->pass;
    const struct value_block *back = holder && holder->contents.type == type ? holder : NULL;
    if (type->next)
        add_list(writer, block, back);
    else
        add_record(writer, &block->contents, (struct links){block, back});
}

/* Whether it is an array of a known length in which most pointers are null, as a trie has. */
static bool is_sparse(const struct test_value *value)
{
    if (value->form != FORM_PARTS || value->type->count < LEAST_SPARSE ||
        value->type->of->kind != DATA_POINTER)
        return false;
    size_t nulls = 0;
    VEC_EACH(const struct test_value, item, &value->parts)
        nulls += leads_to(item, NULL);
    return 2 * nulls > value->parts.count;
}

static void add_items(struct writer *writer, const struct test_value *value,
                      const struct value_block *holder)
{
    bool sparse = is_sparse(value);
    buffer_add_char(writer->out, sparse ? '{' : '[');
    writer->depth++;
    for (size_t i = 0, written = 0; i < value->parts.count; i++) {
        if (sparse && leads_to(&value->parts.items[i], NULL))
            continue;
        add_comma(writer, written++);
        if (!has_room(writer))
            break;
        if (sparse)
            buffer_printf(writer->out, "%zu: ", i);
        add_value(writer, &value->parts.items[i], holder);
    }
    writer->depth--;
    buffer_add_char(writer->out, sparse ? '}' : ']');
}

/* `holder` is the block that the value lies in, or NULL. */
static void add_value(struct writer *writer, const struct test_value *value,
                      const struct value_block *holder)
{
    struct buffer *out = writer->out;
    switch (value->form) {
    case FORM_BYTES:
        add_bytes(writer, value);
        break;
    case FORM_PARTS:
        if (value->type->kind == DATA_RECORD)
            add_record(writer, value, (struct links){0});
        else
            add_items(writer, value, holder);
        break;
    case FORM_POINTER:
        add_target(writer, value->target, holder);
        break;
    case FORM_LABEL:
        buffer_add_string(out, value->name);
        break;
    case FORM_NAMED:
        buffer_printf(out, "$%s", value->name);
        if (value->addend != 0)
            buffer_printf(out, "%+" PRId32, (int32_t)value->addend);
        break;
    case FORM_RANGE:
        value_add_range(out, value->range);
        break;
    case FORM_CHOICE:
        buffer_add_string(out, "one of ");
        add_items(writer, value, holder);
        break;
    case FORM_ANY:
        buffer_add_string(out, "any");
        break;
    case FORM_UNKNOWN:
        buffer_add_string(out, "...");
        break;
    }
}

static void write_twice(struct writer *writer, const struct test_value *value)
{
    writer->start = writer->out->size;
    for (writer->pass = 1; writer->pass <= 2; writer->pass++) {
        buffer_truncate(writer->out, writer->start);
        writer->cut = false;
        add_value(writer, value, NULL);
    }
    writer->out->failed |= writer->pool.failed;
    map_free(&writer->visits);
    pool_free(&writer->pool);
}

void value_add_brief(struct buffer *out, const struct test_value *value, size_t focus)
{
    struct writer writer = {out, .focus = focus};
    write_twice(&writer, value);
}

bool value_add_whole(struct buffer *out, const struct test_value *value)
{
    struct writer writer = {out, .whole = true};
    write_twice(&writer, value);
    return !writer.cut;
}
