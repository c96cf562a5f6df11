/* Keys that a person has typed and the program has not had yet.
 *
 * MARS keeps one key, and a new one replaces it. A short queue is kinder to quick typing and to
 * pasted text, but must never make a game lag: so a key that is held down counts once, and keys
 * that the program has long ignored give way to the newest. */
#ifndef PHOBOS_SESSION_KEY_QUEUE_H
#define PHOBOS_SESSION_KEY_QUEUE_H

#include "support/buffer.h"

#include <stdint.h>

/* Zeroed, it is empty and ready. Free `waiting`. */
struct key_queue {
    struct buffer waiting; /* UTF-8 */
    char given;            /* the latest key that the program got */
    bool unread;           /* it has been seen not to have dealt with that key */
    int64_t since_ms;      /* when the queue last moved or was empty */
};

/* Queues what one read of the terminal gave, less the sequences of arrows and function keys, which
 * MARS ignores. With `for_game`, a repeat of a key that is still waiting is dropped. */
void key_queue_add(struct key_queue *keys, struct text bytes, bool for_game, int64_t now_ms);

/* Queues one key. If it comes from being `held` down, it is dropped while any other waits. */
void key_queue_press(struct key_queue *keys, uint8_t key, bool held, int64_t now_ms);

/* Takes the oldest key. False if there is none. */
bool key_queue_next(struct key_queue *keys, uint32_t *code);

/* Answers HOST_POLL_KEY, whose `amount` is `is_free`. False if there is no key for now. */
bool key_queue_poll(struct key_queue *keys, bool is_free, int64_t now_ms, uint32_t *code);

#endif
