#include "formats/elf/stream.h"

#include "support/bytes.h"

enum {
    GROUP_BITS = 7,
    GROUP = 0x7f,
    GROUP_SIGN = 0x40,
    MORE = 0x80,
    MOST_GROUPS = 10,
};

void put_fixed(struct buffer *out, uint32_t size, uint32_t value)
{
    uint8_t bytes[4];
    bytes_put(bytes, size, value);
    buffer_add(out, bytes, size);
}

void put_number(struct buffer *out, uint64_t value)
{
    for (; value > GROUP; value >>= GROUP_BITS)
        put_fixed(out, 1, (uint32_t)value | MORE);
    put_fixed(out, 1, (uint32_t)value);
}

void put_signed(struct buffer *out, int64_t value)
{
    for (; value < -GROUP_SIGN || value >= GROUP_SIGN; value >>= GROUP_BITS)
        put_fixed(out, 1, (uint32_t)value | MORE);
    put_fixed(out, 1, (uint32_t)value & GROUP);
}

void put_string(struct buffer *out, const char *string)
{
    buffer_add(out, string, strlen(string) + 1);
}

void put_block(struct buffer *out, struct text bytes)
{
    put_number(out, bytes.size);
    buffer_add_text(out, bytes);
}

bool stream_require(struct stream *in, bool condition)
{
    if (!condition)
        *in = (struct stream){.failed = true};
    return !in->failed;
}

struct stream stream_at(struct text bytes, size_t offset)
{
    struct stream in = {bytes};
    get_bytes(&in, offset);
    return in;
}

struct text get_bytes(struct stream *in, size_t size)
{
    if (!stream_require(in, size <= in->rest.size) || size == 0)
        return text_of("");
    struct text bytes = {in->rest.data, size};
    in->rest.data += size;
    in->rest.size -= size;
    return bytes;
}

uint32_t get_fixed(struct stream *in, uint32_t size)
{
    struct text bytes = get_bytes(in, size);
    return bytes.size > 0 ? bytes_get((const uint8_t *)bytes.data, size) : 0;
}

static uint32_t get_groups(struct stream *in, bool is_signed)
{
    uint32_t value = 0, byte = MORE, shift = 0;
    for (; byte & MORE; shift += GROUP_BITS) {
        stream_require(in, shift < MOST_GROUPS * GROUP_BITS);
        byte = get_fixed(in, 1);
        if (shift < 32)
            value |= (byte & GROUP) << shift;
    }
    if (is_signed && byte & GROUP_SIGN && shift < 32)
        value |= UINT32_MAX << shift;
    return in->failed ? 0 : value;
}

uint32_t get_number(struct stream *in)
{
    return get_groups(in, false);
}

uint32_t get_signed(struct stream *in)
{
    return get_groups(in, true);
}

struct text get_string(struct stream *in, size_t most)
{
    size_t searched = most < in->rest.size ? most + 1 : in->rest.size;
    const char *end = searched > 0 ? memchr(in->rest.data, '\0', searched) : NULL;
    stream_require(in, end != NULL);
    struct text string = get_bytes(in, end ? (size_t)(end - in->rest.data) : 0);
    get_bytes(in, 1);
    return string;
}

struct text get_block(struct stream *in)
{
    return get_bytes(in, get_number(in));
}
