/* The system's time zones. A clock reading that comes twice means the first time. One that is
 * skipped counts as if the clocks had not yet gone forward. */
#ifndef PHOBOS_CLASSROOM_SYSTEM_ZONES_H
#define PHOBOS_CLASSROOM_SYSTEM_ZONES_H

#include "judge/system.h"

extern const struct zone_database zones_of_system;

#endif
