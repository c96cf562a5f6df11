/* Scripts of timed keys, such as "s<2s>aad<500ms><enter><stop>". Each character is a key; between
 * angle brackets stands a pause, the name of a key, or "stop". */
#ifndef PHOBOS_SYSTEM_DEVICES_KEY_SCRIPT_H
#define PHOBOS_SYSTEM_DEVICES_KEY_SCRIPT_H

#include "support/buffer.h"

struct key_event {
    uint64_t pause_ms;     /* since the event before */
    uint64_t pause_sleeps; /* of the program, since it took the key before */
    bool stop;             /* it ends the run instead of pressing a key */
    uint8_t key;           /* the low byte of its character, as in MARS */
};

/* Removes the first event of `*script`. False if there is none, and then `*script` is left empty or
 * at what is wrong with it. */
bool key_script_next(struct text *script, struct key_event *event);

/* Whether all of `script` can be read. If not, appends why as a phrase. */
bool key_script_check(struct text script, struct buffer *problem);

#endif
