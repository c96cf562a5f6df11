#include "session/dumps.h"

static int digit_value(char c)
{
    c = ascii_lower(c);
    return c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : 16;
}

bool parse_mars_number(struct text text, bool any_bits, int32_t *value)
{
    bool negative = text_starts_with(text, "-");
    size_t i = negative || text_starts_with(text, "+");
    int base = 10;
    if (text.size > i + 1 && text.data[i] == '0') {
        base = ascii_lower(text.data[i + 1]) == 'x' ? 16 : 8;
        i += base == 16 ? 2 : 1;
    }
    int64_t magnitude = 0;
    int64_t most = any_bits && !negative ? UINT32_MAX : (int64_t)INT32_MAX + negative;
    if (i == text.size)
        return false;
    for (; i < text.size; i++) {
        magnitude = magnitude * base + digit_value(text.data[i]);
        if (digit_value(text.data[i]) >= base || magnitude > most)
            return false;
    }
    *value = (int32_t)(uint32_t)(negative ? -magnitude : magnitude);
    return true;
}

bool parse_word_range(const char *text, uint32_t *low, uint32_t *high)
{
    const char *dash = strchr(text, '-');
    int32_t first, second;
    if (!dash || !parse_mars_number((struct text){text, (size_t)(dash - text)}, true, &first) ||
        !parse_mars_number(text_of(dash + 1), true, &second))
        return false;
    *low = (uint32_t)first;
    *high = (uint32_t)second;
    return *low <= *high && *low % 4 == 0 && *high % 4 == 0;
}

bool dump_find_segment(const char *segment, const struct memory_map *map, uint32_t *first,
                       uint64_t *end)
{
    bool is_text = strcmp(segment, ".text") == 0;
    if (is_text || strcmp(segment, ".data") == 0) {
        struct range region = map->regions[is_text ? REGION_TEXT : REGION_DATA];
        *first = is_text ? region.first : map->data_base;
        *end = region.last + (uint64_t)1;
        return true;
    }
    uint32_t high;
    if (!parse_word_range(segment, first, &high))
        return false;
    *end = high;
    return true;
}

static bool read_word(const void *machine, uint32_t address, uint32_t *word)
{
    return machine_is_filled(machine, address) &&
           machine_peek(machine, address, word, sizeof *word);
}

struct word_source machine_words(const struct machine *machine)
{
    return (struct word_source){machine, read_word};
}
