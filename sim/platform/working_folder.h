/* The folder that relative paths start from. */
#ifndef PHOBOS_PLATFORM_WORKING_FOLDER_H
#define PHOBOS_PLATFORM_WORKING_FOLDER_H

/* Its absolute path, for the caller to free; NULL if it has none, as after it is deleted. */
char *working_folder(void);

#endif
