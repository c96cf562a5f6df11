/* Part of phobos_refusing: a move comes back to its front end after every few steps. */
#include "debug/moves.h"

enum {
    MOST_STEPS = 7
};

/* The linker's --wrap gives these their names. NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
struct session_status __real_debugger_advance(struct debugger *debugger, uint64_t budget);
struct session_status __wrap_debugger_advance(struct debugger *debugger, uint64_t budget);

struct session_status __wrap_debugger_advance(struct debugger *debugger, uint64_t budget)
{
    static uint64_t advances;
    uint64_t few = 1 + advances++ % MOST_STEPS;
    return __real_debugger_advance(debugger, few < budget ? few : budget);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
