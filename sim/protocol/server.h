/* What the language server and the debug adapter share. A server takes messages, works in short
 * slices and leaves its own messages in an outbox. It does no input or output and never waits, so
 * a pipe, an editor's thread and a web page drive it alike:
 *
 *     until it has ended:
 *         hand over every message that has come
 *         let it work
 *         send what is in the outbox
 *         wait for a message, at most as long as it said
 */
#ifndef PHOBOS_PROTOCOL_SERVER_H
#define PHOBOS_PROTOCOL_SERVER_H

#include "source/reader.h"
#include "system/host.h"

#include <jansson.h>

enum {
    MAX_MESSAGE_BYTES = 32 << 20,
    SERVER_IDLE = -1,
};

/* What a server knows of the computer. It is borrowed for the server's life. */
struct surroundings {
    const struct file_reader *reader; /* which can `peek` */
    struct host *world;               /* serves a program's files, the clock and entropy */
    const char *folder;               /* absolute; what a client's relative paths start from */
    bool windows;                     /* the client's paths have drives and backslashes */
    const char *version;              /* phobos's own */
    bool carries_bytes;               /* the driver takes `attachments` as well as the outbox */
    const struct system_pages *pages; /* for the JIT; or NULL */
};

/* It is embedded as the first member of each server's struct. */
struct server {
    const struct server_type *type;
    const struct surroundings *surroundings;

    /* Messages for the client, one on each line. The driver takes them and empties it. If it has
     * `failed`, memory ran out and the server is fit only to be freed. */
    struct buffer outbox;

    /* Bytes that those messages refer to, as {"$bytes": [offset, size]}. The driver puts them in
     * that object's place, and empties this along with the outbox. */
    struct buffer attachments;

    bool ended;
    int exit_status; /* once it has ended, or if the client goes away now */
};

struct server_type {
    /* Takes any JSON value, which it borrows. */
    void (*receive)(struct server *self, json_t *message);

    /* Tells the client that something it sent could not be read as a message. */
    void (*reject)(struct server *self, const char *cause);

    /* Does a few milliseconds of what is pending. Returns how many may pass before the next call,
     * or SERVER_IDLE if there is nothing to do until a message comes. */
    int (*work)(struct server *self);

    /* Frees all but its two buffers and the struct itself, which came from malloc. */
    void (*close)(struct server *self);
};

/* For drivers */

/* Hands over the text of one message, which may be anything. */
void server_receive(struct server *server, struct text message);

void server_reject(struct server *server, const char *cause);
int server_work(struct server *server);
void server_free(struct server *server);

/* For servers */

/* Takes `message` and puts it in the outbox. NULL stands for one that there was no memory for. */
void server_send(struct server *server, json_t *message);

/* For a driver that `carries_bytes`: a value that stands for `bytes` in the next message. NULL when
 * out of memory. */
json_t *server_attach(struct server *server, struct text bytes);

#endif
