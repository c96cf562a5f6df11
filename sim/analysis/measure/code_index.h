/* Numbers the words of a program's code, so that a measure can keep an array beside them. */
#ifndef PHOBOS_ANALYSIS_MEASURE_CODE_INDEX_H
#define PHOBOS_ANALYSIS_MEASURE_CODE_INDEX_H

#include "program/program.h"

struct code_index {
    uint32_t text, kernel_text; /* the address of the first word of each */
    uint32_t text_words;
    uint32_t count; /* of both together */
};

struct code_index code_index_of(const struct program *program);

/* The number of the word at `address`; `count` for every address outside the program's code. */
static inline uint32_t code_index_find(const struct code_index *index, uint32_t address)
{
    uint32_t word = (address - index->text) / 4;
    if (word < index->text_words)
        return word;
    word = (address - index->kernel_text) / 4;
    return word < index->count - index->text_words ? index->text_words + word : index->count;
}

/* The address of a word whose number is below `count`. */
static inline uint32_t code_index_address(const struct code_index *index, uint32_t word)
{
    return word < index->text_words ? index->text + 4 * word
                                    : index->kernel_text + 4 * (word - index->text_words);
}

#endif
