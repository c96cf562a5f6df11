/* The bytes that a string stands for. */
#ifndef PHOBOS_ASSEMBLE_UNQUOTE_H
#define PHOBOS_ASSEMBLE_UNQUOTE_H

#include "assemble/assemble.h"
#include "source/token.h"

/* Appends those of a string token, which is in `file`. */
void unquote(struct buffer *out, const struct token *token, const struct source_file *file,
             const struct assemble_options *options);

/* Reads the escape that opens `rest`, which follows a backslash and is not empty. Returns its size,
 * or 0 if the dialect has no such escape. */
size_t unquote_escape(const struct dialect *dialect, struct text rest, uint32_t *code);

#endif
