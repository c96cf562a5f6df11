/* The table of settings, read from a JSON object such as {"delay_slots": true, "seed": 7}. A name
 * may also be spelt as a flag is, or in camel case. */
#ifndef PHOBOS_PROTOCOL_JSON_SETTINGS_H
#define PHOBOS_PROTOCOL_JSON_SETTINGS_H

#include "session/settings.h"

#include <jansson.h>

enum other_members {
    OTHER_MEMBERS_REFUSED,
    OTHER_MEMBERS_IGNORED, /* the object holds more than settings, as a launch's does */
};

/* Sets what `object` names, keeping its strings in `arena`. NULL, and a null, set nothing. False,
 * with the cause appended to `problem`, at the first bad member or if the settings then disagree;
 * some may have been set by then. */
bool json_read_settings(struct settings *settings, json_t *object, enum other_members others,
                        struct arena *arena, struct buffer *problem);

#endif
