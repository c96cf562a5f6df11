#include "protocol/json_text.h"

#include "support/utf8.h"

json_t *json_of_text(struct text text)
{
    if (text.size == 0)
        return json_string("");
    if (utf8_is_valid(text))
        return json_stringn_nocheck(text.data, text.size);
    struct buffer mended = {0};
    while (text.size > 0)
        utf8_add(&mended, utf8_next(&text));
    return json_of_buffer(&mended);
}

json_t *json_of_buffer(struct buffer *buffer)
{
    json_t *json = NULL;
    if (!buffer->failed)
        json = json_of_text(buffer_text(buffer));
    buffer_free(buffer);
    return json;
}
