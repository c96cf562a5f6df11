#include "terminal/debugger/live_keys.h"

#include "platform/interrupt.h"
#include "platform/monotonic.h"
#include "support/utf8.h"
#include "system/devices/devices.h"
#include "terminal/debugger/canvas.h"

enum {
    SHORTEST_WAIT_MS = 10
};

/* What came during a sleep arrives all at once, and a key that was held down then counts once. */
static void take_typing(struct typing *typing, bool slept)
{
    struct buffer typed = {0};
    for (int key, last = PRESSED_NOTHING; (key = canvas_key(0)) >= 0; last = key) {
        if (key < PRESSED_UP && !(slept && key == last))
            utf8_add(&typed, (uint32_t)key);
    }
    typing_add(typing, buffer_text(&typed), true, monotonic_ms());
    buffer_free(&typed);
}

void live_keys_poll(struct live_keys *keys, const struct process *process,
                    const struct request *request, struct reply *reply)
{
    uint64_t steps = process->machine->now.steps;
    bool slept = process->state.slept_ms != keys->slept_ms;
    keys->slept_ms = process->state.slept_ms;

    /* After a sleep, or a jump through history, there is nothing to catch up with or wait out. */
    if (slept || steps - keys->pace.steps > VIRTUAL_STEPS_PER_MS)
        pace_resume(&keys->pace, steps, monotonic_us());
    int64_t wait_ms = (pace_due_us(&keys->pace, steps, monotonic_us()) - monotonic_us()) / 1000;
    if (wait_ms >= SHORTEST_WAIT_MS)
        interrupt_wait(-1, wait_ms);

    if (!devices_listening(process->devices))
        return;
    take_typing(&keys->typing, slept);
    uint32_t code;
    if (typing_poll(&keys->typing, request->amount > 0, monotonic_ms(), &code))
        buffer_add_char(&reply->bytes, (char)code);
}
