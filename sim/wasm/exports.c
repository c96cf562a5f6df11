#include "boundary.h"

#include "protocol/client_paths.h"
#include "protocol/dap/dap.h"
#include "protocol/lsp/lsp.h"

#include <stdlib.h>

struct buffer *export_buffer_new(void)
{
    return calloc(1, sizeof(struct buffer));
}

char *export_buffer_extend(struct buffer *buffer, size_t size)
{
    return buffer_extend(buffer, size);
}

const char *export_buffer_data(const struct buffer *buffer)
{
    if (buffer->failed)
        return NULL;
    return buffer_string(buffer);
}

size_t export_buffer_size(const struct buffer *buffer)
{
    return buffer->size;
}

void export_buffer_clear(struct buffer *buffer)
{
    buffer_free(buffer);
}

/* What a server borrows. */
struct computer {
    struct surroundings surroundings;
    struct host world;
    struct buffer folder;
};

static struct server *start(struct server *(*make)(const struct surroundings *surroundings),
                            const struct buffer *folder, bool windows)
{
    struct computer *computer = calloc(1, sizeof *computer);
    if (!computer)
        return NULL;
    computer->world.serve = imported_world_serve;
    path_from_client(&computer->folder, buffer_text(folder), windows);
    computer->surroundings = (struct surroundings){
        .reader = &imported_reader,
        .world = &computer->world,
        .folder = buffer_string(&computer->folder),
        .windows = windows,
        .version = PHOBOS_VERSION,
        .carries_bytes = true,
    };
    if (computer->folder.failed) {
        free(computer);
        return NULL;
    }
    return make(&computer->surroundings);
}

struct server *export_lsp_new(const struct buffer *folder, bool windows)
{
    return start(lsp_new, folder, windows);
}

struct server *export_dap_new(const struct buffer *folder, bool windows)
{
    return start(dap_new, folder, windows);
}

void export_server_receive(struct server *server, const struct buffer *message)
{
    server_receive(server, buffer_text(message));
}

int export_server_work(struct server *server)
{
    return server_work(server);
}

struct buffer *export_server_outbox(struct server *server)
{
    return &server->outbox;
}

struct buffer *export_server_attachments(struct server *server)
{
    return &server->attachments;
}

bool export_server_has_ended(const struct server *server)
{
    return server->ended;
}
