/* Notices a program that draws for a Bitmap Display which is not connected. It goes only by what
 * is in memory, so the run itself is not slowed. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_UNSEEN_PICTURE_H
#define PHOBOS_ANALYSIS_EXPLAIN_UNSEEN_PICTURE_H

#include "diagnostics/diagnostic.h"
#include "system/devices/bitmap_settings.h"
#include "system/process.h"

/* If `process` seems to have drawn such a picture, appends a note on how to see it and returns
 * true. It may read up to a megabyte, so ask seldom. */
bool explain_unseen_picture(struct diagnostics *all, const struct process *process);

/* Gives the settings that seem to suit what it has drawn so far. False if that is no picture. */
bool unseen_picture_guess(const struct process *process, struct bitmap_settings *settings);

#endif
