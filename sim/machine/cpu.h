/* What the semantics are written against. Each loop keeps a `struct cpu` in its own variables, and
 * since all of this is inlined, `observed` is a constant and the other loop's half falls away.
 *
 * The fast loop's half does only what is quick and cannot fail. For anything else it gives up with
 * FLOW_STOP, so an instruction must change nothing before its last chance of that. */
#ifndef PHOBOS_MACHINE_CPU_H
#define PHOBOS_MACHINE_CPU_H

#include "machine/machine.h"
#include "support/bytes.h"

/* Where control goes after an instruction. */
enum flow {
    FLOW_NEXT,
    FLOW_LABEL,    /* to the label operand */
    FLOW_REGISTER, /* to the cpu's `target` */
    FLOW_NOW,      /* there too, with no delay slot */
    FLOW_SKIP,     /* past the delay slot */
    FLOW_STOP,     /* nowhere: it did not complete */
};

struct cpu {
    struct machine *machine;
    bool observed;
    uint32_t pc;     /* of this instruction */
    uint32_t link;   /* the address that it would return to */
    uint32_t label;  /* the address of its label operand */
    uint32_t target; /* set with FLOW_REGISTER and FLOW_NOW */
    enum stop stop;  /* set with FLOW_STOP, in the observed loop */
};

/* A cpu that is about to run `insn`. */
static ALWAYS_INLINE struct cpu cpu_at(struct machine *machine, const struct decoded *insn,
                                       bool observed)
{
    return (struct cpu){
        .machine = machine,
        .observed = observed,
        .pc = insn->address,
        .link = insn->address + (machine->program->delay_slots ? 8 : 4),
        .label = insn->operands.imm,
        .target = insn->operands.imm,
    };
}

/* Moves pc on from an instruction that has completed. */
static ALWAYS_INLINE void cpu_advance(struct machine *machine, enum flow flow, uint32_t target)
{
    struct progress *now = &machine->now;
    machine->departure = now->pc;
    bool taken = flow == FLOW_LABEL || flow == FLOW_REGISTER;
    if (taken && machine->program->delay_slots) {
        /* In MARS a taken branch in a slot keeps the first target and adds one more slot. */
        if (!now->in_delay_slot)
            now->delayed_target = target;
        now->in_delay_slot = true;
        now->pc += 4;
    } else if (now->in_delay_slot) {
        now->in_delay_slot = false;
        now->pc = now->delayed_target;
    } else if (taken || flow == FLOW_NOW) {
        now->pc = target;
    } else {
        now->pc += flow == FLOW_SKIP ? 8 : 4;
    }
}

/* Opens the behaviour of one row of instructions.def. */
#define BEHAVIOUR(id)                                                                 \
    static ALWAYS_INLINE MAYBE_UNUSED enum flow do_##id(MAYBE_UNUSED struct cpu *cpu, \
                                                        MAYBE_UNUSED struct operands o)

static ALWAYS_INLINE uint32_t get(const struct cpu *cpu, unsigned reg)
{
    return IS_CONSTANT(reg) && reg == REG_ZERO ? 0 : cpu->machine->reg[reg];
}

static ALWAYS_INLINE enum flow set(struct cpu *cpu, unsigned reg, uint32_t value)
{
    cpu->machine->reg[reg] = value;
    return FLOW_NEXT;
}

/* Two neighbouring registers as one value, the low half first. */
static ALWAYS_INLINE uint64_t get_pair(const struct cpu *cpu, unsigned reg)
{
    uint64_t value;
    memcpy(&value, &cpu->machine->reg[reg], sizeof value);
    return value;
}

static ALWAYS_INLINE enum flow set_pair(struct cpu *cpu, unsigned reg, uint64_t value)
{
    memcpy(&cpu->machine->reg[reg], &value, sizeof value);
    return FLOW_NEXT;
}

static ALWAYS_INLINE enum flow stop_if(struct cpu *cpu, enum stop stop)
{
    cpu->stop = stop;
    return stop ? FLOW_STOP : FLOW_NEXT;
}

static ALWAYS_INLINE enum flow trap(struct cpu *cpu, enum trap kind)
{
    if (cpu->observed)
        cpu->stop = machine_trap(cpu->machine, kind);
    return FLOW_STOP;
}

static ALWAYS_INLINE enum flow call_system(struct cpu *cpu)
{
    if (!cpu->observed)
        return FLOW_STOP;
    const struct environment *environment = &cpu->machine->environment;
    return stop_if(cpu, environment->syscall(environment->context));
}

static ALWAYS_INLINE bool load(struct cpu *cpu, uint32_t address, uint32_t size, uint32_t *value)
{
    if (cpu->observed)
        return stop_if(cpu, machine_load(cpu->machine, address, size, value)) == FLOW_NEXT;
    uint8_t *bytes;
    if (!memory_find_direct(&cpu->machine->memory, address, size, false, &bytes))
        return false;
    *value = bytes_get(bytes, size);
    return true;
}

static ALWAYS_INLINE enum flow store(struct cpu *cpu, uint32_t address, uint32_t size,
                                     uint32_t value)
{
    if (cpu->observed)
        return stop_if(cpu, machine_store(cpu->machine, address, size, value));
    uint8_t *bytes;
    if (!memory_find_direct(&cpu->machine->memory, address, size, true, &bytes))
        return FLOW_STOP;
    bytes_put(bytes, size, value);
    return FLOW_NEXT;
}

static ALWAYS_INLINE enum flow trap_misaligned_pair(struct cpu *cpu, uint32_t address, bool write)
{
    cpu->machine->now.fault = (struct fault){TRAP_MISALIGNED, cpu->pc, address, 8, write};
    return stop_if(cpu, STOP_FAULT);
}

static ALWAYS_INLINE enum flow load_pair(struct cpu *cpu, uint32_t address, unsigned reg)
{
    if (cpu->observed) {
        uint32_t low, high;
        if (address % 8 != 0 && !cpu->machine->program->dialect->loose_doubles)
            return trap_misaligned_pair(cpu, address, false);
        if (!load(cpu, address, 4, &low) || !load(cpu, address + 4, 4, &high))
            return FLOW_STOP;
        return set_pair(cpu, reg, (uint64_t)high << 32 | low);
    }
    uint8_t *bytes;
    if (!memory_find_direct(&cpu->machine->memory, address, 8, false, &bytes))
        return FLOW_STOP;
    memcpy(&cpu->machine->reg[reg], bytes, 8);
    return FLOW_NEXT;
}

static ALWAYS_INLINE enum flow store_pair(struct cpu *cpu, uint32_t address, unsigned reg)
{
    if (cpu->observed) {
        if (address % 8 != 0 && !cpu->machine->program->dialect->loose_doubles)
            return trap_misaligned_pair(cpu, address, true);
        if (store(cpu, address, 4, get(cpu, reg)) == FLOW_STOP)
            return FLOW_STOP;
        return store(cpu, address + 4, 4, get(cpu, reg + 1));
    }
    uint8_t *bytes;
    if (!memory_find_direct(&cpu->machine->memory, address, 8, true, &bytes))
        return FLOW_STOP;
    memcpy(bytes, &cpu->machine->reg[reg], 8);
    return FLOW_NEXT;
}

/* Notes a call in the call stack, if that is kept. */
static ALWAYS_INLINE bool note_call(struct cpu *cpu, uint32_t callee)
{
    struct call_stack *calls = &cpu->machine->calls;
    if (!calls->kept)
        return true;
    if (cpu->observed && !calls_make_room(calls)) {
        cpu->stop = STOP_NO_MEMORY;
        return false;
    }
    return calls_enter(calls, (struct frame){cpu->pc, callee, cpu->link, get(cpu, REG_SP)});
}

/* Notes a jump through `reg` in the call stack, if that is kept. */
static ALWAYS_INLINE bool note_return(struct cpu *cpu, unsigned reg)
{
    struct call_stack *calls = &cpu->machine->calls;
    if (!calls->kept || calls_leave(calls, get(cpu, reg)) || reg != REG_RA)
        return true;
    if (cpu->observed)
        calls_unwind(calls, get(cpu, reg));
    return cpu->observed;
}

#endif
