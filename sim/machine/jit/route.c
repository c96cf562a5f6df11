#include "machine/jit/route.h"

struct spot route_source(const struct route *route, unsigned reg)
{
    if (reg == REG_ZERO)
        return spot_constant(0);
    if (reg < REG_F0 && route->facts[reg].is_constant)
        return spot_constant(route->facts[reg].constant);
    return holding_spot(&route->holding, reg);
}

struct spot route_result(struct route *route, unsigned reg)
{
    if (reg < REG_F0)
        route->facts[reg] = (struct fact){0};
    return holding_spot(&route->holding, reg);
}

bool route_checks_steps(const struct route *route, uint32_t address)
{
    uint32_t from = route->item->insn.address;
    return address <= from || address / 4 / STRETCH_WORDS != from / 4 / STRETCH_WORDS;
}

/* A constant need not be in its register for the instructions that know it. */
bool route_is_dead(const struct route *route, unsigned reg, uint32_t next, bool is_constant)
{
    if (route->insn == &route->item->slot)
        return false;
    for (; !route_checks_steps(route, next); next += 4) {
        const struct item *item = unit_item_at(route->unit, next);
        if (!item || item_jumps(item) || may_give_up(&item->insn))
            return false;
        const struct reg_use *use = &item->insn.use;
        is_constant &= !item->is_label;
        if (!is_constant && memchr(use->reads, (int)reg, use->read_count))
            return false;
        if (memchr(use->writes, (int)reg, use->write_count))
            return !(item->insn.flags & CONDITIONAL);
    }
    return false;
}

void route_set_constant(struct route *route, unsigned reg, uint32_t value, uint32_t next)
{
    struct spot spot = route_result(route, reg);
    bool is_general = reg < REG_F0;
    if (is_general)
        route->facts[reg] = (struct fact){.is_constant = true, .constant = value};
    if (!is_general || !route_is_dead(route, reg, next, true))
        emit_move(route->e, spot, spot_constant(value));
}

void route_hold(struct route *route, const struct holding *holding)
{
    if (holding_equals(&route->holding, holding))
        return;
    holding_change(route->e, &route->holding, holding, route->changed);
    route->holding = *holding;
}

void route_leave(const struct route *route, struct spot pc, enum leaving reason)
{
    holding_change(route->e, &route->holding, &route->convention->home, route->changed);
    emit_spend(route->e, route->unspent);
    emit_leave(route->e, pc, reason);
}

struct label route_give_up(struct route *route)
{
    if (route->giving_up.number)
        return route->giving_up;
    route->giving_up = emit_aside(route->e);
    if (route->in_slot)
        emit_move(route->e, MACHINE_FIELD(now.delayed_target), route->delayed_target);
    route_leave(route, spot_constant(route->insn->address),
                route->in_slot ? LEFT_GIVING_UP_IN_SLOT : LEFT_GIVING_UP);
    emit_back(route->e);
    return route->giving_up;
}
