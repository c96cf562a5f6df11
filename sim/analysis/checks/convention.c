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

NEVER_INLINE void convention_start(struct checks *checks)
{
    struct knowledge *known = &checks->known;
    for (unsigned reg = 0; reg <= REG_COUNT; reg++) {
        checks->roles[reg] = (uint8_t)role_of(reg);
        known->owner[reg] = role_of(reg) == ROLE_FREE ? NEVER_OWNED : 0;
    }
    if (checks->program->compiled) /* in position-independent code the caller restores it */
        known->owner[REG_GP] = NEVER_OWNED;
    known->forgotten += known->depth;
    known->depth = 0;
    checks->activations.count = checks->changes.count = 0;
}

/* There must be room for one more change. */
static ALWAYS_INLINE void push_change(struct checks *checks, const struct decoded *insn,
                                      unsigned reg, uint32_t old_value)
{
    struct knowledge *known = &checks->known;
    struct change *change = &checks->changes.items[checks->changes.count++];
    change->value = old_value;
    change->writer = known->writer[reg];
    change->owner = known->owner[reg];
    change->pc = insn->address;
    change->saved = known->saved[reg];
    known->owner[reg] = known->depth;
    change->reg = (uint8_t)reg;
    change->was_unset = tag_kind(known->tag[reg]) == TAG_UNSET;
    change->updated = (insn->operands.s == reg) | (insn->operands.t == reg);
    change->updated &= !(insn->flags & LOADS);
}

static NEVER_INLINE void grow_and_push_change(struct checks *checks, const struct decoded *insn,
                                              unsigned reg, uint32_t old_value)
{
    if (VEC_RESERVE(&checks->changes, 1))
        push_change(checks, insn, reg, old_value);
    else
        checks->findings->out_of_memory = true;
}

/* With the growing kept apart, the usual way through saves no host registers. */
void convention_note_change(struct checks *checks, const struct decoded *insn, unsigned reg,
                            uint32_t old_value)
{
    if (LIKELY(checks->changes.count < checks->changes.capacity))
        push_change(checks, insn, reg, old_value);
    else
        grow_and_push_change(checks, insn, reg, old_value);
}

static ALWAYS_INLINE void push_activation(struct checks *checks, struct frame call)
{
    struct knowledge *known = &checks->known;
    if (known->depth > 0) {
        /* Two calls from one place with one $sp could never both return, so this one is a jump. */
        const struct frame *last = &VEC_LAST(&checks->activations)->call;
        if (last->site == call.site && last->sp == call.sp)
            return;
    }
    if (UNLIKELY(known->depth == MAX_ACTIVATIONS || checks->changes.count > MAX_CHANGES))
        convention_start(checks);
    if (UNLIKELY(!VEC_RESERVE(&checks->activations, 1))) {
        checks->findings->out_of_memory = true;
        return;
    }
    checks->activations.items[checks->activations.count++] =
        (struct activation){call, (uint32_t)checks->changes.count, known->drift, known->lowest_sp,
                            known->saved[REG_RA]};
    known->depth++;
    known->lowest_sp = call.sp;
    known->saved[REG_RA] = (struct movement){0};
}

void convention_assume_call(struct checks *checks, struct frame call)
{
    push_activation(checks, call);
}

void convention_call(struct checks *checks)
{
    const struct transfer *call = &checks->known.transfer;
    uint32_t link = call->pc + (checks->program->delay_slots ? 8 : 4);
    push_activation(checks,
                    (struct frame){call->pc, call->target, link, checks->machine->reg[REG_SP]});
}

/* A change of the innermost call, which is ending, has been undone. */
static ALWAYS_INLINE void drop_change(struct knowledge *known, const struct change *change)
{
    known->writer[change->reg] = change->writer;
    known->owner[change->reg] = change->owner;
}

/* One that still stands becomes the caller's. Unless that has its own, it moves to `kept`, and the
 * place after that is returned. */
static ALWAYS_INLINE struct change *hand_over(struct knowledge *known, const struct change *change,
                                              struct change *kept)
{
    uint32_t caller = known->depth - 1;
    known->owner[change->reg] = caller;
    if (change->owner != caller)
        *kept++ = *change;
    return kept;
}

static ALWAYS_INLINE void pop_activation(struct checks *checks, size_t dropped_changes)
{
    struct knowledge *known = &checks->known;
    const struct activation *activation = VEC_LAST(&checks->activations);
    known->depth--;
    known->lowest_sp = activation->lowest_sp;
    known->saved[REG_RA] = activation->saved_link;
    checks->changes.count -= dropped_changes;
    checks->activations.count--;
}

/* Ends the innermost call without judging it. */
static void skip_call(struct checks *checks)
{
    struct change *kept = checks->changes.items + VEC_LAST(&checks->activations)->first_change;
    const struct change *end = checks->changes.items + checks->changes.count;
    for (const struct change *change = kept; change < end; change++) {
        if (checks->machine->reg[change->reg] == change->value)
            drop_change(&checks->known, change);
        else
            kept = hand_over(&checks->known, change, kept);
    }
    pop_activation(checks, (size_t)(end - kept));
}

/* Takes a change for undone, so that no outer call is blamed for it. The function's write stays the
 * latest. */
static void pardon(struct checks *checks, const struct change *change)
{
    checks->known.owner[change->reg] = change->owner;
}

static NEVER_INLINE void judge_stack_pointer(struct checks *checks, uint32_t pc,
                                             const struct change *change)
{
    const struct activation *activation = VEC_LAST(&checks->activations);
    uint32_t error = checks->machine->reg[REG_SP] - activation->call.sp;
    if (error != checks->known.drift - activation->drift)
        checks_report_stack_pointer(checks, pc, change);
    checks->known.drift = activation->drift + error;
}

static ALWAYS_INLINE void spoil(struct checks *checks, const struct change *change, uint32_t stale)
{
    struct knowledge *known = &checks->known;
    unsigned reg = change->reg;
    uint32_t stored_to = known->stored_to[reg];
    known->tag[reg] = stale;
    known->cursor[reg] = change->updated && stored_to != 0 && stored_to >= change->value &&
                         checks->machine->reg[reg] - stored_to <= MAX_STRIDE &&
                         !checks->options.strict;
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
static ALWAYS_INLINE bool is_same_by_chance(struct checks *checks, const struct change *change,
                                            enum role role)
{
    bool suspect =
        role == ROLE_TEMPORARY ? !change->updated : role == ROLE_SAVED && change->was_unset;
    if (!suspect || tag_is_bad(checks->known.tag[change->reg]))
        return false;
    const struct decoded *last = machine_fetch(checks->machine, checks->known.writer[change->reg]);
    return last && (role == ROLE_SAVED ? !(last->flags & LOADS) : sets_or_steps(last, change->reg));
}

static NEVER_INLINE void report_damage(struct checks *checks, uint32_t pc,
                                       const struct change damage[], size_t count)
{
    checks_report_saved_registers(checks, pc, damage, count);
    for (size_t i = 0; i < count; i++)
        pardon(checks, &damage[i]);
}

static NEVER_INLINE void spoil_every_temporary(struct checks *checks, uint32_t stale)
{
    for (unsigned reg = 0; reg < REG_COUNT; reg++) {
        if (checks->roles[reg] == ROLE_TEMPORARY && !tag_is_bad(checks->known.tag[reg]))
            checks->known.tag[reg] = stale;
    }
}

/* Judges each change of the innermost call, and drops it or hands it over. Returns the count of the
 * changes that are gone. */
static ALWAYS_INLINE size_t judge_changes(struct checks *checks, uint32_t pc)
{
    const struct activation *activation = VEC_LAST(&checks->activations);
    uint32_t stale = tag_make(TAG_STALE, place_of(checks, activation->call.site));
    struct change damage[REG_COUNT];
    size_t damaged = 0;
    struct change *kept = checks->changes.items + activation->first_change;
    const struct change *end = checks->changes.items + checks->changes.count;
    const uint32_t *value = checks->machine->reg;
    for (const struct change *change = kept; change < end; change++) {
        enum role role = checks->roles[change->reg];
        bool same = value[change->reg] == change->value;
        if (same && !is_same_by_chance(checks, change, role)) {
            drop_change(&checks->known, change);
        } else if (LIKELY(role == ROLE_TEMPORARY)) {
            spoil(checks, change, stale);
            if (same)
                pardon(checks, change);
            else
                kept = hand_over(&checks->known, change, kept);
        } else if (role == ROLE_STACK) {
            judge_stack_pointer(checks, pc, change);
            kept = hand_over(&checks->known, change, kept);
        } else {
            damage[damaged++] = *change;
        }
    }
    if (UNLIKELY(damaged > 0))
        report_damage(checks, pc, damage, damaged);
    if (UNLIKELY(checks->options.strict))
        spoil_every_temporary(checks, stale);
    return (size_t)(end - kept);
}

/* What a finished function left on the stack must not pass for the next one's values. */
static ALWAYS_INLINE void abandon_frame(struct checks *checks, uint32_t sp_at_call)
{
    uint32_t sp = checks->machine->reg[REG_SP], end = (sp < sp_at_call ? sp : sp_at_call) & ~3U;
    if (end <= checks->known.lowest_sp)
        return;
    uint32_t size = (end - checks->known.lowest_sp) & ~3U;
    size = size < MAX_LEFTOVER ? size : MAX_LEFTOVER;
    shadow_replace(&checks->shadow, end - size, size, tag_make(TAG_LEFTOVER, 0));
}

static ALWAYS_INLINE void finish_call(struct checks *checks, uint32_t pc)
{
    const struct frame *call = &VEC_LAST(&checks->activations)->call;
    size_t dropped = judge_changes(checks, pc);
    abandon_frame(checks, call->sp);
    checks->known.writer[REG_RA] = call->site;
    checks->known.returned_to = call->return_address;
    pop_activation(checks, dropped);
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

/* A jr $ra that does not go where the innermost call should return. */
static NEVER_INLINE void judge_odd_return(struct checks *checks, struct transfer jump)
{
    struct knowledge *known = &checks->known;
    for (uint32_t skipped = 1; skipped < MAX_SKIPPED && skipped < known->depth; skipped++) {
        const struct frame *call = &checks->activations.items[known->depth - 1 - skipped].call;
        if (call->return_address == jump.target && may_skip_to(checks, call)) {
            for (; skipped > 0; skipped--)
                skip_call(checks);
            finish_call(checks, jump.pc);
            return;
        }
    }
    if (is_wrong_return(checks, jump.target))
        checks_report_return_address(checks, jump);
    else if (known->depth == 0 && known->forgotten > 0)
        known->forgotten--;
}

void convention_jump(struct checks *checks)
{
    const struct transfer *jump = &checks->known.transfer;
    if (checks->known.depth > 0 &&
        VEC_LAST(&checks->activations)->call.return_address == jump->target)
        finish_call(checks, jump->pc);
    else if (jump->kind == TRANSFER_RETURN)
        judge_odd_return(checks, *jump);
}
