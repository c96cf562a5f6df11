/* The measures that the settings ask for. */
#ifndef PHOBOS_SESSION_MEASURES_H
#define PHOBOS_SESSION_MEASURES_H

#include "analysis/measure/measure.h"
#include "session/settings.h"

enum {
    MOST_MEASURES = 4
};

/* Zeroed, there are none. */
struct measures {
    struct machine *machine;
    struct measure *items[MOST_MEASURES];
    size_t count;
};

/* Whether the settings ask for any. */
bool measures_are_wanted(const struct settings *settings);

/* False when out of memory; free them all the same, before the machine. */
bool measures_attach(struct measures *measures, const struct settings *settings,
                     struct machine *machine);
void measures_free(struct measures *measures);

#endif
