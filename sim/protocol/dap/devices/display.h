/* The Bitmap Display as a client is shown it. Its settings can change during a run, so it need not
 * be the one that the run has connected. */
#ifndef PHOBOS_PROTOCOL_DAP_DEVICES_DISPLAY_H
#define PHOBOS_PROTOCOL_DAP_DEVICES_DISPLAY_H

#include "system/devices/bitmap_settings.h"
#include "system/devices/picture.h"

#include <jansson.h>

struct adapter;

/* Zeroed, it has yet to look at the program. */
struct dap_display {
    /* Where the settings come from. */
    enum display_source {
        DISPLAY_UNKNOWN,
        DISPLAY_NONE, /* they are MARS's defaults, and there is no picture */
        DISPLAY_GUESS,
        DISPLAY_COMMENT,
        DISPLAY_SETTINGS,
    } source;
    struct bitmap_settings settings;
    uint64_t guessed_step; /* of the latest try at a guess */

    struct picture picture, spare;
    bool drawn; /* at any step */
};

void dap_display_free(struct dap_display *display);

/* Reads the picture at the present step, and returns whether it has changed. */
bool dap_display_update(struct adapter *adapter);

/* These two are NULL when out of memory. */
json_t *dap_display_describe(struct adapter *adapter);
json_t *dap_display_picture(struct adapter *adapter);

#endif
