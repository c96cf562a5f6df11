/* What phobos itself prints and saves, as opposed to the program that it runs. */
#ifndef PHOBOS_CLI_OUTPUT_H
#define PHOBOS_CLI_OUTPUT_H

#include "diagnostics/render.h"
#include "platform/inputs.h"
#include "terminal/complain.h"

/* The style of messages on standard error. */
enum render_style output_style(bool json);

/* Prints messages on standard error. */
void output_messages(const struct diagnostics *messages, enum render_style style);

/* Complains if writing to `path`, which may be NULL or "-", would destroy one of the inputs.
 * Returns the exit status. */
int output_protect(const struct inputs *inputs, const char *path);

/* Makes `*contents` the file at `path`, or prints it for "-", and frees it. Complains of a failure,
 * and returns the exit status. */
int output_save(const char *path, struct buffer *contents);

#endif
