/* Messages in and out, and which requests may come when. */
#include "protocol/dap/adapter.h"

#include "protocol/dap/dap.h"

enum need {
    NEED_NOTHING,
    NEED_CLIENT,  /* which has sent `initialize` */
    NEED_PROGRAM, /* which has been launched */
    NEED_RUN,     /* which has started, since the client has finished configuring */
    NEED_STOP,
};

static const struct dap_request {
    const char *command;
    dap_handler *handle;
    enum need need;
} requests[] = {
#define REQUEST(id, command, need) {command, dap_##id, NEED_##need},
#include "protocol/dap/requests.def"
#undef REQUEST
};

bool dap_require(struct adapter *adapter, bool whole)
{
    adapter->server.outbox.failed |= !whole;
    return whole;
}

void dap_put(struct adapter *adapter, json_t *object, const char *key, json_t *value)
{
    dap_require(adapter, json_object_set_new(object, key, value) == 0);
}

void dap_append(struct adapter *adapter, json_t *array, json_t *value)
{
    dap_require(adapter, json_array_append_new(array, value) == 0);
}

bool dap_fail(struct adapter *adapter, const char *format, ...)
{
    if (dap_failed(adapter))
        return false;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&adapter->error, format, args);
    va_end(args);
    return false;
}

void dap_event(struct adapter *adapter, const char *event, json_t *body)
{
    server_send(&adapter->server, json_pack("{sI ss ss so}", "seq", ++adapter->messages_sent,
                                            "type", "event", "event", event, "body", body));
}

/* A message that is no proper request has no number or command to give back, so it gets 0 and "".
 */
static json_t *begin_response(struct adapter *adapter, bool success)
{
    json_int_t seq = json_integer_value(json_object_get(adapter->request, "seq"));
    struct text command = text_of_json(json_object_get(adapter->request, "command"));
    adapter->request = NULL;
    return json_pack("{sI ss sI sb so}", "seq", ++adapter->messages_sent, "type", "response",
                     "request_seq", seq, "success", success, "command", json_of_text(command));
}

bool dap_respond(struct adapter *adapter, json_t *body)
{
    json_t *response = begin_response(adapter, true);
    dap_put(adapter, response, "body", body);
    server_send(&adapter->server, response);
    return true;
}

/* The cause is a variable of the format, since it may quote the user's own braces. */
static void respond_with_error(struct adapter *adapter, enum dap_error id)
{
    json_t *response = begin_response(adapter, false);
    json_t *cause = json_of_buffer(&adapter->error);
    if (id == DAP_ERROR_NOT_STOPPED)
        dap_put(adapter, response, "message", json_string("notStopped"));
    else
        dap_put(adapter, response, "message", json_incref(cause));
    dap_put(adapter, response, "body",
            json_pack("{s{si ss s{so}}}", "error", "id", (int)id, "format", "{cause}", "variables",
                      "cause", cause));
    server_send(&adapter->server, response);
}

static void reject(struct server *self, const char *cause)
{
    struct adapter *adapter = (struct adapter *)self;
    dap_fail(adapter, "%s", cause);
    respond_with_error(adapter, DAP_ERROR_MALFORMED);
}

static const struct dap_request *find_request(struct text command)
{
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (text_is(command, requests[i].command))
            return &requests[i];
    }
    return NULL;
}

static bool is_in_order(struct adapter *adapter, enum need need)
{
    if (need >= NEED_CLIENT && !adapter->client.initialized)
        return dap_fail(adapter, "'initialize' must come first");
    if (need >= NEED_PROGRAM && !adapter->debugger)
        return dap_fail(adapter, "no program has been launched");
    if (need >= NEED_RUN && !adapter->client.configured)
        return dap_fail(adapter, "the program has not started; 'configurationDone' starts it");
    return true;
}

static void serve(struct adapter *adapter, struct text command, json_t *arguments)
{
    const struct dap_request *request = find_request(command);
    adapter->error_id = DAP_ERROR_FAILED;
    if (!request) {
        dap_fail(adapter, "phobos has no request '%.*s'", TEXT_ARG(text_slice(command, 0, 80)));
        respond_with_error(adapter, DAP_ERROR_UNKNOWN_REQUEST);
    } else if (!is_in_order(adapter, request->need)) {
        respond_with_error(adapter, DAP_ERROR_OUT_OF_ORDER);
    } else if (request->need == NEED_STOP && adapter->run.moving) {
        dap_fail(adapter, "the program is running");
        respond_with_error(adapter, DAP_ERROR_NOT_STOPPED);
    } else if (!request->handle(adapter, arguments)) {
        respond_with_error(adapter, adapter->error_id);
    } else if (adapter->request) {
        server_send(&adapter->server, begin_response(adapter, true));
    }
    buffer_free(&adapter->error);
}

static void note_breakage(struct adapter *adapter)
{
    dap_require(adapter, !adapter->debugger || !adapter->debugger->broken);
}

static void receive(struct server *self, json_t *message)
{
    struct adapter *adapter = (struct adapter *)self;
    struct text type = text_of_json(json_object_get(message, "type"));
    json_t *command = json_object_get(message, "command");
    json_t *arguments = json_object_get(message, "arguments");
    if (text_is(type, "response") || text_is(type, "event"))
        return; /* nothing was asked of the client, and neither can be answered */

    adapter->request = message;
    if (!text_is(type, "request") || !json_is_string(command) ||
        !json_is_integer(json_object_get(message, "seq")))
        reject(self, "a request needs a 'seq', a 'command' and the 'type' \"request\"");
    else if (arguments && !json_is_object(arguments) && !json_is_null(arguments))
        reject(self, "'arguments' must be an object");
    else
        serve(adapter, text_of_json(command), arguments);
    if (adapter->debugger && !adapter->debugger->broken && !adapter->run.moving)
        dap_devices_show(adapter, true); /* the request may have changed a pixel */
    note_breakage(adapter);
}

static int work(struct server *self)
{
    struct adapter *adapter = (struct adapter *)self;
    int wait_ms = adapter->tests.grading ? dap_tests_slice(adapter) : dap_run_slice(adapter);
    note_breakage(adapter);
    return wait_ms;
}

static void close_adapter(struct server *self)
{
    struct adapter *adapter = (struct adapter *)self;
    dap_references_free(&adapter->references);
    dap_marks_free(&adapter->marks);
    debugger_free(adapter->debugger);
    program_free(adapter->launch.loaded);
    dap_tests_close(&adapter->tests);
    arena_free(&adapter->launch.arena);
    dap_console_free(&adapter->console);
    dap_dialog_free(&adapter->dialog);
    VEC_FREE(&adapter->sleeps.kept);
    dap_devices_free(&adapter->devices);
    buffer_free(&adapter->error);
}

struct server *dap_new(const struct surroundings *surroundings)
{
    static const struct server_type type = {receive, reject, work, close_adapter};
    struct adapter *adapter = calloc(1, sizeof *adapter);
    if (!adapter)
        return NULL;
    adapter->server = (struct server){&type, surroundings};
    adapter->world = dap_world_make(adapter);
    return &adapter->server;
}
