#include "protocol/dap/arguments.h"

#include "session/setting_types.h"

#include <inttypes.h>

/* Far enough to name any byte from any other, and near enough that no sum overflows. */
#define MOST_OFFSET (INT64_C(1) << 53)

bool dap_has(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    return member && !json_is_null(member);
}

bool dap_insist(struct adapter *adapter, const json_t *object, const char *key)
{
    return dap_has(object, key) || dap_fail(adapter, "'%s' is missing", key);
}

static json_t *member_of_type(struct adapter *adapter, const json_t *object, const char *key,
                              json_type type, const char *wanted)
{
    json_t *member = json_object_get(object, key);
    if (!dap_has(object, key))
        return NULL;
    if (json_typeof(member) == type || (type == JSON_TRUE && json_is_false(member)))
        return member;
    dap_fail(adapter, "'%s' must be %s", key, wanted);
    return NULL;
}

bool dap_flag(struct adapter *adapter, const json_t *object, const char *key, bool usual)
{
    const json_t *member = member_of_type(adapter, object, key, JSON_TRUE, "true or false");
    return member ? json_is_true(member) : usual;
}

int64_t dap_integer(struct adapter *adapter, const json_t *object, const char *key, int64_t least,
                    int64_t most)
{
    const json_t *member = member_of_type(adapter, object, key, JSON_INTEGER, "a whole number");
    int64_t value = json_integer_value(member);
    if (!member || (least <= value && value <= most))
        return value;
    dap_fail(adapter, "'%s' must be from %" PRId64 " to %" PRId64, key, least, most);
    return 0;
}

struct text dap_string(struct adapter *adapter, const json_t *object, const char *key)
{
    const json_t *member = member_of_type(adapter, object, key, JSON_STRING, "a string");
    if (!member)
        return text_of("");
    if (strlen(json_string_value(member)) == json_string_length(member))
        return text_of_json(member);
    dap_fail(adapter, "'%s' cannot hold a NUL character", key);
    return text_of("");
}

json_t *dap_object(struct adapter *adapter, const json_t *object, const char *key)
{
    return member_of_type(adapter, object, key, JSON_OBJECT, "an object");
}

json_t *dap_array(struct adapter *adapter, const json_t *object, const char *key)
{
    return member_of_type(adapter, object, key, JSON_ARRAY, "an array");
}

int64_t dap_address(struct adapter *adapter, const json_t *object, const char *key)
{
    uint64_t base = 0;
    if (dap_insist(adapter, object, key) &&
        (!setting_parse_number(dap_string(adapter, object, key).data, &base) ||
         base > (uint64_t)MOST_OFFSET)) {
        dap_fail(adapter, "'%s' must be an address, such as \"0x10010000\"", key);
        return 0;
    }
    return (int64_t)base + dap_integer(adapter, object, "offset", -MOST_OFFSET, MOST_OFFSET);
}

enum format dap_format(struct adapter *adapter, const json_t *object)
{
    if (dap_flag(adapter, dap_object(adapter, object, "format"), "hex", false))
        return FORMAT_HEX;
    return FORMAT_NATURAL;
}

json_t *dap_reference_to(uint32_t address)
{
    return json_sprintf("0x%08" PRIx32, address);
}
