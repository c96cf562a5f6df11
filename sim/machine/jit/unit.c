#include "machine/jit/unit.h"

enum {
    /* A unit may repeat this many instructions of earlier ones, to spare a jump to them. */
    MOST_REPEATED = 128,
};

struct search {
    struct jit_unit *unit;
    size_t repeated;
    bool reached[UNIT_WORDS], is_label[UNIT_WORDS];
    uint16_t labels[UNIT_WORDS]; /* in the order found */
    size_t label_count;
};

static void simplify(struct decoded *insn)
{
    struct operands o = insn->operands;
    enum insn plain = insn->insn;
    if (plain == INSN_ADDI && o.s == REG_ZERO)
        plain = INSN_ADDIU;
    else if ((plain == INSN_BGEZ && o.s == REG_ZERO) || (plain == INSN_BEQ && o.s == o.t))
        plain = INSN_J;
    else if (plain == INSN_BGEZAL && o.s == REG_ZERO)
        plain = INSN_JAL;
    else if (plain == INSN_JALR && o.d == REG_NONE)
        plain = INSN_JR;
    insn->insn = (uint8_t)plain;
    insn->flags = (uint16_t)isa_insns[plain].flags;
}

static bool is_usual(const struct program *program, const struct decoded *insn)
{
    switch (insn->insn) {
    case INSN_UNDEFINED:
    case INSN_SYSCALL:
    case INSN_BREAK:
        return false;
    case INSN_J:
    case INSN_JAL:
    case INSN_JR:
        return true;
    case INSN_JALR:
        return insn->operands.s != insn->operands.d;
    default:
        return !(insn->flags & (JUMPS | LINKS)) &&
               (program->delay_slots || !(insn->flags & ANNULS));
    }
}

static bool fetch(struct jit_unit *unit, uint32_t address, struct decoded *insn)
{
    uint32_t index = text_marks_index(unit->text, address);
    if (index >= unit->text->count)
        return false;
    unit->text->marks[index] |= WORD_SEEN;
    const struct decoded *decoded = machine_fetch(unit->machine, address);
    if (!decoded || machine_has_breakpoint(unit->machine, address))
        return false;
    *insn = *decoded;
    simplify(insn);
    return is_usual(unit->machine->program, insn);
}

static bool fetch_item(struct jit_unit *unit, uint32_t address, struct item *item)
{
    *item = (struct item){0};
    if (!fetch(unit, address, &item->insn))
        return false;
    if (!item_jumps(item) || !unit->machine->program->delay_slots)
        return true;
    return fetch(unit, address + 4, &item->slot) && !(item->slot.flags & (BRANCHES | JUMPS));
}

bool unit_cannot_compile(struct jit_unit *unit, uint32_t address)
{
    struct item item;
    return !fetch_item(unit, address, &item);
}

static uint32_t position_of(const struct jit_unit *unit, uint32_t address)
{
    return (address - unit->first) / 4;
}

struct item *unit_item_at(const struct jit_unit *unit, uint32_t address)
{
    uint32_t position = position_of(unit, address);
    if (position >= UNIT_WORDS || unit->numbers[position] == 0)
        return NULL;
    return &unit->items.items[unit->numbers[position] - 1];
}

static void add_label(struct search *search, uint32_t address)
{
    uint32_t position = position_of(search->unit, address);
    if (position < UNIT_WORDS && !search->is_label[position]) {
        search->is_label[position] = true;
        search->labels[search->label_count++] = (uint16_t)position;
    }
}

static uint8_t *mark_of(const struct jit_unit *unit, uint32_t address)
{
    return &unit->text->marks[text_marks_index(unit->text, address)];
}

/* Takes in the straight line of code from a label. */
static void follow(struct search *search, uint32_t label)
{
    struct jit_unit *unit = search->unit;
    for (uint32_t position = label; position < UNIT_WORDS && !search->reached[position];
         position++) {
        uint32_t address = unit->first + 4 * position;
        struct item item;
        if (!fetch_item(unit, address, &item))
            return;
        if (*mark_of(unit, address) & WORD_COMPILED) {
            if (position == label && search->repeated >= MOST_REPEATED)
                return;
            search->repeated++;
        }
        search->reached[position] = true;
        if (item_goes_to_label(&item))
            add_label(search, item.insn.operands.imm);
        if (item.insn.flags & (LINKS | ANNULS))
            add_label(search, address + (item.slot.valid ? 8 : 4));
        if (item.insn.flags & (JUMPS | ANNULS))
            return;
    }
}

static bool list_items(const struct search *search)
{
    struct jit_unit *unit = search->unit;
    for (uint32_t position = 0; position < UNIT_WORDS; position++) {
        if (!search->reached[position])
            continue;
        if (!VEC_RESERVE(&unit->items, 1))
            return false;
        struct item *item = &unit->items.items[unit->items.count++];
        fetch_item(unit, unit->first + 4 * position, item);
        item->is_label = search->is_label[position];
        unit->numbers[position] = (uint16_t)unit->items.count;
        *mark_of(unit, item->insn.address) |= WORD_COMPILED;
    }
    return true;
}

static void find_loops(struct jit_unit *unit)
{
    for (size_t i = 0; i < unit->items.count; i++) {
        struct item *item = &unit->items.items[i];
        struct item *target = unit_item_at(unit, item->insn.operands.imm);
        if (item_goes_to_label(item) && target && target <= item)
            target->loop_end = i + 1;
    }
}

bool unit_find(struct jit_unit *unit, uint32_t start)
{
    unit->first = start - 4 * (UNIT_WORDS / 2);
    struct search search = {unit};
    add_label(&search, start);
    for (size_t i = 0; i < search.label_count; i++)
        follow(&search, search.labels[i]);
    if (!list_items(&search))
        return false;
    find_loops(unit);
    return true;
}
