#include "debug/changes.h"

#include "support/search.h"

enum {
    MAX_CHANGED_WORDS = 1 << 16
};

void changes_free(struct changes *changes)
{
    VEC_FREE(&changes->words);
}

void changes_clear(struct changes *changes, const struct machine *machine)
{
    memcpy(changes->old_reg, machine->reg, sizeof changes->old_reg);
    changes->words.count = changes->word_count = 0;
}

bool changes_begin(struct changes *changes, struct machine *machine)
{
    changes_clear(changes, machine);
    changes->start = machine_save(machine);
    return changes->start != NULL;
}

static void note_word(void *context, uint32_t address, uint32_t old)
{
    struct changes *changes = context;
    if (changes->word_count++ < MAX_CHANGED_WORDS)
        (void)VEC_PUSH(&changes->words, (struct changed_word){address, old});
}

static int compare_words(const void *left, const void *right)
{
    const struct changed_word *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

void changes_abandon(struct changes *changes, struct machine *machine)
{
    machine_discard(machine, changes->start);
    changes->start = NULL;
}

void changes_end(struct changes *changes, struct machine *machine)
{
    machine_compare(machine, changes->start, note_word, changes);
    changes_abandon(changes, machine);
    if (changes->words.count > 0)
        qsort(changes->words.items, changes->words.count, sizeof *changes->words.items,
              compare_words);
}

bool changes_find(const struct changes *changes, const struct machine *machine, struct place place,
                  struct value *old)
{
    if (!place_read(machine, place, old) || place.reg == PLACE_PC)
        return false;
    uint64_t now = old->bits;
    uint32_t size = value_type_size(place.type);
    if (place.reg != REG_NONE)
        memcpy(&old->bits, &changes->old_reg[place.reg], size);
    for (uint32_t i = 0; place.reg == REG_NONE && changes->words.count > 0 && i < size; i++) {
        uint32_t address = place.address + i;
        const struct changed_word *word =
            bsearch(&(struct changed_word){address & ~3U}, changes->words.items,
                    changes->words.count, sizeof *word, compare_words);
        if (word)
            ((uint8_t *)&old->bits)[i] = (uint8_t)(word->old >> address % 4 * 8);
    }
    return old->bits != now;
}

bool changes_touch(const struct changes *changes, const struct machine *machine, struct place place)
{
    struct value old;
    if (place.reg != REG_NONE)
        return changes_find(changes, machine, place, &old);
    struct range extent = place_extent(place);
    const struct changed_word *words = changes->words.items;
    size_t next;
    SEARCH_SORTED(next, changes->words.count, words[probe].address + 3 < extent.first);
    for (; next < changes->words.count && words[next].address <= extent.last; next++) {
        for (uint32_t i = 0; i < 4; i++) {
            struct place byte = place_in_memory(words[next].address + i, VALUE_BYTE);
            if (range_has(extent, byte.address) && changes_find(changes, machine, byte, &old))
                return true;
        }
    }
    return false;
}
