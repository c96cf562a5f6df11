/* What `phobos mars` says, in the frames that scripts written for MARS search for. */
#ifndef PHOBOS_CLI_MARS_REPORT_H
#define PHOBOS_CLI_MARS_REPORT_H

#include "cli/mars/settings.h"

/* Appends the warnings and then the errors. `refused` ends with MARS's closing line. */
void mars_report_assembly(struct buffer *out, const struct diagnostics *messages, bool refused);

/* Appends how the run ended, then the count, registers and memory that the settings ask for. */
void mars_report_run(struct buffer *out, const struct mars_settings *settings,
                     const struct process *process, enum stop stop);

#endif
