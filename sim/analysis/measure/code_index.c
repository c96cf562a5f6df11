#include "analysis/measure/code_index.h"

/* Finds the first word that a region's segments fill, and returns how many reach to the last. */
static uint32_t extent(const struct program *program, enum region region, uint32_t *first)
{
    struct range words = {UINT32_MAX, 0};
    VEC_EACH(const struct segment, segment, &program->segments) {
        if (memory_map_region(&program->map, segment->address) != region)
            continue;
        uint32_t last = (segment->address + (uint32_t)segment->bytes.count - 1) / 4;
        words.first = segment->address / 4 < words.first ? segment->address / 4 : words.first;
        words.last = last > words.last ? last : words.last;
    }
    *first = 4 * words.first;
    return words.first <= words.last ? words.last - words.first + 1 : 0;
}

struct code_index code_index_of(const struct program *program)
{
    struct code_index index = {0};
    index.text_words = extent(program, REGION_TEXT, &index.text);
    index.count = index.text_words + extent(program, REGION_KERNEL_TEXT, &index.kernel_text);
    return index;
}
