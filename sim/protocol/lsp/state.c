#include "protocol/lsp/state.h"

json_t *lsp_fail(struct lsp_call *call, enum lsp_error error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    call->error = error;
    buffer_vprintf(&call->cause, format, args);
    va_end(args);
    return NULL;
}

void lsp_notify(struct lsp *lsp, const char *method, json_t *params)
{
    server_send(&lsp->server,
                json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

json_int_t lsp_request(struct lsp *lsp, const char *method, json_t *params)
{
    json_int_t id = ++lsp->last_id;
    server_send(&lsp->server, json_pack("{ss sI ss so}", "jsonrpc", "2.0", "id", id, "method",
                                        method, "params", params));
    return id;
}

void lsp_show_message(struct lsp *lsp, enum lsp_message_type type, const char *format, ...)
{
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    lsp_notify(lsp, "window/showMessage",
               json_pack("{si so}", "type", (int)type, "message", json_of_buffer(&text)));
}

json_t *lsp_member(json_t *object, const char *path)
{
    for (struct text rest = text_of(path); rest.size > 0;) {
        struct text key = text_split(&rest, '.');
        object = json_object_getn(object, key.data, key.size);
    }
    return object;
}

bool lsp_lists(json_t *array, const char *string)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (text_is(text_of_json(json_array_get(array, i)), string))
            return true;
    }
    return false;
}

void lsp_append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

void lsp_set(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}
