#include "protocol/dap/arguments.h"

void dap_devices_launch(struct adapter *adapter, const json_t *arguments)
{
    adapter->devices.shown = text_is(dap_string(adapter, arguments, "devices"), "client");
}

void dap_devices_free(struct dap_devices *devices)
{
    buffer_free(&devices->keys);
}

void dap_devices_show(struct adapter *adapter, bool at_rest)
{
    (void)adapter;
    (void)at_rest;
}

bool dap_devices_read_key(struct adapter *adapter, const struct request *request,
                          struct reply *reply)
{
    (void)adapter;
    (void)request;
    (void)reply;
    return false;
}

bool dap_devices_seen(struct adapter *adapter, json_t *arguments)
{
    (void)arguments;
    adapter->devices.unseen = 0;
    return true;
}
