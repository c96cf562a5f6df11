/* The checks' own loop, for when no other observer wants every instruction. Each case is an
 * instruction's rule and its behaviour side by side, so a step takes one dispatch. Like the fast
 * loop it runs only user text, and leaves whatever is unusual or suspect untouched for the observed
 * loop. It does not run a program that has changed its own code. */
#include "analysis/checks/quick/rules.h"
#include "machine/float_semantics.h"
#include "machine/loops.h"

enum {
    MAX_WORDS = 1 << 17 /* text beyond these is left to the observed loop */
};

enum kind {
    KIND_UNPREPARED, /* as every op starts */
    KIND_AFTER_SP, /* the word before writes $sp, so note how low it is, and go on to `own_kind` */
#define RULE(id, effect) KIND_##id,
#include "analysis/checks/quick/rules.def"
#undef RULE
    KIND_CAREFUL = UINT8_MAX, /* so that the cases span a byte, and need no test of range */
};

static const uint8_t kinds[INSN_COUNT + 1] = {
#define RULE(id, effect) [INSN_##id] = KIND_##id,
#include "analysis/checks/quick/rules.def"
#undef RULE
};

bool quick_start(struct checks *checks)
{
    struct quick_code *code = &checks->code;
    struct word_span text = text_words(checks->program);
    code->first = text.first;
    code->count = text.count < MAX_WORDS ? text.count : MAX_WORDS;
    code->ops = calloc(code->count + 1, sizeof *code->ops);
    return code->ops != NULL;
}

/* The op for `address`, or NULL. */
static ALWAYS_INLINE struct quick_op *find_op(const struct quick_code *code, uint32_t address)
{
    uint32_t index = rotate_right(address - code->first, 2); /* too large if misaligned */
    return index < code->count ? &code->ops[index] : NULL;
}

static uint32_t address_of(const struct quick_code *code, const struct quick_op *op)
{
    return code->first + 4 * (uint32_t)(op - code->ops);
}

void quick_note_breakpoint(struct observer *self, uint32_t address)
{
    struct quick_op *op = find_op(&((struct checks *)self)->code, address);
    if (op)
        op->kind = KIND_UNPREPARED;
}

/* Compiled code has no signatures, and its floats are plain. */
static void prepare_floats(struct quick_op *op, const struct signature *signature)
{
    op->takes[0] = op->takes[1] = PLAIN_TAG;
    if (signature->takes == NUMBER_SINGLE) {
        op->takes[0] = SINGLE_TAG;
    } else if (signature->takes == NUMBER_DOUBLE) {
        op->takes[0] = DOUBLE_LOW_TAG;
        op->takes[1] = DOUBLE_HIGH_TAG;
    }
    for (size_t i = 0; i < COUNT_OF(op->gives); i++)
        op->gives[i] = signature->takes == NUMBER_NONE ? PLAIN_TAG : signature->result_tags[i];
}

static NEVER_INLINE void prepare(struct checks *checks, const struct quick_op *unprepared)
{
    const struct quick_code *code = &checks->code;
    struct quick_op *op = &code->ops[unprepared - code->ops];
    uint32_t address = address_of(code, op);
    const struct decoded *before = machine_fetch(checks->machine, address - 4);
    bool after_sp = before && before->operands.d == REG_SP;
    const struct decoded *insn = machine_fetch(checks->machine, address);
    if (!insn || !kinds[insn->insn] || !find_op(code, address) ||
        machine_has_breakpoint(checks->machine, address)) {
        *op = (struct quick_op){.insn.address = address, .kind = KIND_CAREFUL};
        return;
    }
    *op = (struct quick_op){
        .insn = *insn,
        .constant_tag = PLAIN_TAG,
        .record = store_record(checks, address, 0),
        .kind = after_sp ? KIND_AFTER_SP : kinds[insn->insn],
        .own_kind = kinds[insn->insn],
    };
    if (insn->operands.s == REG_ZERO)
        op->constant_tag = objects_constant_tag(&checks->objects, address);
    if (insn->flags & (BRANCHES | JUMPS) && !(insn->flags & LINKS) && !checks->program->delay_slots)
        op->label = find_op(code, insn->operands.imm);
    prepare_floats(op, &checks->signatures[insn->insn]);
}

/* The values that an effect is about to replace. */
struct old_values {
    uint32_t words[2], hi, lo;
};

static ALWAYS_INLINE struct old_values old_values(struct rule_view v, struct effect effect)
{
    return (struct old_values){
        {value_of(v, effect.reg), effect.words > 1 ? value_of(v, effect.reg + 1) : 0},
        value_of(v, REG_HI),
        value_of(v, REG_LO)};
}

static ALWAYS_INLINE void apply_word(struct rule_view v, struct effect effect,
                                     struct old_values old, unsigned word, bool stores)
{
    struct knowledge *known = &v.checks->known;
    unsigned reg = effect.reg + word;
    if (effect.size >= 4) {
        struct movement *movement = stores ? &known->saved[reg] : &known->loaded[reg];
        *movement = (struct movement){v.op->insn.address, effect.address + 4 * word};
    }
    if (stores) {
        bytes_put(effect.shadow + sizeof(uint32_t) * word, 4, effect.tags[word]);
        bytes_put(effect.records + sizeof(uint32_t) * word, 4, v.op->record);
    } else {
        replace_register(v.checks, &v.op->insn, reg, old.words[word], effect.tags[word]);
    }
}

static ALWAYS_INLINE void apply(struct rule_view v, struct effect effect, struct old_values old)
{
    struct knowledge *known = &v.checks->known;
    if (effect.stores)
        known->stored_to[v.o.s] = effect.address;
    if (effect.transfer.kind != TRANSFER_NONE)
        known->transfer = effect.transfer;
    if (effect.words > 0)
        apply_word(v, effect, old, 0, effect.stores);
    if (effect.words > 1)
        apply_word(v, effect, old, 1, effect.stores);
    if (effect.writes_hi_lo) {
        replace_register(v.checks, &v.op->insn, REG_HI, old.hi, PLAIN_TAG);
        replace_register(v.checks, &v.op->insn, REG_LO, old.lo, PLAIN_TAG);
    }
}

/* A function run_ID for each rule. It is FLOW_STOP, with nothing changed, if the instruction is for
 * the careful path. */
#define RULE(id, rule)                                                            \
    static ALWAYS_INLINE enum flow run_##id(struct rule_view v, uint32_t *target) \
    {                                                                             \
        struct effect effect = rule;                                              \
        if (UNLIKELY(effect.suspect))                                             \
            return FLOW_STOP;                                                     \
        struct old_values old = old_values(v, effect);                            \
        struct cpu cpu = cpu_at(v.machine, &v.op->insn, false);                   \
        enum flow flow = do_##id(&cpu, v.o);                                      \
        if (UNLIKELY(flow == FLOW_STOP))                                          \
            return FLOW_STOP;                                                     \
        apply(v, effect, old);                                                    \
        *target = cpu.target;                                                     \
        return flow;                                                              \
    }
#include "analysis/checks/quick/rules.def"
#undef RULE

/* The careful path notes how low $sp is before every instruction. This loop does so only where that
 * can be news: after a write to $sp, and by leaving a step to the careful path after a jump. */
static ALWAYS_INLINE bool sp_is_lowest(const struct checks *checks, const struct machine *machine)
{
    return machine->reg[REG_SP] < checks->known.lowest_sp;
}

/* Where the loop is. It lives in host registers, and the machine is told when the loop ends. */
struct cursor {
    const struct quick_op *op;
    const struct quick_op *landing; /* where the latest jump came to */

    /* The steps that may still be taken. A delay slot is given just one, and the rest are put by,
     * so that no other instruction need ask whether it is in one. */
    uint64_t left, put_by;
};

/* Moves on from an instruction that has run, if it is the usual way. */
static ALWAYS_INLINE bool move_quickly(struct checks *checks, struct cursor *at, enum flow flow)
{
    if (UNLIKELY(--at->left == 0))
        return false;
    if (flow == FLOW_NEXT) {
        at->op++;
        return true;
    }
    if (flow != FLOW_LABEL || !at->op->label)
        return false;
    checks->known.pc = at->op->insn.address;
    at->op = at->landing = at->op->label;
    return true;
}

/* Moves on in any other way: by a call, a jump through a register, into or out of a delay slot, or
 * from the last step. It sets the machine's pc, and is false if the loop must end there. */
static ALWAYS_INLINE bool move_otherwise(struct checks *checks, struct machine *machine,
                                         struct cursor *at, enum flow flow, uint32_t target)
{
    struct progress *now = &machine->now;
    at->left += at->put_by;
    at->put_by = 0;
    checks->known.pc = now->pc = at->op->insn.address;
    cpu_advance(machine, flow, target);
    if (now->in_delay_slot) {
        if (at->left == 0)
            return false;
        at->put_by = at->left - 1;
        at->left = 1;
        at->op++;
        return true;
    }
    finish_transfer(checks);
    at->op = at->landing = find_op(&checks->code, now->pc);
    return at->op && at->left > 0 && !machine->requested && !sp_is_lowest(checks, machine);
}

/* Runs from `op` for at most `steps`, and leaves the machine's pc where it ends. Returns how many
 * of the steps are left. */
static ALWAYS_INLINE uint64_t run_ops(struct checks *checks, struct machine *machine,
                                      const struct quick_op *op, uint64_t steps)
{
    struct cursor at = {op, op, steps};
    for (;;) {
        enum flow flow = FLOW_STOP;
        uint32_t target = 0;
        uint8_t kind = at.op->kind;
    dispatch:
        switch (kind) {
#define RULE(id, rule)                                                                           \
    case KIND_##id:                                                                              \
        flow =                                                                                   \
            run_##id((struct rule_view){checks, machine, at.op, at.op->insn.operands}, &target); \
        if (LIKELY(flow != FLOW_STOP) && move_quickly(checks, &at, flow))                        \
            continue;                                                                            \
        break;
#include "analysis/checks/quick/rules.def"
#undef RULE
        case KIND_UNPREPARED:
            prepare(checks, at.op);
            continue;
        case KIND_AFTER_SP:
            if (sp_is_lowest(checks, machine))
                checks->known.lowest_sp = machine->reg[REG_SP];
            kind = at.op->own_kind;
            goto dispatch;
        case KIND_CAREFUL:
            /* The run may end here, so say which instruction came last. */
            if (at.op != at.landing)
                checks->known.pc = at.op->insn.address - 4;
            if (at.left + at.put_by < steps)
                machine->departure = checks->known.pc;
            break;
        }
        if (UNLIKELY(flow == FLOW_STOP)) {
            machine->now.pc = at.op->insn.address;
            return at.left + at.put_by;
        }
        if (UNLIKELY(!move_otherwise(checks, machine, &at, flow, target)))
            return at.left;
    }
}

void quick_run(struct observer *self, struct machine *machine)
{
    struct checks *checks = (struct checks *)self;
    struct progress *now = &machine->now;
    const struct quick_op *op = find_op(&checks->code, now->pc);
    bool unusual = self->after || now->in_delay_slot || machine->text_changes > 0;
    if (!op || unusual || sp_is_lowest(checks, machine))
        return;
    uint64_t last_step = machine->pause_step;
    now->steps = last_step - run_ops(checks, machine, op, last_step - now->steps);
    if (checks->known.transfer.kind != TRANSFER_NONE)
        self->after = follow_after; /* it is waiting for its delay slot */
}
