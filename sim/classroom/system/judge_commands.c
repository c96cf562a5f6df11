#include "classroom/system/judge_commands.h"

#include "platform/child.h"

#include <stdlib.h>

static void *start(const char *const words[], size_t count, const char *folder)
{
    struct child *child = malloc(sizeof *child);
    if (child && child_start_command(child, words, count, folder))
        return child;
    free(child);
    return NULL;
}

static enum judge_state exchange(void *command, struct text *message, struct buffer *out,
                                 int timeout_ms)
{
    static const enum judge_state states[] = {
        [CHILD_ACTIVE] = JUDGE_ACTIVE,
        [CHILD_CLOSED] = JUDGE_ENDED,
        [CHILD_SILENT] = JUDGE_SILENT,
    };
    return states[child_exchange(command, message, out, timeout_ms)];
}

static void stop(void *command)
{
    child_kill(command);
    free(command);
}

const struct judge_commands judge_commands_of_system = {start, exchange, stop};
