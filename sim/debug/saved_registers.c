#include "debug/saved_registers.h"

#include "machine/decode.h"
#include "program/straight_run.h"

enum {
    MAX_VISITS = 8192 /* instructions read for one frame */
};

/* What is true at an instruction, whichever way the function came there. Addresses count from the
 * $sp that it was called with. */
struct facts {
    uint32_t on_stack; /* a bit for each general register that holds such an address */
    uint32_t offset[REG_F0];
    struct saved_registers saved;
};

/* Where a branch leads. */
struct junction {
    uint32_t address;
    struct facts facts;
    bool pending;
    struct junction *next_pending;
};

/* What a survey found. */
struct reading {
    uint32_t place[2]; /* the function, and the address in it */
    struct facts facts;
};

struct survey {
    const struct machine *machine;
    struct arena arena;
    struct map junctions; /* by the bytes of their addresses */
    struct junction *pending;
    size_t visits;
    bool lost;

    uint32_t goal;
    bool reached;
    struct facts at_goal;
};

enum reg saved_registers_find(const struct saved_registers *saved, uint32_t address)
{
    for (size_t i = 0; i < saved->count; i++) {
        if (saved->items[i].address == address)
            return saved->items[i].reg;
    }
    return REG_NONE;
}

static bool is_on_stack(const struct facts *facts, enum reg reg)
{
    return reg < REG_F0 && facts->on_stack >> reg & 1;
}

/* Keeps what `other` agrees with, and returns whether that is less than before. */
static bool intersect(struct facts *facts, const struct facts *other)
{
    uint32_t was_on_stack = facts->on_stack;
    for (enum reg reg = REG_ZERO; reg < REG_F0; reg++) {
        if (!is_on_stack(other, reg) || facts->offset[reg] != other->offset[reg])
            facts->on_stack &= ~(1U << reg);
    }
    size_t had = facts->saved.count;
    facts->saved.count = 0;
    for (size_t i = 0; i < had; i++) {
        struct saved_register item = facts->saved.items[i];
        if (saved_registers_find(&other->saved, item.address) == item.reg)
            facts->saved.items[facts->saved.count++] = item;
    }
    return facts->on_stack != was_on_stack || facts->saved.count != had;
}

static void forget_words(struct saved_registers *saved, uint32_t first, uint32_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < saved->count; i++) {
        if (saved->items[i].address - first >= size)
            saved->items[kept++] = saved->items[i];
    }
    saved->count = kept;
}

static void note_word(struct saved_registers *saved, uint32_t address, enum reg reg)
{
    forget_words(saved, address, 4);
    if (reg != REG_ZERO && saved->count < MAX_SAVED_REGISTERS)
        saved->items[saved->count++] = (struct saved_register){address, reg};
}

static void follow_store(struct facts *facts, const struct decoded *store)
{
    struct operands operands = store->operands;
    if (!is_on_stack(facts, operands.s))
        return;
    uint32_t address = facts->offset[operands.s] + operands.imm;
    if (store->insn == INSN_SW || store->insn == INSN_SWC1 || store->insn == INSN_SDC1)
        note_word(&facts->saved, address, operands.t);
    else
        forget_words(&facts->saved, address & ~3U, 4);
    if (store->insn == INSN_SDC1)
        note_word(&facts->saved, address + 4, operands.t + 1);
}

/* Finds the register and the constant that an instruction adds. `constant` is what the one before
 * it left in $at, as `subi` and its kin do, or NULL. */
static bool find_sum(const struct decoded *insn, const uint32_t *constant, enum reg *base,
                     uint32_t *addend)
{
    struct operands operands = insn->operands;
    bool adds = insn->insn == INSN_ADD || insn->insn == INSN_ADDU;
    bool subtracts = insn->insn == INSN_SUB || insn->insn == INSN_SUBU;
    *base = operands.s;
    *addend = 0;
    if (insn->insn == INSN_ADDI || insn->insn == INSN_ADDIU)
        *addend = operands.imm;
    else if ((adds || insn->insn == INSN_OR) && operands.s == REG_ZERO)
        *base = operands.t;
    else if (adds && operands.t == REG_AT && constant)
        *addend = *constant;
    else if (subtracts && operands.t == REG_AT && constant)
        *addend = -*constant;
    else
        return (adds || insn->insn == INSN_OR) && operands.t == REG_ZERO;
    return true;
}

/* The constant that the pseudo-instruction around `address` has put in $at by then. */
static bool find_constant(const struct machine *machine, uint32_t address, uint32_t *constant)
{
    const struct statement *statement = program_statement_at(machine->program, address);
    if (!statement || statement->address == address)
        return false;
    *constant = 0;
    for (uint32_t at = statement->address; at < address; at += 4) {
        uint32_t word = 0;
        machine_peek(machine, at, &word, sizeof word);
        struct decoded part = decode(machine->program, word, at);
        bool adds = part.insn == INSN_ADDI || part.insn == INSN_ADDIU || part.insn == INSN_ORI;
        if (part.operands.d != REG_AT || part.operands.s > REG_AT)
            return false;
        if (part.insn == INSN_LUI)
            *constant = part.operands.imm << 16;
        else if (adds)
            *constant += part.operands.imm;
        else
            return false;
    }
    return true;
}

static void follow_result(const struct machine *machine, struct facts *facts,
                          const struct decoded *insn)
{
    uint32_t constant, addend;
    bool has_constant = find_constant(machine, insn->address, &constant);
    enum reg base, result = insn->operands.d;
    if (result >= REG_F0)
        return;
    if (!find_sum(insn, has_constant ? &constant : NULL, &base, &addend) ||
        !is_on_stack(facts, base)) {
        facts->on_stack &= ~(1U << result);
        return;
    }
    uint32_t offset = facts->offset[base] + addend, popped = offset - facts->offset[REG_SP];
    if (result == REG_SP && is_on_stack(facts, REG_SP) && (int32_t)popped > 0)
        forget_words(&facts->saved, facts->offset[REG_SP], popped);
    facts->offset[result] = offset;
    facts->on_stack |= 1U << result;
}

/* A call may change the other registers, and whatever lies below $sp. */
static void follow_call(struct facts *facts)
{
    facts->on_stack &= 1U << REG_SP | 1U << REG_FP;
    if (is_on_stack(facts, REG_SP))
        forget_words(&facts->saved, facts->offset[REG_SP] - INT32_MAX, INT32_MAX);
}

/* Applies the instruction at `address` to the facts. False if the path ends there. */
static bool visit(struct survey *survey, struct facts *facts, uint32_t address,
                  struct decoded *insn)
{
    if (address == survey->goal) {
        if (!survey->reached)
            survey->at_goal = *facts;
        survey->reached = true;
        intersect(&survey->at_goal, facts);
    }
    uint32_t word;
    survey->lost |= ++survey->visits > MAX_VISITS;
    if (survey->lost || !machine_is_filled(survey->machine, address) ||
        !machine_peek(survey->machine, address, &word, sizeof word))
        return false;
    *insn = decode(survey->machine->program, word, address);
    if (insn->flags & STORES)
        follow_store(facts, insn);
    follow_result(survey->machine, facts, insn);
    if (insn->insn == INSN_SYSCALL)
        facts->on_stack &= ~(1U << REG_V0 | 1U << REG_A0 | 1U << REG_A1);
    return true;
}

static void arrive(struct survey *survey, uint32_t address, const struct facts *facts)
{
    struct junction *junction =
        map_get(&survey->junctions, (struct text){(const char *)&address, sizeof address});
    if (!junction) {
        junction = arena_alloc(&survey->arena, sizeof *junction);
        survey->lost |= !junction;
        if (!junction)
            return;
        *junction = (struct junction){address, *facts};
        struct text key = {(const char *)&junction->address, sizeof address};
        survey->lost |= !map_put(&survey->junctions, key, junction);
    } else if (!intersect(&junction->facts, facts) || junction->pending) {
        return;
    }
    junction->pending = true;
    junction->next_pending = survey->pending;
    survey->pending = junction;
}

/* Follows a branch, jump or call, whose own effect is in the facts already. */
static void transfer(struct survey *survey, struct facts *facts, const struct decoded *insn)
{
    uint32_t next = insn->address + 4;
    struct facts without_slot = *facts;
    if (survey->machine->program->delay_slots) {
        struct decoded slot;
        visit(survey, facts, next, &slot);
        next += 4;
    }
    if (insn->flags & LINKS)
        follow_call(facts);
    else if (insn->insn == INSN_JR)
        survey->lost |= insn->operands.s != REG_RA;
    else
        arrive(survey, insn->operands.imm, facts);
    if (!straight_run_leaves(insn->word))
        arrive(survey, next, insn->flags & ANNULS ? &without_slot : facts);
}

static void walk(struct survey *survey, uint32_t address, struct facts facts)
{
    bool exiting = false;
    for (struct decoded insn; visit(survey, &facts, address, &insn); address += 4) {
        if (insn.flags & (BRANCHES | JUMPS)) {
            transfer(survey, &facts, &insn);
            return;
        }
        if (straight_run_exits(insn.word, &exiting))
            return;
    }
}

/* What is true at a frame's place. It is nothing if the function could not be followed there. */
static struct facts survey_function(const struct machine *machine, struct debug_frame frame)
{
    struct survey survey = {machine, .goal = frame.pc};
    arrive(&survey, frame.function, &(struct facts){.on_stack = 1U << REG_SP});
    while (survey.pending && !survey.lost) {
        struct junction *junction = survey.pending;
        survey.pending = junction->next_pending;
        junction->pending = false;
        walk(&survey, junction->address, junction->facts);
    }
    map_free(&survey.junctions);
    arena_free(&survey.arena);
    if (survey.lost || !survey.reached)
        return (struct facts){0};
    return survey.at_goal;
}

static struct facts facts_of(struct frame_reader *reader, struct debug_frame frame)
{
    uint32_t place[2] = {frame.function, frame.pc};
    struct reading *reading =
        map_get(&reader->readings, (struct text){(const char *)place, sizeof place});
    if (reading)
        return reading->facts;
    reading = arena_alloc(&reader->arena, sizeof *reading);
    if (!reading)
        return (struct facts){0};
    *reading = (struct reading){{frame.function, frame.pc},
                                survey_function(debugger_machine(reader->debugger), frame)};
    if (!map_put(&reader->readings, (struct text){(const char *)reading->place, sizeof place},
                 reading))
        return (struct facts){0};
    return reading->facts;
}

void frame_reader_free(struct frame_reader *reader)
{
    map_free(&reader->readings);
    arena_free(&reader->arena);
}

static struct saved_registers stored_by(struct frame_reader *reader, struct debug_frame frame)
{
    struct facts facts = facts_of(reader, frame);
    uint32_t entry_sp = frame.entry_sp;
    if (is_on_stack(&facts, REG_SP))
        entry_sp = frame.sp - facts.offset[REG_SP];
    /* The program's arguments lower the $sp that it starts with. Any other difference means that
     * something has moved $sp behind the function's back. */
    bool started_lower = !frame.has_caller && reader->debugger->target.setup.argument_count > 0;
    if (entry_sp != frame.entry_sp && !started_lower)
        return (struct saved_registers){0};
    for (size_t i = 0; i < facts.saved.count; i++)
        facts.saved.items[i].address += entry_sp;
    return facts.saved;
}

/* A callee may store among its caller's words, or pop them as its arguments. */
struct saved_registers saved_registers_of(struct frame_reader *reader, struct debug_frame frame)
{
    if (frame.number == 0)
        return stored_by(reader, frame);
    struct debug_frame callee = frames_get(reader->debugger, frame.number - 1);
    if (callee.sp > frame.sp)
        return (struct saved_registers){0};
    struct saved_registers saved = stored_by(reader, frame);
    struct saved_registers overwritten = stored_by(reader, callee);
    for (size_t i = 0; i < overwritten.count; i++)
        forget_words(&saved, overwritten.items[i].address, 4);
    return saved;
}
