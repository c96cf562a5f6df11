/* Telling the user where a run is, and how it got there. Each appends whole lines that are safe for
 * a terminal. */
#ifndef PHOBOS_DEBUG_REPORT_H
#define PHOBOS_DEBUG_REPORT_H

#include "debug/moves.h"

/* Why a move ended, unless it simply arrived. After a fault that is its explanation. Returns
 * whether the program is at an instruction that has yet to run. */
bool report_outcome(struct buffer *out, struct debugger *debugger, const struct outcome *outcome);

/* The registers and memory that changed. $at is left out unless `every_register`. */
void report_changes(struct buffer *out, const struct debugger *debugger, bool every_register);

/* The line that runs next. Its machine instructions follow if pc is among them, or if `expanded`.
 */
void report_position(struct buffer *out, const struct debugger *debugger, bool expanded);

/* One machine instruction, marked if it runs next. */
void report_instruction(struct buffer *out, const struct debugger *debugger, uint32_t address);

/* "EXPRESSION = VALUE". False, with the reason appended to `error`, if it has none. */
bool report_expression(struct buffer *out, const struct debugger *debugger,
                       const struct expression *expression, enum format format,
                       struct buffer *error);
void report_display(struct buffer *out, const struct debugger *debugger,
                    const struct display *display);

/* Appends the name of the function that `depth` calls are in progress in; not a line. */
void report_callee(struct buffer *out, const struct debugger *debugger, uint64_t depth);

/* The same, or the exception handler if that is running in its place. */
void report_function(struct buffer *out, const struct debugger *debugger, uint64_t depth);

#endif
