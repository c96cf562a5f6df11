/* The world as a program sees it. All that a run learns or causes passes through one function, so
 * the same replies give the same run, and one Host can wrap another to record, limit or divert.
 *
 * A Host is embedded as the first member of its owner's struct. */
#ifndef PHOBOS_SYSTEM_HOST_H
#define PHOBOS_SYSTEM_HOST_H

#include "machine/machine.h"
#include "support/buffer.h"

enum request_kind {
    /* Console input, as the reply's bytes; none means that it has ended. `offset` is how many bytes
     * the program has had so far, and `amount` the most that it will take. */
    HOST_READ_LINE,  /* through the next CR or LF */
    HOST_READ_KEY,   /* the next byte or, from a terminal, one key's character without Enter */
    HOST_READ_BYTES, /* whatever has come, waiting only if that is nothing */

    /* One byte if a key has been pressed; it never waits. `amount` is 0 if the program has not
     * dealt with the key before, which a new one would replace. Unless the reply's number is 0,
     * it is how many steps may pass before the next such request. */
    HOST_POLL_KEY,

    /* Console output of `bytes`. */
    HOST_PRINT,
    HOST_PRINT_ERROR,

    /* The file called `name`. The reply's number is 0, or -1 if that cannot be done. After
     * a failed open its bytes may say why. */
    HOST_OPEN_TO_READ,
    HOST_OPEN_TO_REPLACE,
    HOST_OPEN_TO_APPEND,
    HOST_READ_FILE,      /* at most `amount` bytes from `offset` */
    HOST_WRITE_FILE,     /* `bytes`, at the end */
    HOST_OVERWRITE_FILE, /* `bytes`, from `offset`, or at the end if that comes first */
    HOST_CLOSE_FILE,

    HOST_CLOCK,   /* the reply's number is milliseconds since 1970 */
    HOST_ENTROPY, /* the reply's number is a random seed */
    HOST_SLEEP,   /* for `amount` milliseconds */

    /* These two go only to a Host that the process's options say can serve them. */
    HOST_NOTE,   /* begin to sound `note` */
    HOST_DIALOG, /* show `bytes` in a `dialog`; the reply is a dialog_button, and what was typed */

    /* The program is busy. A chance to flush, draw or interrupt; the reply is ignored. When these
     * come is not part of the run, so they have no serial number. */
    HOST_TICK,
};

/* As General MIDI has them, from 0 to 127. */
struct note {
    uint8_t pitch, instrument, volume;
    int32_t duration_ms;
};

enum dialog_kind {
    /* Messages, numbered as message_dialog's $a1 has them. */
    DIALOG_ERROR,
    DIALOG_INFORMATION,
    DIALOG_WARNING,
    DIALOG_QUESTION,
    DIALOG_PLAIN,

    DIALOG_CONFIRM, /* yes, no or cancel */
    DIALOG_INPUT,   /* a line and OK, or cancel */
};

/* Numbered as confirm_dialog gives them. */
enum dialog_button {
    BUTTON_CLOSE = -1,
    BUTTON_YES, /* or OK */
    BUTTON_NO,
    BUTTON_CANCEL,
};

struct request {
    enum request_kind kind;
    uint64_t serial; /* how many requests of this run came before it */
    const char *name;
    struct text bytes;
    uint64_t offset;
    size_t amount;
    unsigned mode;     /* the permissions of a file that an open creates; 0 for the usual */
    bool from_display; /* the MMIO display prints, so an escape sequence is one of its commands */
    struct note note;
    enum dialog_kind dialog;
};

static inline bool request_reads_console(const struct request *request)
{
    return request->kind == HOST_READ_LINE || request->kind == HOST_READ_KEY ||
           request->kind == HOST_READ_BYTES;
}

static inline bool request_prints(const struct request *request)
{
    return request->kind == HOST_PRINT || request->kind == HOST_PRINT_ERROR;
}

struct reply {
    int64_t number;
    struct buffer bytes;
};

struct host {
    /* Fills in `reply`, which starts as 0 and no bytes. Returns STOP_NONE, or a stop that ends
     * the program, or else does nothing and refuses: with STOP_WAITING if it is not ready, and with
     * STOP_INTERRUPTED if the user wants the run to stop. The request then comes again. */
    enum stop (*serve)(struct host *self, const struct request *request, struct reply *reply);
};

/* For Hosts: how many bytes of `available` console input answer `request`. It is 0 if a Host must
 * wait for more, unless the input has `ended`. */
size_t host_input_size(const struct request *request, struct text available, bool ended);

/* For Hosts: answers a console read from `input`, the whole of the program's input. */
void host_read_from(struct text input, const struct request *request, struct reply *reply);

#endif
