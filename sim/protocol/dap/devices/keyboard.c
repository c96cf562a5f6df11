/* Keys that are pressed in the client's pane. */
#include "protocol/dap/arguments.h"

#include "debug/edits.h"
#include "protocol/dap/history.h"
#include "support/utf8.h"

/* The keys that MARS's tool passes on and that are no character, by the names that browsers use. */
static const struct {
    const char *name;
    uint8_t code;
} named_keys[] = {
    {"Enter", '\n'}, {"Backspace", '\b'}, {"Tab", '\t'}, {"Escape", 27}, {"Delete", 127}};

/* As in MARS, a character arrives as the low byte of its code. */
static bool find_code(struct text name, uint8_t *code)
{
    uint32_t character;
    if (name.size > 0 && utf8_decode(name, &character) == name.size) {
        *code = (uint8_t)character;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (text_is(name, named_keys[i].name)) {
            *code = named_keys[i].code;
            return true;
        }
    }
    return false;
}

static bool press_now(struct adapter *adapter, uint8_t code)
{
    if (debugger_press_key(adapter->debugger, code, &adapter->error))
        return false;
    dap_devices_show(adapter, true);
    if (adapter->client.hears_invalidated)
        dap_event(adapter, "invalidated", json_pack("{s[s]}", "areas", "variables"));
    return true;
}

bool dap_key(struct adapter *adapter, json_t *arguments)
{
    struct text name = dap_string(adapter, arguments, "key");
    bool held = dap_flag(adapter, arguments, "repeat", false);
    uint8_t code;
    if (dap_failed(adapter))
        return false;
    if (!find_code(name, &code))
        return dap_fail(adapter, "as in MARS, only keys that type a character reach the program");
    if (!debugger_has_keyboard(adapter->debugger))
        return dap_fail(adapter, "the keyboard is not connected");
    if (!adapter->run.moving)
        return held || press_now(adapter, code);
    if (dap_history_replays_input(adapter)) {
        dap_event(adapter, "phobos/inputIgnored", json_object());
        return dap_fail(adapter, "the run is replaying the keys that you pressed before");
    }

    struct key_queue *keys = &adapter->devices.keys;
    key_queue_press(keys, code, held, dap_world_clock(&adapter->world));
    return dap_require(adapter, !keys->waiting.failed);
}

bool dap_devices_read_key(struct adapter *adapter, const struct request *request,
                          struct reply *reply)
{
    uint32_t code;
    if (!adapter->devices.shown || !key_queue_poll(&adapter->devices.keys, request->amount > 0,
                                                   dap_world_clock(&adapter->world), &code))
        return false;
    buffer_add_char(&reply->bytes, (char)code);
    return true;
}
