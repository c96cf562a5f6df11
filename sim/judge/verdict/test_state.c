#include "judge/verdict/test_state.h"

#include "judge/compare/compare.h"
#include "support/bytes.h"
#include "support/find.h"
#include "support/utf8.h"
#include "system/guest_text.h"
#include "system/numbers.h"

#include <inttypes.h>

enum {
    MOST_SHOWN_ELEMENTS = 16,
    MOST_STRING_BYTES = 1 << 20,
    SHOWN_EXCESS_BYTES = 64, /* of a string that is longer than it should be */
};

static double element_at(enum element_type element, struct text bytes, size_t index)
{
    size_t size = element_size(element);
    uint64_t bits = 0;
    memcpy(&bits, bytes.data + index * size, size);
    if (element == ELEMENT_DOUBLE)
        return double_from_bits(bits);
    if (element == ELEMENT_FLOAT)
        return float_from_bits((uint32_t)bits);
    if (element == ELEMENT_WORD)
        return (double)(int32_t)bits;
    if (element == ELEMENT_HALF)
        return (double)(int16_t)bits;
    return (double)bits;
}

/* With as many digits as the teacher wrote, and in their case. */
static void add_hex(struct buffer *out, const struct test_value *type, struct text bytes,
                    size_t index)
{
    size_t size = element_size(type->element);
    uint32_t bits = 0;
    memcpy(&bits, bytes.data + index * size, size);
    int digits = (int)(type->hex.size - strlen("0x"));
    if (digits > 2 * (int)size)
        digits = 2 * (int)size;
    if (strpbrk(type->hex.data, "ABCDEF"))
        buffer_printf(out, "0x%0*" PRIX32, digits, bits);
    else
        buffer_printf(out, "0x%0*" PRIx32, digits, bits);
}

static void add_element(struct buffer *out, const struct test_value *type, struct text bytes,
                        size_t index)
{
    enum element_type element = type->element;
    double number = element_at(element, bytes, index);
    if (type->hex.size > 0)
        add_hex(out, type, bytes, index);
    else if (element == ELEMENT_DOUBLE)
        number_add_double(out, number);
    else if (element == ELEMENT_FLOAT)
        number_add_float(out, (float)number);
    else
        number_add_integer(out, (int64_t)number);
}

/* An array is shown from a little before its element `focus`. */
static void add_value(struct buffer *out, const struct test_value *type, struct text bytes,
                      size_t focus)
{
    size_t count = bytes.size / element_size(type->element);
    size_t first = focus < MOST_SHOWN_ELEMENTS ? 0 : focus - MOST_SHOWN_ELEMENTS / 2;
    if (type->element == ELEMENT_TEXT) {
        struct buffer text = {0};
        first = focus < SHOWN_EXCESS_BYTES ? 0 : first;
        text_from_guest(&text, text_from(bytes, first), true);
        if (first > 0)
            buffer_add_string(out, "...");
        utf8_add_quoted(out, buffer_text(&text));
        buffer_free(&text);
    } else if (!type->array) {
        add_element(out, type, bytes, 0);
    } else {
        buffer_add_string(out, first > 0 ? "[..., " : "[");
        for (size_t i = first; i < count && i - first < MOST_SHOWN_ELEMENTS; i++) {
            if (i > first)
                buffer_add_string(out, ", ");
            add_element(out, type, bytes, i);
        }
        buffer_add_string(out, count > first + MOST_SHOWN_ELEMENTS ? ", ...]" : "]");
    }
}

void test_state_describe(struct buffer *out, const struct test_value *value)
{
    if (value->label)
        buffer_add_string(out, value->label);
    else if (value->element == ELEMENT_BYTE && value->bytes.size == 0 && value->size > 0)
        buffer_printf(out, "room for %zu bytes", value->size);
    else
        add_value(out, value, value->bytes, 0);
}

static bool read_memory(const struct machine *machine, uint32_t address,
                        const struct test_value *value, struct buffer *out)
{
    if (value->element != ELEMENT_TEXT) {
        size_t size = value->bytes.size > 0 ? value->bytes.size : value->size;
        char *room = buffer_extend(out, size);
        return room && (size == 0 || machine_peek(machine, address, room, size));
    }
    size_t most = value->bytes.data ? value->bytes.size + SHOWN_EXCESS_BYTES : MOST_STRING_BYTES;
    for (char c = 0; out->size < most; buffer_add_char(out, c)) {
        if (out->failed || !machine_peek(machine, address++, &c, 1))
            return false;
        if (!c)
            break;
    }
    return true;
}

/* Whether the rest of a register only extends the `size` bytes that are looked at. */
static bool is_extended(uint32_t word, size_t size)
{
    return size >= sizeof word || word >> (8 * size) == 0 || ~word >> (8 * size - 1) == 0;
}

bool test_state_read(const struct test_run *run, const struct binding *check, struct buffer *out,
                     struct test_outcome *outcome)
{
    const struct machine *machine = run->process->machine;
    const struct test_place *place = &check->place;
    uint32_t address = 0;
    if (place->kind == TEST_PLACE_REGISTER && !check->value.array) {
        if (!is_extended(machine->reg[place->reg], check->value.size))
            return test_outcome_set(
                outcome, VERDICT_WRONG_ANSWER, "%s is 0x%08" PRIx32 ", which does not fit in a %s",
                place->name, machine->reg[place->reg], check->value.size == 1 ? "byte" : "half");
        buffer_add(out, &machine->reg[place->reg], check->value.size);
    } else {
        if (place->kind == TEST_PLACE_REGISTER)
            address = machine->reg[place->reg];
        else if (!test_run_locate(run, place, &address, outcome))
            return false;
        if (!read_memory(machine, address, &check->value, out) && !out->failed)
            return test_outcome_set(outcome, VERDICT_WRONG_ANSWER,
                                    "%s is 0x%08" PRIx32 ", which is no address of data",
                                    place->name, address);
    }
    return !out->failed || test_outcome_set(outcome, VERDICT_INTERNAL_ERROR, "out of memory");
}

/* The index of the first element that differs, or NOT_FOUND. */
static size_t first_difference(enum element_type element, struct text wanted, struct text found,
                               const struct compare_options *comparison)
{
    size_t size = element_size(element),
           common = wanted.size < found.size ? wanted.size : found.size;
    bool real = element == ELEMENT_FLOAT || element == ELEMENT_DOUBLE;
    for (size_t i = 0; i < common / size; i++) {
        double a = element_at(element, wanted, i), b = element_at(element, found, i);
        if (real ? !compare_numbers(a, b, false, comparison) : a != b)
            return i;
    }
    return wanted.size == found.size ? NOT_FOUND : common / size;
}

bool test_state_check(const struct test_run *run, const struct binding *check,
                      struct test_outcome *outcome)
{
    const struct test_value *value = &check->value;
    struct text wanted = value->bytes;
    uint32_t address;
    if (value->label) {
        if (!test_run_find_label(run, value->label, &address, outcome))
            return false;
        wanted = (struct text){(const char *)&address, sizeof address};
    }
    struct buffer found = {0};
    bool same = test_state_read(run, check, &found, outcome);
    size_t index = NOT_FOUND;
    if (same)
        index = first_difference(value->element, wanted, buffer_text(&found),
                                 &run->test->settings.comparison);
    if (index != NOT_FOUND) {
        same = test_outcome_set(outcome, VERDICT_WRONG_ANSWER, "%s %s ", check->place.name,
                                check->place.kind == TEST_PLACE_ARGUMENT ? "ends as" : "is");
        add_value(&outcome->summary, value, buffer_text(&found), index);
        buffer_add_string(&outcome->summary, ", not ");
        add_value(&outcome->summary, value, wanted, index);
        if (value->array)
            test_notes_say(&outcome->notes, "They first differ at index %zu.", index);
    }
    buffer_free(&found);
    return same;
}
