/* Which guest registers the host's registers hold. The others stay in the machine.
 *
 * One holding, the home one, is in force between units: at every entry, call and return. A function
 * or a loop swaps in other registers where its uses of them outweigh the swapping. */
#ifndef PHOBOS_MACHINE_JIT_HOLDING_H
#define PHOBOS_MACHINE_JIT_HOLDING_H

#include "machine/jit/emitter.h"

struct jit_unit;

enum {
    HOLDERS = HOST_REGISTERS + HOST_PAIRS
};

struct holding {
    /* For each register and then each pair, an `enum reg`: of a pair, the even one. REG_NONE if it
     * holds nothing. */
    uint8_t held[HOLDERS];
};

struct holding holding_none(void);

/* The integer registers that the code which has run so far names most. */
struct holding holding_home(const struct machine *machine);

/* Gives each item its holding and its depth in loops. */
void holding_choose(struct jit_unit *unit, const struct holding *home);

struct spot holding_spot(const struct holding *holding, unsigned reg);

static inline bool holding_equals(const struct holding *a, const struct holding *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* Emits the moves from one holding to another. The machine already has the right value of each
 * register that is not `changed`. */
void holding_change(struct emitter *e, const struct holding *from, const struct holding *to,
                    const bool changed[REG_COUNT]);

#endif
