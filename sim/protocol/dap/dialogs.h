/* The program's dialog boxes, for a client that shows them. */
#ifndef PHOBOS_PROTOCOL_DAP_DIALOGS_H
#define PHOBOS_PROTOCOL_DAP_DIALOGS_H

#include "system/host.h"

struct adapter;

/* Zeroed, none is open. */
struct dap_dialog {
    enum {
        DIALOG_IS_SHUT,
        DIALOG_IS_OPEN,
        DIALOG_IS_ANSWERED,
    } state;
    enum dialog_kind kind;
    struct buffer text; /* its message, and then what was typed */
    enum dialog_button button;
};

/* Leaves it zeroed. */
void dap_dialog_free(struct dap_dialog *dialog);

/* For the Host: refuses until the client has answered. */
enum stop dap_dialog_serve(struct adapter *adapter, const struct request *request,
                           struct reply *reply);

/* Tells the client of the dialog that the program waits at. */
void dap_dialog_ask(struct adapter *adapter);

#endif
