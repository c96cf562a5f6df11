/* An observer that stops the run after an instruction reads or writes a place. */
#ifndef PHOBOS_DEBUG_WATCH_H
#define PHOBOS_DEBUG_WATCH_H

#include "debug/value.h"

/* One instruction's use of a watched place. */
struct sighting {
    uint32_t pc;
    bool wrote;
    struct place place; /* the one value that it touched first */
    struct value before, after;
};

struct watch {
    struct observer observer;
    struct place place;
    bool reads, writes;

    bool seen;
    struct sighting sighting;
    bool will_read, will_write; /* the running instruction, of a watched register */
};

struct watch watch_make(struct place place, bool reads, bool writes);

/* Between runs. Attaching to a syscall that was refused picks up what it has done so far. */
void watch_attach(struct watch *watch, struct machine *machine);
void watch_detach(struct watch *watch, struct machine *machine);

/* Takes what the last instruction did to the place. False if nothing. */
bool watch_take(struct watch *watch, const struct machine *machine, struct sighting *sighting);

#endif
