#include "kernel.h"

static const char sentence[] = "Was it a car or a cat I saw, asked the man at the gate, as the "
                               "rats ran past a tar vat in the dark";
static char copy[128];

static void reverse(char *first, char *last)
{
    for (; first < last; first++, last--) {
        char kept = *first;
        *first = *last;
        *last = kept;
    }
}

static void upper(char *text)
{
    for (; *text; text++) {
        if (*text >= 'a' && *text <= 'z')
            *text -= 32;
    }
}

static int count(const char *text, const char *word)
{
    int found = 0;
    for (; *text; text++) {
        int same = 0;
        while (word[same] && word[same] == text[same])
            same++;
        found += !word[same];
    }
    return found;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int start = 50; start > 0; start--) {
        int length = 0;
        while ((copy[length] = sentence[start + length]))
            length++;
        reverse(copy, copy + length - 1);
        upper(copy);
        checksum += length + count(copy, "TA");
    }
    return checksum;
}
