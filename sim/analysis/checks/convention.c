/* The calling convention: follows calls, and at each return compares what the function changed with
 * what it may change. */
#include "analysis/checks/state.h"

enum {
    MAX_ACTIVATIONS = 1 << 17,
    MAX_CHANGES = 1 << 19,
    MAX_SKIPPED = 256,   /* calls that one return may end together */
    MAX_STRIDE = 8,      /* from the last thing written to a pointer past it */
    MAX_LEFTOVER = 1024, /* bytes of a finished frame that are marked */
};

enum role {
    ROLE_FREE, /* results, and what belongs to the assembler or the kernel */
    ROLE_TEMPORARY,
    ROLE_SAVED,
    ROLE_STACK,
};

static enum role role_of(unsigned reg)
{
    if (reg == REG_SP)
        return ROLE_STACK;
    if ((reg >= REG_S0 && reg <= REG_S7) || reg == REG_GP || reg == REG_FP ||
        (reg >= REG_F0 + 20 && reg < REG_HI))
        return ROLE_SAVED;
    if ((reg >= REG_A0 && reg <= REG_T9) || (reg >= REG_F0 + 4 && reg <= REG_LO))
        return ROLE_TEMPORARY;
    return ROLE_FREE;
}

void convention_start(struct checks *checks)
{
    struct knowledge *known = &checks->known;
    for (unsigned reg = 0; reg <= REG_COUNT; reg++)
        known->owner[reg] = role_of(reg) == ROLE_FREE ? NEVER_OWNED : 0;
    if (checks->program->compiled) /* in position-independent code the caller restores it */
        known->owner[REG_GP] = NEVER_OWNED;
    known->forgotten += known->depth;
    known->depth = 0;
    checks->activations.count = checks->changes.count = 0;
}

void convention_note_change(struct checks *checks, unsigned reg, const struct decoded *insn)
{
    struct knowledge *known = &checks->known;
    bool updated = !(insn->flags & LOADS) && (insn->operands.s == reg || insn->operands.t == reg);
    struct change change = {checks->machine->reg[reg],
                            known->writer[reg],
                            known->owner[reg],
                            insn->address,
                            known->saved[reg],
                            (uint8_t)reg,
                            tag_kind(known->tag[reg]) == TAG_UNSET,
                            updated};
    if (VEC_PUSH(&checks->changes, change))
        known->owner[reg] = known->depth;
    else
        checks->findings->out_of_memory = true;
}

void convention_call(struct checks *checks, struct frame call)
{
    struct knowledge *known = &checks->known;
    if (known->depth > 0) {
        /* Two calls from one place with one $sp could never both return, so this one is a jump. */
        const struct frame *last = &VEC_LAST(&checks->activations)->call;
        if (last->site == call.site && last->sp == call.sp)
            return;
    }
    if (known->depth == MAX_ACTIVATIONS || checks->changes.count > MAX_CHANGES)
        convention_start(checks);
    struct activation activation = {call, (uint32_t)checks->changes.count, known->drift,
                                    known->lowest_sp, known->saved[REG_RA]};
    if (!VEC_PUSH(&checks->activations, activation)) {
        checks->findings->out_of_memory = true;
        return;
    }
    known->depth++;
    known->lowest_sp = call.sp;
    known->saved[REG_RA] = (struct movement){0};
}

/* Ends the innermost call. Those of its changes that still stand become its caller's. */
static void pop_activation(struct checks *checks)
{
    struct knowledge *known = &checks->known;
    const struct activation *activation = VEC_LAST(&checks->activations);
    uint32_t caller = --known->depth;
    size_t kept = activation->first_change;
    for (size_t i = kept; i < checks->changes.count; i++) {
        struct change change = checks->changes.items[i];
        bool undone = checks->machine->reg[change.reg] == change.value;
        if (undone)
            known->writer[change.reg] = change.writer;
        known->owner[change.reg] = undone ? change.owner : caller;
        if (!undone && change.owner != caller)
            checks->changes.items[kept++] = change;
    }
    checks->changes.count = kept;
    known->lowest_sp = activation->lowest_sp;
    known->saved[REG_RA] = activation->saved_link;
    checks->activations.count--;
}

/* Takes a change that has been reported for undone, so that no outer call is blamed for it. */
static void pardon(struct checks *checks, struct change *change)
{
    change->value = checks->machine->reg[change->reg];
    change->writer = checks->known.writer[change->reg];
}

static void judge_stack_pointer(struct checks *checks, uint32_t pc, struct change *change)
{
    const struct activation *activation = VEC_LAST(&checks->activations);
    uint32_t error = checks->machine->reg[REG_SP] - activation->call.sp;
    if (error != checks->known.drift - activation->drift)
        checks_report_stack_pointer(checks, pc, change);
    checks->known.drift = activation->drift + error;
}

static void spoil(struct checks *checks, struct change *change, uint32_t stale)
{
    struct knowledge *known = &checks->known;
    uint32_t stored_to = known->stored_to[change->reg];
    bool wrote_through = stored_to != 0 && stored_to >= change->value &&
                         checks->machine->reg[change->reg] - stored_to <= MAX_STRIDE;
    known->tag[change->reg] = stale;
    if (checks->machine->reg[change->reg] == change->value)
        pardon(checks, change); /* which keeps the function's write as the latest */
    known->cursor[change->reg] = change->updated && wrote_through && !checks->options.strict;
}

/* Whether `insn` gives `reg` a constant or steps it, and so cannot be putting back a saved value.
 */
static bool sets_or_steps(const struct decoded *insn, unsigned reg)
{
    for (size_t i = 0; i < insn->use.read_count; i++) {
        if (insn->use.reads[i] != reg && insn->use.reads[i] != REG_AT)
            return false;
    }
    return !(insn->flags & LOADS);
}

/* A function may only seem to have left a register alone: it overwrote a temporary and ended on the
 * caller's value, or counted down to 0 a saved register that, had it been restored, would still be
 * unset. */
static bool is_same_by_chance(struct checks *checks, const struct change *change)
{
    enum role role = role_of(change->reg);
    bool suspect =
        role == ROLE_TEMPORARY ? !change->updated : role == ROLE_SAVED && change->was_unset;
    if (!suspect || tag_is_bad(checks->known.tag[change->reg]))
        return false;
    const struct decoded *last = machine_fetch(checks->machine, checks->known.writer[change->reg]);
    return last && (role == ROLE_SAVED ? !(last->flags & LOADS) : sets_or_steps(last, change->reg));
}

static void judge_changes(struct checks *checks, uint32_t pc)
{
    const struct activation *activation = VEC_LAST(&checks->activations);
    uint32_t stale = tag_make(TAG_STALE, place_of(checks, activation->call.site));
    struct change *damage[REG_COUNT];
    size_t count = 0;
    for (size_t i = activation->first_change; i < checks->changes.count; i++) {
        struct change *change = &checks->changes.items[i];
        if (checks->machine->reg[change->reg] == change->value &&
            !is_same_by_chance(checks, change))
            continue;
        enum role role = role_of(change->reg);
        if (role == ROLE_STACK)
            judge_stack_pointer(checks, pc, change);
        else if (role == ROLE_SAVED)
            damage[count++] = change;
        else
            spoil(checks, change, stale);
    }
    if (UNLIKELY(count > 0))
        checks_report_saved_registers(checks, pc, (const struct change *const *)damage, count);
    for (size_t i = 0; i < count; i++)
        pardon(checks, damage[i]);
    for (unsigned reg = 0; checks->options.strict && reg < REG_COUNT; reg++) {
        if (role_of(reg) == ROLE_TEMPORARY && !tag_is_bad(checks->known.tag[reg]))
            checks->known.tag[reg] = stale;
    }
}

/* What a finished function left on the stack must not pass for the next one's values. */
static void abandon_frame(struct checks *checks, uint32_t sp_at_call)
{
    uint32_t sp = checks->machine->reg[REG_SP], end = (sp < sp_at_call ? sp : sp_at_call) & ~3U;
    for (uint32_t size = 4; size <= MAX_LEFTOVER && size <= end; size += 4) {
        if (end - size < checks->known.lowest_sp)
            break;
        if (shadow_get(&checks->shadow, end - size))
            shadow_set(&checks->shadow, end - size, tag_make(TAG_LEFTOVER, 0));
    }
}

static void finish_call(struct checks *checks, uint32_t pc)
{
    struct frame call = VEC_LAST(&checks->activations)->call;
    judge_changes(checks, pc);
    abandon_frame(checks, call.sp);
    pop_activation(checks);
    checks->known.writer[REG_RA] = call.site;
    checks->known.returned_to = call.return_address;
}

/* An address that the program made itself, as with la $ra, is a jump that it chose. With no call to
 * return from, one that holds no code is left to the fault that follows. */
static bool is_wrong_return(struct checks *checks, uint32_t target)
{
    if (tag_kind(checks->known.tag[REG_RA]) == TAG_LINK)
        return checks->known.forgotten == 0;
    return checks->known.depth > 0 && !machine_fetch(checks->machine, target);
}

/* Where jal was used as a jump, jr $ra ends several calls at once. But if $sp suits only the
 * innermost, that one has loaded its caller's return address in place of its own. */
static bool may_skip_to(const struct checks *checks, const struct frame *call)
{
    uint32_t sp = checks->machine->reg[REG_SP];
    return sp == call->sp || sp != VEC_LAST(&checks->activations)->call.sp;
}

void convention_jump(struct checks *checks, struct transfer jump)
{
    struct knowledge *known = &checks->known;
    uint32_t most = jump.kind == TRANSFER_RETURN ? MAX_SKIPPED : 1;
    for (uint32_t skipped = 0; skipped < most && skipped < known->depth; skipped++) {
        const struct frame *call = &checks->activations.items[known->depth - 1 - skipped].call;
        if (call->return_address == jump.target && may_skip_to(checks, call)) {
            for (; skipped > 0; skipped--)
                pop_activation(checks);
            finish_call(checks, jump.pc);
            return;
        }
    }
    if (jump.kind != TRANSFER_RETURN)
        return;
    if (is_wrong_return(checks, jump.target))
        checks_report_return_address(checks, jump);
    else if (known->depth == 0 && known->forgotten > 0)
        known->forgotten--;
}
