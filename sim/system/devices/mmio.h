/* What the files of the memory-mapped devices share. Each device hears of accesses to its
 * registers, does in `advance` what has fallen due, and says at which step it next has work. */
#ifndef PHOBOS_SYSTEM_DEVICES_MMIO_H
#define PHOBOS_SYSTEM_DEVICES_MMIO_H

#include "system/devices/devices.h"

#define NEVER UINT64_MAX

/* Offsets from the start of the MMIO region. */
enum mmio_register {
    RECEIVER_CONTROL = 0x00,
    RECEIVER_DATA = 0x04,
    TRANSMITTER_CONTROL = 0x08,
    TRANSMITTER_DATA = 0x0c,
    RIGHT_DIGIT = 0x10,
    LEFT_DIGIT = 0x11,
    KEYPAD_ROW = 0x12,
    TIMER_SWITCH = 0x13,
    KEYPAD_CODE = 0x14,
};

static inline struct machine *mmio_machine(const struct devices *devices)
{
    return devices->process->machine;
}

static inline bool mmio_in_handler(const struct devices *devices)
{
    return mmio_machine(devices)->reg[REG_STATUS] & STATUS_IN_HANDLER;
}

/* Whether an interrupt raised now would be neither lost nor the loss of another. */
static inline bool mmio_can_interrupt(const struct devices *devices)
{
    return !mmio_in_handler(devices) && !mmio_machine(devices)->now.interrupt;
}

/* A register's word, unseen by observers. Running out of memory ends the program. */
uint32_t mmio_get(const struct devices *devices, enum mmio_register offset);
void mmio_set(struct devices *devices, enum mmio_register offset, uint32_t word);

/* keyboard.c: the Keyboard and Display. */
void keyboard_connect(struct devices *devices);
void keyboard_access(struct devices *devices, uint32_t offset, const struct access *access);
bool keyboard_is_free(const struct devices *devices);
void keyboard_press(struct devices *devices, uint8_t key);
enum stop display_advance(struct devices *devices);
uint64_t display_next_step(const struct devices *devices);

/* lab.c: Digital Lab Sim. */
void lab_access(struct devices *devices, uint32_t offset, const struct access *access);
bool keypad_is_free(const struct devices *devices);
void keypad_press(struct devices *devices, uint8_t key);
void timer_advance(struct devices *devices);
uint64_t timer_next_step(const struct devices *devices);

/* keys.c: where keys come from. */
void keys_count_sleep(struct devices *devices);
enum stop keys_advance(struct devices *devices);

#endif
