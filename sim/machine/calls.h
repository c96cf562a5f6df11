/* The calls that have not returned yet. MIPS keeps no such list, so this one follows the linking
 * instructions and the jumps back to the addresses that they left. */
#ifndef PHOBOS_MACHINE_CALLS_H
#define PHOBOS_MACHINE_CALLS_H

#include "support/compiler.h"
#include "support/vec.h"

struct frame {
    uint32_t site;           /* the calling instruction */
    uint32_t callee;         /* where it went */
    uint32_t return_address; /* what it linked */
    uint32_t sp;             /* $sp at the call */
};

/* A zeroed stack is empty and is not kept. */
struct call_stack {
    bool kept;
    VEC(struct frame) frames; /* outermost first */
    uint64_t forgotten;       /* outer frames dropped because there were too many */
};

/* The depth, counting forgotten frames. */
static inline uint64_t calls_depth(const struct call_stack *calls)
{
    return calls->forgotten + calls->frames.count;
}

/* Makes room for one more frame, if need be by forgetting the outer ones. False when out of
 * memory. */
bool calls_make_room(struct call_stack *calls);

/* Notes a call, unless there is no room. A call from the same place as the innermost one with the
 * same $sp could never return to both, so it is taken for a jump. */
static ALWAYS_INLINE bool calls_enter(struct call_stack *calls, struct frame frame)
{
    size_t count = calls->frames.count;
    struct frame *frames = calls->frames.items;
    if (count > 0 && frames[count - 1].sp == frame.sp && frames[count - 1].site == frame.site)
        return true;
    if (UNLIKELY(count == calls->frames.capacity))
        return false;
    frames[calls->frames.count++] = frame;
    return true;
}

/* Notes a jump through a register. False, changing nothing, unless it ends the innermost call. */
static ALWAYS_INLINE bool calls_leave(struct call_stack *calls, uint32_t target)
{
    if (calls->frames.count == 0 || VEC_LAST(&calls->frames)->return_address != target)
        return false;
    calls->frames.count--;
    return true;
}

/* Notes a return that skips inner calls, as when jal was used for a jump. Changes nothing if no
 * call near the innermost returns to `target`. */
void calls_unwind(struct call_stack *calls, uint32_t target);

#endif
