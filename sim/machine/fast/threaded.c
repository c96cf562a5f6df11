/* Making ops, and choosing their units. */
#include "machine/fast/threaded.h"

struct word_span text_words(const struct program *program)
{
    struct range words = {UINT32_MAX, 0};
    VEC_EACH(const struct segment, segment, &program->segments) {
        uint32_t last = segment->address + (uint32_t)segment->bytes.count - 1;
        if (memory_map_region(&program->map, segment->address) != REGION_TEXT)
            continue;
        words.first = segment->address / 4 < words.first ? segment->address / 4 : words.first;
        words.last = last / 4 > words.last ? last / 4 : words.last;
    }
    if (words.first > words.last)
        return (struct word_span){0};
    return (struct word_span){words.first * 4, words.last - words.first + 1};
}

struct threaded_code *threaded_code_new(const struct program *program)
{
    struct word_span words = text_words(program);
    size_t count = words.count;
    struct threaded_code *code = malloc(sizeof *code + (count + 1) * sizeof(struct op));
    if (!code)
        return NULL;
    *code = (struct threaded_code){
        .first = words.first,
        .count = words.count,
        .checkpoints = calloc(count / CHECKPOINT_SPACING + 1, sizeof(uint16_t)),
        .slots = calloc(program->delay_slots ? count + 1 : 1, sizeof(uint16_t)),
    };
    if (!code->checkpoints || !code->slots) {
        threaded_code_free(code);
        return NULL;
    }
    threaded_code_forget_all(code);
    return code;
}

void threaded_code_free(struct threaded_code *code)
{
    if (!code)
        return;
    free(code->checkpoints);
    free(code->slots);
    free(code);
}

static void set_unit(struct op *op, enum unit unit)
{
    if (TAIL_CALLS_JUMP)
        op->run = unit_handlers[unit];
    else
        op->unit = unit;
}

/* A word bears on every unit that runs it, and on the order of the next word's operands. */
void threaded_code_forget(struct threaded_code *code, uint32_t address)
{
    for (uint32_t back = 0; back <= LONGEST_IDIOM; back++) {
        uint32_t index = (address + 4 - code->first) / 4 - back;
        if (index < code->count)
            set_unit(&code->ops[index], UNIT_UNLINKED);
    }
}

void threaded_code_forget_all(struct threaded_code *code)
{
    for (uint32_t i = 0; i <= code->count; i++)
        set_unit(&code->ops[i], UNIT_UNLINKED);
}

static bool transfers_control(enum insn insn)
{
    return isa_insns[insn].flags & (BRANCHES | JUMPS);
}

static bool commutes(enum insn insn)
{
    switch (insn) {
#define CASE(id) case INSN_##id:
        COMMUTATIVE(CASE)
#undef CASE
        return true;
    default:
        return false;
    }
}

static const struct decoded *fetch_op(struct machine *machine, size_t index)
{
    const struct threaded_code *code = machine->threaded;
    return index < code->count ? machine_fetch(machine, code->first + (uint32_t)index * 4) : NULL;
}

/* Fills in the operands of an op and returns its instruction, or INSN_UNDEFINED if the fast loop
 * must leave it alone. */
static enum insn prepare(struct machine *machine, size_t index)
{
    const struct decoded *before = fetch_op(machine, index - 1);
    uint8_t fresh = before ? before->operands.d : REG_NONE;
    const struct decoded *decoded = fetch_op(machine, index);
    if (!decoded || machine_has_breakpoint(machine, decoded->address))
        return INSN_UNDEFINED;

    struct threaded_code *code = machine->threaded;
    struct operands operands = decoded->operands;
    if (decoded->flags & BRANCHES || decoded->insn == INSN_J || decoded->insn == INSN_JAL) {
        uint32_t target = (operands.imm - code->first) / 4;
        if (target > code->count)
            return INSN_UNDEFINED;
        operands.imm = (target - (uint32_t)index - 1) * (uint32_t)sizeof(struct op);
    }
    if (operands.t == fresh && operands.s != REG_ZERO && commutes(decoded->insn)) {
        operands.t = operands.s; /* only s can be fed */
        operands.s = fresh;
    }
    code->ops[index].operands = operands;
    return decoded->insn;
}

static const struct idiom {
    enum unit unit;
    struct step {
        uint8_t insn, d, s, t;
    } steps[LONGEST_IDIOM]; /* then INSN_NOP */
} idioms[] = {
#define STEP(id, d, s, t) {INSN_##id, d, s, t},
#define IDIOM(name, steps) {UNIT_##name, {steps}},
    IDIOMS(IDIOM)
#undef IDIOM
#undef STEP
};

static bool fits(uint8_t demanded, uint8_t reg)
{
    return demanded == ANY || demanded == reg;
}

/* Whether `ops`, whose instructions are `insns`, begin with `idiom`. */
static bool matches(const struct idiom *idiom, const struct op ops[], const enum insn insns[])
{
    for (size_t i = 0; i < LONGEST_IDIOM && idiom->steps[i].insn != INSN_NOP; i++) {
        const struct step *step = &idiom->steps[i];
        if (insns[i] != step->insn)
            return false;
        struct operands operands = ops[i].operands;
        uint8_t s = step->s == FED ? ops[i - 1].operands.d : step->s;
        uint8_t d = step->d == SAME ? operands.s : step->d;
        uint8_t t = step->t == SAME ? operands.s : step->t;
        if (!fits(d, operands.d) || !fits(s, operands.s) || !fits(t, operands.t))
            return false;
    }
    return true;
}

/* Idioms know nothing of delay slots. */
static bool stands_alone(const struct machine *machine, enum insn insn)
{
    return machine->program->delay_slots && transfers_control(insn);
}

static enum unit fused_unit(struct machine *machine, size_t index)
{
    enum insn insns[LONGEST_IDIOM];
    size_t to_checkpoint = CHECKPOINT_SPACING - index % CHECKPOINT_SPACING;
    for (size_t i = 0; i < LONGEST_IDIOM; i++) {
        enum insn insn = i < to_checkpoint ? prepare(machine, index + i) : INSN_UNDEFINED;
        insns[i] = stands_alone(machine, insn) ? INSN_UNDEFINED : insn;
    }
    for (const struct idiom *idiom = idioms; idiom < idioms + COUNT_OF(idioms); idiom++) {
        if (matches(idiom, machine->threaded->ops + index, insns))
            return idiom->unit;
    }
    return (enum unit)insns[0];
}

static enum unit choose_unit(struct machine *machine, size_t index)
{
    enum insn insn = prepare(machine, index);
    if (insn == INSN_UNDEFINED)
        return UNIT_UNDEFINED;
    if (isa_insns[insn].flags & ANNULS && !machine->program->delay_slots)
        return UNIT_UNDEFINED;
    if (!stands_alone(machine, insn))
        return fused_unit(machine, index);

    enum insn slot = prepare(machine, index + 1);
    bool slot_is_checkpoint = (index + 1) % CHECKPOINT_SPACING == 0;
    if (slot == INSN_UNDEFINED || transfers_control(slot) || slot_is_checkpoint)
        return UNIT_UNDEFINED;
    machine->threaded->slots[index] = (uint16_t)(UNIT_DELAYED + (int)slot);
    return (enum unit)(UNIT_DELAYED + (int)insn);
}

void threaded_code_link(struct machine *machine, size_t index)
{
    struct threaded_code *code = machine->threaded;
    enum unit chosen = choose_unit(machine, index);
    if (index > 0 && index % CHECKPOINT_SPACING == 0) {
        code->checkpoints[index / CHECKPOINT_SPACING] = (uint16_t)chosen;
        chosen = UNIT_CHECKPOINT;
    }
    set_unit(&code->ops[index], chosen);
}
