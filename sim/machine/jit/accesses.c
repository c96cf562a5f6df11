/* Loads and stores. Every one is checked, though one check may serve several. */
#include "machine/jit/route.h"

uint32_t access_size(const struct decoded *insn)
{
    static const uint8_t sizes[INSN_COUNT] = {
        [INSN_LB] = 1,   [INSN_LBU] = 1,  [INSN_SB] = 1,   [INSN_LH] = 2,
        [INSN_LHU] = 2,  [INSN_SH] = 2,   [INSN_LW] = 4,   [INSN_SW] = 4,
        [INSN_LWC1] = 4, [INSN_SWC1] = 4, [INSN_LDC1] = 8, [INSN_SDC1] = 8,
    };
    return sizes[insn->insn];
}

static struct offsets offsets_of(const struct decoded *insn)
{
    int32_t offset = (int32_t)insn->operands.imm;
    return (struct offsets){offset, offset + (int32_t)access_size(insn)};
}

static bool is_within(struct offsets inner, struct offsets outer)
{
    return inner.first >= outer.first && inner.end <= outer.end;
}

/* The offsets of the route's access and of those like it that are sure to follow, such as the
 * saving of several registers. They span less than a page, so their ends speak for all of them. */
static struct offsets offsets_ahead(const struct route *route)
{
    const struct decoded *first = route->insn;
    struct offsets all = offsets_of(first);
    const struct item *item = route->item;
    while (!item_jumps(item) &&
           !memchr(item->insn.use.writes, first->operands.s, item->insn.use.write_count)) {
        item = unit_item_at(route->unit, item->insn.address + 4);
        if (!item || item->is_label)
            break;
        const struct decoded *next = &item->insn;
        if (access_size(next) == 0 || next->operands.s != first->operands.s ||
            (next->flags & STORES) != (first->flags & STORES))
            continue;
        struct offsets wider = offsets_of(next);
        wider.first = all.first < wider.first ? all.first : wider.first;
        wider.end = all.end > wider.end ? all.end : wider.end;
        if (wider.end - wider.first <= PAGE_BYTES / 2)
            all = wider;
    }
    return all;
}

/* Where a load from `base` is likely to be. The machine is about to run this very code. */
static struct range likely_range(const struct route *route, unsigned base)
{
    const struct assumptions *assumed = &route->convention->assumed;
    const struct machine *machine = route->unit->machine;
    if (range_has(machine->program->map.regions[REGION_STACK], machine->reg[base]))
        return assumed->plain_stack;
    return assumed->plain_data;
}

/* A constant base takes in its offset. */
static struct guest_address address_at(const struct route *route, int32_t offset)
{
    struct spot base = route_source(route, route->insn->operands.s);
    if (base.kind == SPOT_CONSTANT)
        return (struct guest_address){spot_constant(base.number + (uint32_t)offset)};
    return (struct guest_address){base, offset};
}

static void check_at(struct route *route, int32_t offset, uint32_t alignment)
{
    struct emitter *e = route->e;
    struct guest_address address = address_at(route, offset);
    struct label give_up = route_give_up(route);
    enum page_right right = route->insn->flags & STORES ? RIGHT_TO_WRITE : RIGHT_TO_READ;
    struct range likely = likely_range(route, route->insn->operands.s);
    if (right == RIGHT_TO_WRITE || likely.last == 0 || address.base.kind == SPOT_CONSTANT) {
        emit_require_right(e, address, alignment, right, give_up);
        return;
    }
    struct label allowed = emit_new_label(e), elsewhere = emit_aside(e);
    emit_require_right(e, address, alignment, right, give_up);
    emit_jump(e, allowed);
    emit_back(e);
    emit_require_range(e, address, alignment, likely, elsewhere);
    emit_label(e, allowed);
}

/* Checks that the first is aligned, and that all of them can be reached. */
static void check_offsets(struct route *route, struct offsets offsets, uint32_t alignment)
{
    check_at(route, offsets.first, alignment);
    if (offsets.end - offsets.first > (int32_t)alignment)
        check_at(route, offsets.end - 1, 1);
}

static void check(struct route *route, uint32_t alignment)
{
    struct offsets own = offsets_of(route->insn);
    if (own.first % (int32_t)alignment != 0) {
        check_offsets(route, own, alignment);
        return;
    }
    struct fact *fact = &route->facts[route->insn->operands.s];
    struct offsets *known = route->insn->flags & STORES ? &fact->writable : &fact->readable;
    if (fact->alignment >= alignment && (is_within(own, *known) || is_within(own, fact->writable)))
        return;

    *known = offsets_ahead(route);
    known->first &= -(int32_t)alignment;
    check_offsets(route, *known, alignment);
    if (alignment > fact->alignment)
        fact->alignment = alignment;
}

void translate_access(struct route *route)
{
    const struct decoded *insn = route->insn;
    struct operands o = insn->operands;
    uint32_t size = access_size(insn);
    bool is_loose = size == 8 && route->unit->machine->program->dialect->loose_doubles;
    check(route, is_loose ? 4 : size);

    struct guest_address address = address_at(route, (int32_t)o.imm);
    if (insn->flags & STORES)
        emit_store(route->e, address, size, route_source(route, o.t));
    else
        emit_load(route->e, route_result(route, o.d), address, size,
                  insn->insn == INSN_LB || insn->insn == INSN_LH);
}
