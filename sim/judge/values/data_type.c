#include "judge/values/data_type.h"

#include "support/bytes.h"

const struct data_type data_byte = {DATA_NUMBER, "byte", 1, 1};
const struct data_type data_half = {DATA_NUMBER, "half", 2, 2};
const struct data_type data_word = {DATA_NUMBER, "word", 4, 4};
const struct data_type data_float = {DATA_NUMBER, "float", 4, 4};
const struct data_type data_double = {DATA_NUMBER, "double", 8, 8};
const struct data_type data_char = {DATA_NUMBER, "char", 1, 1};

const struct data_type data_bytes = {DATA_ARRAY, "bytes", 0, 1, true, .of = &data_byte};
const struct data_type data_halves = {DATA_ARRAY, "halves", 0, 2, true, .of = &data_half};
const struct data_type data_words = {DATA_ARRAY, "words", 0, 4, true, .of = &data_word};
const struct data_type data_floats = {DATA_ARRAY, "floats", 0, 4, true, .of = &data_float};
const struct data_type data_doubles = {DATA_ARRAY, "doubles", 0, 8, true, .of = &data_double};
const struct data_type data_string = {DATA_ARRAY, "string", 0, 1, true, .of = &data_char};

const struct data_type data_string_pointer = {DATA_POINTER, "char[]*", 4, 4, .of = &data_string};
const struct data_type data_strings = {DATA_ARRAY, "strings", 0,
                                       4,          true,      .of = &data_string_pointer};

const struct data_type *data_type_find(struct text key)
{
    static const struct data_type *const types[] = {
        &data_byte,    &data_half,   &data_word,    &data_float, &data_double,
        &data_char,    &data_bytes,  &data_halves,  &data_words, &data_floats,
        &data_doubles, &data_string, &data_strings,
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_is(key, types[i]->name))
            return types[i];
    }
    return NULL;
}

double data_number_at(const struct data_type *type, struct text bytes, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes.data + index * type->size, type->size);
    if (type == &data_double)
        return double_from_bits(bits);
    if (type == &data_float)
        return float_from_bits((uint32_t)bits);
    if (type == &data_word)
        return (double)(int32_t)bits;
    if (type == &data_half)
        return (double)(int16_t)bits;
    return (double)bits;
}
