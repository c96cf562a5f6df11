/* The results.json of phobos 1.0.0 does not list the files beside it. They are known by having the
 * names and the contents that those results lead to. */
#ifndef PHOBOS_CLASSROOM_PUBLISH_UNLISTED_H
#define PHOBOS_CLASSROOM_PUBLISH_UNLISTED_H

#include "support/buffer.h"

/* Appends the path within `folder` of each such file, followed by a NUL. */
void unlisted_find(const char *folder, struct buffer *names);

#endif
