/* MARS's dialog boxes. If the Host cannot show them they are asked on the console, where ending the
 * input at a terminal presses Cancel. */
#include "support/bytes.h"
#include "system/numbers.h"
#include "system/services.h"

enum status {
    STATUS_OK = 0,
    STATUS_UNPARSABLE = -1,
    STATUS_CANCELLED = -2,
    STATUS_EMPTY = -3,
    STATUS_CUT_SHORT = -4,
};

/* Starts the scratch text with the dialog's message. */
static enum stop read_message(struct process *process)
{
    return guest_read_string(process, argument(process, REG_A0), scratch_text(process));
}

/* Prints the scratch text, and `ending` unless the text ends in white space already. */
static enum stop print_message(struct process *process, char ending)
{
    struct buffer *text = &process->text;
    char last = (char)(text->size > 0 ? text->data[text->size - 1] : '\0');
    if (last != '\n' && last != ending)
        buffer_add_char(text, ending);
    return console_print(process, buffer_text(text));
}

/* Has the Host show the scratch text. The answer is the process's reply. */
static enum stop open_dialog(struct process *process, enum dialog_kind kind)
{
    struct buffer *output = &process->output;
    buffer_truncate(output, 0);
    text_from_guest(output, buffer_text(&process->text), process->options.utf8_text);
    return process_ask(process,
                       (struct request){HOST_DIALOG, .bytes = buffer_text(output), .dialog = kind});
}

static enum stop show(struct process *process, enum dialog_kind kind)
{
    return process->options.dialogs ? open_dialog(process, kind) : print_message(process, '\n');
}

/* Asks for a line, with the scratch text for the question. */
static enum stop read_answer(struct process *process, struct text *line, bool *cancelled)
{
    if (!process->options.dialogs) {
        enum stop stop = print_message(process, ' ');
        return stop ? stop
                    : console_read_line(process, line,
                                        process->options.interactive ? cancelled : NULL);
    }
    enum stop stop = open_dialog(process, DIALOG_INPUT);
    *line = buffer_text(&process->reply.bytes);
    *cancelled = process->reply.number != BUTTON_YES;
    return stop;
}

static enum stop ask(struct process *process, const char *hint, struct text *line,
                     enum status *status)
{
    bool cancelled = false;
    enum stop stop = read_message(process);
    buffer_add_string(&process->text, hint);
    stop = stop ? stop : read_answer(process, line, &cancelled);
    if (!stop)
        *status = cancelled ? STATUS_CANCELLED : line->size == 0 ? STATUS_EMPTY : STATUS_OK;
    return stop;
}

static bool abbreviates(struct text typed, const char *word)
{
    return typed.size > 0 && typed.size <= strlen(word) &&
           text_equal_nocase(typed, (struct text){word, typed.size});
}

static enum stop confirm_on_console(struct process *process)
{
    for (;;) {
        struct text line;
        enum status status;
        enum stop stop = ask(process, " [yes/no/cancel]", &line, &status);
        if (stop)
            return stop;
        line = text_trim(line);
        if (abbreviates(line, "yes"))
            return give(process, REG_A0, BUTTON_YES);
        if (abbreviates(line, "no"))
            return give(process, REG_A0, BUTTON_NO);
        if (abbreviates(line, "cancel") || status == STATUS_CANCELLED)
            return give(process, REG_A0, BUTTON_CANCEL);
    }
}

enum stop serve_confirm_dialog(struct process *process)
{
    if (!process->options.dialogs)
        return confirm_on_console(process);
    enum stop stop = read_message(process);
    stop = stop ? stop : open_dialog(process, DIALOG_CONFIRM);
    return stop ? stop : give(process, REG_A0, (uint32_t)process->reply.number);
}

enum stop serve_int_dialog(struct process *process)
{
    struct text line;
    enum status status;
    enum stop stop = ask(process, "", &line, &status);
    if (stop)
        return stop;
    int32_t value = 0;
    if (status == STATUS_OK && !number_parse_int(line, &value))
        status = STATUS_UNPARSABLE;
    give(process, REG_A0, status == STATUS_OK ? (uint32_t)value : 0);
    return give(process, REG_A1, (uint32_t)status);
}

static enum stop ask_for_real(struct process *process, bool single)
{
    struct text line;
    enum status status;
    enum stop stop = ask(process, "", &line, &status);
    if (stop)
        return stop;
    double value = 0;
    if (status == STATUS_OK && !number_parse_real(line, single, &value))
        status = STATUS_UNPARSABLE;
    give(process, REG_A1, (uint32_t)status);
    return single ? give(process, REG_F0, float_to_bits((float)value))
                  : give_double(process, value);
}

enum stop serve_float_dialog(struct process *process)
{
    return ask_for_real(process, true);
}

enum stop serve_double_dialog(struct process *process)
{
    return ask_for_real(process, false);
}

enum stop serve_string_dialog(struct process *process)
{
    struct text line;
    enum status status;
    enum stop stop = ask(process, "", &line, &status);
    if (!stop && status == STATUS_OK) {
        int32_t size = (int32_t)argument(process, REG_A2);
        struct buffer *bytes = scratch_text(process);
        text_to_guest(bytes, line, process->options.utf8_text);
        if (size <= 0 || bytes->size > (size_t)size - 1)
            status = STATUS_CUT_SHORT;
        stop = guest_write_line(process, argument(process, REG_A1), size, line);
    }
    return stop ? stop : give(process, REG_A1, (uint32_t)status);
}

enum stop serve_message_dialog(struct process *process)
{
    uint32_t kind = argument(process, REG_A1);
    if (kind > DIALOG_PLAIN)
        kind = DIALOG_PLAIN;
    enum stop stop = read_message(process);
    return stop ? stop : show(process, (enum dialog_kind)kind);
}

enum stop serve_show_int(struct process *process)
{
    enum stop stop = read_message(process);
    number_add_integer(&process->text, (int32_t)argument(process, REG_A1));
    return stop ? stop : show(process, DIALOG_INFORMATION);
}

enum stop serve_show_float(struct process *process)
{
    enum stop stop = read_message(process);
    number_add_float(&process->text, float_from_bits(argument(process, REG_F12)));
    return stop ? stop : show(process, DIALOG_INFORMATION);
}

enum stop serve_show_double(struct process *process)
{
    enum stop stop = read_message(process);
    number_add_double(&process->text, double_argument(process));
    return stop ? stop : show(process, DIALOG_INFORMATION);
}

enum stop serve_show_string(struct process *process)
{
    enum stop stop = read_message(process);
    stop = stop ? stop : guest_read_string(process, argument(process, REG_A1), &process->text);
    return stop ? stop : show(process, DIALOG_INFORMATION);
}
