/* The flow of control through a unit, and the counting of steps.
 *
 * Steps are counted late. A route carries the number that it has not counted, and a label takes
 * that number from the first route to reach it, so straight code and most jumps count nothing. */
#include "machine/jit/route.h"

#include <assert.h>

static void begin(struct route *route, const struct item *item, const struct decoded *insn)
{
    route->item = item;
    route->insn = insn;
    route->giving_up = (struct label){0};
}

static void run(struct route *route, const struct decoded *insn)
{
    begin(route, route->item, insn);
    translate_instruction(route);
    route->unspent++;
}

/* Runs the delay slot, if there is one, of a jump to `target`. */
static void run_slot(struct route *route, struct spot target)
{
    if (!route->item->slot.valid)
        return;
    route->in_slot = true;
    route->delayed_target = target;
    run(route, &route->item->slot);
    route->in_slot = false;
}

/* Counts the route's steps, and pauses at `pc` if none are left. */
static void check_steps(struct route *route, struct spot pc)
{
    int32_t steps = route->unspent;
    route->unspent = 0;
    struct label pause = emit_aside(route->e);
    route_leave(route, pc, LEFT_TO_PAUSE);
    emit_back(route->e);
    emit_spend_and_jump(route->e, steps, false, pause);
}

/* Between units */

/* The code for a constant address, if there is some yet. */
static struct label known_entry(const struct route *route, struct spot target)
{
    uint32_t index = text_marks_index(route->unit->text, target.number);
    if (target.kind != SPOT_CONSTANT || index >= route->unit->text->count)
        return (struct label){0};
    const struct item *item = unit_item_at(route->unit, target.number);
    if (item && item->is_label)
        return item->entry;
    const uint8_t *entry = route->convention->entries[index];
    return entry ? emit_label_at(route->e, entry) : (struct label){0};
}

/* If there is no code where a jump goes, the message must say which jump it was. */
static void note_departure(const struct route *route)
{
    emit_move(route->e, MACHINE_FIELD(departure), spot_constant(route->insn->address));
}

enum transfer {
    TRANSFER_JUMP,
    TRANSFER_CALL,
    TRANSFER_RETURN,
};

/* The route must have the home holding. */
static void transfer(struct route *route, enum transfer kind, struct spot target, uint32_t link)
{
    struct label entry = known_entry(route, target);
    if (!entry.number)
        note_departure(route);
    check_steps(route, target);
    if (kind == TRANSFER_CALL)
        emit_call(route->e, entry, target, link);
    else if (kind == TRANSFER_RETURN)
        emit_return(route->e, target);
    else if (entry.number)
        emit_jump(route->e, entry);
    else
        emit_jump_to_guest(route->e, target);
}

static void leave_unit(struct route *route, uint32_t address)
{
    if (unit_cannot_compile(route->unit, address)) {
        note_departure(route);
        route_leave(route, spot_constant(address), LEFT_GIVING_UP);
    } else {
        route_hold(route, &route->convention->home);
        transfer(route, TRANSFER_JUMP, spot_constant(address), 0);
    }
}

/* Within the unit */

/* Makes the route's uncounted steps those of a label. */
static void agree_on_steps(struct route *route, struct item *label)
{
    if (!label->unspent_is_fixed)
        label->unspent = route->unspent;
    label->unspent_is_fixed = true;
    emit_spend(route->e, route->unspent - label->unspent);
    route->unspent = label->unspent;
}

static void jump_to(struct route *route, uint32_t address)
{
    struct item *target = unit_item_at(route->unit, address);
    if (!target) {
        leave_unit(route, address);
        return;
    }
    route_hold(route, &target->holding);
    if (route_checks_steps(route, address)) {
        /* The head of a loop has none from the start. Any other label is first reached from further
         * up, so from another stretch too. */
        assert(target->unspent == 0);
        target->unspent_is_fixed = true;
        emit_spend_and_jump(route->e, route->unspent, true, target->label);
        route->unspent = 0;
        route_leave(route, spot_constant(address), LEFT_TO_PAUSE);
    } else {
        agree_on_steps(route, target);
        emit_jump(route->e, target->label);
    }
}

/* Goes on to `address`. True if that is the item after `last`, which the code runs into. */
static bool go_on(struct route *route, const struct item *last, uint32_t address)
{
    struct item *next = unit_item_at(route->unit, address);
    if (next != last + 1) {
        jump_to(route, address);
        return false;
    }
    route_hold(route, &next->holding);
    if (route_checks_steps(route, address))
        check_steps(route, spot_constant(address));
    if (next->is_label)
        agree_on_steps(route, next);
    return true;
}

/* Emits the way from the home holding to a label. */
static void make_entry(const struct route *route, const struct item *item)
{
    emit_label(route->e, item->entry);
    emit_spend(route->e, -item->unspent);
    holding_change(route->e, &route->convention->home, &item->holding, route->changed);
}

static void begin_label(struct route *route, struct item *item, bool is_run_into)
{
    item->unspent_is_fixed = true;
    bool is_plain = item->unspent == 0 && holding_equals(&item->holding, &route->convention->home);
    if (is_run_into && !is_plain) {
        emit_aside(route->e);
        make_entry(route, item);
        emit_jump(route->e, item->label);
        emit_back(route->e);
    } else {
        make_entry(route, item);
    }
    if (item->loop_end > 0)
        emit_alignment(route->e);
    emit_label(route->e, item->label);
    route->holding = item->holding;
    route->unspent = item->unspent;
    memset(route->facts, 0, sizeof route->facts);
}

/* Jumps and calls */

static void note_in_call_stack(struct route *route, struct spot target, uint32_t link)
{
    struct emitter *e = route->e;
    const struct decoded *insn = route->insn;
    if (insn->flags & LINKS) {
        emit_enter_frame(e, insn->address, target, link, route_source(route, REG_SP),
                         route_give_up(route));
        return;
    }
    struct label done = emit_new_label(e), no_return = done;
    if (insn->operands.s == REG_RA) {
        struct label unwind = route_give_up(route);
        no_return = emit_aside(e);
        emit_search_frames(e, target, unwind);
        emit_jump(e, done);
        emit_back(e);
    }
    emit_leave_frame(e, target, no_return);
    emit_label(e, done);
}

/* jal, jalr or jr. Returns as go_on. */
static bool translate_transfer(struct route *route)
{
    const struct item *item = route->item;
    struct operands o = item->insn.operands;
    bool is_direct = item->insn.insn == INSN_JAL, is_call = item->insn.flags & LINKS;
    uint32_t link = item->insn.address + (item->slot.valid ? 8 : 4);
    struct spot target = is_direct ? spot_constant(o.imm) : route_source(route, o.s);
    if (route->convention->assumed.calls_kept)
        note_in_call_stack(route, target, link);
    if (is_call)
        emit_move(route->e, route_result(route, o.d), spot_constant(link));
    route->unspent++;

    if (item->slot.valid && target.kind != SPOT_CONSTANT) { /* which may change the register */
        emit_move(route->e, MACHINE_FIELD(now.delayed_target), target);
        target = MACHINE_FIELD(now.delayed_target);
    }
    run_slot(route, target);
    route_hold(route, &route->convention->home);
    if (!item->slot.valid && !is_direct)
        target = route_source(route, o.s);

    if (!is_call) {
        transfer(route, o.s == REG_RA ? TRANSFER_RETURN : TRANSFER_JUMP, target, 0);
        return false;
    }
    transfer(route, TRANSFER_CALL, target, link);
    return go_on(route, item, link);
}

/* Branches */

/* A branch, perhaps with the slt before it whose result it tests. They then need one comparison,
 * and the result is a constant on either side. */
struct branch {
    struct comparison taken;
    const struct decoded *slt; /* or NULL */
    bool result_if_taken;
};

static bool names(const struct decoded *insn, unsigned reg)
{
    return memchr(insn->use.reads, (int)reg, insn->use.read_count) ||
           memchr(insn->use.writes, (int)reg, insn->use.write_count);
}

static bool are_independent(const struct decoded *a, const struct decoded *b)
{
    for (size_t i = 0; i < a->use.write_count; i++) {
        if (names(b, a->use.writes[i]))
            return false;
    }
    for (size_t i = 0; i < b->use.write_count; i++) {
        if (names(a, b->use.writes[i]))
            return false;
    }
    return true;
}

/* The item that follows the route's, if it can be reached in no other way and with no ado. */
static const struct item *sole_successor(const struct route *route)
{
    uint32_t address = route->item->insn.address + 4;
    const struct item *next = unit_item_at(route->unit, address);
    return next && !next->is_label && !route_checks_steps(route, address) ? next : NULL;
}

/* Whether the delay slot can run before its branch, and so needs no copy on each side. */
static bool slot_can_go_first(const struct route *route, const struct branch *branch)
{
    const struct item *item = route->item;
    return item->slot.valid && !(item->insn.flags & ANNULS) && sole_successor(route) &&
           !may_give_up(&item->slot) && are_independent(&item->slot, &item->insn) &&
           (!branch->slt || are_independent(&item->slot, branch->slt));
}

static void set_result(struct route *route, const struct branch *branch, bool taken, uint32_t next)
{
    if (branch->slt)
        route_set_constant(route, branch->slt->operands.d, taken == branch->result_if_taken, next);
}

/* Emits the side of a branch that is taken, on a fork of the route. */
static void take_branch(struct route route, const struct branch *branch, bool with_slot)
{
    uint32_t target = route.item->insn.operands.imm;
    if (with_slot) /* from the slot, nothing counts as dead */
        begin(&route, route.item, &route.item->slot);
    set_result(&route, branch, true, target);
    if (with_slot)
        run_slot(&route, spot_constant(target));
    jump_to(&route, target);
}

/* Returns as go_on, and moves the route's item on if the slot is done with. */
static bool translate_branch(struct route *route, struct branch branch)
{
    struct emitter *e = route->e;
    const struct item *item = route->item, *last = item;
    uint32_t address = item->insn.operands.imm;
    uint32_t next = item->insn.address + (item->insn.flags & ANNULS ? 8 : 4);
    bool with_slot = item->slot.valid;
    route->unspent++;
    if (slot_can_go_first(route, &branch)) {
        run(route, &item->slot);
        with_slot = false;
        next += 4;
        last++;
    }

    struct item *target = unit_item_at(route->unit, address);
    if (target && !with_slot && !route_checks_steps(route, address) &&
        holding_equals(&route->holding, &target->holding)) {
        agree_on_steps(route, target);
        set_result(route, &branch, true, address);
        emit_jump_if(e, branch.taken, target->label);
    } else if (address <= item->insn.address) { /* a loop, so most likely taken */
        struct label not_taken = emit_new_label(e);
        emit_jump_if(e, comparison_opposite(branch.taken), not_taken);
        take_branch(*route, &branch, with_slot);
        emit_label(e, not_taken);
    } else {
        struct label taken = emit_aside(e);
        take_branch(*route, &branch, with_slot);
        emit_back(e);
        emit_jump_if(e, branch.taken, taken);
    }
    set_result(route, &branch, false, next);
    bool runs_on = go_on(route, last, next);
    route->item = last;
    return runs_on;
}

/* Whether the route's item is an slt that can be joined to a branch, which it then describes. */
static bool joins_branch(const struct route *route, struct branch *branch)
{
    const struct decoded *slt = route->insn;
    const struct item *next = sole_successor(route);
    if (!is_comparison(slt) || !next ||
        (next->insn.insn != INSN_BNE && next->insn.insn != INSN_BEQ))
        return false;
    if (next->insn.operands.s != slt->operands.d || next->insn.operands.t != REG_ZERO)
        return false;
    *branch = (struct branch){comparison_of(route, slt), slt, next->insn.insn == INSN_BNE};
    if (!branch->result_if_taken)
        branch->taken = comparison_opposite(branch->taken);

    /* The result may be set before the comparison is made. */
    struct spot result = holding_spot(&route->holding, slt->operands.d);
    return !spot_equals(result, branch->taken.a) && !spot_equals(result, branch->taken.b);
}

/* Returns as go_on, and leaves the route's item at the last that it has translated. */
static bool translate_item(struct route *route)
{
    const struct item *item = route->item;
    struct branch branch;
    if (joins_branch(route, &branch)) {
        route->unspent++;
        begin(route, item + 1, &item[1].insn);
        return translate_branch(route, branch);
    }
    if (item->insn.flags & BRANCHES)
        return translate_branch(route, (struct branch){comparison_of(route, &item->insn)});
    if (item->insn.insn == INSN_J) {
        route->unspent++;
        run_slot(route, spot_constant(item->insn.operands.imm));
        return go_on(route, item, item->insn.operands.imm);
    }
    if (item_jumps(item))
        return translate_transfer(route);
    run(route, &item->insn);
    return go_on(route, item, item->insn.address + 4);
}

static void note_changes(bool changed[], const struct decoded *insn)
{
    for (size_t i = 0; i < insn->use.write_count; i++)
        changed[insn->use.writes[i]] = true;
}

void translate(struct emitter *e, struct jit_unit *unit, const struct convention *convention)
{
    bool changed[REG_COUNT] = {false};
    for (size_t i = 0; i < HOST_REGISTERS; i++)
        changed[convention->home.held[i]] = true; /* by other units */
    VEC_EACH(struct item, item, &unit->items) {
        note_changes(changed, &item->insn);
        note_changes(changed, &item->slot);
        item->unspent_is_fixed = item->loop_end > 0;
        if (item->is_label) {
            item->entry = emit_new_label(e);
            item->label = emit_new_label(e);
        }
    }
    holding_choose(unit, &convention->home);

    struct route route = {e, unit, convention, changed};
    bool is_run_into = false;
    for (size_t i = 0; i < unit->items.count; i = (size_t)(route.item - unit->items.items) + 1) {
        struct item *item = &unit->items.items[i];
        if (item->is_label)
            begin_label(&route, item, is_run_into);
        begin(&route, item, &item->insn);
        is_run_into = translate_item(&route);
    }
}
