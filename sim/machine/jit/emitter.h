/* What the translation asks of a processor. Nothing here knows what a MIPS instruction does, and
 * nothing outside the processor's own folder knows of the host's.
 *
 * An operation takes its operands wherever they are, and its result may be one of them. Values have
 * 32 bits, except for doubles. Running out of memory is reported once, by emitter_finish. */
#ifndef PHOBOS_MACHINE_JIT_EMITTER_H
#define PHOBOS_MACHINE_JIT_EMITTER_H

#include "machine/machine.h"

enum {
    HOST_REGISTERS = 10, /* that can hold integers */
    HOST_PAIRS = 14,     /* that can hold a double, or the two singles that are its halves */
};

/* Where a value is. A double is at the spot of its low half. */
struct spot {
    enum spot_kind {
        SPOT_CONSTANT,
        SPOT_MACHINE, /* `number` bytes into the struct machine */
        SPOT_REGISTER,
        SPOT_LOW_HALF, /* of a pair */
        SPOT_HIGH_HALF,
    } kind;
    uint32_t number;
};

#define MACHINE_FIELD(name) ((struct spot){SPOT_MACHINE, offsetof(struct machine, name)})

static inline struct spot spot_constant(uint32_t value)
{
    return (struct spot){SPOT_CONSTANT, value};
}

static inline struct spot spot_in_machine(unsigned reg)
{
    return (struct spot){SPOT_MACHINE, MACHINE_FIELD(reg).number + 4 * reg};
}

static inline bool spot_equals(struct spot a, struct spot b)
{
    return a.kind == b.kind && a.number == b.number;
}

/* What all of a machine's code shares. It is given the memory's window, and finds two tables at
 * fixed distances from that. */
struct code_layout {
    int32_t rights;  /* the window's */
    int32_t entries; /* for each word of text, the address of its code or NULL */
    uint32_t first_word, word_count;
    bool nans_are_negative;
};

/* Making a piece of code */

struct emitter;

/* A place in the code. Zeroed, it is none. */
struct label {
    uint32_t number;
};

/* For code that will be put at `address`, a multiple of CODE_ALIGNMENT. NULL when out of memory. */
struct emitter *emitter_new(const uint8_t *address, struct code_layout layout);
void emitter_free(struct emitter *e);

enum {
    CODE_ALIGNMENT = 64
};

/* The code, which the emitter owns; it has no data when memory ran out. */
struct text emitter_finish(struct emitter *e);

/* After emitter_finish. */
const uint8_t *emitter_address(const struct emitter *e, struct label label);

struct label emit_new_label(struct emitter *e);
void emit_label(struct emitter *e, struct label label);

/* A label for code that was made earlier. */
struct label emit_label_at(struct emitter *e, const uint8_t *address);

/* Readies the start of a loop. */
void emit_alignment(struct emitter *e);

/* Code that seldom runs goes between these two, and is put out of the way. It is reached by the
 * label that the first returns, and must end in a jump. They nest three deep. */
struct label emit_aside(struct emitter *e);
void emit_back(struct emitter *e);

/* Integers */

enum arithmetic {
    INTEGER_ADD,
    INTEGER_SUBTRACT,
    INTEGER_AND,
    INTEGER_OR,
    INTEGER_XOR,
    INTEGER_SHIFT_LEFT, /* these four take the count modulo 32 */
    INTEGER_SHIFT_RIGHT,
    INTEGER_SHIFT_SIGNED,
    INTEGER_ROTATE_RIGHT,
};

/* Each is beside its opposite. */
enum relation {
    IS_EQUAL,
    IS_UNEQUAL,
    IS_LESS,
    IS_AT_LEAST,
    IS_GREATER,
    IS_AT_MOST,
    IS_BELOW, /* as unsigned numbers */
    IS_NOT_BELOW,
    SHARES_A_BIT,
    SHARES_NO_BIT,
};

struct comparison {
    enum relation relation;
    struct spot a, b;
};

static inline struct comparison comparison_opposite(struct comparison comparison)
{
    comparison.relation ^= 1;
    return comparison;
}

void emit_move(struct emitter *e, struct spot d, struct spot a);
void emit_arithmetic(struct emitter *e, enum arithmetic op, struct spot d, struct spot a,
                     struct spot b);

/* Adds or subtracts, unless that overflows. */
void emit_signed_arithmetic(struct emitter *e, enum arithmetic op, struct spot d, struct spot a,
                            struct spot b, struct label overflow);

void emit_low_product(struct emitter *e, struct spot d, struct spot a, struct spot b);
void emit_leading_zeros(struct emitter *e, struct spot d, struct spot a);
void emit_set_if(struct emitter *e, struct spot d, struct comparison comparison);
void emit_move_if(struct emitter *e, struct spot d, struct spot a, struct comparison comparison);

/* The operands and results of a multiplication or a division. */
struct wide_operation {
    bool is_signed;
    struct spot a, b;
    struct spot high, low; /* the product's halves, or the remainder and the quotient */
};

void emit_multiply(struct emitter *e, struct wide_operation operation);

/* Adds the product to what `high` and `low` hold, or subtracts it. */
void emit_accumulate(struct emitter *e, enum arithmetic op, struct wide_operation operation);

/* The divisor is neither 0 nor, if it is signed, -1. */
void emit_divide(struct emitter *e, struct wide_operation operation);

/* Floating point. A NaN that arithmetic makes is quiet, and has no payload. */

enum float_operation {
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE,
    FLOAT_ROOT, /* from here on there is no `b` */
    FLOAT_FROM_OTHER_PRECISION,
    FLOAT_FROM_INTEGER,
    FLOAT_MOVE, /* these three keep a NaN's bits */
    FLOAT_MAGNITUDE,
    FLOAT_NEGATE,
};

void emit_float(struct emitter *e, enum float_operation op, bool is_double, struct spot d,
                struct spot a, struct spot b);

enum rounding {
    ROUND_TO_NEAREST,
    ROUND_TOWARD_ZERO,
    ROUND_DOWN,
    ROUND_UP,
};

/* Jumps instead if the result is at a limit of the integers, or there is none. */
void emit_float_to_integer(struct emitter *e, enum rounding rounding, bool is_double, struct spot d,
                           struct spot a, struct label otherwise);

/* Sets or clears `bit` in `d`. The relation is IS_EQUAL, IS_LESS or IS_AT_MOST. */
void emit_float_comparison(struct emitter *e, bool is_double, struct spot d, uint32_t bit,
                           struct comparison comparison);

/* Guest memory, through the window */

struct guest_address {
    struct spot base;
    int32_t offset; /* within MARGIN_BYTES of 0, and 0 if the base is a constant */
};

enum {
    MARGIN_BYTES = 1 << 16
};

/* Jumps unless the address is aligned and has the right. It also jumps if the sum wraps round. */
void emit_require_right(struct emitter *e, struct guest_address address, uint32_t alignment,
                        enum page_right right, struct label otherwise);

/* Jumps unless the address is aligned and in `range`, whose size is a power of two. */
void emit_require_range(struct emitter *e, struct guest_address address, uint32_t alignment,
                        struct range range, struct label otherwise);

/* Neither checks anything. The size is 1, 2, 4 or, for a double, 8. */
void emit_load(struct emitter *e, struct spot d, struct guest_address address, uint32_t size,
               bool is_signed);
void emit_store(struct emitter *e, struct guest_address address, uint32_t size, struct spot a);

/* Control */

void emit_jump(struct emitter *e, struct label label);
void emit_jump_if(struct emitter *e, struct comparison comparison, struct label label);

/* Takes steps from those that are left, or gives some back. */
void emit_spend(struct emitter *e, int32_t steps);

/* Takes them, and jumps if `any_left` is then the truth. */
void emit_spend_and_jump(struct emitter *e, int32_t steps, bool any_left, struct label label);

/* Why compiled code has returned to C. It leaves the machine's pc at the next instruction. */
enum leaving {
    LEFT_TO_PAUSE = -1, /* its steps are spent, or it found no code to go on with */
    LEFT_GIVING_UP = -2,
    LEFT_GIVING_UP_IN_SLOT = -3,
};

void emit_leave(struct emitter *e, struct spot pc, enum leaving reason);

/* Goes on at the entry for a guest address, or pauses if it has none. */
void emit_jump_to_guest(struct emitter *e, struct spot pc);

/* A guest's call is a call on the host, so that the processor predicts its return. If the guest
 * returns to `link`, the code after the call runs, and otherwise the entry for where it went. The
 * callee is `entry` if there is one, and else is looked up by `pc`. */
void emit_call(struct emitter *e, struct label entry, struct spot pc, uint32_t link);
void emit_return(struct emitter *e, struct spot pc);

/* Calls a C function, which may change every host register that holds a value. */
typedef bool instruction_runner(struct machine *machine, enum insn insn, struct operands operands);
void emit_c_call(struct emitter *e, instruction_runner *run, enum insn insn,
                 struct operands operands);

/* Jumps if that returned false. Only moves to and from the machine may come between the two. */
void emit_jump_if_failed(struct emitter *e, struct label label);

/* As calls_enter and calls_leave, jumping where they would be false. */
void emit_enter_frame(struct emitter *e, uint32_t site, struct spot callee, uint32_t link,
                      struct spot sp, struct label otherwise);
void emit_leave_frame(struct emitter *e, struct spot target, struct label otherwise);

/* Jumps if a frame returns to `target`, or if there are too many to look through. */
void emit_search_frames(struct emitter *e, struct spot target, struct label perhaps_found);

/* The way in from C */

struct code_result {
    int64_t steps_left; /* less than 0 if it ran over */
    int64_t reason;     /* enum leaving */
};

/* Runs compiled code from the machine's pc. A call takes 8 bytes of the stack, and a step. */
typedef struct code_result code_runner(struct machine *machine, uint8_t *window, int64_t steps);

/* Makes a code_runner. `held` is the guest register that each host register has at an entry. */
struct label emit_code_runner(struct emitter *e, const uint8_t held[HOST_REGISTERS]);

#endif
