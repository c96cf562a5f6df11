/* Numbers and strings in a row, as DWARF and our own records store them. */
#ifndef PHOBOS_FORMATS_ELF_STREAM_H
#define PHOBOS_FORMATS_ELF_STREAM_H

#include "support/buffer.h"

/* A fixed number is `size` little-endian bytes, 1 to 4. Other numbers are LEB128. A string ends in
 * a NUL, and a block opens with its size. */
void put_fixed(struct buffer *out, uint32_t size, uint32_t value);
void put_number(struct buffer *out, uint64_t value);
void put_signed(struct buffer *out, int64_t value);
void put_string(struct buffer *out, const char *string);
void put_block(struct buffer *out, struct text bytes);

/* What is left to read. Reading what is not there sets `failed`, empties the stream and gives zero
 * or nothing, so a caller reads a whole record and checks once. */
struct stream {
    struct text rest;
    bool failed;
};

static inline bool stream_has_more(const struct stream *in)
{
    return in->rest.size > 0;
}

/* Fails the stream unless `condition` holds. Returns whether the stream is still good. */
bool stream_require(struct stream *in, bool condition);

/* The part of `bytes` from `offset` on. */
struct stream stream_at(struct text bytes, size_t offset);

struct text get_bytes(struct stream *in, size_t size);
uint32_t get_fixed(struct stream *in, uint32_t size);
uint32_t get_number(struct stream *in); /* the low 32 bits */
uint32_t get_signed(struct stream *in); /* likewise */
struct text get_string(struct stream *in, size_t most);
struct text get_block(struct stream *in);

#endif
