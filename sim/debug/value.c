#include "debug/value.h"

#include "support/bytes.h"
#include "support/utf8.h"

enum {
    TEXT_SAMPLE_BYTES = 16,
    MOST_SAMPLE_BYTES = TEXT_SAMPLE_BYTES + 3, /* the last character may take four */
};

uint32_t value_type_size(enum value_type type)
{
    static const uint8_t sizes[] = {
        [VALUE_WORD] = 4,          [VALUE_HALF] = 2, [VALUE_BYTE] = 1,  [VALUE_UNSIGNED_WORD] = 4,
        [VALUE_UNSIGNED_HALF] = 2, [VALUE_CHAR] = 1, [VALUE_FLOAT] = 4, [VALUE_DOUBLE] = 8,
    };
    return sizes[type];
}

const char *value_type_name(enum value_type type)
{
    static const char *const names[] = {
        [VALUE_WORD] = "word",
        [VALUE_HALF] = "half",
        [VALUE_BYTE] = "byte",
        [VALUE_UNSIGNED_WORD] = "unsigned word",
        [VALUE_UNSIGNED_HALF] = "unsigned half",
        [VALUE_CHAR] = "char",
        [VALUE_FLOAT] = "float",
        [VALUE_DOUBLE] = "double",
    };
    return names[type];
}

bool value_type_is_real(enum value_type type)
{
    return type == VALUE_FLOAT || type == VALUE_DOUBLE;
}

enum value_type value_type_at(const struct program *program, uint32_t address)
{
    static const enum value_type types[] = {
        [DATUM_SPACE] = VALUE_WORD, [DATUM_BYTE] = VALUE_BYTE,   [DATUM_HALF] = VALUE_HALF,
        [DATUM_WORD] = VALUE_WORD,  [DATUM_FLOAT] = VALUE_FLOAT, [DATUM_DOUBLE] = VALUE_DOUBLE,
        [DATUM_ASCII] = VALUE_CHAR, [DATUM_ASCIIZ] = VALUE_CHAR,
    };
    const struct datum *datum = program_datum_at(program, address);
    if (!datum)
        return VALUE_WORD;
    bool holds_words = datum->address % 4 == 0 && datum->size % 4 == 0;
    return datum->type == DATUM_SPACE && !holds_words ? VALUE_CHAR : types[datum->type];
}

static bool is_printable(char c)
{
    return c >= ' ' && c <= '~';
}

/* `sample` ends in a NUL. Many a number and many a colour is two or three bytes that could be text,
 * so a short text must open as few of those do. */
static bool looks_like_text(const char *sample)
{
    size_t length = 0, printable = 0;
    bool ascii = true;
    while (length < TEXT_SAMPLE_BYTES && sample[length]) {
        uint32_t code;
        size_t size = utf8_decode(text_of(sample + length), &code);
        if (size > 1)
            ascii = false;
        else if (is_printable(sample[length]))
            printable++;
        else if (!strchr("\t\n\r", sample[length]))
            return false;
        length += size;
    }
    if (!ascii)
        return length > 4;
    if (sample[0] == '\r' && sample[1] == '\n')
        return true;
    if (!is_printable(sample[0]))
        return length > 3 && printable > 0;
    return length > 2 || sample[1] == '\n';
}

bool value_holds_text(const struct machine *machine, uint32_t address, uint32_t size)
{
    char sample[MOST_SAMPLE_BYTES + 1] = {0};
    machine_peek(machine, address, sample, size < MOST_SAMPLE_BYTES ? size : MOST_SAMPLE_BYTES);
    return looks_like_text(sample);
}

enum value_type value_type_seen(const struct machine *machine, uint32_t address)
{
    const struct datum *datum = program_datum_at(machine->program, address);
    if (datum && datum->type == DATUM_SPACE &&
        value_holds_text(machine, datum->address, datum->size))
        return VALUE_CHAR;
    return value_type_at(machine->program, address);
}

struct value value_of_real(enum value_type type, double number)
{
    if (type == VALUE_FLOAT)
        return (struct value){type, float_to_bits((float)number)};
    if (type == VALUE_DOUBLE)
        return (struct value){type, double_to_bits(number)};
    bool fits = number > (double)INT32_MIN - 1 && number < (double)UINT32_MAX + 1;
    return value_of_integer(type, fits ? (int64_t)number : INT32_MAX);
}

struct value value_of_integer(enum value_type type, int64_t number)
{
    if (value_type_is_real(type))
        return value_of_real(type, (double)number);
    return (struct value){type, (uint32_t)number & UINT32_MAX >> (32 - 8 * value_type_size(type))};
}

struct value value_convert(struct value value, enum value_type type)
{
    if (value.type == type)
        return value;
    return value_type_is_real(value.type) ? value_of_real(type, value_real(value))
                                          : value_of_integer(type, value_integer(value));
}

int64_t value_integer(struct value value)
{
    switch (value.type) {
    case VALUE_WORD:
        return (int32_t)value.bits;
    case VALUE_HALF:
        return (int16_t)value.bits;
    case VALUE_BYTE:
        return (int8_t)value.bits;
    case VALUE_FLOAT:
    case VALUE_DOUBLE:
        return (int32_t)value_convert(value, VALUE_WORD).bits;
    default:
        return (int64_t)value.bits;
    }
}

double value_real(struct value value)
{
    if (value.type == VALUE_FLOAT)
        return float_from_bits((uint32_t)value.bits);
    return value.type == VALUE_DOUBLE ? double_from_bits(value.bits) : (double)value_integer(value);
}

struct place place_in_memory(uint32_t address, enum value_type type)
{
    return (struct place){REG_NONE, address, 1, type};
}

struct range place_extent(struct place place)
{
    if (place.reg != REG_NONE)
        return (struct range){place.reg, place.reg + (place.type == VALUE_DOUBLE)};
    uint64_t last = place.address + (uint64_t)place.count * value_type_size(place.type) - 1;
    return (struct range){place.address, last < UINT32_MAX ? (uint32_t)last : UINT32_MAX};
}

bool place_overlaps(struct place a, struct place b)
{
    struct range left = place_extent(a), right = place_extent(b);
    return (a.reg == REG_NONE) == (b.reg == REG_NONE) && left.first <= right.last &&
           right.first <= left.last;
}

bool place_read(const struct machine *machine, struct place place, struct value *value)
{
    *value = (struct value){place.type};
    if (place.reg == REG_NONE)
        return machine_peek(machine, place.address, &value->bits, value_type_size(place.type));
    value->bits = place.reg == PLACE_PC ? machine->now.pc : machine->reg[place.reg];
    if (place.type == VALUE_DOUBLE)
        value->bits |= (uint64_t)machine->reg[place.reg + 1] << 32;
    return true;
}

bool place_write(struct machine *machine, struct place place, struct value value)
{
    value = value_convert(value, place.type);
    if (place.reg == REG_NONE)
        return machine_poke(machine, place.address, &value.bits, value_type_size(place.type));
    if (place.reg == PLACE_PC)
        machine_jump(machine, (uint32_t)value.bits);
    else if (place.reg != REG_ZERO)
        memcpy(&machine->reg[place.reg], &value.bits, value_type_size(place.type));
    return true;
}

uint32_t place_label_size(const struct program *program, uint32_t address)
{
    const struct symbol *symbol = program_symbol_before(program, address);
    if (symbol && symbol->size > 0)
        return symbol->size;
    enum value_type type = value_type_at(program, address);
    uint32_t end = address;
    for (const struct datum *datum; (datum = program_datum_at(program, end));) {
        if (program_symbol_before(program, end) != symbol || value_type_at(program, end) != type)
            break;
        end = datum->address + datum->size;
    }
    return end > address ? end - address : value_type_size(type);
}
