/* The Keyboard and Display: a receiver and a transmitter, each a control and a data register. */
#include "system/devices/mmio.h"
#include "system/services.h"

#include <inttypes.h>

enum {
    READY = 1 << 0,
    INTERRUPT_ENABLED = 1 << 1,

    CAUSE_KEYBOARD = 1 << 8,
    CAUSE_DISPLAY = 1 << 9,

    DEFAULT_DELAY = 5,
    MOVE_CURSOR = 7,
    CLEAR_DISPLAY = 12,
};

static bool wants_interrupts(const struct devices *devices, enum mmio_register control)
{
    return mmio_get(devices, control) & INTERRUPT_ENABLED &&
           mmio_machine(devices)->reg[REG_STATUS] & STATUS_INTERRUPTS_ON;
}

static void set_ready(struct devices *devices, enum mmio_register control, uint32_t cause_bit)
{
    const struct dialect *dialect = mmio_machine(devices)->program->dialect;
    if (dialect->keyboard_cause)
        cause_bit = control == RECEIVER_CONTROL ? dialect->keyboard_cause : dialect->display_cause;
    mmio_set(devices, control, mmio_get(devices, control) | READY);
    if (wants_interrupts(devices, control) && !mmio_in_handler(devices))
        machine_interrupt(mmio_machine(devices), cause_bit);
}

static void clear_ready(struct devices *devices, enum mmio_register control)
{
    mmio_set(devices, control, mmio_get(devices, control) & INTERRUPT_ENABLED);
}

void keyboard_connect(struct devices *devices)
{
    mmio_set(devices, TRANSMITTER_CONTROL, READY);
}

void keyboard_access(struct devices *devices, uint32_t offset, const struct access *access)
{
    struct device_state *state = &devices->state;
    state->keyboard_used |= offset < TRANSMITTER_CONTROL;
    if (offset == RECEIVER_DATA && !access->store)
        clear_ready(devices, RECEIVER_CONTROL);
    if (offset == TRANSMITTER_DATA && access->store &&
        mmio_get(devices, TRANSMITTER_CONTROL) & READY) {
        clear_ready(devices, TRANSMITTER_CONTROL);
        uint32_t delay = devices->options.display_delay;
        state->ready_step = mmio_machine(devices)->now.steps + (delay ? delay : DEFAULT_DELAY);
        state->transmitted = access->value;
        state->unprinted = true;
    }
}

bool keyboard_is_free(const struct devices *devices)
{
    return wants_interrupts(devices, RECEIVER_CONTROL)
               ? mmio_can_interrupt(devices)
               : !(mmio_get(devices, RECEIVER_CONTROL) & READY);
}

void keyboard_press(struct devices *devices, uint8_t key)
{
    mmio_set(devices, RECEIVER_DATA, key);
    set_ready(devices, RECEIVER_CONTROL, CAUSE_KEYBOARD);
}

/* The display is the console, where its two commands become a terminal's. */
static enum stop print_transmitted(struct process *process)
{
    uint32_t word = process->devices->state.transmitted;
    struct buffer *text = scratch_text(process);
    if ((word & 0xff) == CLEAR_DISPLAY)
        buffer_add_string(text, "\033[H\033[2J");
    else if ((word & 0xff) == MOVE_CURSOR)
        buffer_printf(text, "\033[%" PRIu32 ";%" PRIu32 "H", (word >> 8 & 0xfff) + 1,
                      (word >> 20) + 1);
    else
        buffer_add_char(text, (char)word);
    return text->failed ? STOP_NO_MEMORY : console_print(process, buffer_text(text));
}

enum stop display_advance(struct devices *devices)
{
    struct device_state *state = &devices->state;
    enum stop stop =
        state->unprinted ? process_exchange(devices->process, print_transmitted) : STOP_NONE;
    if (stop)
        return stop;
    state->unprinted = false;
    if (mmio_machine(devices)->now.steps >= state->ready_step) {
        state->ready_step = NEVER;
        set_ready(devices, TRANSMITTER_CONTROL, CAUSE_DISPLAY);
    }
    return STOP_NONE;
}

uint64_t display_next_step(const struct devices *devices)
{
    return devices->state.unprinted ? mmio_machine(devices)->now.steps : devices->state.ready_step;
}
