/* Changing a run by hand. An edit becomes part of the present step, so going back past it undoes it
 * and going forward makes it again. The old future is forgotten. */
#ifndef PHOBOS_DEBUG_EDITS_H
#define PHOBOS_DEBUG_EDITS_H

#include "debug/debugger.h"

/* Changes the first value of a place that can be read, and notes that in the debugger's `changes`.
 * After a crash it first goes back to before the instruction that failed. It refuses a value that
 * the place cannot hold, and a run that has ended in any other way. */
enum refusal debugger_set(struct debugger *debugger, struct place place, struct value value,
                          struct buffer *error);

bool debugger_has_keyboard(const struct debugger *debugger);

/* Presses a key of the MMIO keyboard or keypad. */
enum refusal debugger_press_key(struct debugger *debugger, uint8_t key, struct buffer *error);

#endif
