#include "kernel.h"

enum {
    HALT,
    PUSH,
    LOAD,
    STORE,
    PLUS,
    TIMES,
    HALVE,
    ODD,
    JUMP,
    UNLESS
};

static const signed char code[] = {1, 60, 3, 0, 2, 0, 3, 1,  2,  1, 6, 9, 43, 2, 2, 1,  1, 4, 3,
                                   2, 2,  1, 2, 1, 7, 9, 38, 1,  3, 5, 1, 1,  4, 3, 1,  8, 8, 0,
                                   6, 3,  1, 8, 8, 2, 0, 1,  -1, 4, 3, 0, 2,  0, 9, 37, 8, 4};
static uint32_t slots[3], stack[16];

uint32_t kernel_round(uint32_t checksum)
{
    const signed char *next = code;
    uint32_t *top = stack;
    slots[2] = checksum;
    for (;;) {
        switch (*next++) {
        case PUSH:
            *++top = (uint32_t)*next++;
            break;
        case LOAD:
            *++top = slots[*next++];
            break;
        case STORE:
            slots[*next++] = *top--;
            break;
        case PLUS:
            top--;
            top[0] += top[1];
            break;
        case TIMES:
            top--;
            top[0] *= top[1];
            break;
        case HALVE:
            *top >>= 1;
            break;
        case ODD:
            *top &= 1;
            break;
        case JUMP:
            next = code + *next;
            break;
        case UNLESS:
            next = *top-- ? next + 1 : code + *next;
            break;
        default:
            return slots[2];
        }
    }
}
