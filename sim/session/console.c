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

static struct text answer_to(const struct request *request, const struct reply *reply)
{
    if (request->dialog < DIALOG_CONFIRM)
        return text_of("");
    if (reply->number == BUTTON_CANCEL || reply->number == BUTTON_CLOSE)
        return text_of("[Cancel]");
    if (request->dialog == DIALOG_CONFIRM)
        return text_of(reply->number == BUTTON_YES ? "[Yes]" : "[No]");
    return buffer_text(&reply->bytes);
}

/* A replay shows no dialog, so each leaves a line on the console. */
static void add_dialog(struct transcript *transcript, const struct request *request,
                       const struct reply *reply)
{
    struct text answer = answer_to(request, reply);
    transcript_add(transcript, request->serial, text_trim(request->bytes));
    if (answer.size > 0)
        transcript_add(transcript, request->serial, text_of(" "));
    transcript_add(transcript, request->serial, answer);
    transcript_add(transcript, request->serial, text_of("\n"));
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct console *console = (struct console *)self;
    if (console->setup->history != HISTORY_REWIND || request->kind == HOST_TICK)
        return answer(console->setup, request, reply);
    transcript_rewind(&console->transcript, request->serial);
    enum stop stop = answer(console->setup, request, reply);
    if (!stop && request->from_display && console->setup->obeys_display)
        transcript_add_displayed(&console->transcript, request->serial, request->bytes);
    else if (!stop && request_prints(request))
        transcript_add(&console->transcript, request->serial, request->bytes);
    else if (!stop && request_reads_console(request))
        transcript_add(&console->transcript, request->serial, buffer_text(&reply->bytes));
    else if (!stop && request->kind == HOST_DIALOG)
        add_dialog(&console->transcript, request, reply);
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
