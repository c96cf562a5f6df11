/* The code of each unit. All of it is inlined, so a cursor lives in host registers. */
#ifndef PHOBOS_MACHINE_FAST_UNITS_H
#define PHOBOS_MACHINE_FAST_UNITS_H

#include "machine/fast/threaded.h"
#include "machine/float_semantics.h"

struct cursor {
    struct cpu cpu;
    const struct op *op;
    enum insn insn;       /* the latest that this unit began */
    struct operands last; /* and its operands */
};

/* Ends a burst at `op`, with the program about to run `pc`. */
intptr_t leave_for(struct machine *machine, uintptr_t deadline, const struct op *op, uint32_t pc);

/* End a burst before `op`, which needs the observed loop, or which is past the deadline. */
intptr_t give_up_at(struct machine *machine, uintptr_t deadline, const struct op *op);
intptr_t run_out_at(struct machine *machine, uintptr_t deadline, const struct op *op);

static ALWAYS_INLINE bool is_past(uintptr_t deadline, const struct op *op)
{
    return (intptr_t)(deadline - (uintptr_t)op) < 0;
}

/* The index of the op for `address`; too large if it has none, or is misaligned. */
static ALWAYS_INLINE uint32_t index_of(const struct threaded_code *code, uint32_t address)
{
    return rotate_right(address - code->first, 2);
}

/* The address of the word whose op is at `op`. */
static ALWAYS_INLINE uint32_t address_of(const struct machine *machine, uintptr_t op)
{
    const struct threaded_code *code = machine->threaded;
    return code->first + (uint32_t)((op - (uintptr_t)code->ops) / (sizeof(struct op) / 4));
}

static ALWAYS_INLINE uintptr_t label_distance(struct operands operands)
{
    return (uintptr_t)(int32_t)operands.imm;
}

/* Readies the op under the cursor, with the registers that its unit knows them to be. Units
 * are bound by their loads, so the registers come in one and are taken apart by shifts. */
static ALWAYS_INLINE struct operands begin(struct cursor *at, uint8_t d, uint8_t s, uint8_t t)
{
    uint32_t registers;
    memcpy(&registers, &at->op->operands, sizeof registers);
    size_t bits = registers; /* as wide as an index, or GCC widens each field again */
#define FIELD(name) (uint8_t)(bits >> 8 * offsetof(struct operands, name))
    s = s == FED ? at->last.d : s == ANY ? FIELD(s) : s;
    at->last = (struct operands){
        .s = s,
        .d = d == ANY    ? FIELD(d)
             : d == SAME ? s
                         : d,
        .u = FIELD(u),
        .t = t == ANY    ? FIELD(t)
             : t == SAME ? s
                         : t,
        .imm = at->op->operands.imm,
    };
#undef FIELD
    /* The compiler drops whichever of these an instruction does not use. */
    struct cpu *cpu = &at->cpu;
    cpu->pc = address_of(cpu->machine, (uintptr_t)at->op);
    cpu->link = cpu->pc + 4;
    cpu->label = address_of(cpu->machine, (uintptr_t)(at->op + 1) + label_distance(at->last));
    return at->last;
}

/* A function run_NAME for each unit. It moves the cursor past every instruction that completes. */
#define STEP(id, d, s, t)                             \
    if (flow == FLOW_NEXT) {                          \
        at->insn = INSN_##id;                         \
        flow = do_##id(&at->cpu, begin(at, d, s, t)); \
        if (UNLIKELY(flow == FLOW_STOP))              \
            return flow;                              \
        at->op++;                                     \
    }
// NOLINTBEGIN(bugprone-macro-parentheses): the steps are statements
#define UNIT(name, steps)                                                     \
    static ALWAYS_INLINE MAYBE_UNUSED enum flow run_##name(struct cursor *at) \
    {                                                                         \
        enum flow flow = FLOW_NEXT;                                           \
        steps return flow;                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define INSN(id, ...) UNIT(id, STEP(id, ANY, ANY, ANY))
#include "isa/instructions.def"
IDIOMS(UNIT)
#undef INSN
#undef UNIT
#undef STEP

#endif
