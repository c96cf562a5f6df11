/* Telling the user where a run is, and how it got there. Each appends whole lines that are safe for
 * a terminal. */
#ifndef PHOBOS_DEBUG_COMMANDS_REPORT_H
#define PHOBOS_DEBUG_COMMANDS_REPORT_H

#include "debug/debugger.h"

/* Why the latest move stopped, unless it simply arrived. After a fault that is its explanation. */
void report_outcome(struct buffer *out, const struct debugger *debugger);

/* What the instruction that set off a watch, or that is an origin, did to the place. */
void report_sighting(struct buffer *out, const struct machine *machine,
                     const struct outcome *outcome);

/* That `place` has no origin, and what it holds. */
void report_no_origin(struct buffer *out, const struct debugger *debugger, struct place place);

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

/* The line of the instruction at `address`, or the use of a macro that it comes from. */
void report_outermost_line(struct buffer *out, const struct machine *machine, uint32_t address);

/* These are parts of a line. */

/* Appends "file:line  source". */
void report_source_line(struct buffer *out, struct span line);

/* What a breakpoint is called at the start of a sentence. */
const char *report_breakpoint_title(enum breakpoint_kind kind, bool temporary);

/* The character that marks a line with `breakpoint`, which may be NULL. */
char report_breakpoint_mark(const struct breakpoint *breakpoint);

#endif
