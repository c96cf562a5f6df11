/* What `phobos mars` says, in the frames that scripts written for MARS search for. */
#ifndef PHOBOS_CLI_MARS_REPORT_H
#define PHOBOS_CLI_MARS_REPORT_H

#include "cli/mars/settings.h"

/* Appends the warnings and errors that MARS gives too. `refused` ends with its closing line. */
void mars_report_assembly(struct buffer *out, const struct diagnostics *messages, bool refused);

/* Prints our own warnings and notes on standard error, in the form of the native commands, so that
 * no script takes them for MARS's. An error that MARS would not reach waits for the next run. */
void mars_print_own_messages(const struct diagnostics *messages);

/* Appends how the run ended, then the count, registers and memory that the settings ask for. */
void mars_report_run(struct buffer *out, const struct mars_settings *settings,
                     const struct process *process, enum stop stop);

#endif
