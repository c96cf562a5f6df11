#include "terminal/debugger/front_end_parts.h"

#include "platform/interrupt.h"
#include "terminal/complain.h"

#include <locale.h>
#include <signal.h>
#include <unistd.h>

int front_end_run(const struct front_end *front_end)
{
    /* A locale that is asked for and not installed is all but certain to be a UTF-8 one. */
    if (!setlocale(LC_CTYPE, ""))
        setlocale(LC_CTYPE, "C.UTF-8");
    interrupt_catch();
    bool on_screen =
        !front_end->plain && !front_end->script && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    int status = on_screen ? screen_run(front_end) : NO_SCREEN;
    if (status != NO_SCREEN)
        return status;
    if (on_screen)
        complain(EXIT_OK, "this terminal cannot show the full screen (see TERM), so the debugger "
                          "works line by line");
    return plain_run(front_end);
}

bool front_end_open(const struct front_end *front_end, struct host *host, bool typed,
                    struct interpreter *interpreter)
{
    struct debug_target target = front_end->target;
    if (target.setup.world) {
        target.setup.viewer = host;
    } else {
        target.setup.world = host;
        target.setup.typed = typed;
    }
    interpreter->debugger = debugger_new(&target);
    interpreter->look_up = front_end->look_up;
    if (front_end->warnings && interpreter->has_screen)
        buffer_add_string(&interpreter->out, front_end->warnings);
    if (front_end->greeting)
        buffer_add_string(&interpreter->out, front_end->greeting);
    return interpreter->debugger != NULL;
}

int front_end_close(struct interpreter *interpreter)
{
    bool whole = interpreter->debugger && !interpreter->debugger->broken;
    debugger_free(interpreter->debugger);
    interpreter_close(interpreter);
    return !whole                  ? complain_no_memory()
           : front_end_is_killed() ? 128 + interrupt_pending()
                                   : EXIT_OK;
}

bool front_end_is_killed(void)
{
    if (interrupt_pending() == SIGINT)
        interrupt_clear();
    return interrupt_pending();
}
