/* The checks' own loop, for when no other observer wants every instruction. Each case is an
 * instruction's rule and its behaviour side by side, so a step takes one dispatch. Like the fast
 * loop it runs only user text, and leaves whatever is unusual or suspect untouched for the observed
 * loop. */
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

static void prepare_floats(struct quick_op *op, const struct signature *signature)
{
    bool single = signature->takes == NUMBER_SINGLE, pair = signature->takes == NUMBER_DOUBLE;
    op->takes[0] = single ? SINGLE_TAG : pair ? DOUBLE_LOW_TAG : PLAIN_TAG;
    op->takes[1] = pair ? DOUBLE_HIGH_TAG : PLAIN_TAG;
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

static ALWAYS_INLINE struct old_values old_values(struct view v, struct effect effect)
{
    return (struct old_values){
        {value_of(v, effect.reg), effect.words > 1 ? value_of(v, effect.reg + 1) : 0},
        value_of(v, REG_HI),
        value_of(v, REG_LO)};
}

static ALWAYS_INLINE void apply_word(struct view v, struct effect effect, struct old_values old,
                                     unsigned word, bool stores)
{
    struct knowledge *known = &v.checks->known;
    unsigned reg = effect.reg + word;
    if (effect.size >= 4) {
        struct movement *movement = stores ? &known->saved[reg] : &known->loaded[reg];
        *movement = (struct movement){v.op->insn.address, effect.address + 4 * word};
    }
    if (stores) {
        bytes_put(effect.shadow + 4 * word, 4, effect.tags[word]);
        bytes_put(effect.records + 4 * word, 4, v.op->record);
    } else {
        replace_register(v.checks, &v.op->insn, reg, old.words[word], effect.tags[word]);
    }
}

static ALWAYS_INLINE void apply(struct view v, struct effect effect, struct old_values old)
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

static ALWAYS_INLINE bool sp_is_lowest(const struct checks *checks, const struct machine *machine)
{
    return machine->reg[REG_SP] < checks->known.lowest_sp;
}

void quick_run(struct observer *self, struct machine *machine)
{
    struct checks *checks = (struct checks *)self;
    struct progress *now = &machine->now;
    const struct quick_op *op = find_op(&checks->code, now->pc);
    if (!op || self->after || machine->text_changed || now->in_delay_slot ||
        sp_is_lowest(checks, machine))
        return;

    /* A delay slot is given a single step, so that no other instruction need ask if it is one. */
    const uint64_t end = machine->pause_step;
    uint64_t left = end - now->steps, left_after_slot = 0;
    const struct quick_op *landing = op;
    for (;;) {
        enum flow flow;
        uint32_t target;
        unsigned kind = op->kind;
    dispatch:
        switch ((uint8_t)kind) {
#define RULE(id, rule)                                            \
    case KIND_##id: {                                             \
        struct view v = {checks, machine, op, op->insn.operands}; \
        struct effect effect = rule;                              \
        if (UNLIKELY(effect.suspect))                             \
            goto leave;                                           \
        struct old_values old = old_values(v, effect);            \
        struct cpu cpu = cpu_at(machine, &op->insn, false);       \
        flow = do_##id(&cpu, v.o);                                \
        if (UNLIKELY(flow == FLOW_STOP))                          \
            goto leave;                                           \
        apply(v, effect, old);                                    \
        if (LIKELY(--left > 0)) {                                 \
            if (flow == FLOW_NEXT) {                              \
                op++;                                             \
                continue;                                         \
            }                                                     \
            if (flow == FLOW_LABEL && op->label) {                \
                checks->known.pc = op->insn.address;              \
                landing = op = op->label;                         \
                continue;                                         \
            }                                                     \
        }                                                         \
        target = cpu.target;                                      \
        break;                                                    \
    }
#include "analysis/checks/quick/rules.def"
#undef RULE
        case KIND_UNPREPARED:
            prepare(checks, op);
            continue;
        case KIND_AFTER_SP:
            if (sp_is_lowest(checks, machine))
                checks->known.lowest_sp = machine->reg[REG_SP];
            kind = op->own_kind;
            goto dispatch;
        case KIND_CAREFUL:
            if (op != landing)
                checks->known.pc = op->insn.address - 4;
            if (end - left - left_after_slot != now->steps)
                machine->departure = checks->known.pc;
            goto leave;
        default:
            goto leave;
        }

        left += left_after_slot;
        left_after_slot = 0;
        checks->known.pc = now->pc = op->insn.address;
        cpu_advance(machine, flow, target);
        if (now->in_delay_slot && left > 0) {
            left_after_slot = left - 1;
            left = 1;
            op++;
            continue;
        }
        if (!now->in_delay_slot)
            finish_transfer(checks);
        landing = op = find_op(&checks->code, now->pc);
        if (UNLIKELY(!op || left == 0 || machine->requested || sp_is_lowest(checks, machine)))
            goto done;
    }
leave:
    now->pc = op->insn.address;
done:
    now->steps = end - left - left_after_slot;
    if (checks->known.transfer.kind != TRANSFER_NONE)
        self->after = follow_after;
}
