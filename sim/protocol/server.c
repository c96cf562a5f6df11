#include "protocol/server.h"

void server_receive(struct server *server, struct text message)
{
    if (server->ended)
        return;
    if (message.size > MAX_MESSAGE_BYTES) {
        server_reject(server, "the message is larger than 32 MiB");
        return;
    }
    /* An editor's buffer may hold a NUL, which the assembler then reports at its place. */
    json_error_t error;
    json_t *json = json_loadb(message.data ? message.data : "", message.size,
                              JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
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
