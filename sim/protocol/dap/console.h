/* The program's console and the adapter's own messages, as events. */
#ifndef PHOBOS_PROTOCOL_DAP_CONSOLE_H
#define PHOBOS_PROTOCOL_DAP_CONSOLE_H

#include "diagnostics/diagnostic.h"
#include "system/host.h"

#include <jansson.h>

struct adapter;

/* Zeroed, it is ready. */
struct dap_console {
    struct buffer typed;
    size_t typed_used;
    bool input_ended;

    /* For a plain client: output that has yet to be sent, all of one stream. */
    struct buffer unsent;
    bool unsent_is_error;

    /* A client that shows the console itself has it kept like the session's, which goes back. */
    bool mirrored;
    struct buffer shown;
    size_t shown_units; /* its length in UTF-16 */

    bool has_hinted; /* at how to type in a plain client */
};

void dap_console_free(struct dap_console *console);

/* For the Host. */
void dap_console_print(struct adapter *adapter, const struct request *request);
enum stop dap_console_read(struct dap_console *console, const struct request *request,
                           struct reply *reply);

/* Adds to the program's input. False, failing the request, if too much is waiting already. */
bool dap_console_type(struct adapter *adapter, struct text text);

/* Drops the input that the program has yet to read. */
void dap_console_forget_input(struct adapter *adapter);

/* Brings the client up to date with the program's output. */
void dap_console_flush(struct adapter *adapter);

/* Gives `object` what a client that shows the console cannot tell from its text. */
void dap_console_put_state(struct adapter *adapter, json_t *object);

/* Tells the client that the program waits for input, or has begun to look for keys. */
void dap_console_ask(struct adapter *adapter, enum request_kind kind);

/* Sends whole lines of the adapter's own, about `place` unless that is nowhere, and frees them. */
void dap_say(struct adapter *adapter, struct buffer *lines, struct span place);
void dap_say_diagnostics(struct adapter *adapter, const char *category,
                         const struct diagnostics *all);

#endif
