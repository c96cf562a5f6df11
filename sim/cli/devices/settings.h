/* The options for devices, and which devices they and a program call for. */
#ifndef PHOBOS_CLI_DEVICES_SETTINGS_H
#define PHOBOS_CLI_DEVICES_SETTINGS_H

#include "cli/options.h"
#include "system/devices/devices.h"

/* Speeds are in instructions a second. */
#define SPEED_UNSET UINT64_C(0)
#define SPEED_OF_MARS UINT64_C(1000000)
#define SPEED_UNLIMITED UINT64_MAX

struct device_settings {
    struct bitmap_settings bitmap;
    const char *screenshot;
    const char *keys;
    bool mmio, none;
    bool always_bitmap; /* a comment connects the display even without a terminal */
    uint32_t display_delay;
    uint64_t speed;
    struct buffer *copy; /* if set, gains the warning that is printed */
};

/* Sets the defaults, and adds the options that change them. Only `run` takes a screenshot. */
void devices_add_options(struct option_list *list, struct device_settings *settings);
void devices_add_screenshot_option(struct option_list *list, struct device_settings *settings);

static inline bool devices_speed_is_limited(const struct device_settings *settings)
{
    return settings->speed != SPEED_UNSET && settings->speed != SPEED_UNLIMITED;
}

/* The speed for a program that a person plays, or 0 for any. It was written for MARS's. */
uint64_t devices_playing_speed(const struct device_settings *settings);

/* Gives `process` the devices that the options ask for and, on a terminal, those that
 * the program may want. Returns the exit status. */
int devices_choose(const struct device_settings *settings, const struct program *program,
                   struct process_options *process);

#endif
