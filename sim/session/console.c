#include "session/console.h"

static enum stop answer(const struct session_setup *setup, const struct request *request,
                        struct reply *reply)
{
    if (setup->input && request_reads_console(request)) {
        host_read_from(*setup->input, request, reply);
        return STOP_NONE;
    }
    if (setup->viewer && request->kind == HOST_TICK)
        return setup->viewer->serve(setup->viewer, request, reply);
    enum stop stop = setup->world->serve(setup->world, request, reply);
    if (stop || !setup->viewer || !request_prints(request))
        return stop;
    stop = setup->viewer->serve(setup->viewer, request, reply);
    return stop_is_final(stop) ? stop : STOP_NONE; /* the world must not print it again */
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct console *console = (struct console *)self;
    if (console->setup->history != HISTORY_REWIND || request->kind == HOST_TICK)
        return answer(console->setup, request, reply);
    transcript_rewind(&console->transcript, request->serial);
    enum stop stop = answer(console->setup, request, reply);
    if (!stop && request_prints(request))
        transcript_add(&console->transcript, request->serial, request->bytes);
    else if (!stop && request_reads_console(request))
        transcript_add(&console->transcript, request->serial, buffer_text(&reply->bytes));
    return stop;
}

struct host *console_open(struct console *console, const struct session_setup *setup)
{
    *console = (struct console){{serve}, setup};
    if (setup->input || setup->viewer || setup->history == HISTORY_REWIND)
        return &console->host;
    return setup->world;
}

void console_free(struct console *console)
{
    transcript_free(&console->transcript);
}
