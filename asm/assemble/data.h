/* Storing numbers and strings in the data sections. */
#ifndef PHOBOS_ASSEMBLE_DATA_H
#define PHOBOS_ASSEMBLE_DATA_H

#include "assemble/assembler.h"

/* Whether the directive stores values, and so can be continued on later lines. */
bool data_is_value_type(enum directive directive);

/* Whether a line that opens with this token continues the last such directive. */
bool data_can_start_with(const struct token *token);

/* Stores the tokens from `first` on as values of the assembler's current type. */
void assemble_values(struct assembler *as, struct line line, size_t first);

/* Reads the number at `index` as the bits of a single or a double. False if it has had an error. */
bool data_read_real(struct assembler *as, struct line line, size_t index, bool single,
                    uint64_t *bits);

/* Leaves a gap of `size` bytes for the .space on `line`. */
void reserve_space(struct assembler *as, struct line line, uint32_t size);

#endif
