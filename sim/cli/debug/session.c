#include "cli/debug/front_end.h"

#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/reference.h"

#include <locale.h>
#include <signal.h>
#include <unistd.h>

void debug_add_options(struct option_list *list, struct debug_session *session)
{
    const struct option options[] = {
        {"--plain", NULL, take_flag, &session->plain, "work line by line, not full-screen"},
        {"-x, --commands", "FILE", take_string, &session->script,
         "run the commands in FILE, up to any wrong one, and quit; with --plain, go on from there"},
    };
    options_add(list, "Debugging", options, COUNT_OF(options));
}

int debug_session_run(const struct debug_session *session)
{
    /* A locale that is asked for and not installed is all but certain to be a UTF-8 one. */
    if (!setlocale(LC_CTYPE, ""))
        setlocale(LC_CTYPE, "C.UTF-8");
    interrupt_catch();
    bool on_screen =
        !session->plain && !session->script && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    int status = on_screen ? screen_run(session) : NO_SCREEN;
    if (status != NO_SCREEN)
        return status;
    if (on_screen)
        complain(EXIT_OK, "this terminal cannot show the full screen (see TERM), so the debugger "
                          "works line by line");
    return plain_run(session);
}

bool session_open(const struct debug_session *session, struct host *host, bool typed,
                  struct interpreter *interpreter)
{
    struct debug_target target = session->target;
    if (target.setup.world) {
        target.setup.viewer = host;
    } else {
        target.setup.world = host;
        target.setup.typed = typed;
    }
    interpreter->debugger = debugger_new(&target);
    interpreter->look_up = reference_add;
    if (session->warnings && interpreter->has_screen)
        buffer_add_string(&interpreter->out, session->warnings);
    if (session->greeting)
        buffer_add_string(&interpreter->out, session->greeting);
    return interpreter->debugger != NULL;
}

int session_close(struct interpreter *interpreter)
{
    bool whole = interpreter->debugger && !interpreter->debugger->broken;
    debugger_free(interpreter->debugger);
    interpreter_close(interpreter);
    return !whole                ? complain_no_memory()
           : session_is_killed() ? 128 + interrupt_pending()
                                 : EXIT_OK;
}

bool session_is_killed(void)
{
    if (interrupt_pending() == SIGINT)
        interrupt_clear();
    return interrupt_pending();
}
