/* Messages in a stream of bytes, as both protocols send them: a header with a Content-Length, an
 * empty line, and that many bytes. */
#ifndef PHOBOS_PROTOCOL_FRAMING_H
#define PHOBOS_PROTOCOL_FRAMING_H

#include "protocol/server.h"

/* Zeroed, it is at the start of a stream. */
struct framing {
    struct buffer unread; /* of the header line or the body that is being gathered */
    enum framing_state {
        FRAMING_HEADER,
        FRAMING_BODY,
        FRAMING_SKIP, /* a body that has been refused */
        FRAMING_LOST, /* after a bad header, until the next Content-Length */
    } state;
    bool has_length;
    uint64_t length; /* of the body, less what has been skipped */
    bool foreign_charset;
};

/* Takes more of the stream, cut anywhere, and hands each whole message to `server`. What is
 * malformed or too large is rejected once, and the messages after it are read as usual. */
void framing_feed(struct framing *framing, struct text bytes, struct server *server);
void framing_free(struct framing *framing);

/* Moves the server's outbox to `out`, giving each message its header. */
void framing_drain(struct server *server, struct buffer *out);

#endif
