#include "system/devices/key_script.h"

#include "support/utf8.h"

enum {
    MAX_PAUSE_DIGITS = 9,
    MAX_QUOTED_BYTES = 20,
};

static bool add_pause(struct text name, struct key_event *event)
{
    size_t digits = 0;
    uint64_t count = 0;
    for (; digits < name.size && name.data[digits] >= '0' && name.data[digits] <= '9'; digits++)
        count = count * 10 + (uint64_t)(name.data[digits] - '0');
    struct text unit = text_trim((struct text){name.data + digits, name.size - digits});
    if (digits == 0 || digits > MAX_PAUSE_DIGITS)
        return false;
    if (text_is(unit, "ms"))
        event->pause_ms += count;
    else if (text_is(unit, "s"))
        event->pause_ms += count * 1000;
    else if (text_is(unit, "sleep") || text_is(unit, "sleeps"))
        event->pause_sleeps += count;
    else
        return false;
    return true;
}

static bool parse_name(struct text name, struct key_event *event)
{
    static const struct {
        const char *name;
        uint8_t key;
    } keys[] = {
        {"enter", '\n'},     {"space", ' '},  {"tab", '\t'}, {"esc", 27},
        {"backspace", '\b'}, {"delete", 127}, {"lt", '<'},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_equal_nocase(name, text_of(keys[i].name))) {
            event->key = keys[i].key;
            return true;
        }
    }
    event->stop = text_equal_nocase(name, text_of("stop"));
    return event->stop;
}

bool key_script_next(struct text *script, struct key_event *event)
{
    *event = (struct key_event){0};
    while (script->size > 0) {
        if (script->data[0] != '<') {
            event->key = (uint8_t)utf8_next(script);
            return true;
        }
        const char *end = memchr(script->data, '>', script->size);
        if (!end)
            return false;
        struct text name = {script->data + 1, (size_t)(end - script->data) - 1};
        bool is_pause = add_pause(name, event);
        if (!is_pause && !parse_name(name, event))
            return false;
        *script = (struct text){end + 1, script->size - name.size - 2};
        if (!is_pause)
            return true;
    }
    return false;
}

bool key_script_check(struct text script, struct buffer *problem)
{
    for (struct key_event event; key_script_next(&script, &event);)
        continue;
    if (script.size == 0)
        return true;
    size_t size = script.size < MAX_QUOTED_BYTES ? script.size : MAX_QUOTED_BYTES;
    const char *end = memchr(script.data, '>', size);
    buffer_printf(
        problem,
        "'%.*s' is not a pause such as <200ms>, <2s> or <3 sleeps>, nor one of <enter>, <space>, "
        "<tab>, <esc>, <backspace>, <delete>, <lt> (for '<') and <stop>",
        (int)(end ? (size_t)(end - script.data) + 1 : size), script.data);
    return false;
}
