/* Which files `phobos mars` assembles, and in what order. */
#ifndef PHOBOS_CLI_MARS_FILES_H
#define PHOBOS_CLI_MARS_FILES_H

#include "cli/mars/settings.h"

/* Fills the empty `files` with those that MARS would take for the settings, which name at least
 * one. New paths are kept in `arena`. False when out of memory. */
bool mars_choose_files(const struct mars_settings *settings, path_vec *files, struct arena *arena);

#endif
