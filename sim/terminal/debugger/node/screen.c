#include "terminal/debugger/shell.h"

const char *debug_screen_run(struct shell *shell)
{
    (void)shell;
    return "only the native phobos has the full screen";
}
