/* Compresses made-up prose by LZW, expands it again, and prints the size and whether it came back.
 */
#include "system.h"

enum {
    TEXT_SIZE = 60000,
    CODES = 4096,
    SLOTS = 8191,
    ROUNDS = 40
};

struct entry {
    int prefix;
    unsigned char last;
};

static unsigned char text[TEXT_SIZE], expanded[TEXT_SIZE];
static unsigned short packed[TEXT_SIZE], slots[SLOTS];
static struct entry entries[CODES];
static uint32_t seed = 1;

static void write_prose(void)
{
    static const char *const words[] = {"the ", "stack ", "grows ",    "down ",
                                        "and ", "a ",     "register ", "holds ",
                                        "one ", "word. ", "Every ",    "branch "};
    const char *word = "";
    for (int i = 0; i < TEXT_SIZE; i++) {
        if (!*word) {
            seed = seed * 1103515245 + 12345;
            word = words[(seed >> 16) % (sizeof words / sizeof *words)];
        }
        text[i] = *word++;
    }
}

static unsigned short *find_slot(int prefix, unsigned char last)
{
    int i = (prefix * 257 + last) % SLOTS;
    while (slots[i] && (entries[slots[i]].prefix != prefix || entries[slots[i]].last != last))
        i = (i + 1) % SLOTS;
    return &slots[i];
}

static int compress(void)
{
    int size = 0, codes = 256, prefix = text[0];
    memset(slots, 0, sizeof slots);
    for (int i = 1; i < TEXT_SIZE; i++) {
        unsigned short *slot = find_slot(prefix, text[i]);
        if (*slot) {
            prefix = *slot;
            continue;
        }
        packed[size++] = prefix;
        if (codes < CODES) {
            entries[codes] = (struct entry){prefix, text[i]};
            *slot = codes++;
        }
        prefix = text[i];
    }
    packed[size++] = prefix;
    return size;
}

static unsigned char *expand(int code, unsigned char *to)
{
    if (code >= 256) {
        to = expand(entries[code].prefix, to);
        code = entries[code].last;
    }
    *to = code;
    return to + 1;
}

int main(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        write_prose();
        int size = compress(), same = 0;
        unsigned char *to = expanded;
        for (int i = 0; i < size; i++)
            to = expand(packed[i], to);
        while (same < TEXT_SIZE && text[same] == expanded[same])
            same++;
        print_hex(size);
        print_string(same == TEXT_SIZE ? "intact\n" : "damaged\n");
    }
    return 0;
}
