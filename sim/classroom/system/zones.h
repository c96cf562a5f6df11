/* The system's time zones. A zone is applied through the environment's TZ, so these are not for
 * threads. */
#ifndef PHOBOS_CLASSROOM_SYSTEM_ZONES_H
#define PHOBOS_CLASSROOM_SYSTEM_ZONES_H

#include "judge/system.h"

extern const struct zone_database zones_of_system;

/* Appends the path of the file that defines the zone of this name. */
void zones_add_path(struct buffer *out, const char *name);

#endif
