/* Digital Lab Sim: two seven-segment digits, a keypad of sixteen keys, and a timer. */
#include "system/devices/mmio.h"

enum {
    CAUSE_TIMER = 1 << 10,
    CAUSE_KEYPAD = 1 << 11,

    KEYPAD_ROWS = 4,
    ROW_BITS = 0x0f,

    /* The timer counts fetches from user text, and accesses to the four bytes that end with its
     * own. The store that starts it is the first. */
    TIMER_PERIOD = 31,
};

/* The number of the latest fetch from user text. */
static uint64_t fetches(const struct machine *machine)
{
    bool in_text = range_has(machine->program->map.regions[REGION_TEXT], machine->now.pc);
    return machine->now.steps - machine->now.steps_outside_text + in_text;
}

static void set_keypad_code(struct devices *devices, uint32_t code)
{
    mmio_set(devices, KEYPAD_CODE, (mmio_get(devices, KEYPAD_CODE) & ~0xffU) | code);
}

static void scan_keypad(struct devices *devices, uint8_t command)
{
    struct device_state *state = &devices->state;
    int8_t key = state->lab.key;
    state->lab.keypad_used = true;
    state->keypad_interrupts = command & ~ROW_BITS;
    state->scans = (uint8_t)(state->scans + (state->scans < KEYPAD_ROWS));
    bool found = key != KEYPAD_NO_KEY && (command & ROW_BITS) == 1 << key / 4;
    set_keypad_code(devices, found ? 1U << key / 4 | 16U << key % 4 : 0);
}

/* As in MARS, a load counts as storing the same value, and only an access's first byte counts. */
void lab_access(struct devices *devices, uint32_t offset, const struct access *access)
{
    struct device_state *state = &devices->state;
    uint8_t value = (uint8_t)access->value;
    state->lab.digits_used |= offset == RIGHT_DIGIT || offset == LEFT_DIGIT;
    if (offset == RIGHT_DIGIT)
        state->lab.right = value;
    else if (offset == LEFT_DIGIT)
        state->lab.left = value;
    else if (offset == KEYPAD_ROW)
        scan_keypad(devices, value);
    else
        state->timer_due = value ? fetches(mmio_machine(devices)) + TIMER_PERIOD : NEVER;
    if (state->timer_due != NEVER && state->timer_due > 0)
        state->timer_due--;
}

bool keypad_is_free(const struct devices *devices)
{
    const struct device_state *state = &devices->state;
    return state->keypad_interrupts ? mmio_can_interrupt(devices) : state->scans == KEYPAD_ROWS;
}

/* A key stays down, as it does after a click in MARS, until it or the space bar is pressed. */
void keypad_press(struct devices *devices, uint8_t key)
{
    static const char names[] = "0123456789abcdef";
    struct device_state *state = &devices->state;
    const char *name = key ? strchr(names, ascii_lower((char)key)) : NULL;
    if (!name && key != ' ')
        return;
    state->scans = 0;
    if (!name || name - names == state->lab.key) {
        state->lab.key = KEYPAD_NO_KEY;
        set_keypad_code(devices, 0);
        return;
    }
    state->lab.key = (int8_t)(name - names);
    if (state->keypad_interrupts && !mmio_in_handler(devices))
        machine_interrupt(mmio_machine(devices), CAUSE_KEYPAD);
}

void timer_advance(struct devices *devices)
{
    struct machine *machine = mmio_machine(devices);
    if (devices->state.timer_due == NEVER || fetches(machine) < devices->state.timer_due)
        return;
    /* An instruction that gives way to an interrupt is fetched, and counted, a second time. */
    bool interrupts = !mmio_in_handler(devices);
    devices->state.timer_due = fetches(machine) + TIMER_PERIOD - interrupts;
    if (interrupts)
        machine_interrupt(machine, CAUSE_TIMER);
}

/* The earliest that it can be due; time spent in the kernel makes it later. */
uint64_t timer_next_step(const struct devices *devices)
{
    const struct machine *machine = mmio_machine(devices);
    if (devices->state.timer_due == NEVER)
        return NEVER;
    uint64_t due = devices->state.timer_due, now = fetches(machine);
    return machine->now.steps + (due > now ? due - now : 0);
}

const char *devices_byte_register(const struct memory_map *map, uint32_t address)
{
    switch (address - map->regions[REGION_MMIO].first) {
    case RIGHT_DIGIT:
        return "the right digit";
    case LEFT_DIGIT:
        return "the left digit";
    case KEYPAD_ROW:
        return "the keypad's row";
    case TIMER_SWITCH:
        return "the timer's switch";
    case KEYPAD_CODE:
        return "the keypad's code";
    default:
        return NULL;
    }
}
