#include "cli/devices/settings.h"

#include "cli/output.h"
#include "system/devices/key_script.h"

#include <unistd.h>

enum {
    MAX_DISPLAY_DELAY = 1000000,
    KEY_CHANCES_PER_SECOND = 100, /* at least, however low the speed */
};

#define MAX_SPEED UINT64_C(1000000000000)

static const char *take_extent(void *extent, char **values)
{
    return extent_parse(text_of(values[0]), extent) ? NULL
                                                    : "a size in pixels, such as 8 or 512x256";
}

static const char *take_base(void *bitmap_settings, char **values)
{
    struct bitmap_settings *bitmap = bitmap_settings;
    bitmap->has_base = bitmap_base_parse(text_of(values[0]), &bitmap->base);
    return bitmap->has_base ? NULL
                            : "an address such as 0x10008000, or gp, global, static, heap or mmio";
}

/* Insisting on the name keeps a slip from overwriting a source file. */
static const char *take_png_name(void *path, char **values)
{
    bool fits = text_ends_with_nocase(text_of(values[0]), ".png") || strcmp(values[0], "-") == 0;
    return fits ? take_string(path, values) : "a file name that ends in .png";
}

static const char *take_delay(void *delay, char **values)
{
    uint64_t value;
    if (!parse_number(values[0], &value) || value < 1 || value > MAX_DISPLAY_DELAY)
        return "a number from 1 to 1000000";
    *(uint32_t *)delay = (uint32_t)value;
    return NULL;
}

static const char *take_speed(void *where, char **values)
{
    uint64_t *speed = where;
    if (strcmp(values[0], "mars") == 0)
        *speed = SPEED_OF_MARS;
    else if (strcmp(values[0], "max") == 0)
        *speed = SPEED_UNLIMITED;
    else if (!parse_number(values[0], speed) || *speed == 0 || *speed > MAX_SPEED)
        return "a number of instructions a second, or mars or max";
    return NULL;
}

void devices_add_options(struct option_list *list, struct device_settings *settings)
{
    *settings = (struct device_settings){0};
    const struct option options[] = {
        {"--bitmap", "WxH", take_extent, &settings->bitmap.display,
         "connect the Bitmap Display, of this size in pixels (on a terminal, a comment that gives "
         "its settings is enough)"},
        {"--bitmap-unit", "WxH", take_extent, &settings->bitmap.unit,
         "the pixels that one word colours, such as 8 or 4x8"},
        {"--bitmap-base", "ADDRESS", take_base, &settings->bitmap,
         "its first word: an address, or gp, global, static, heap or mmio"},
        {"--mmio", NULL, take_flag, &settings->mmio,
         "connect the Keyboard and Display and Digital Lab Sim even without a terminal"},
        {"--keys", "SCRIPT", take_string, &settings->keys,
         "connect them and press these keys, such as 's<2s>aad<500ms><stop>'"},
        {"--display-delay", "N", take_delay, &settings->display_delay,
         "the instructions that the MMIO display takes for a character (5)"},
        {"--speed", "N", take_speed, &settings->speed,
         "run at most N instructions a second, or mars (a million, as a game on a terminal does) "
         "or max"},
        {"--no-devices", NULL, take_flag, &settings->none,
         "connect only the devices that options name"},
    };
    options_add(list, "Devices", options, COUNT_OF(options));
}

void devices_add_screenshot_option(struct option_list *list, struct device_settings *settings)
{
    options_add(list, NULL,
                &(struct option){"--screenshot", "FILE.png", take_png_name, &settings->screenshot,
                                 "save the Bitmap Display as a PNG file when the run ends"},
                1);
}

uint64_t devices_playing_speed(const struct device_settings *settings)
{
    uint64_t speed = settings->speed;
    return speed == SPEED_UNSET ? SPEED_OF_MARS : speed == SPEED_UNLIMITED ? 0 : speed;
}

static int choose_bitmap(const struct device_settings *settings, const struct program *program,
                         bool automatic, struct device_options *chosen)
{
    struct bitmap_settings *bitmap = &chosen->bitmap;
    *bitmap = settings->bitmap;
    bool asked =
        bitmap->display.width || bitmap->unit.width || bitmap->has_base || settings->screenshot;
    if (!asked && !automatic)
        return EXIT_OK;
    if (!bitmap_settings_complete(bitmap, program) && !asked)
        return EXIT_OK;
    const char *problem = bitmap_settings_problem(bitmap, &program->map);
    chosen->has_bitmap = !problem;
    if (!problem)
        return EXIT_OK;
    struct buffer text = {0};
    buffer_printf(&text,
                  "cannot connect a Bitmap Display of %ux%u pixels in units of %ux%u at 0x%08x: %s",
                  bitmap->display.width, bitmap->display.height, bitmap->unit.width,
                  bitmap->unit.height, bitmap->base, problem);
    int status = complain(asked ? EXIT_USAGE : EXIT_OK, "%s", buffer_string(&text));
    if (settings->copy)
        buffer_printf(settings->copy, "warning: %s\n", buffer_string(&text));
    buffer_free(&text);
    return status;
}

static int check_keys(struct text keys)
{
    struct buffer problem = {0};
    int status = key_script_check(keys, &problem)
                     ? EXIT_OK
                     : complain(EXIT_USAGE, "--keys: %s", buffer_string(&problem));
    buffer_free(&problem);
    return status;
}

int devices_choose(const struct device_settings *settings, const struct program *program,
                   struct process_options *process)
{
    struct device_options *chosen = &process->devices;
    bool watching = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool automatic = watching && !settings->none;
    int status = choose_bitmap(settings, program,
                               automatic || (settings->always_bitmap && !settings->none), chosen);
    if (chosen->has_bitmap && range_has(program->map.regions[REGION_MMIO], chosen->bitmap.base))
        automatic = false; /* its pixels would be taken for commands */

    chosen->keys = text_of(settings->keys ? settings->keys : "");
    chosen->mmio = automatic || settings->mmio || settings->keys || settings->display_delay;
    chosen->host_keys = watching || settings->mmio;
    chosen->display_delay = settings->display_delay;
    uint64_t key_steps = settings->speed / KEY_CHANCES_PER_SECOND + 1;
    if (settings->speed != SPEED_UNSET && key_steps < VIRTUAL_STEPS_PER_MS)
        chosen->key_steps = (uint32_t)key_steps;
    return status ? status : check_keys(chosen->keys);
}
