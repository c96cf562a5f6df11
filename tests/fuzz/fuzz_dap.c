/* Gives the debug adapter any messages, one on each line, after a launch of its own unless the
 * input opens with "!". It aborts unless each gets exactly one response, and all output is JSON. A
 * line that opens with "Content" is a stream of framed messages instead, with "|" for a line end.
 */
#include "protocol/dap/dap.h"
#include "protocol/framing.h"
#include "protocol/json_text.h"

enum {
    MAX_BYTES = 4096,
    SLICES_AFTER_A_MESSAGE = 3,
    MS_BETWEEN_LOOKS = 20, /* at the clock, which makes every slice as short as it can be */
};

static const char source[] = ".macro service(%n)\n"
                             "li $v0, %n\n"
                             "syscall\n"
                             ".end_macro\n"
                             ".data\n"
                             "array: .word 3, text, 2\n"
                             "text: .asciiz \"h\\té\"\n"
                             "real: .double 1.5\n"
                             ".text\n"
                             "main: la $a0, text\n"
                             "service(4)\n"
                             "service(5)\n"
                             "move $a0, $v0\n"
                             "jal down\n"
                             "nop\n"
                             "l.d $f2, real\n"
                             "add $t0, $t0, $t7\n"
                             "service(32)\n"
                             "lw $t0, 0xffff0000\n"
                             "lw $t0, array+1\n"
                             "service(10)\n"
                             "down: addi $sp, $sp, -4\n"
                             "sw $ra, ($sp)\n"
                             "service(9)\n"
                             "sw $v0, ($v0)\n"
                             "addi $a0, $a0, -1\n"
                             "blez $a0, up\n"
                             "nop\n"
                             "jal down\n"
                             "nop\n"
                             "up: lw $ra, ($sp)\n"
                             "addi $sp, $sp, 4\n"
                             "jr $ra\n"
                             "nop\n";

static const char opening[] =
    "{\"seq\":1,\"type\":\"request\",\"command\":\"initialize\",\"arguments\":{"
    "\"supportsVariableType\":true,\"supportsMemoryReferences\":true}}\n"
    "{\"seq\":2,\"type\":\"request\",\"command\":\"launch\",\"arguments\":{"
    "\"program\":\"/a.asm\",\"stopOnEntry\":true,\"check\":true,\"console\":\"client\"}}\n"
    "{\"seq\":3,\"type\":\"request\",\"command\":\"configurationDone\"}\n";

static enum read_status read_file(void *context, const char *path, size_t most, struct buffer *out)
{
    (void)context;
    if (strcmp(path, "/") == 0)
        return READ_FOLDER;
    if (strcmp(path, "/a.asm") != 0)
        return READ_MISSING;
    buffer_add_text(out, text_slice(text_of(source), 0, most));
    return READ_OK;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *names)
{
    (void)context, (void)folder;
    buffer_add(names, "a.asm", sizeof "a.asm");
    return READ_OK;
}

struct fake_world {
    struct host host;
    int64_t now_ms;
};

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct fake_world *world = (struct fake_world *)self;
    if (request->kind == HOST_CLOCK)
        reply->number = world->now_ms += MS_BETWEEN_LOOKS;
    return STOP_NONE;
}

/* Empties the outbox. */
static size_t count_responses(struct server *server)
{
    size_t count = 0;
    if (server->outbox.failed)
        abort();
    for (struct text lines = buffer_text(&server->outbox); lines.size > 0;) {
        struct text line = text_split(&lines, '\n');
        json_t *message = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
        if (!message)
            abort();
        count += text_is(text_of_json(json_object_get(message, "type")), "response");
        json_decref(message);
    }
    buffer_truncate(&server->outbox, 0);
    return count;
}

static bool wants_response(struct text line)
{
    json_t *message = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
    struct text type = text_of_json(json_object_get(message, "type"));
    bool wants = !text_is(type, "response") && !text_is(type, "event");
    json_decref(message);
    return wants;
}

static void send_framed(struct server *server, struct text stream)
{
    struct framing framing = {0};
    while (stream.size > 0) {
        framing_feed(&framing, text_split(&stream, '|'), server);
        if (stream.size > 0)
            framing_feed(&framing, text_of("\r\n"), server);
    }
    framing_free(&framing);
    count_responses(server);
}

static void send_lines(struct server *server, struct text lines)
{
    while (lines.size > 0 && !server->ended) {
        struct text line = text_split(&lines, '\n');
        if (text_starts_with(line, "Content")) {
            send_framed(server, line);
            continue;
        }
        server_receive(server, line);
        for (int i = 0; i < SLICES_AFTER_A_MESSAGE; i++)
            server_work(server);
        if (count_responses(server) != wants_response(line))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text input = {(const char *)data, size};
    if (size > MAX_BYTES)
        return 0;
    struct file_reader reader = {NULL, read_file, list_folder, read_file};
    struct fake_world world = {{serve}};
    struct surroundings surroundings = {.reader = &reader, .world = &world.host, .folder = "/"};
    struct server *server = dap_new(&surroundings);
    if (!server)
        abort();
    if (!text_starts_with(input, "!"))
        send_lines(server, text_of(opening));
    send_lines(server, input);
    server_free(server);
    return 0;
}
