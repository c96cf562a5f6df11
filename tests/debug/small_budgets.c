/* Part of phobos_refusing: a move comes back to its front end after every few steps. */
#include "debug/moves.h"

enum {
    MOST_STEPS = 7
};

/* A run whose requests keep being refused gets no ticks, so its front end must make them. */
static bool is_interrupted(const struct debugger *debugger)
{
    struct host *world = debugger->target.setup.world;
    struct reply ignored = {0};
    return world->serve(world, &(struct request){HOST_TICK}, &ignored) == STOP_INTERRUPTED;
}

/* The linker's --wrap gives these their names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
struct session_status __real_debugger_advance(struct debugger *debugger, uint64_t budget);
struct session_status __wrap_debugger_advance(struct debugger *debugger, uint64_t budget);

struct session_status __wrap_debugger_advance(struct debugger *debugger, uint64_t budget)
{
    static uint64_t advances;
    uint64_t few = 1 + advances++ % MOST_STEPS;
    struct session_status status = __real_debugger_advance(debugger, few < budget ? few : budget);
    if (status.stop != STOP_WAITING || !is_interrupted(debugger))
        return status;
    debugger_cancel_move(debugger);
    return __real_debugger_advance(debugger, 1);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
