#include "protocol/dap/arguments.h"

#include "diagnostics/render.h"
#include "protocol/dap/history.h"
#include "protocol/dap/sources.h"
#include "protocol/dap/trouble.h"
#include "protocol/utf16.h"
#include "support/utf8.h"

enum {
    MAX_TYPED_BYTES = 16 << 20,
    MOST_SHOWN_TYPED_BYTES = 1 << 10,
};

void dap_console_free(struct dap_console *console)
{
    buffer_free(&console->typed);
    buffer_free(&console->unsent);
    buffer_free(&console->shown);
}

/* Output */

static void send_output(struct adapter *adapter, const char *category, struct buffer *text,
                        struct span place)
{
    json_t *body = json_pack("{ss so}", "category", category, "output", json_of_buffer(text));
    dap_put_line(adapter, body, "source", place);
    dap_event(adapter, "output", body);
}

static void send_unsent(struct adapter *adapter)
{
    struct dap_console *console = &adapter->console;
    const char *category = console->unsent_is_error ? "stderr" : "stdout";
    if (console->unsent.size > 0)
        send_output(adapter, category, &console->unsent, NOWHERE);
}

void dap_console_print(struct adapter *adapter, const struct request *request)
{
    struct dap_console *console = &adapter->console;
    bool is_error = request->kind == HOST_PRINT_ERROR;
    if (console->mirrored)
        return;
    if (is_error != console->unsent_is_error)
        send_unsent(adapter);
    console->unsent_is_error = is_error;
    buffer_add_text(&console->unsent, request->bytes);
    dap_require(adapter, !console->unsent.failed);
}

static bool is_inside_character(struct text text, size_t offset)
{
    return offset < text.size && (text.data[offset] & 0xc0) == 0x80;
}

/* How many bytes of whole characters both start with. */
static size_t shared_start(struct text a, struct text b)
{
    size_t size = a.size < b.size ? a.size : b.size;
    if (!text_equal(text_slice(a, 0, size), text_slice(b, 0, size))) {
        for (size = 0; a.data[size] == b.data[size];)
            size++;
    }
    while (size > 0 && (is_inside_character(a, size) || is_inside_character(b, size)))
        size--;
    return size;
}

static void mirror(struct adapter *adapter)
{
    struct dap_console *console = &adapter->console;
    struct text now = session_console(adapter->debugger->session);
    size_t kept = shared_start(now, buffer_text(&console->shown));
    struct text added = text_from(now, kept);
    if (kept == console->shown.size && added.size == 0)
        return;
    console->shown_units -= utf16_length(text_from(buffer_text(&console->shown), kept));
    dap_event(adapter, "phobos/console",
              json_pack("{sI so}", "keep", (json_int_t)console->shown_units, "text",
                        json_of_text(added)));
    console->shown_units += utf16_length(added);
    buffer_truncate(&console->shown, kept);
    buffer_add_text(&console->shown, added);
    dap_require(adapter, !console->shown.failed);
}

void dap_console_flush(struct adapter *adapter)
{
    if (adapter->console.mirrored)
        mirror(adapter);
    else
        send_unsent(adapter);
}

void dap_say(struct adapter *adapter, struct buffer *lines, struct span place)
{
    send_output(adapter, "console", lines, place);
}

void dap_say_diagnostics(struct adapter *adapter, const char *category,
                         const struct diagnostics *all)
{
    VEC_EACH(struct diagnostic *const, diagnostic, &all->list) {
        struct buffer lines = {0};
        render_diagnostic(&lines, *diagnostic, RENDER_PLAIN);
        send_output(adapter, category, &lines, (*diagnostic)->span);

        /* A test runs in its assignment's dialect, which no client can change. */
        if ((*diagnostic)->dialect && !adapter->tests.workspace.assignment)
            dap_event(adapter, "phobos/otherDialect", dap_other_dialect(*diagnostic));
    }
}

/* Input */

static size_t answer_size(const struct dap_console *console, const struct request *request,
                          struct text available)
{
    uint32_t code;
    if (request->kind == HOST_READ_KEY && available.size > 0) /* a key is a whole character */
        return utf8_decode(available, &code) > 1 ? utf8_sequence_size(available.data[0]) : 1;
    return host_input_size(request, available, console->input_ended);
}

enum stop dap_console_read(struct dap_console *console, const struct request *request,
                           struct reply *reply)
{
    struct text available = text_from(buffer_text(&console->typed), console->typed_used);
    size_t size = answer_size(console, request, available);
    if (size == 0 && request->kind != HOST_POLL_KEY && !console->input_ended)
        return STOP_WAITING;
    buffer_add(&reply->bytes, available.data, size);
    console->typed_used += size;
    return STOP_NONE;
}

void dap_console_ask(struct adapter *adapter, enum request_kind kind)
{
    struct dap_console *console = &adapter->console;
    if (kind == HOST_DIALOG) {
        dap_dialog_ask(adapter);
        return;
    }
    if (!console->mirrored && !console->has_hinted) {
        struct buffer hint = {0};
        buffer_add_string(&hint, "The program is waiting for input. Type it here.\n");
        dap_say(adapter, &hint, NOWHERE);
        console->has_hinted = true;
    }
    if (kind == HOST_POLL_KEY)
        dap_event(adapter, "phobos/keysWanted", json_object());
    else
        dap_event(adapter, "phobos/inputWanted",
                  json_pack("{ss}", "kind", kind == HOST_READ_KEY ? "key" : "line"));
}

bool dap_console_type(struct adapter *adapter, struct text text)
{
    struct dap_console *console = &adapter->console;
    struct buffer *typed = &console->typed;
    size_t waiting = typed->size - console->typed_used;
    if (text.size > MAX_TYPED_BYTES - waiting)
        return dap_fail(adapter, "at most 16 MiB of input can wait for the program to read it");
    if (console->typed_used > waiting) {
        memmove(typed->data, typed->data + console->typed_used, waiting);
        buffer_truncate(typed, waiting);
        console->typed_used = 0;
    }
    buffer_add_text(typed, text);
    console->input_ended = false;
    dap_run_end_wait(adapter);
    dap_require(adapter, !typed->failed);
    return true;
}

void dap_console_put_state(struct adapter *adapter, json_t *object)
{
    const struct dap_console *console = &adapter->console;
    struct text unread = text_from(buffer_text(&console->typed), console->typed_used);
    size_t size = MOST_SHOWN_TYPED_BYTES;
    while (size > 0 && is_inside_character(unread, size))
        size--;
    dap_put(adapter, object, "unreadInput", json_of_text(text_slice(unread, 0, size)));
    dap_put(adapter, object, "consoleIsCut",
            json_boolean(session_console_is_cut(adapter->debugger->session)));
    const struct failed_open *failed = &adapter->debugger->timeline->process->state.failed_open;
    if (failed->reason[0] != '\0')
        dap_put(adapter, object, "failedOpen",
                json_pack("{so so}", "name", json_of_text(text_of(failed->name)), "reason",
                          json_of_text(text_of(failed->reason))));
}

void dap_console_forget_input(struct adapter *adapter)
{
    struct dap_console *console = &adapter->console;
    buffer_free(&console->typed);
    console->typed_used = 0;
    console->input_ended = false;
}

/* Such keys would all arrive at once, when the replay was over. */
static bool is_key_for_replay(const struct adapter *adapter)
{
    return adapter->console.mirrored && adapter->run.moving && dap_run_is_listening(adapter) &&
           dap_history_replays_input(adapter);
}

bool dap_input(struct adapter *adapter, json_t *arguments)
{
    const json_t *text = json_object_get(arguments, "text");
    bool end = dap_flag(adapter, arguments, "end", false);
    if (!json_is_string(text) && (!end || dap_has(arguments, "text")))
        dap_fail(adapter, "give the input as the string 'text', or end it with 'end'");
    if (dap_failed(adapter))
        return false;
    if (is_key_for_replay(adapter)) {
        dap_event(adapter, "phobos/inputIgnored", json_object());
        return true;
    }
    if (!dap_console_type(adapter, text_of_json(text)))
        return false;
    adapter->console.input_ended = end;
    return true;
}
