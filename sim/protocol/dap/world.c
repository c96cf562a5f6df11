#include "protocol/dap/adapter.h"

#include "source/path.h"

enum {
    MOST_CONSOLE_BYTES = 32 << 10,
    MOST_FILE_BYTES = 4 << 20,
    BYTES_A_NOTE_COSTS = 1 << 10,
    BYTES_A_FILE_REQUEST_COSTS = 4 << 10,
};

static enum stop serve_file(struct dap_world *world, const struct request *request,
                            struct reply *reply)
{
    if (world->file_bytes >= MOST_FILE_BYTES)
        return STOP_WAITING;
    struct host *real = world->adapter->server.surroundings->world;
    struct buffer path = {0};
    path_join(&path, text_of(world->folder), text_of(request->name));
    struct request located = *request;
    if (request->name[0] != '\0')
        located.name = buffer_string(&path);
    enum stop stop = path.failed ? STOP_NO_MEMORY : real->serve(real, &located, reply);
    world->file_bytes += BYTES_A_FILE_REQUEST_COSTS + request->bytes.size + reply->bytes.size;
    if (request->kind == HOST_OPEN_TO_REPLACE || request->kind == HOST_WRITE_FILE ||
        request->kind == HOST_OVERWRITE_FILE)
        dap_milestones_add(world->adapter, MILESTONE_FILE);
    buffer_free(&path);
    return stop;
}

static enum stop serve_print(struct dap_world *world, const struct request *request)
{
    if (dap_world_is_flooded(world))
        return STOP_WAITING;
    world->console_bytes += request->bytes.size;
    dap_console_print(world->adapter, request);
    dap_milestones_add(world->adapter, MILESTONE_OUTPUT);
    return STOP_NONE;
}

static enum stop serve_read(struct adapter *adapter, const struct request *request,
                            struct reply *reply)
{
    enum stop stop = dap_console_read(&adapter->console, request, reply);
    if (!stop)
        dap_milestones_add(adapter, MILESTONE_INPUT);
    return stop;
}

/* At a low speed the usual wait between two looks for a key would take minutes. */
static enum stop serve_poll(struct adapter *adapter, const struct request *request,
                            struct reply *reply)
{
    uint64_t limit = dap_pace_limit(adapter);
    if (limit > 0 && dap_pace_slice(limit) < VIRTUAL_STEPS_PER_MS)
        reply->number = (int64_t)dap_pace_slice(limit);
    if (!dap_devices_read_key(adapter, request, reply))
        dap_console_read(&adapter->console, request, reply);
    if (reply->bytes.size > 0)
        dap_milestones_add(adapter, MILESTONE_KEY);
    return STOP_NONE;
}

static enum stop serve_note(struct dap_world *world, struct note note)
{
    if (dap_world_is_flooded(world))
        return STOP_WAITING;
    world->console_bytes += BYTES_A_NOTE_COSTS;
    dap_event(world->adapter, "phobos/note",
              json_pack("{si si si si}", "pitch", note.pitch, "duration", note.duration_ms,
                        "instrument", note.instrument, "volume", note.volume));
    return STOP_NONE;
}

static enum stop serve_sleep(struct dap_world *world, const struct request *request)
{
    world->asleep = !world->asleep && request->amount > 0;
    return world->asleep ? STOP_WAITING : STOP_NONE;
}

static enum stop serve_new_sleep(struct dap_world *world, const struct request *request)
{
    enum stop stop = serve_sleep(world, request);
    if (!stop)
        dap_sleeps_add(world->adapter);
    return stop;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct dap_world *world = (struct dap_world *)self;
    struct host *real = world->adapter->server.surroundings->world;
    if (request->kind == HOST_TICK)
        return STOP_NONE;
    if (request_prints(request))
        return serve_print(world, request);
    if (request_reads_console(request))
        return serve_read(world->adapter, request, reply);
    if (request->kind == HOST_POLL_KEY)
        return serve_poll(world->adapter, request, reply);
    if (request->kind == HOST_DIALOG)
        return dap_dialog_serve(world->adapter, request, reply);
    if (request->kind == HOST_NOTE)
        return serve_note(world, request->note);
    if (request->kind == HOST_SLEEP)
        return serve_new_sleep(world, request);
    if (request->name)
        return serve_file(world, request, reply);
    return real->serve(real, request, reply);
}

static enum stop serve_replay(struct host *self, const struct request *request, struct reply *reply)
{
    (void)reply;
    struct dap_world *world =
        (struct dap_world *)((char *)self - offsetof(struct dap_world, audience));
    if (request->kind == HOST_NOTE)
        return serve_note(world, request->note);
    if (request->kind == HOST_SLEEP)
        return serve_sleep(world, request);
    return STOP_NONE;
}

struct dap_world dap_world_make(struct adapter *adapter)
{
    return (struct dap_world){{serve}, {serve_replay}, adapter};
}

bool dap_world_is_flooded(const struct dap_world *world)
{
    return world->console_bytes >= MOST_CONSOLE_BYTES;
}

int64_t dap_world_clock(const struct dap_world *world)
{
    struct host *real = world->adapter->server.surroundings->world;
    struct reply reply = {0};
    real->serve(real, &(struct request){HOST_CLOCK}, &reply);
    buffer_free(&reply.bytes);
    return reply.number;
}
