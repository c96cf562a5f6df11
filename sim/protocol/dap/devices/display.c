#include "protocol/dap/arguments.h"

#include "analysis/explain/unseen_picture.h"
#include "protocol/dap/base64.h"
#include "protocol/json_settings.h"
#include "system/devices/devices.h"

#include <inttypes.h>

void dap_display_free(struct dap_display *display)
{
    picture_free(&display->picture);
    picture_free(&display->spare);
}

/* Its settings */

/* Takes what `given` says of the display, and the rest from the program's comment. Returns why that
 * cannot be shown, changing nothing, or NULL. */
static const char *set_up(struct dap_display *display, const struct settings *given,
                          const struct program *program)
{
    struct bitmap_settings settings = {given->bitmap, given->bitmap_unit, given->bitmap_base,
                                       given->given.bitmap_base};
    bool described = bitmap_settings_complete(&settings, program) && !given->no_devices;
    bool asked_for = given->given.bitmap || given->given.bitmap_unit || given->given.bitmap_base;
    const char *problem = bitmap_settings_problem(&settings, &program->map);
    if (asked_for && problem)
        return problem;

    display->settings = settings;
    display->guessed_step = 0;
    if (asked_for)
        display->source = DISPLAY_SETTINGS;
    else if (described && !problem)
        display->source = DISPLAY_COMMENT;
    else
        display->source = DISPLAY_NONE;
    return NULL;
}

static struct dap_display *display_of(struct adapter *adapter)
{
    struct dap_display *display = &adapter->devices.display;
    const struct session_setup *setup = &adapter->debugger->target.setup;
    if (display->source == DISPLAY_UNKNOWN)
        set_up(display, &setup->settings, setup->program);
    return display;
}

bool dap_set_display(struct adapter *adapter, json_t *arguments)
{
    struct settings given = settings_default();
    struct arena arena = {0};
    bool valid =
        json_read_settings(&given, arguments, OTHER_MEMBERS_REFUSED, &arena, &adapter->error);
    if (valid) {
        const char *problem = set_up(display_of(adapter), &given, adapter->launch.program);
        valid = !problem || dap_fail(adapter, "%s", problem);
    }
    arena_free(&arena);
    if (valid)
        dap_devices_show_again(adapter);
    return valid;
}

/* A guess gets better as more is drawn. While the program is busy, each waits for the run to grow
 * by a quarter, so that all of them cost next to nothing. */
static void guess(struct adapter *adapter, struct dap_display *display)
{
    const struct debugger *debugger = adapter->debugger;
    uint64_t now = timeline_now(debugger->timeline), due = display->guessed_step;
    if (adapter->run.moving && !adapter->run.needs_input)
        due += due / 4;
    if (now <= due || debugger->target.setup.settings.no_devices)
        return;
    display->guessed_step = now;
    struct bitmap_settings guessed;
    if (!unseen_picture_guess(session_process(debugger->session), &guessed))
        return;

    /* A program that has just cleared its picture has not made it smaller. */
    struct extent old = bitmap_grid(&display->settings), new = bitmap_grid(&guessed);
    if (display->source == DISPLAY_GUESS && new.width *new.height < old.width * old.height)
        return;
    display->source = DISPLAY_GUESS;
    display->settings = guessed;
}

/* Its picture */

static bool shows_the_same(const struct bitmap_settings *a, const struct bitmap_settings *b)
{
    struct extent grid = bitmap_grid(a), other = bitmap_grid(b);
    return a->base == b->base && grid.width == other.width && grid.height == other.height;
}

static bool read_picture(const struct debugger *debugger, const struct bitmap_settings *settings,
                         struct picture *picture)
{
    const struct devices *devices = debugger_devices(debugger);
    if (devices && devices->bitmap && shows_the_same(&devices->bitmap->settings, settings))
        return bitmap_read(devices->bitmap, picture);
    return bitmap_read_unconnected(debugger_machine(debugger), settings, picture);
}

bool dap_display_update(struct adapter *adapter)
{
    struct dap_display *display = display_of(adapter);
    if (display->source == DISPLAY_NONE || display->source == DISPLAY_GUESS)
        guess(adapter, display);
    if (display->source == DISPLAY_NONE) {
        picture_free(&display->picture);
        return false;
    }
    struct picture *read = &display->spare;
    if (!dap_require(adapter, read_picture(adapter->debugger, &display->settings, read)) ||
        picture_equal(read, &display->picture))
        return false;
    struct picture old = display->picture;
    display->picture = *read;
    display->spare = old;
    display->drawn = display->drawn || !picture_is_black(&display->picture);
    return true;
}

/* Red, green, blue and alpha for each unit. */
static json_t *pixels_of(struct adapter *adapter, const struct picture *picture)
{
    struct buffer pixels = {0};
    uint8_t *next = (uint8_t *)buffer_extend(&pixels, picture->colours.count * 4);
    if (!next)
        return NULL;
    VEC_EACH(const uint32_t, colour, &picture->colours) {
        *next++ = (uint8_t)(*colour >> 16);
        *next++ = (uint8_t)(*colour >> 8);
        *next++ = (uint8_t)*colour;
        *next++ = UINT8_MAX;
    }
    json_t *json;
    if (adapter->server.surroundings->carries_bytes) {
        json = server_attach(&adapter->server, buffer_text(&pixels));
    } else {
        struct buffer text = {0};
        base64_add(&text, buffer_text(&pixels));
        json = json_of_buffer(&text);
    }
    buffer_free(&pixels);
    return json;
}

json_t *dap_display_picture(struct adapter *adapter)
{
    const struct picture *picture = &adapter->devices.display.picture;
    return json_pack("{si si so}", "width", (int)picture->width, "height", (int)picture->height,
                     "pixels", pixels_of(adapter, picture));
}

/* Describing it */

static json_t *describe_extent(struct extent extent)
{
    return json_pack("{si si}", "width", (int)extent.width, "height", (int)extent.height);
}

static json_t *describe_bases(void)
{
    json_t *bases = json_object();
    for (size_t i = 0; i < BITMAP_BASE_COUNT; i++) {
        struct bitmap_base base = bitmap_base_at(i);
        if (json_object_set_new(bases, base.name, dap_reference_to(base.address)) != 0) {
            json_decref(bases);
            return NULL;
        }
    }
    return bases;
}

json_t *dap_display_describe(struct adapter *adapter)
{
    static const char *const sources[] = {
        [DISPLAY_NONE] = "none",
        [DISPLAY_GUESS] = "guess",
        [DISPLAY_COMMENT] = "comment",
        [DISPLAY_SETTINGS] = "settings",
    };
    const struct dap_display *display = display_of(adapter);
    const struct bitmap_settings *settings = &display->settings;
    return json_pack("{ss sb so so so so so}", "source", sources[display->source], "drawn",
                     display->drawn, "size", describe_extent(settings->display), "unit",
                     describe_extent(settings->unit), "grid",
                     describe_extent(bitmap_grid(settings)), "base",
                     dap_reference_to(settings->base), "bases", describe_bases());
}

bool dap_unit(struct adapter *adapter, json_t *arguments)
{
    const struct dap_display *display = display_of(adapter);
    if (display->source == DISPLAY_NONE)
        return dap_fail(adapter, "no Bitmap Display is connected");
    struct extent grid = bitmap_grid(&display->settings);
    int64_t column = dap_integer(adapter, arguments, "column", 0, grid.width - 1);
    int64_t row = dap_integer(adapter, arguments, "row", 0, grid.height - 1);
    if (dap_failed(adapter))
        return false;
    int64_t address = display->settings.base + (row * grid.width + column) * 4;
    if (address > UINT32_MAX)
        return dap_fail(adapter, "that unit lies past the end of memory");
    return dap_respond(adapter,
                       json_pack("{so so}", "address", dap_reference_to((uint32_t)address),
                                 "expression", json_sprintf("*(int *)0x%08" PRIx64, address)));
}
