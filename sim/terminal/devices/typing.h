/* Keys that a person has typed and the program has not had yet.
 *
 * MARS keeps one key, and a new one replaces it. A short queue is kinder to quick typing and to
 * pasted text, but must never make a game lag: so a key that is held down counts once, and keys
 * that the program has long ignored give way to the newest. */
#ifndef PHOBOS_TERMINAL_DEVICES_TYPING_H
#define PHOBOS_TERMINAL_DEVICES_TYPING_H

#include "support/buffer.h"

/* Zeroed, it is empty and ready. */
struct typing {
    struct buffer queue; /* UTF-8 */
    struct buffer line;  /* being edited */
    char given;          /* the latest key that the program got */
    bool unread;         /* it has been seen not to have dealt with that key */
    int64_t since_ms;    /* when the queue last moved or was empty */
};

/* Queues what one read of the terminal gave, less the sequences of arrows and function keys, which
 * MARS ignores. With `for_game`, a repeat of a key that is still waiting is dropped. */
void typing_add(struct typing *typing, struct text bytes, bool for_game, int64_t now_ms);

/* Does with the queued keys what a terminal does for the console, appending what it shows to
 * `echo`. Once a line or `one_key` is complete, appends it to `input` and returns true; Ctrl-D
 * completes it early, so that nothing may be appended. */
bool typing_edit(struct typing *typing, bool one_key, struct buffer *echo, struct buffer *input);

/* Answers HOST_POLL_KEY, whose `amount` is `is_free`. False if there is no key for now. */
bool typing_poll(struct typing *typing, bool is_free, int64_t now_ms, uint32_t *code);

void typing_free(struct typing *typing);

#endif
