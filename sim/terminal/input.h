/* The part of the terminal that reads: input for the console, and keys for a game. */
#ifndef PHOBOS_TERMINAL_INPUT_H
#define PHOBOS_TERMINAL_INPUT_H

#include "session/key_queue.h"
#include "system/devices/devices.h"
#include "terminal/line_editor.h"

struct terminal;

/* Zeroed, it is ready. */
struct input {
    struct buffer bytes; /* for the console */
    size_t used;         /* how many of them the program has had */
    bool is_kept;        /* they all stay, for a program that goes back and reads them again */
    bool has_ended;      /* no more will come */

    struct line_editor line; /* being typed on a screen */
    struct key_queue keys;
    const struct devices *devices; /* if set, typing goes to `keys` whenever these listen */
};

/* Answers a request that reads the console. */
enum stop input_read(struct terminal *terminal, const struct request *request, struct reply *reply);

/* Answers HOST_POLL_KEY, whose `amount` is `is_free`. */
enum stop input_poll_key(struct terminal *terminal, bool is_free, struct reply *reply);

/* Whether what is typed now goes to the program's keyboard. */
bool input_is_for_game(const struct terminal *terminal);

/* Waits for at most `ms` until something is typed, and queues it. */
void input_take_keys(struct terminal *terminal, bool for_game, int64_t ms);

void input_free(struct input *input);

#endif
