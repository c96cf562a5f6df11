#include "cli/serve.h"

#include "cli/options.h"
#include "platform/disk.h"
#include "platform/interrupt.h"
#include "platform/pages.h"
#include "platform/real_world.h"
#include "platform/std_stream.h"
#include "platform/this_process.h"
#include "protocol/framing.h"

enum {
    READ_BYTES = 1 << 16,
    MAX_READS_BEFORE_WORK = 64,
};

/* A pipe or a device could make the server wait, and /dev/stdin is the editor's own messages. */
static bool is_stream(const char *path)
{
    struct disk_entry entry;
    return disk_examine(path, true, &entry) == 0 && !entry.is_file && !entry.is_folder;
}

static enum read_status read_unless_stream(void *context, const char *path, size_t most,
                                           struct buffer *out)
{
    return is_stream(path) ? READ_FAILED : disk_reader.read(context, path, most, out);
}

struct real_host {
    struct host host;
    struct real_world world;
};

static enum stop serve_from_real_world(struct host *self, const struct request *request,
                                       struct reply *reply)
{
    if (request->name && is_stream(request->name)) {
        reply->number = -1;
        buffer_add_string(&reply->bytes, "an editor runs programs with no pipes or devices");
        return STOP_NONE;
    }
    real_world_serve(&((struct real_host *)self)->world, request, reply);
    return STOP_NONE;
}

/* Waits at most `wait_ms` for input, then hands over all that has come, so that a burst of edits is
 * worked on once. False at the input's end. */
static bool receive(struct server *server, struct framing *framing, int wait_ms)
{
    struct buffer bytes = {0};
    bool open = true;
    for (int reads = 0; open && reads < MAX_READS_BEFORE_WORK; reads++) {
        if (server->ended || !interrupt_wait(STD_INPUT, wait_ms))
            break;
        buffer_truncate(&bytes, 0);
        open = std_stream_read(&bytes, READ_BYTES);
        framing_feed(framing, buffer_text(&bytes), server);
        wait_ms = 0;
    }
    buffer_free(&bytes);
    return open;
}

static int send_outbox(struct server *server)
{
    if (server->outbox.failed)
        return complain_no_memory();
    struct buffer out = {0};
    framing_drain(server, &out);
    int status = EXIT_OK;
    if (out.failed) {
        status = complain_no_memory();
    } else {
        int error = std_stream_write(STD_OUTPUT, buffer_text(&out));
        if (error)
            status = complain_cannot_write("to the editor", error);
    }
    buffer_free(&out);
    return status;
}

static int drive(struct server *server)
{
    struct framing framing = {0};
    int status = EXIT_OK;
    int wait_ms = SERVER_IDLE;
    for (bool open = true; open && !server->ended && status == EXIT_OK;) {
        open = receive(server, &framing, wait_ms == SERVER_IDLE ? WAIT_FOREVER : wait_ms);
        wait_ms = server_work(server);
        status = send_outbox(server);
    }
    framing_free(&framing);
    if (status != EXIT_OK)
        return status;
    return server->exit_status;
}

int serve_main(const struct command *command, char **arguments,
               struct server *(*make)(const struct surroundings *surroundings))
{
    bool stdio;
    const char *client;
    const struct option usual[] = {
        {"--stdio", NULL, take_flag, &stdio, "use standard input and output, as it does anyway"},
        {"--clientProcessId", "N", take_string, &client,
         "ignored: it ends when the editor closes its input"},
    };
    struct option_list options = {0};
    options_add(&options, "What editors pass", usual, COUNT_OF(usual));
    struct operand_list operands;
    int status;
    if (!options_parse(command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count + operands.rest_count > 0)
        return complain(EXIT_USAGE, "%s takes no file; an editor starts it and names the files",
                        command->name);

    struct real_host host = {{serve_from_real_world}};
    struct file_reader reader = disk_reader;
    reader.read = read_unless_stream;
    char *folder = this_process_folder();
    struct surroundings surroundings = {
        .reader = &reader,
        .world = &host.host,
        .pages = pages_of_system,
        .folder = folder ? folder : "/",
        .windows = this_process_is_on_windows(),
        .version = PHOBOS_VERSION,
    };
    struct server *server = make(&surroundings);
    status = server ? drive(server) : complain_no_memory();
    server_free(server);
    real_world_close(&host.world);
    free(folder);
    return status;
}
