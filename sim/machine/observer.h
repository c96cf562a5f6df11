/* How checks, profiles, watchpoints and devices follow a run. An observer is embedded as the first
 * member of its owner's struct, and sets only the callbacks that it needs.
 *
 * With `before` or `after` set, the machine runs one instruction at a time. An observer that only
 * watches a range of memory, or waits for a step, leaves the rest of the run at full speed. One
 * that has `before` may set and clear its `after` and `access` as it goes. */
#ifndef PHOBOS_MACHINE_OBSERVER_H
#define PHOBOS_MACHINE_OBSERVER_H

#include "machine/decode.h"
#include "program/memory_map.h"

struct machine;

/* A load or store that succeeded. A double is two words; a syscall, lwl, lwr, swl and swr work a
 * byte at a time. The machine's pc is the instruction that made it. */
struct access {
    uint32_t address, size;
    uint32_t value;
    uint32_t old_value; /* what a store replaced */
    bool store;
};

#define EVERY_ADDRESS ((struct range){0, UINT32_MAX})

struct observer {
    /* `insn` is about to run. If it traps, `after` does not follow. A syscall that is refused
     * is not announced again when it resumes. */
    void (*before)(struct observer *self, struct machine *machine, const struct decoded *insn);

    /* `insn` has run. The machine's pc and step count have moved on. */
    void (*after)(struct observer *self, struct machine *machine, const struct decoded *insn);

    /* The machine has entered the exception handler. */
    void (*exception)(struct observer *self, struct machine *machine);

    /* The environment has called a function, and has set the registers as a caller would. */
    void (*called)(struct observer *self, struct machine *machine);

    /* Memory in `watched` was accessed. Change the range only while detached. */
    void (*access)(struct observer *self, struct machine *machine, const struct access *access);
    struct range watched;

    /* The step count has reached the one given to machine_set_alarm. */
    void (*alarm)(struct observer *self, struct machine *machine);

    /* For an observer whose state goes back with the machine's. `save` returns a copy of it and its
     * size in bytes, or NULL when out of memory; `restore` is false when out of memory. */
    void *(*save)(struct observer *self, size_t *size);
    bool (*restore)(struct observer *self, const void *saved);
    void (*discard)(struct observer *self, void *saved);

    /* For speed, an observer with `before` may take steps itself when no other wants every
     * instruction. Like the fast loop it takes any number, none included, up to the machine's pause
     * step or a breakpoint, and to the same effect as the observed loop. */
    void (*run)(struct observer *self, struct machine *machine);

    /* A breakpoint has been set or cleared. */
    void (*breakpoint)(struct observer *self, uint32_t address);

    /* The machine's own. */
    struct observer *next;
    uint64_t alarm_step;
};

#endif
