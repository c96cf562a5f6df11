#include "debug/edits.h"

#include "debug/moves.h"
#include "system/devices/devices.h"

#include <inttypes.h>

/* Makes a change to `place`, already done, part of the present step. */
static void note_edit(struct debugger *debugger, struct place place, enum edit_kind kind)
{
    struct edit edit = {timeline_now(debugger->timeline), place, kind};
    debugger_forget_future(debugger);
    debugger_require(debugger,
                     timeline_edit(debugger->timeline) && VEC_PUSH(&debugger->edits, edit));
}

static enum refusal check_value(const struct debugger *debugger, struct place place,
                                struct value value, struct buffer *error)
{
    uint32_t size = value_type_size(place.type);
    int64_t number = value_integer(value);
    if (place.reg == REG_ZERO)
        return debugger_refuse(error, "$zero is always 0");
    if (!value_type_is_real(place.type) && value_type_is_real(value.type))
        return debugger_refuse(error, "that place holds a whole number; for the bits of a float, "
                                      "write *(float *)ADDRESS");
    if (place.reg == PLACE_PC && !machine_fetch(debugger_machine(debugger), (uint32_t)number)) {
        buffer_printf(error, "there is no instruction at 0x%08" PRIx32, (uint32_t)number);
        return REFUSAL_NO_INSTRUCTION;
    }
    if (size == 1 && (number < INT8_MIN || number > UINT8_MAX))
        return debugger_refuse(error, "%" PRId64 " does not fit in a byte", number);
    if (size == 2 && (number < INT16_MIN || number > UINT16_MAX))
        return debugger_refuse(error, "%" PRId64 " does not fit in a halfword", number);
    return REFUSAL_NONE;
}

/* A jump to where there is no code fails only after its delay slot. */
static void undo_crash(struct debugger *debugger)
{
    const struct progress *now = &debugger_machine(debugger)->now;
    bool jumped = !now->ended;
    debugger->selected_frame = 0;
    debugger_seek(debugger, now->steps - 1);
    if (jumped && now->in_delay_slot)
        debugger_seek(debugger, now->steps - 1);
}

/* After an edit a syscall starts afresh, so the checks and measures must forget its first try. */
static void undo_unfinished_syscall(struct debugger *debugger)
{
    if (debugger_machine(debugger)->resuming && !debugger->broken)
        debugger_seek(debugger, timeline_now(debugger->timeline));
}

static void write_value(struct debugger *debugger, struct place place, struct value value)
{
    if (!debugger_require(debugger, place_write(debugger_machine(debugger), place, value)))
        return;
    debugger->stranding.stop = STOP_NONE;
    struct range extent = place_extent(place);
    if (place.reg == REG_NONE) {
        session_assume_written(debugger->session, place.address, value_type_size(place.type));
    } else if (place.reg != PLACE_PC) {
        session_assume_set(debugger->session, (enum reg)extent.first);
        session_assume_set(debugger->session, (enum reg)extent.last);
    }
    note_edit(debugger, place, EDIT_VALUE);
}

enum refusal debugger_set(struct debugger *debugger, struct place place, struct value value,
                          struct buffer *error)
{
    struct machine *machine = debugger_machine(debugger);
    bool crashed = debugger_ended(debugger) == STOP_FAULT;
    enum refusal refusal = debugger_check_stopped(debugger, error);
    if (!refusal)
        refusal = check_value(debugger, place, value, error);
    if (!refusal && !crashed)
        refusal = debugger_check_alive(debugger, error);
    if (refusal || !debugger_require(debugger, changes_begin(&debugger->changes, machine)))
        return refusal;
    if (crashed && machine->now.steps > 0)
        undo_crash(debugger);
    undo_unfinished_syscall(debugger);
    place.count = 1;
    if (!debugger->broken)
        write_value(debugger, place, value);
    changes_end(&debugger->changes, machine);
    return REFUSAL_NONE;
}

bool debugger_has_keyboard(const struct debugger *debugger)
{
    const struct devices *devices = debugger_devices(debugger);
    return devices && devices->options.mmio;
}

enum refusal debugger_press_key(struct debugger *debugger, uint8_t key, struct buffer *error)
{
    const struct machine *machine = debugger_machine(debugger);
    enum refusal refusal = debugger_check_stopped(debugger, error);
    if (refusal)
        return refusal;
    if (!debugger_has_keyboard(debugger)) {
        buffer_add_string(error, "the keyboard is not connected");
        return REFUSAL_NO_KEYBOARD;
    }
    if (machine->now.ended) {
        buffer_add_string(error, "the program has ended");
        return REFUSAL_ENDED;
    }
    undo_unfinished_syscall(debugger);
    if (debugger->broken)
        return REFUSAL_NONE;
    devices_press(debugger_devices(debugger), key);
    struct place receiver =
        place_in_memory(machine->program->map.regions[REGION_MMIO].first, VALUE_WORD);
    receiver.count = 2; /* its control and its data */
    note_edit(debugger, receiver, EDIT_KEY);
    return REFUSAL_NONE;
}
