/* Strings, a jump table, variable arguments, bit fields, unaligned words and 64-bit numbers. */
#include "system.h"

#include <stdarg.h>

static const char *const words[] = {"stressed", "level", "", "Phobos and Deimos", "drawer"};

struct __attribute__((packed)) packet {
    uint8_t kind;
    uint32_t length;
    int16_t offset;
    unsigned low : 3, middle : 11;
    signed high : 9;
};

struct packet packets[5];

void format(const char *pattern, ...)
{
    va_list args;
    va_start(args, pattern);
    for (; *pattern; pattern++) {
        switch (*pattern) {
        case 'a':
            print_string(va_arg(args, const char *));
            break;
        case 'b':
            print_int(va_arg(args, int));
            break;
        case 'c':
            print_char(va_arg(args, int));
            break;
        case 'd':
            print_double(va_arg(args, double));
            break;
        case 'e':
            print_hex(va_arg(args, uint32_t));
            break;
        case 'f': {
            uint64_t wide = va_arg(args, uint64_t);
            format("ee", (uint32_t)(wide >> 32), (uint32_t)wide);
            break;
        }
        default:
            print_char(*pattern);
        }
    }
    va_end(args);
}

uint64_t hash(const char *text)
{
    uint64_t value = 14695981039346656037U;
    for (; *text; text++)
        value = (value ^ (uint8_t)*text) * 1099511628211U + (value >> (*text & 63));
    return value;
}

void print_reversed(const char *text)
{
    size_t size = 0;
    while (text[size])
        size++;
    char copy[size + 1];
    copy[size] = '\0';
    for (size_t i = 0; i < size; i++)
        copy[size - 1 - i] = text[i] >= 'a' ? (char)(text[i] - 'a' + 'A') : text[i];
    format("a|", copy);
}

int main(void)
{
    for (int i = 0; i < 5; i++) {
        uint64_t wide = hash(words[i]);
        uint32_t low = (uint32_t)wide;
        print_reversed(words[i]);
        packets[i] =
            (struct packet){(uint8_t)i, low, (int16_t)low, low >> 3, low >> 7, (int8_t)low};
        format("cfd", '#', wide, i / 8.0);
        format("eebb\n", __builtin_bswap32(low), low << 5 | low >> 27, __builtin_clz(low >> i | 1),
               (int32_t)low / (i - 7));
    }
    for (const struct packet *packet = packets; packet < packets + 5; packet++)
        format("bebbbb\n", packet->kind, packet->length, packet->offset, packet->low,
               packet->middle, packet->high);
    return 0;
}
