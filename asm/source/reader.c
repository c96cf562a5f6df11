#include "source/reader.h"

const char *read_status_text(enum read_status status)
{
    static const char *const texts[] = {
        [READ_OK] = "no error",
        [READ_MISSING] = "no such file",
        [READ_FOLDER] = "it is a folder",
        [READ_DENIED] = "permission denied",
        [READ_TOO_LARGE] = "it is too large",
        [READ_FAILED] = "reading failed",
    };
    return texts[status];
}

enum read_status reader_list_nothing(void *context, const char *folder, struct buffer *names)
{
    (void)context;
    (void)folder;
    (void)names;
    return READ_MISSING;
}
