/* Code that was pasted into a site's text area, which the site wraps in HTML. For this folder. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_PASTED_H
#define PHOBOS_CLASSROOM_DOWNLOAD_PASTED_H

#include "support/buffer.h"

enum pasted_status {
    PASTED_READ,
    PASTED_TOO_INTRICATE, /* the page is past a limit */
    PASTED_NO_PROCESS,    /* the system would not start one, which is no fault of the page */
};

/* Appends the text that a browser would show for `page`, less its headline and with its spaces kept
 * as they are. A page without markup is its own text. */
enum pasted_status pasted_read(struct buffer *out, struct text page);

#endif
