/* Where keys come from: the script, and after it the Host. */
#include "system/devices/key_script.h"
#include "system/devices/mmio.h"

/* Whether the program looks for keys, and has dealt with the last one. */
static bool is_free(const struct devices *devices)
{
    bool keyboard = devices->state.keyboard_used, keypad = devices->state.lab.keypad_used;
    return (keyboard || keypad) && (!keyboard || keyboard_is_free(devices)) &&
           (!keypad || keypad_is_free(devices));
}

void devices_press(struct devices *devices, uint8_t key)
{
    if (devices->state.keyboard_used || !devices->state.lab.keypad_used)
        keyboard_press(devices, key);
    if (devices->state.lab.keypad_used)
        keypad_press(devices, key);
}

static void look_again_in(struct devices *devices, uint64_t steps)
{
    devices->state.key_step = mmio_machine(devices)->now.steps + steps;
}

static uint64_t usual_steps(const struct devices *devices)
{
    return devices->options.key_steps ? devices->options.key_steps : VIRTUAL_STEPS_PER_MS;
}

/* `rest` is the script after `event`. A key waits until the program is free, so none is lost. */
static enum stop play(struct devices *devices, struct key_event event, struct text rest)
{
    struct device_state *state = &devices->state;
    uint64_t now = process_virtual_steps(devices->process);
    uint64_t due = state->script_time + event.pause_ms * VIRTUAL_STEPS_PER_MS;
    look_again_in(devices, now < due ? due - now : usual_steps(devices));
    if (now < due || state->script_sleeps < event.pause_sleeps)
        return STOP_NONE;
    if (event.stop)
        return STOP_EXIT;
    if (is_free(devices)) {
        devices_press(devices, event.key);
        state->script_used = devices->options.keys.size - rest.size;
        state->script_time = now;
        state->script_sleeps = 0;
    }
    return STOP_NONE;
}

void keys_count_sleep(struct devices *devices)
{
    devices->state.script_sleeps += devices->state.script_used == 0 || is_free(devices);
}

static enum stop ask_host(struct process *process)
{
    struct devices *devices = process->devices;
    enum stop stop =
        process_ask(process, (struct request){HOST_POLL_KEY, .amount = is_free(devices)});
    if (stop)
        return stop;
    if (process->reply.bytes.size > 0)
        devices_press(devices, (uint8_t)process->reply.bytes.data[0]);
    if (process->reply.number > 0)
        look_again_in(devices, (uint64_t)process->reply.number);
    else
        look_again_in(devices, usual_steps(devices));
    return STOP_NONE;
}

enum stop keys_advance(struct devices *devices)
{
    struct device_state *state = &devices->state;
    struct text script = devices->options.keys;
    if (script.size > 0) {
        struct text rest = {script.data + state->script_used, script.size - state->script_used};
        struct key_event event;
        if (key_script_next(&rest, &event))
            return play(devices, event, rest);
    }
    if (devices->options.host_keys && (devices->options.asks_early || devices_listening(devices)))
        return process_exchange(devices->process, ask_host);
    state->key_step = NEVER;
    return STOP_NONE;
}
