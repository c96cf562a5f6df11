/* Keeping the results of earlier runs from being taken for submissions, wherever they lie among
 * them. A folder of results is known by its results.json or similarity.json. For this folder. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_EARLIER_RESULTS_H
#define PHOBOS_CLASSROOM_DOWNLOAD_EARLIER_RESULTS_H

#include "classroom/download/intake.h"

/* Whether `path` on disk is a part of a folder of results, as a shell's * may name. */
bool earlier_results_hold(const char *path, struct pool *pool);

/* Takes out the entries that are results, and the folders that hold results but no code. Each such
 * folder becomes a stray, in case a student handed it in. */
void earlier_results_drop(struct roster *roster, struct download_entries *entries);

#endif
