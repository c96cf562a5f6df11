#include "boundary.h"

#include "protocol/json_text.h"
#include "session/settings.h"

#include <ctype.h>

static json_t *description_of(const struct setting *setting)
{
    struct buffer text = {0};
    buffer_printf(&text, "%c%s.", toupper((unsigned char)setting->help[0]), setting->help + 1);
    if (setting->type->placeholder)
        buffer_printf(&text, " It takes %s.", setting->type->wanted);
    if (setting->default_text)
        buffer_printf(&text, " The default is %s.", setting->default_text);
    return json_of_buffer(&text);
}

static json_t *schema_of(const struct setting *setting)
{
    if (!setting->type->placeholder)
        return json_pack("{ssso}", "type", "boolean", "description", description_of(setting));
    return json_pack("{s[sss]so}", "type", "string", "integer", "array", "description",
                     description_of(setting));
}

struct buffer *export_settings_schemas(void)
{
    struct buffer *out = export_buffer_new();
    if (!out)
        return NULL;
    json_t *schemas = json_object();
    for (const struct setting *setting = setting_table; setting->name; setting++) {
        if (json_object_set_new(schemas, setting->name, schema_of(setting)) != 0)
            out->failed = true;
    }
    size_t size = json_dumpb(schemas, NULL, 0, 0);
    char *room = buffer_extend(out, size);
    if (room)
        json_dumpb(schemas, room, size, 0);
    json_decref(schemas);
    return out;
}
