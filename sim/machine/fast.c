/* The fast loop: threaded dispatch over decoded ops.
 *
 * It does not count steps one by one. Going straight on, the steps left plus the index of the
 * current op stay constant, so only a jump changes that sum, by its distance. The loop keeps the
 * sum less the length of the code as `slack`. While that is not negative, even running to the end
 * of the code without a jump stays within the limit, so only jumps need to test it. */
#include "machine/float_semantics.h"
#include "machine/threaded.h"

#if HAVE_GNU_C
#pragma GCC diagnostic ignored "-Wpedantic" /* labels as values */
#define HANDLER(id) handle_##id:
#define HANDLER_VALUE(id) [HANDLER_##id] = (uintptr_t) && handle_##id,
#define DISPATCH_ON(value) goto *(void *)(value)
#else
#define HANDLER(id) case HANDLER_##id:
#define HANDLER_VALUE(id) [HANDLER_##id] = HANDLER_##id,
#define DISPATCH_ON(value) \
    do {                   \
        handler = (value); \
        goto dispatch;     \
    } while (0)
#endif

static ALWAYS_INLINE ptrdiff_t label_distance(const struct op *op)
{
    return (int32_t)op->operands.imm;
}

static ALWAYS_INLINE ptrdiff_t distance_between(const struct op *from, const struct op *to)
{
    return (const char *)to - (const char *)from;
}

static ALWAYS_INLINE const struct op *op_at_distance(const struct op *op, ptrdiff_t distance)
{
    return (const struct op *)((const char *)op + distance);
}

/* The address of the word at `distance` bytes from the first op. */
static ALWAYS_INLINE uint32_t address_at(const struct threaded_code *code, ptrdiff_t distance)
{
    return code->first + (uint32_t)((size_t)distance / (sizeof(struct op) / 4));
}

/* Tells the semantics where they are. The compiler drops what an instruction does not use. */
static ALWAYS_INLINE struct cpu *at(struct cpu *cpu, const struct threaded_code *code,
                                    const struct op *op, bool delayed)
{
    ptrdiff_t offset = distance_between(code->ops, op);
    cpu->pc = address_at(code, offset);
    cpu->link = cpu->pc + (delayed ? 8 : 4);
    cpu->label = address_at(code, offset + label_distance(op)) + 4;
    return cpu;
}

/* Goes on at `distance` bytes from `op`, which the last instruction ran into. */
#define JUMP_BY(distance)            \
    do {                             \
        ptrdiff_t by = (distance);   \
        op = op_at_distance(op, by); \
        slack += by;                 \
        if (UNLIKELY(slack < 0))     \
            goto leave;              \
        DISPATCH_ON(op->handler);    \
    } while (0)

/* Goes on at an address. Rotating makes a misaligned one too large. */
#define JUMP_TO(address)                                        \
    do {                                                        \
        target = (address);                                     \
        uint32_t index = rotate_right(target - code->first, 2); \
        if (UNLIKELY(index >= code->count))                     \
            goto leave_for_target;                              \
        JUMP_BY(distance_between(op, code->ops + index));       \
    } while (0)

/* Runs the instruction at `op`, and falls through if control goes straight on. */
#define RUN(id)                                                            \
    {                                                                      \
        enum flow flow = do_##id(at(&cpu, code, op, false), op->operands); \
        if (UNLIKELY(flow == FLOW_STOP))                                   \
            goto leave;                                                    \
        op++;                                                              \
        if (flow == FLOW_LABEL)                                            \
            JUMP_BY(label_distance(op - 1));                               \
        if (flow == FLOW_REGISTER)                                         \
            JUMP_TO(cpu.target);                                           \
    }

#define RUN_BEFORE_SLOT(id)                                               \
    {                                                                     \
        enum flow flow = do_##id(at(&cpu, code, op, true), op->operands); \
        if (UNLIKELY(flow == FLOW_STOP))                                  \
            goto leave;                                                   \
        op++;                                                             \
        if (flow == FLOW_SKIP)                                            \
            JUMP_BY(sizeof *op);                                          \
        if (flow == FLOW_NEXT)                                            \
            DISPATCH_ON(op->handler);                                     \
        target = flow == FLOW_LABEL ? cpu.label : cpu.target;             \
        DISPATCH_ON(handlers[code->slot_handlers[op - 1 - code->ops]]);   \
    }

#define RUN_IN_SLOT(id)                                         \
    {                                                           \
        if (UNLIKELY(do_##id(&cpu, op->operands) == FLOW_STOP)) \
            goto leave_in_slot;                                 \
        op++;                                                   \
        JUMP_TO(target);                                        \
    }

// NOLINTNEXTLINE(readability-function-size): one function, so that its state stays in registers
static void run_ops(struct machine *machine, size_t start, uint64_t allowed)
{
    // clang-format off
    static const uintptr_t handlers[HANDLER_COUNT] = {
        HANDLER_VALUE(LINK)
        HANDLER_VALUE(GIVE_UP)
#define INSN(id, ...) HANDLER_VALUE(id) HANDLER_VALUE(DELAYED_##id)
#include "isa/instructions.def"
#undef INSN
    };
    // clang-format on

    struct threaded_code *code = machine->threaded;
    if (!code->handlers) {
        code->handlers = handlers;
        threaded_code_forget_all(code);
    }
    struct cpu cpu = {.machine = machine};
    const struct op *op = code->ops + start;
    const ptrdiff_t first_slack = (ptrdiff_t)((allowed + start - code->count) * sizeof *op);
    ptrdiff_t slack = first_slack;
    uint32_t target = 0;

    // clang-format off
#if HAVE_GNU_C
    DISPATCH_ON(op->handler);
#else
    uintptr_t handler = op->handler;
dispatch:
    switch (handler)
#endif
    {
    HANDLER(LINK)
        threaded_code_link(machine, (size_t)(op - code->ops));
        DISPATCH_ON(op->handler);
    HANDLER(GIVE_UP)
        goto leave;

#define INSN(id, mnemonic, operands, mask, match, flags, description) \
    HANDLER(id)                                                       \
        RUN(id)                                                       \
        DISPATCH_ON(op->handler);                                     \
    HANDLER(DELAYED_##id)                                             \
        if ((flags) & (BRANCHES | JUMPS))                             \
            RUN_BEFORE_SLOT(id)                                       \
        else                                                          \
            RUN_IN_SLOT(id)
#include "isa/instructions.def"
#undef INSN
    }
    // clang-format on

leave_in_slot:
    machine->now.in_delay_slot = true;
    machine->now.delayed_target = target;
leave:
    target = address_at(code, distance_between(code->ops, op));
leave_for_target:
    machine->departure = address_at(code, distance_between(code->ops, op)) - 4;
    machine->now.pc = target;
    ptrdiff_t travelled = distance_between(code->ops + start, op) + first_slack - slack;
    machine->now.steps += (size_t)travelled / sizeof *op;
}

void fast_run(struct machine *machine, uint64_t wanted, uint64_t most)
{
    const struct threaded_code *code = machine->threaded;
    uint32_t start = rotate_right(machine->now.pc - code->first, 2);
    uint64_t allowed = wanted + code->count < most ? wanted + code->count : most;
    if (start < code->count && allowed + start >= code->count)
        run_ops(machine, start, allowed);
}
