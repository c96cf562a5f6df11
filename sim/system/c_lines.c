/* Reading the console as SPIM does: lines as fgets takes them, and numbers as atol and atof find
 * them. Nothing here fails; what is missing or is no number is 0. */
#include "system/services.h"

enum {
    NUMBER_LINE_BYTES = 255, /* what is left of a longer line is the next one */
    MOST_REQUESTED_BYTES = 1 << 22,
};

/* Reads into the scratch text, through a newline or until it has `most` bytes. */
static enum stop read_line(struct process *process, size_t most)
{
    struct buffer *line = scratch_text(process);
    while (line->size < most && !line->failed && !text_ends_with_nocase(buffer_text(line), "\n")) {
        size_t room = most - line->size;
        process->state.talk.after_cr = false; /* a CR is a byte like any other */
        enum stop stop = console_read(process, HOST_READ_LINE,
                                      room < MOST_REQUESTED_BYTES ? room : MOST_REQUESTED_BYTES);
        if (stop || process->reply.bytes.size == 0)
            return stop;
        buffer_add_text(line, buffer_text(&process->reply.bytes));
        if (line->size >= MOST_REQUESTED_BYTES)
            break;
    }
    return STOP_NONE;
}

static const char *number_text(const struct process *process)
{
    const char *line = buffer_string(&process->text);
    return line + console_mark_size(process, buffer_text(&process->text));
}

static enum stop read_int(struct process *process)
{
    enum stop stop = read_line(process, NUMBER_LINE_BYTES);
    return stop ? stop : give(process, REG_V0, (uint32_t)strtoll(number_text(process), NULL, 10));
}

static enum stop read_real(struct process *process, bool single)
{
    enum stop stop = read_line(process, NUMBER_LINE_BYTES);
    return stop ? stop : give_real(process, strtod(number_text(process), NULL), single);
}

static enum stop read_string(struct process *process)
{
    int32_t size = (int32_t)argument(process, REG_A1);
    if (size <= 0)
        return STOP_NONE;
    enum stop stop = read_line(process, (size_t)size - 1);
    if (stop)
        return stop;
    buffer_add_char(&process->text, '\0');
    return guest_write(process, argument(process, REG_A0), buffer_text(&process->text));
}

/* The byte is signed, and a NUL or the end of input is a newline. */
static enum stop read_char(struct process *process)
{
    process->state.talk.after_cr = false;
    enum stop stop = console_read(process, HOST_READ_KEY, 1);
    if (stop)
        return stop;
    int8_t byte = (int8_t)buffer_string(&process->reply.bytes)[0];
    return give(process, REG_V0, byte ? (uint32_t)byte : '\n');
}

const struct readers c_line_readers = {read_int, read_real, read_string, read_char};
