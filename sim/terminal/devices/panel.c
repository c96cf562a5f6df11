#include "terminal/devices/panel.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"

#include <errno.h>
#include <unistd.h>

enum {
    GLANCE_MS = 34, /* the longest wait without a look at the window's size and at signals */

    /* A program that sleeps between frames is shown only while it sleeps, never half drawn, unless
     * it has been awake for this long. */
    WHOLE_FRAME_US = 250000,

    IDLE_STEPS_PER_US = 10,
};

static enum stop pass_on(struct panel *panel, const struct request *request, struct reply *reply)
{
    return panel->terminal->host.serve(&panel->terminal->host, request, reply);
}

/* Whether what is typed goes to the program's keyboard. */
static bool keys_are_live(const struct panel *panel)
{
    const struct devices *devices = panel->process->devices;
    return panel->terminal->typed && devices && devices->options.host_keys &&
           devices_listening(devices);
}

/* Waits for at most `ms`, or until something is typed if `listen` is set. */
static void take_typing(struct panel *panel, bool listen, bool for_game, int64_t ms)
{
    listen = listen && !panel->input_ended;
    if (listen && !stage_is_open(&panel->stage))
        tty_set(&panel->stage.tty, TTY_KEYS);
    if (!interrupt_wait(listen ? STDIN_FILENO : -1, ms))
        return;
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        typing_add(&panel->typing, (struct text){bytes, (size_t)count}, for_game, monotonic_ms());
    panel->input_ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

/* Keeps the screen and the keys going until `end_us`, and looks at both at least once. */
static enum stop wait_until(struct panel *panel, int64_t end_us, bool asleep)
{
    for (int64_t now_us = monotonic_us();;) {
        bool mid_frame = !asleep && now_us - panel->woke_us < WHOLE_FRAME_US;
        enum stop stop = mid_frame ? STOP_NONE : stage_refresh(&panel->stage, false, now_us);
        if (stop)
            return stop;
        int64_t ms = (end_us - monotonic_us() + 999) / 1000;
        ms = ms < GLANCE_MS ? ms : GLANCE_MS;
        take_typing(panel, keys_are_live(panel), true, ms > 0 ? ms : 0);
        if (terminal_is_interrupted(panel->terminal))
            return STOP_INTERRUPTED;
        now_us = monotonic_us();
        if (now_us >= end_us)
            return STOP_NONE;
    }
}

static void start_pacing(struct panel *panel)
{
    uint64_t speed = settings_playing_speed(panel->settings);
    pacer_start(&panel->pacer, speed);
    panel->stage.speed = speed;
}

static enum stop keep_pace(struct panel *panel)
{
    const struct devices *shown = panel->stage.devices;
    if (!pacer_has_started(&panel->pacer) && shown && lab_is_used(&shown->state.lab))
        start_pacing(panel);
    bool paced = pacer_has_started(&panel->pacer);
    return wait_until(panel, paced ? pacer_due_us(&panel->pacer) : 0, false);
}

/* A program that leaves its picture up, or waits for a key, by going nowhere needs no haste. */
static enum stop tick(struct panel *panel)
{
    enum stop stop = terminal_flush(panel->terminal) ? STOP_HOST_FAILED : keep_pace(panel);
    if (stop || panel->pacer.pace.speed || !(stage_is_open(&panel->stage) || keys_are_live(panel)))
        return stop;
    int64_t rest_us = (int64_t)(treadmill_check(&panel->treadmill) / IDLE_STEPS_PER_US);
    return rest_us > 0 ? wait_until(panel, monotonic_us() + rest_us, false) : STOP_NONE;
}

static void resume(struct panel *panel)
{
    if (pacer_has_started(&panel->pacer))
        pacer_resume(&panel->pacer);
}

static enum stop sleep_for(struct panel *panel, size_t ms)
{
    if (panel->terminal->skip_sleeps)
        return STOP_NONE;
    enum stop stop = terminal_flush(panel->terminal);
    panel->woke_us = monotonic_us();
    if (!stop)
        stop = keep_pace(panel);
    if (!stop)
        stop = wait_until(panel, monotonic_us() + (int64_t)ms * 1000, true);
    panel->woke_us = monotonic_us();
    resume(panel);
    return stop;
}

static struct text unread_input(const struct terminal *terminal)
{
    return (struct text){buffer_string(&terminal->input) + terminal->input_used,
                         terminal->input.size - terminal->input_used};
}

/* From a pipe or a file the keys are the console's input, each given once the last is taken. */
static enum stop poll_stream(struct panel *panel, struct reply *reply)
{
    if (panel->input_ended ||
        (unread_input(panel->terminal).size == 0 && !interrupt_wait(STDIN_FILENO, 0)))
        return STOP_NONE;
    enum stop stop = pass_on(panel, &(struct request){HOST_READ_KEY, .amount = 1}, reply);
    panel->input_ended = !stop && reply->bytes.size == 0;
    return stop;
}

static enum stop poll_key(struct panel *panel, bool is_free, struct reply *reply)
{
    if (!panel->terminal->typed)
        return is_free ? poll_stream(panel, reply) : STOP_NONE;
    if (!pacer_has_started(&panel->pacer))
        start_pacing(panel);
    uint32_t code;
    if (typing_poll(&panel->typing, is_free, monotonic_ms(), &code))
        buffer_add_char(&reply->bytes, (char)code);
    return STOP_NONE;
}

/* Has a line or a key typed on the stage, and leaves it as the terminal's input. */
static enum stop type_input(struct panel *panel, bool one_key)
{
    struct buffer *input = &panel->terminal->input;
    for (;;) {
        struct buffer echo = {0};
        bool done = typing_edit(&panel->typing, one_key, &echo, input);
        stage_add_text(&panel->stage, buffer_text(&echo));
        buffer_free(&echo);
        if (done || panel->input_ended)
            return input->failed ? STOP_NO_MEMORY : STOP_NONE;
        enum stop stop = stage_refresh(&panel->stage, true, monotonic_us());
        if (stop || terminal_is_interrupted(panel->terminal))
            return stop ? stop : STOP_INTERRUPTED;
        take_typing(panel, true, false, GLANCE_MS);
    }
}

static enum stop read_on_stage(struct panel *panel, struct request request, struct reply *reply)
{
    struct terminal *terminal = panel->terminal;
    bool one_key = request.kind == HOST_READ_KEY;
    if (unread_input(terminal).size == 0) {
        enum stop stop = type_input(panel, one_key);
        if (stop)
            return stop;
        request.amount = one_key ? unread_input(terminal).size : request.amount;
    }
    request.offset = terminal->input_used;
    host_read_from(buffer_text(&terminal->input), &request, reply);
    terminal->input_used += reply->bytes.size;
    return STOP_NONE;
}

static enum stop read_from_terminal(struct panel *panel, const struct request *request,
                                    struct reply *reply)
{
    if (!stage_is_open(&panel->stage))
        tty_set(&panel->stage.tty, TTY_USUAL);
    enum stop stop = pass_on(panel, request, reply);
    if (panel->terminal->typed)
        stage_add_text(&panel->stage, buffer_text(&reply->bytes));
    return stop;
}

/* Whatever the program has drawn is shown before it waits. */
static enum stop read_console(struct panel *panel, const struct request *request,
                              struct reply *reply)
{
    struct stage *stage = &panel->stage;
    bool typed = panel->terminal->typed;
    if (typed && !stage_is_open(stage))
        stage->next_frame_us = 0;
    enum stop stop = stage_refresh(stage, typed, monotonic_us());
    if (keys_are_live(panel))
        buffer_truncate(&panel->typing.queue, 0); /* they were meant for the keyboard */
    if (!stop)
        stop = typed && stage_is_open(stage) ? read_on_stage(panel, *request, reply)
                                             : read_from_terminal(panel, request, reply);
    resume(panel);
    return stop;
}

static enum stop print(struct panel *panel, const struct request *request, struct reply *reply)
{
    bool on_screen = request->kind == HOST_PRINT || isatty(STDERR_FILENO);
    if (on_screen)
        stage_add_text(&panel->stage, request->bytes);
    return on_screen && stage_is_open(&panel->stage) ? STOP_NONE : pass_on(panel, request, reply);
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct panel *panel = (struct panel *)self;
    if (!panel->needed)
        return pass_on(panel, request, reply);
    if (request->kind != HOST_TICK && request->kind != HOST_POLL_KEY)
        treadmill_reset(&panel->treadmill);
    switch (request->kind) {
    case HOST_READ_LINE:
    case HOST_READ_KEY:
    case HOST_READ_BYTES:
        return read_console(panel, request, reply);
    case HOST_POLL_KEY:
        return poll_key(panel, request->amount > 0, reply);
    case HOST_PRINT:
    case HOST_PRINT_ERROR:
        return print(panel, request, reply);
    case HOST_SLEEP:
        return sleep_for(panel, request->amount);
    case HOST_TICK:
        return tick(panel);
    default:
        return pass_on(panel, request, reply);
    }
}

struct panel panel_make(struct terminal *terminal, const struct settings *settings)
{
    return (struct panel){
        .host = {serve}, .terminal = terminal, .settings = settings, .stage.terminal = terminal};
}

struct host *panel_host(struct panel *panel)
{
    return &panel->host;
}

void panel_attach(struct panel *panel, struct process *process)
{
    const char *kind = getenv("TERM");
    const struct settings *settings = panel->settings;
    panel->process = process;
    panel->needed = process->devices || settings->given.speed;
    if (!panel->needed)
        return;
    if (panel->terminal->shown && !(kind && strcmp(kind, "dumb") == 0))
        panel->stage.devices = process->devices;
    pacer_attach(&panel->pacer, process->machine);
    treadmill_attach(&panel->treadmill, process->machine);
    if (settings_limit_speed(settings) ||
        (settings->keys && !settings->given.speed && panel->stage.devices))
        start_pacing(panel);
}

void panel_close(struct panel *panel)
{
    const struct process *process = panel->process;
    if (!panel->needed)
        return;
    if (keys_are_live(panel) && panel->stage.tty.mode != TTY_USUAL)
        tcflush(STDIN_FILENO, TCIFLUSH); /* or the shell would get the last moves */
    stage_close(&panel->stage);
    machine_detach(process->machine, &panel->pacer.observer);
    treadmill_detach(&panel->treadmill);
    typing_free(&panel->typing);
}
