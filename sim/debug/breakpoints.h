/* The user's breakpoints and watchpoints, and the machine's breakpoints behind them. Adding,
 * finding and hitting one costs the same however many there are elsewhere. */
#ifndef PHOBOS_DEBUG_BREAKPOINTS_H
#define PHOBOS_DEBUG_BREAKPOINTS_H

#include "debug/hit_count.h"
#include "debug/location.h"
#include "debug/watch.h"

enum {
    MAX_WATCHPOINTS = 64
};

struct breakpoint {
    enum breakpoint_kind {
        BREAK_AT_CODE,
        BREAK_AT_SYSCALL,
        BREAK_ON_ACCESS,
    } kind;
    size_t number; /* from 1, and never used again */
    bool enabled, temporary;
    uint64_t hits, ignored_hits; /* the latter are still to come */
    struct hit_count hit_count;
    struct expression *condition; /* owned; may be NULL */

    struct location location; /* owned; of every syscall, for BREAK_AT_SYSCALL */
    uint32_t service;         /* the only one to stop at, or 0 */
    struct watch watch;
};

/* Zeroed, it is empty. Give it a machine before anything else. */
struct breakpoints {
    VEC(struct breakpoint *) all; /* by number less one; NULL once deleted */
    VEC(struct breakpoint *) watchpoints;

    struct machine *machine;
    struct map by_address;
    VEC(struct breakpoint_site *) sites;
};

void breakpoints_free(struct breakpoints *breakpoints);

/* Moves them all to a new machine, taking their locations afresh. False when out of memory, as are
 * enabling and holding. */
bool breakpoints_install(struct breakpoints *breakpoints, struct machine *machine);

/* Adds an enabled breakpoint like `model`, taking what that owns. NULL when out of memory. */
struct breakpoint *breakpoints_add(struct breakpoints *breakpoints, struct breakpoint model);
void breakpoints_delete(struct breakpoints *breakpoints, struct breakpoint *breakpoint);
bool breakpoints_enable(struct breakpoints *breakpoints, struct breakpoint *breakpoint, bool on);

bool breakpoints_any_enabled(const struct breakpoints *breakpoints);

/* The breakpoint of that number, or NULL. */
struct breakpoint *breakpoints_find(const struct breakpoints *breakpoints, uint64_t number);

/* Goes through those at `address`, enabled or not, from a `*cursor` of 0 until it gives NULL. */
struct breakpoint *breakpoints_at(const struct breakpoints *breakpoints, uint32_t address,
                                  size_t *cursor);

/* Makes the machine stop at `address` until as many releases have followed. */
bool breakpoints_hold(struct breakpoints *breakpoints, uint32_t address);
void breakpoints_release(struct breakpoints *breakpoints, uint32_t address);

#endif
