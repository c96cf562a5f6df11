#include "protocol/json_settings.h"

#include "protocol/json_text.h"
#include "session/setting_types.h"
#include "support/suggest.h"

static const struct setting *find_setting(const char *name)
{
    for (const struct setting *setting = setting_table; setting->name; setting++) {
        if (text_equal_letters(text_of(setting->name), text_of(name)))
            return setting;
    }
    return NULL;
}

static bool refuse_name(const char *name, struct buffer *problem)
{
    struct suggestion suggestion = suggest_for(text_of(name));
    for (const struct setting *setting = setting_table; setting->name; setting++)
        suggest_consider(&suggestion, text_of(setting->name));
    buffer_printf(problem, "there is no setting '%.80s'", name);
    if (suggestion.best.size > 0)
        buffer_printf(problem, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
    return false;
}

static bool spell_list(struct buffer *out, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return false;
        buffer_separate(out, ",");
        buffer_add_text(out, text_of_json(json_array_get(list, i)));
    }
    return true;
}

/* Appends a value as it would follow the setting's flag. False if it is of no such kind. */
static bool spell(struct buffer *out, const struct setting *setting, const json_t *value)
{
    if (json_is_boolean(value) && setting->type == &setting_type_flag)
        buffer_add_string(out, json_is_true(value) ? "true" : "false");
    else if (json_is_integer(value))
        buffer_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_string(value))
        buffer_add_text(out, text_of_json(value));
    else
        return json_is_array(value) && spell_list(out, value);
    return true;
}

static bool read_setting(struct settings *settings, const struct setting *setting,
                         const json_t *value, struct arena *arena, struct buffer *problem)
{
    struct buffer spelling = {0};
    const char *text = NULL;
    if (spell(&spelling, setting, value) && !spelling.failed)
        text = arena_copy(arena, buffer_text(&spelling));
    bool valid = text && strlen(text) == spelling.size && settings_set(settings, setting, text);
    buffer_free(&spelling);
    if (!valid)
        buffer_printf(problem, "the setting %s needs %s", setting->name, setting->type->wanted);
    return valid;
}

bool json_read_settings(struct settings *settings, json_t *object, enum other_members others,
                        struct arena *arena, struct buffer *problem)
{
    if (object && !json_is_null(object) && !json_is_object(object))
        return buffer_fail(problem, "the settings must be an object, such as {\"check\": true}");
    settings->place = SETTINGS_IN_EDITOR;
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member)) {
        const char *name = json_object_iter_key(member);
        const json_t *value = json_object_iter_value(member);
        const struct setting *setting = find_setting(name);
        if (!setting && others == OTHER_MEMBERS_REFUSED)
            return refuse_name(name, problem);
        if (setting && !json_is_null(value) &&
            !read_setting(settings, setting, value, arena, problem))
            return false;
    }
    return settings_agree(settings, problem);
}
