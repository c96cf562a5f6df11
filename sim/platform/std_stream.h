/* Standard input, output and error. */
#ifndef PHOBOS_PLATFORM_STD_STREAM_H
#define PHOBOS_PLATFORM_STD_STREAM_H

#include "support/buffer.h"

/* Each has the number of its descriptor. */
enum std_stream {
    STD_INPUT,
    STD_OUTPUT,
    STD_ERROR,
};

bool std_stream_is_terminal(enum std_stream stream);

/* Whether a person has both the keys and the screen. */
static inline bool std_stream_is_watched(void)
{
    return std_stream_is_terminal(STD_INPUT) && std_stream_is_terminal(STD_OUTPUT);
}

/* Whether it is a terminal that follows escape sequences. */
bool std_stream_can_draw(enum std_stream stream);

/* Whether colour suits it: it can draw, and NO_COLOR is not set. */
bool std_stream_wants_colour(enum std_stream stream);

/* Whether standard error goes to the same place as the output, as after 2>&1. */
bool std_stream_error_joins_output(void);

/* As interrupt_write_all. */
int std_stream_write(enum std_stream stream, struct text bytes);

/* Appends what one read of standard input gives, at most `most` bytes. False at the input's end. */
bool std_stream_read(struct buffer *out, size_t most);

#endif
