/* The prompt, with only the editing that the terminal itself gives a line. */
#include "terminal/debugger/prompt.h"

#include "platform/interrupt.h"

bool prompt_open(struct shell *shell)
{
    (void)shell;
    return true;
}

void prompt_close(struct shell *shell)
{
    (void)shell;
}

/* False at the input's end or at a signal. */
static bool read_line(struct buffer *line)
{
    buffer_truncate(line, 0);
    while (!text_ends_with_nocase(buffer_text(line), "\n")) {
        if (interrupt_pending())
            return false;
        if (interrupt_wait(STD_INPUT, WAIT_FOREVER) && !std_stream_read(line, 1))
            return false;
    }
    return true;
}

void prompt_converse(struct shell *shell)
{
    struct buffer line = {0};
    while (!shell->interpreter.quit) {
        std_stream_write(STD_OUTPUT, text_of(SHELL_PROMPT));
        if (read_line(&line)) {
            plain_execute(shell, buffer_text(&line));
        } else {
            shell->interpreter.quit = !interrupt_pending();
            buffer_add_char(&shell->interpreter.out, '\n');
            plain_show_results(shell);
        }
    }
    buffer_free(&line);
}
