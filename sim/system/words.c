/* Reading the console as mipsy does: a number or a character is a word between white space, a word
 * that will not do is passed over with a complaint, and the end of input is 0. */
#include "support/utf8.h"
#include "system/services.h"

enum {
    MOST_WORD_BYTES = 1 << 12, /* a longer word counts as several */
};

/* Reads the next word into the scratch text, and takes the one byte that ends it. */
static enum stop read_word(struct process *process)
{
    struct buffer *word = scratch_text(process);
    while (word->size < MOST_WORD_BYTES && !word->failed) {
        enum stop stop = console_read(process, HOST_READ_BYTES, 1);
        if (stop || process->reply.bytes.size == 0)
            return stop;
        char byte = process->reply.bytes.data[0];
        process->state.talk.after_cr = byte == '\r';
        if (byte == '\0' || !strchr(" \t\r\n", byte))
            buffer_add_char(word, byte);
        else if (word->size > 0)
            break;
    }
    return STOP_NONE;
}

/* Reads words until `accept` takes one. At the end of input that is given `zero`. */
static enum stop read_until(struct process *process, const char *wanted, struct text zero,
                            bool (*accept)(struct process *process, struct text word))
{
    for (;;) {
        enum stop stop = read_word(process);
        struct text word = buffer_text(&process->text);
        word = text_from(word, console_mark_size(process, word));
        if (stop || accept(process, word.size > 0 ? word : zero))
            return stop;
        stop = console_ask_again(process, wanted);
        if (stop)
            return stop;
    }
}

static bool accept_char(struct process *process, struct text word)
{
    uint32_t code = utf8_next(&word);
    if (word.size == 0)
        give(process, REG_V0, code & 0xff);
    return word.size == 0;
}

static enum stop read_int(struct process *process)
{
    return read_until(process, WANTED_INT, text_of("0"), accept_int);
}

static enum stop read_real(struct process *process, bool single)
{
    return read_until(process, WANTED_REAL, text_of("0"), single ? accept_float : accept_double);
}

static enum stop read_char(struct process *process)
{
    return read_until(process, "one character", (struct text){"", 1}, accept_char);
}

/* What does not fit is lost. */
static enum stop read_string(struct process *process)
{
    uint32_t address = argument(process, REG_A0);
    int32_t size = (int32_t)argument(process, REG_A1);
    struct text line;
    bool ended = false;
    enum stop stop = console_read_line(process, &line, &ended);
    if (stop)
        return stop;
    return guest_write_line(process, address, ended && size > 0 ? 1 : size, line);
}

const struct readers word_readers = {read_int, read_real, read_string, read_char};
