/* The tables of keys and of settings as a JSON Schema, for editors. It is draft 7, which they all
 * know. It cannot say everything that the reader checks. */
#include "judge/assignment/keys.h"
#include "session/settings.h"

#include <jansson.h>

/* Takes `value`. A failure is noted in `out`. */
static void put(struct buffer *out, json_t *object, const char *key, json_t *value)
{
    out->failed |= json_object_set_new(object, key, value) != 0;
}

static json_t *parse_form(const char *form)
{
    struct buffer text = {0};
    for (const char *c = form; *c; c++)
        buffer_add_char(&text, (char)(*c == '\'' ? '"' : *c));
    json_t *json = json_loads(buffer_string(&text), 0, NULL);
    buffer_free(&text);
    return json;
}

static json_t *begin_map(void)
{
    return parse_form("{'type': 'object', 'properties': {}, 'additionalProperties': false,"
                      " 'patternProperties': {'^(x-|<<$)': {}}}");
}

/* Draft 7 ignores whatever stands beside a $ref, so that goes one level down. */
static void put_key(struct buffer *out, json_t *map, const char *name, const char *form,
                    const char *help)
{
    json_t *property = parse_form(form);
    if (json_object_get(property, "$ref"))
        property = json_pack("{s[o]}", "allOf", property);
    put(out, property, "description", json_string(help));
    put(out, json_object_get(map, "properties"), name, property);
    if (!strchr(name, '_'))
        return;

    /* It may be spelt with dashes, though that is not offered. */
    struct buffer pattern = {0};
    buffer_add_char(&pattern, '^');
    for (const char *c = name; *c; c++) {
        if (*c == '_')
            buffer_add_string(&pattern, "[-_]");
        else
            buffer_add_char(&pattern, *c);
    }
    buffer_add_char(&pattern, '$');
    put(out, json_object_get(map, "patternProperties"), buffer_string(&pattern), json_object());
    buffer_free(&pattern);
}

static json_t *describe_map(struct buffer *out, enum schema_map map)
{
    json_t *json = begin_map();
    for (const struct schema_key *row = schema_keys; row->name; row++) {
        if (row->maps >> map & 1)
            put_key(out, json, row->name, row->form, row->help);
    }
    if (map == KEYS_VALUE)
        put(out, json, "additionalProperties", json_true());
    return json;
}

static json_t *describe_options(struct buffer *out)
{
    json_t *json = begin_map();
    for (const struct setting *setting = setting_table; setting->name; setting++) {
        const char *form = "{'type': 'boolean'}";
        if (setting->type->placeholder)
            form = "{'type': ['string', 'integer', 'array']}";
        put_key(out, json, setting->name, form, setting->help);
    }
    return json;
}

void schema_add_json(struct buffer *out)
{
    json_t *schema = parse_form("{'$schema': 'http://json-schema.org/draft-07/schema#',"
                                " 'title': 'A phobos assignment', 'required': ['name']}");
    out->failed |= json_object_update_new(schema, describe_map(out, KEYS_ASSIGNMENT)) != 0;
    json_t *definitions = json_object();
    for (enum schema_map map = KEYS_SECTION; map < KEYS_COUNT; map++)
        put(out, definitions, schema_map_names[map].id, describe_map(out, map));
    put(out, definitions, "options", describe_options(out));
    put(out, schema, "definitions", definitions);

    size_t size = json_dumpb(schema, NULL, 0, JSON_INDENT(1));
    char *room = buffer_extend(out, size);
    if (room)
        json_dumpb(schema, room, size, JSON_INDENT(1));
    buffer_add_char(out, '\n');
    json_decref(schema);
}
