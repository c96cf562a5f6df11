/* Feeds any bytes to the language server as its input, and checks that all it sends is JSON-RPC.
 *
 * A mutation nearly always breaks a Content-Length, so an input that starts with '{' is taken as a
 * message on each line, and is framed here. The disk is the files below. */
#include "protocol/framing.h"
#include "protocol/lsp/lsp.h"
#include "source/path.h"

#include <assert.h>

static const struct {
    const char *path, *text;
} files[] = {
    {"/w/defs.inc", ".eqv N 4\n# Shows it.\n.macro show(%r)\nagain: move $a0, %r\n.end_macro\n"},
    {"/w/lib.asm", ".include \"defs.inc\"\n.globl f\nf: show($t0)\njr $ra\n"},
    {"/w/other.asm", "# caf\xe9\nmain: jal f\n"},
};

static enum read_status peek_file(void *context, const char *path, size_t size, struct buffer *out)
{
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(path, files[i].path) == 0) {
            buffer_add_text(out, text_slice(text_of(files[i].text), 0, size));
            return READ_OK;
        }
    }
    return READ_MISSING;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *out)
{
    (void)context;
    if (strcmp(folder, "/w") != 0)
        return READ_MISSING;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct text name = path_name(text_of(files[i].path));
        buffer_add(out, name.data, name.size + 1);
    }
    return READ_OK;
}

static void check_outbox(struct server *server)
{
    assert(!server->outbox.failed);
    for (struct text rest = buffer_text(&server->outbox); rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        json_t *message = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
        json_t *method = json_object_get(message, "method");
        json_t *result = json_object_get(message, "result");
        json_t *error = json_object_get(message, "error");
        assert(!!method + !!result + !!error == 1);
        assert(method || json_object_get(message, "id"));
        assert(json_integer_value(json_object_get(error, "code")) != -32603); /* InternalError */
        json_decref(message);
    }
    buffer_truncate(&server->outbox, 0);
}

static void feed(struct framing *framing, struct text bytes, struct server *server)
{
    framing_feed(framing, bytes, server);
    while (bytes.size % 3 != 0 && server_work(server) != SERVER_IDLE)
        continue; /* at other times a request finds the work undone */
    check_outbox(server);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct file_reader reader = {NULL, peek_file, list_folder, peek_file};
    const struct surroundings surroundings = {&reader, NULL, "/w", size % 5 == 0, "0"};
    struct server *server = lsp_new(&surroundings);
    struct framing framing = {0};
    struct buffer framed = {0};
    struct text rest = {(const char *)data, size};
    assert(server);
    if (!text_starts_with(rest, "{")) {
        feed(&framing, text_slice(rest, 0, size / 2), server);
        feed(&framing, text_from(rest, size / 2), server);
        rest.size = 0;
    }
    while (rest.size > 0) {
        struct text line = text_split(&rest, '\n');
        buffer_truncate(&framed, 0);
        buffer_printf(&framed, "Content-Length: %zu\r\n\r\n", line.size);
        buffer_add_text(&framed, line);
        feed(&framing, buffer_text(&framed), server);
    }
    buffer_free(&framed);
    framing_free(&framing);
    server_free(server);
    return 0;
}
