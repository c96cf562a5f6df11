/* Why a file could not be opened, for the checks and for the explanation of a stop. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_FILES_H
#define PHOBOS_ANALYSIS_EXPLAIN_FILES_H

#include "analysis/explain/message.h"
#include "system/process.h"

/* Adds a note at the open, with the file's name and the reason, and any likely fix. */
void explain_failed_open(struct message *message, const struct failed_open *failed);

#endif
