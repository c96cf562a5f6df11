#include "protocol/server.h"

enum {
    ESCAPE_SIZE = sizeof "\\ud83d" - 1
};

/* Whether `json` opens with the escape of a surrogate whose second digit is one of `digits`. */
static bool opens_with_surrogate(struct text json, const char *digits)
{
    return json.size >= ESCAPE_SIZE && text_starts_with(json, "\\u") &&
           ascii_lower(json.data[2]) == 'd' && json.data[3] &&
           strchr(digits, ascii_lower(json.data[3]));
}

/* An editor's text can hold half of a surrogate pair. That is valid JSON, but Jansson refuses it,
 * so it becomes U+FFFD, which is just as long. */
static void add_without_lone_surrogates(struct buffer *out, struct text json)
{
    while (json.size > 0) {
        size_t size = json.data[0] == '\\' ? 2 : 1;
        if (opens_with_surrogate(json, "89ab") &&
            opens_with_surrogate(text_from(json, ESCAPE_SIZE), "cdef")) {
            buffer_add_text(out, text_slice(json, 0, 2 * (size_t)ESCAPE_SIZE));
            size = 2 * (size_t)ESCAPE_SIZE;
        } else if (opens_with_surrogate(json, "89abcdef")) {
            buffer_add_string(out, "\\ufffd");
            size = ESCAPE_SIZE;
        } else {
            buffer_add_text(out, text_slice(json, 0, size));
        }
        json = text_from(json, size);
    }
}

static json_t *parse(struct text message, json_error_t *error)
{
    /* An editor's text may also hold a NUL, which the assembler then reports at its place. */
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *json = json_loadb(message.data ? message.data : "", message.size, flags, error);
    if (json || !message.data)
        return json;
    struct buffer mended = {0};
    add_without_lone_surrogates(&mended, message);
    json = json_loadb(buffer_string(&mended), mended.size, flags, error);
    buffer_free(&mended);
    return json;
}

void server_receive(struct server *server, struct text message)
{
    if (server->ended)
        return;
    if (message.size > MAX_MESSAGE_BYTES) {
        server_reject(server, "the message is larger than 32 MiB");
        return;
    }
    json_error_t error;
    json_t *json = parse(message, &error);
    if (json) {
        server->type->receive(server, json);
        json_decref(json);
        return;
    }
    struct buffer cause = {0};
    buffer_printf(&cause, "the message is not JSON: %s", error.text);
    server_reject(server, buffer_string(&cause));
    buffer_free(&cause);
}

void server_reject(struct server *server, const char *cause)
{
    if (!server->ended)
        server->type->reject(server, cause);
}

int server_work(struct server *server)
{
    if (server->ended)
        return SERVER_IDLE;
    return server->type->work(server);
}

void server_free(struct server *server)
{
    if (!server)
        return;
    server->type->close(server);
    buffer_free(&server->outbox);
    buffer_free(&server->attachments);
    free(server);
}

static int add_to_outbox(const char *bytes, size_t size, void *outbox)
{
    buffer_add(outbox, bytes, size);
    return 0;
}

void server_send(struct server *server, json_t *message)
{
    if (!message || json_dump_callback(message, add_to_outbox, &server->outbox, JSON_COMPACT) != 0)
        server->outbox.failed = true;
    buffer_add_char(&server->outbox, '\n');
    json_decref(message);
}

json_t *server_attach(struct server *server, struct text bytes)
{
    json_int_t offset = (json_int_t)server->attachments.size;
    buffer_add_text(&server->attachments, bytes);
    if (server->attachments.failed)
        return NULL;
    return json_pack("{s[II]}", "$bytes", offset, (json_int_t)bytes.size);
}
