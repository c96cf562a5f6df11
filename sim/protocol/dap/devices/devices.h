/* The devices, for a client that shows them: the Bitmap Display's picture, the keyboard and Digital
 * Lab Sim. Any other client hears nothing of them. */
#ifndef PHOBOS_PROTOCOL_DAP_DEVICES_DEVICES_H
#define PHOBOS_PROTOCOL_DAP_DEVICES_DEVICES_H

#include "system/host.h"

#include <jansson.h>

struct adapter;

/* Zeroed, it is ready. */
struct dap_devices {
    bool shown;      /* the launch said that the client shows them */
    unsigned unseen; /* events that the client has yet to show */
    struct buffer keys;
};

/* Reads the launch's arguments, and may fail the request. */
void dap_devices_launch(struct adapter *adapter, const json_t *arguments);
void dap_devices_free(struct dap_devices *devices);

/* Tells the client what has changed, if it is ready to hear. Call it whenever the machine may look
 * different; it is `at_rest` if the program has begun to sleep or wait, or has stopped. */
void dap_devices_show(struct adapter *adapter, bool at_rest);

/* Answers HOST_POLL_KEY with a key that was pressed in the client's pane. False if there is none.
 */
bool dap_devices_read_key(struct adapter *adapter, const struct request *request,
                          struct reply *reply);

#endif
