/* The commands for devices. */
#include "system/devices/devices.h"
#include "debug/commands/handlers.h"
#include "system/devices/key_script.h"

#include <inttypes.h>

bool do_key(struct interpreter *interpreter, struct text arguments)
{
    struct debugger *debugger = interpreter->debugger;
    struct devices *devices = debugger_devices(debugger);
    struct machine *machine = debugger_machine(debugger);
    struct key_event event;
    if (!devices || !devices->options.mmio)
        return refuse(interpreter, "the keyboard is not connected; start phobos with --mmio");
    if (!key_script_next(&arguments, &event) || arguments.size > 0 || event.stop ||
        event.pause_ms || event.pause_sleeps)
        return refuse(interpreter, "give one key, as in 'key a', 'key <space>' or 'key <enter>'");
    if (machine->now.ended)
        return refuse(interpreter, "the program has ended; go back first, or 'start' again");

    devices_press(devices, event.key);
    struct place receiver =
        place_in_memory(machine->program->map.regions[REGION_MMIO].first, VALUE_WORD);
    receiver.count = 2; /* its control and its data */
    debugger_note_edit(debugger, receiver, "key");
    buffer_printf(&interpreter->out, "Pressed key %d%s.\n", event.key,
                  machine->now.interrupt ? ", and an interrupt comes next" : "");
    return true;
}

static bool show_unit(struct interpreter *interpreter, struct text arguments,
                      const struct picture *picture, uint32_t base)
{
    uint64_t x, y;
    bool known = words_parse_number(words_take_name(&arguments), &x);
    words_take_symbol(&arguments, ",");
    if (!known || !words_parse_number(text_trim(arguments), &y) || x >= picture->width ||
        y >= picture->height)
        return refuse(interpreter, "give a column below %" PRIu32 " and a row below %" PRIu32,
                      picture->width, picture->height);
    buffer_printf(&interpreter->out,
                  "Column %" PRIu64 ", row %" PRIu64 " is #%06" PRIx32 ", at 0x%08" PRIx64 ".\n", x,
                  y, picture_at(picture, (uint32_t)x, (uint32_t)y),
                  base + (y * picture->width + x) * 4);
    return true;
}

static bool show_bitmap(struct interpreter *interpreter, struct text arguments,
                        const struct bitmap *bitmap)
{
    struct picture picture = {0};
    bool accepted = true;
    if (!bitmap_read(bitmap, &picture))
        interpreter->out.failed = true;
    else if (arguments.size > 0)
        accepted = show_unit(interpreter, arguments, &picture, bitmap->settings.base);
    else
        picture_spell(&interpreter->out, &picture, 1);
    picture_free(&picture);
    return accepted;
}

bool do_screen(struct interpreter *interpreter, struct text arguments)
{
    const struct devices *devices = debugger_devices(interpreter->debugger);
    bool has_lab = devices && arguments.size == 0 && lab_is_used(&devices->state.lab);
    for (int row = 0; has_lab && row < LAB_VIEW_ROWS; row++) {
        lab_draw_row(&interpreter->out, &devices->state.lab, row);
        buffer_add_char(&interpreter->out, '\n');
    }
    if (devices && devices->bitmap)
        return show_bitmap(interpreter, arguments, devices->bitmap);
    return has_lab ||
           refuse(interpreter, "no Bitmap Display is connected; start phobos with --bitmap WxH");
}
