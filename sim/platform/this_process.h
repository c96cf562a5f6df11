/* Facts about phobos's own process. */
#ifndef PHOBOS_PLATFORM_THIS_PROCESS_H
#define PHOBOS_PLATFORM_THIS_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

/* The absolute path of the working folder, for the caller to free; NULL if it has none, as after it
 * is deleted. */
char *this_process_folder(void);

/* How many processors it can use; at least 1. */
size_t this_process_processors(void);

int this_process_id(void);

/* Whether the paths that other programs give and take are those of Windows. */
bool this_process_is_on_windows(void);

/* Whether it is on a system whose usual disks take Bob.txt and bob.txt for one file. */
bool this_process_disks_ignore_case(void);

/* A path that the user gave as an argument, with / between its parts. It lasts as long as the
 * process does. NULL when out of memory. */
char *this_process_path_argument(char *typed);

/* A path that leads to the running program, if that is one which Linux can run; else NULL. */
const char *this_process_linux_program(void);

/* Whether that program needs no shared libraries. */
bool this_process_is_static(void);

#endif
