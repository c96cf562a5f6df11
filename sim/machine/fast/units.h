/* The parts that handlers are made of. All of it is inlined, so a cursor lives in host registers.
 */
#ifndef PHOBOS_MACHINE_FAST_UNITS_H
#define PHOBOS_MACHINE_FAST_UNITS_H

#include "machine/fast/threaded.h"
#include "machine/float_semantics.h"

struct cursor {
    struct cpu cpu;
    const struct op *op;
    enum insn insn;       /* the latest that this handler began */
    struct operands last; /* and its operands */
};

/* Ends a burst at `op`, with the program about to run `pc`. */
intptr_t leave_for(struct machine *machine, uintptr_t deadline, const struct op *op, uint32_t pc);

/* Passes on how a burst ended, or makes the jump of a `jr $ra` that no caller was waiting for. */
intptr_t finish_return(struct machine *machine, intptr_t slack);

/* Ends a burst that has reached its deadline at `op`. */
handler handle_deadline;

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

/* Goes on at `distance` bytes from `op`, which the last instruction ran into. */
static ALWAYS_INLINE intptr_t jump_by(struct machine *machine, uintptr_t deadline,
                                      const struct op *op, uintptr_t distance)
{
    op = (const struct op *)((uintptr_t)op + distance);
    deadline += distance;
    if (UNLIKELY((intptr_t)(deadline - (uintptr_t)op) < 0))
        return handle_deadline(machine, deadline, op);
    return op->run(machine, deadline, op);
}

static ALWAYS_INLINE intptr_t jump_to(struct machine *machine, uintptr_t deadline,
                                      const struct op *op, uint32_t target)
{
    const struct threaded_code *code = machine->threaded;
    uint32_t index = rotate_right(target - code->first, 2); /* too large if misaligned */
    if (UNLIKELY(index >= code->count))
        return leave_for(machine, deadline, op, target);
    return jump_by(machine, deadline, op, (uintptr_t)(code->ops + index) - (uintptr_t)op);
}

/* Readies the op under the cursor, with the registers that its handler knows them to be. Handlers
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

static ALWAYS_INLINE intptr_t jump(const struct cursor *at, enum flow flow, uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    return flow == FLOW_LABEL ? jump_by(machine, deadline, at->op, label_distance(at->last))
                              : jump_to(machine, deadline, at->op, at->cpu.target);
}

/* Ends a handler by going where `flow` says. */
static ALWAYS_INLINE intptr_t follow(const struct cursor *at, enum flow flow, uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    const struct op *op = at->op;
    uint8_t source = at->last.s; /* read first, or GCC keeps the cursor in memory */
    if (UNLIKELY(flow == FLOW_STOP))
        return handle_give_up(machine, deadline, op);
    if (flow == FLOW_NEXT)
        return op->run(machine, deadline, op);
    if (at->insn == INSN_JR && source == REG_RA) {
        machine->returner = op;
        return (intptr_t)(deadline - (uintptr_t)op);
    }
    if (at->insn != INSN_JAL && at->insn != INSN_JALR)
        return jump(at, flow, deadline);

    /* The callee runs within this call. If it returns to the next op, it is not looked up. */
    intptr_t slack = jump(at, flow, deadline);
    if (UNLIKELY(slack < 0 || machine->reg[REG_RA] != at->cpu.link))
        return finish_return(machine, slack);
    return op->run(machine, (uintptr_t)op + (uintptr_t)slack, op);
}

#endif
