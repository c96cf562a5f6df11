/* Files as a client names them, and as the engine does. The engine's paths always have '/' between
 * their parts: C:\work\a.asm is c:/work/a.asm, and \\server\share is //server/share. Each function
 * appends its result. */
#ifndef PHOBOS_PROTOCOL_CLIENT_PATHS_H
#define PHOBOS_PROTOCOL_CLIENT_PATHS_H

#include "support/buffer.h"

/* False, appending nothing, unless `uri` is a well-formed file: URI that this system can open. */
bool path_from_uri(struct buffer *out, struct text uri, bool windows);

/* `path` is absolute. */
void path_to_uri(struct buffer *out, struct text path, bool windows);

void path_from_client(struct buffer *out, struct text path, bool windows);
void path_to_client(struct buffer *out, struct text path, bool windows);

#endif
