/* The prompt, with libedit's editing, history and completion. */
#include "terminal/debugger/prompt.h"

#include "platform/interrupt.h"

#include <histedit.h>
#include <unistd.h>
#include <wchar.h>

enum {
    HISTORY_LINES = 1000
};

bool prompt_open(struct shell *shell)
{
    shell->history = history_init();
    if (!shell->history)
        return false;
    history(shell->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(shell->history, &(HistEvent){0}, H_SETUNIQUE, 1);
    return true;
}

void prompt_close(struct shell *shell)
{
    if (shell->history)
        history_end(shell->history);
}

void shell_remember(struct shell *shell, const char *line)
{
    if (text_trim(text_of(line)).size > 0)
        history(shell->history, &(HistEvent){0}, H_ENTER, line);
}

static const char *prompt(EditLine *editor)
{
    (void)editor;
    return SHELL_PROMPT;
}

/* As libedit's own, but it misses no signal. Returns 1, 0 at the end, or -1 after a signal. */
static int read_key(EditLine *editor, wchar_t *key)
{
    for (mbstate_t state = {0};;) {
        char byte;
        if (interrupt_wait(STDIN_FILENO, WAIT_FOREVER) && !interrupt_pending()) {
            if (read(STDIN_FILENO, &byte, 1) != 1)
                return 0;
            size_t size = mbrtowc(key, &byte, 1, &state);
            if (size <= 1)
                return 1;
            if (size == (size_t)-1) /* not a character, so start again */
                state = (mbstate_t){0};
        } else if (interrupt_pending()) {
            return -1;
        } else { /* after Ctrl-Z, the shell has reset the terminal */
            el_set(editor, EL_PREP_TERM, 0);
            el_set(editor, EL_PREP_TERM, 1);
            el_set(editor, EL_REFRESH);
        }
    }
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct shell *shell;
    el_get(editor, EL_CLIENTDATA, &shell);
    const LineInfo *line = el_line(editor);
    struct text typed = {line->buffer, (size_t)(line->cursor - line->buffer)};
    struct buffer addition = {0};
    shell_complete(shell, typed, &addition);
    unsigned char result = CC_ERROR;
    if (addition.size > 0) {
        el_insertstr(editor, buffer_string(&addition));
        result = CC_REFRESH;
    } else if (shell->interpreter.out.size > 0) {
        shell->terminal.mid_line = true; /* the choices go below the prompt */
        plain_show_results(shell);
        result = CC_REDISPLAY;
    }
    buffer_free(&addition);
    return result;
}

void prompt_converse(struct shell *shell)
{
    EditLine *editor = el_init("phobos", stdin, stdout, stderr);
    if (!debugger_require(shell->interpreter.debugger, editor != NULL))
        return;
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, shell->history);
    el_set(editor, EL_CLIENTDATA, shell);
    el_wset(editor, EL_GETCFN, read_key);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", complete); /* el_set leaks these */
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    while (!shell->interpreter.quit) {
        int size;
        el_resize(editor);
        const char *line = el_gets(editor, &size);
        if (!line) {
            shell->interpreter.quit = !interrupt_pending();
            buffer_add_char(&shell->interpreter.out, '\n');
            plain_show_results(shell);
            continue;
        }
        shell_remember(shell, line);
        plain_execute(shell, text_of(line));
    }
    el_end(editor);
}
