/* Typed values, and the places that hold them. */
#ifndef PHOBOS_DEBUG_VALUE_H
#define PHOBOS_DEBUG_VALUE_H

#include "machine/machine.h"

enum value_type {
    VALUE_WORD,
    VALUE_HALF,
    VALUE_BYTE,
    VALUE_UNSIGNED_WORD,
    VALUE_UNSIGNED_HALF,
    VALUE_CHAR, /* an unsigned byte */
    VALUE_FLOAT,
    VALUE_DOUBLE,
};

/* `bits` is what memory would hold, with zeros above. */
struct value {
    enum value_type type;
    uint64_t bits;
};

uint32_t value_type_size(enum value_type type);
const char *value_type_name(enum value_type type);
bool value_type_is_real(enum value_type type);

/* The type that the program declared for `address`; a word if it declared none. */
enum value_type value_type_at(const struct program *program, uint32_t address);

/* The same, but characters for a .space that holds text just now. */
enum value_type value_type_seen(const struct machine *machine, uint32_t address);

/* Whether the `size` bytes at `address` look more like text than like numbers. */
bool value_holds_text(const struct machine *machine, uint32_t address, uint32_t size);

struct value value_of_integer(enum value_type type, int64_t number);
struct value value_of_real(enum value_type type, double number);
struct value value_convert(struct value value, enum value_type type);
int64_t value_integer(struct value value);
double value_real(struct value value);

/* The program counter, where a register is expected. */
#define PLACE_PC ((enum reg)(REG_NONE + 1))

/* A register (for a double, a pair), or `count` values in memory. */
struct place {
    enum reg reg; /* REG_NONE for memory */
    uint32_t address, count;
    enum value_type type;
};

struct place place_in_memory(uint32_t address, enum value_type type);

/* The bytes of a place in memory, or the numbers of its registers. */
struct range place_extent(struct place place);
bool place_overlaps(struct place a, struct place b);

/* Reads or writes the first value of a place. False if it lies outside the memory map. */
bool place_read(const struct machine *machine, struct place place, struct value *value);
bool place_write(struct machine *machine, struct place place, struct value value);

/* How many bytes the label at `address` stands for: up to the next label or the end of the data. */
uint32_t place_label_size(const struct program *program, uint32_t address);

#endif
