#include "machine/jit/unit.h"

enum {
    LOOP_BITS = 3, /* a loop is taken to go round eight times */
    DEEPEST_LOOP = 6,

    /* In straight code, a register is worth holding for many uses, or for a few that come so soon
     * that each would wait for memory. */
    LOOK_AHEAD = 48, /* instructions */
    MANY_USES = 5,
    SOON = 5,
    FEW_USES = 3,
};

/* How often a stretch of code is expected to do things, each time that its unit is entered. */
struct demand {
    uint64_t uses[REG_COUNT + 1]; /* of a pair, at the even register */
    uint64_t crossings;           /* going in and out of it, as a call does */
};

static bool is_float(unsigned reg)
{
    return reg >= REG_F0 && reg < REG_HI;
}

/* The register that stands for `reg` in a holding. */
static unsigned key_of(unsigned reg)
{
    return is_float(reg) ? reg & ~1U : reg;
}

/* HOLDERS if there is none. */
static uint32_t holder_of(const struct holding *holding, unsigned reg)
{
    const uint8_t *found = memchr(holding->held, (int)key_of(reg), HOLDERS);
    return found && reg != REG_NONE ? (uint32_t)(found - holding->held) : HOLDERS;
}

struct holding holding_none(void)
{
    struct holding holding;
    memset(&holding, REG_NONE, sizeof holding);
    return holding;
}

struct spot holding_spot(const struct holding *holding, unsigned reg)
{
    uint32_t holder = holder_of(holding, reg);
    if (holder == HOLDERS)
        return spot_in_machine(reg);
    if (holder < HOST_REGISTERS)
        return (struct spot){SPOT_REGISTER, holder};
    return (struct spot){reg % 2 ? SPOT_HIGH_HALF : SPOT_LOW_HALF, holder - HOST_REGISTERS};
}

static void count_uses(struct demand *demand, const struct decoded *insn, uint64_t times)
{
    for (size_t i = 0; i < insn->use.read_count; i++)
        demand->uses[key_of(insn->use.reads[i])] += times;
    for (size_t i = 0; i < insn->use.write_count; i++) {
        unsigned reg = insn->use.writes[i];
        if (reg != REG_HI && reg != REG_LO) /* often nothing waits for these */
            demand->uses[key_of(reg)] += times;
    }
}

/* Swaps the least used for the most used, for as long as that gains more than it costs. */
static void improve(struct holding *holding, const struct demand *demand, bool floats)
{
    const uint64_t *uses = demand->uses;
    uint8_t *first = holding->held + (floats ? HOST_REGISTERS : 0);
    uint8_t *end = holding->held + (floats ? HOLDERS : HOST_REGISTERS);
    for (;;) {
        unsigned best = REG_NONE;
        for (unsigned reg = 0; reg < REG_COUNT; reg++) {
            if (is_float(reg) == floats && uses[reg] > uses[best] &&
                holder_of(holding, reg) == HOLDERS)
                best = reg;
        }
        uint8_t *worst = first;
        for (uint8_t *held = first; held < end; held++) {
            if (*held == REG_NONE || uses[*held] < uses[*worst])
                worst = held;
        }
        uint64_t moves = *worst == REG_NONE ? 2 : 4;
        if (uses[best] <= uses[*worst] + moves * demand->crossings)
            return;
        *worst = (uint8_t)best;
    }
}

struct holding holding_home(const struct machine *machine)
{
    struct demand demand = {0};
    for (uint32_t i = 0; i <= machine->decoded_mask; i++) {
        if (machine->decoded[i].valid)
            count_uses(&demand, &machine->decoded[i], 1);
    }
    struct holding home = holding_none();
    for (size_t i = 0; i < HOST_REGISTERS; i++)
        home.held[i] = (uint8_t)(REG_V0 + i);
    improve(&home, &demand, false);
    return home;
}

static uint64_t times_at_depth(unsigned depth)
{
    return UINT64_C(1) << LOOP_BITS * (depth < DEEPEST_LOOP ? depth : DEEPEST_LOOP);
}

/* Improves on the holding around some items, which are entered `entries` times. */
static void choose_for(struct item *first, struct item *end, struct holding holding,
                       uint64_t entries)
{
    struct demand demand = {.crossings = entries};
    for (const struct item *item = first; item < end; item++) {
        uint64_t times = times_at_depth(item->loop_depth);
        count_uses(&demand, &item->insn, times);
        if (item->insn.flags & JUMPS)
            count_uses(&demand, &item->slot, times);
        if (item->insn.flags & LINKS || (item->insn.insn == INSN_JR && item->loop_depth > 0))
            demand.crossings += times;
    }
    improve(&holding, &demand, false);
    improve(&holding, &demand, true);
    for (struct item *item = first; item < end; item++)
        item->holding = holding;
}

/* Lends the item's register the holder that is needed last, if it will be used enough by then. */
static void borrow(struct holding *holding, unsigned reg, const struct item *item,
                   const struct item *end)
{
    struct demand demand = {0};
    size_t idle = HOST_REGISTERS;
    for (const struct item *next = item; next < end; next++) {
        count_uses(&demand, &next->insn, 1);
        size_t holder = HOST_REGISTERS;
        while (holder > 0 && demand.uses[holding->held[holder - 1]] > 0)
            holder--;
        if (holder == 0)
            break;
        if (idle < HOST_REGISTERS ||
            demand.uses[reg] >= (next - item < SOON ? FEW_USES : MANY_USES))
            idle = holder - 1;
    }
    if (idle < HOST_REGISTERS)
        holding->held[idle] = (uint8_t)reg;
}

/* Long straight code may use more registers than there are, but only a few at a time. */
static void choose_in_passing(struct item *first, struct item *end)
{
    for (struct item *item = first + 1; item < end; item++) {
        item->holding = item[-1].holding;
        const struct reg_use *use = &item->insn.use;
        const struct item *horizon = end - item > LOOK_AHEAD ? item + LOOK_AHEAD : end;
        for (size_t i = 0; i < (size_t)use->read_count + use->write_count; i++) {
            unsigned reg = i < use->read_count ? use->reads[i] : use->writes[i - use->read_count];
            if (reg < REG_F0 && holder_of(&item->holding, reg) == HOLDERS)
                borrow(&item->holding, reg, item, horizon);
        }
    }
}

void holding_choose(struct jit_unit *unit, const struct holding *home)
{
    struct item *items = unit->items.items;
    size_t count = unit->items.count;
    for (size_t head = 0; head < count; head++) {
        for (size_t i = head; i < items[head].loop_end; i++)
            items[i].loop_depth++;
    }
    choose_for(items, items + count, *home, 1);
    for (struct item *head = items; head < items + count; head++) {
        if (head->loop_end > 0 && head->loop_depth <= DEEPEST_LOOP)
            choose_for(head, items + head->loop_end, head->holding,
                       times_at_depth(head->loop_depth - 1));
    }
    for (struct item *first = items, *end; first < items + count; first = end) {
        end = first + 1;
        while (end < items + count && !end->is_label && !item_jumps(end) && !item_jumps(first))
            end++;
        choose_in_passing(first, end);
    }
}

static void move(struct emitter *e, unsigned reg, struct spot to, struct spot from)
{
    if (is_float(reg))
        emit_float(e, FLOAT_MOVE, true, to, from, from);
    else
        emit_move(e, to, from);
}

void holding_change(struct emitter *e, const struct holding *from, const struct holding *to,
                    const bool changed[REG_COUNT])
{
    for (size_t i = 0; i < HOLDERS; i++) {
        unsigned reg = from->held[i];
        if (reg == to->held[i] || reg == REG_NONE)
            continue;
        if (changed[reg] || (is_float(reg) && changed[reg + 1]))
            move(e, reg, spot_in_machine(reg), holding_spot(from, reg));
    }
    for (size_t i = 0; i < HOLDERS; i++) {
        unsigned reg = to->held[i];
        if (reg != from->held[i] && reg != REG_NONE)
            move(e, reg, holding_spot(to, reg), spot_in_machine(reg));
    }
}
