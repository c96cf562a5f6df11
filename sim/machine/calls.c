#include "machine/calls.h"

#include <string.h>

enum {
    MAX_FRAMES = 1 << 20, /* as many as MARS's stack has words */
    MAX_SKIPPED = 256,    /* bounds the cost of a program that keeps returning to nowhere */
};

bool calls_make_room(struct call_stack *calls)
{
    if (calls->frames.count < MAX_FRAMES)
        return VEC_RESERVE(&calls->frames, 1);
    size_t dropped = calls->frames.count / 2;
    calls->frames.count -= dropped;
    calls->forgotten += dropped;
    memmove(calls->frames.items, calls->frames.items + dropped,
            calls->frames.count * sizeof(struct frame));
    return true;
}

void calls_unwind(struct call_stack *calls, uint32_t target)
{
    size_t count = calls->frames.count;
    for (size_t skipped = 0; skipped < count && skipped < MAX_SKIPPED; skipped++) {
        if (calls->frames.items[count - 1 - skipped].return_address == target) {
            calls->frames.count = count - 1 - skipped;
            return;
        }
    }
}
