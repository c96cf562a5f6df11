/* Finds an integer that is taken for a float, a float that is taken for an integer, and a single
 * and a double that are taken for each other. Programs also build and pick apart floats bit by bit,
 * so a value is reported only where that makes no sense. */
#include "analysis/checks/results.h"

#include <inttypes.h>

enum {
    EXPONENT_STEP = 1 << 20, /* of a double; that of a single is a multiple */
};

static enum number_type type_of_letter(char letter)
{
    switch (letter) {
    case 's':
        return NUMBER_SINGLE;
    case 'd':
        return NUMBER_DOUBLE;
    case 'w':
        return NUMBER_WORD;
    default:
        return NUMBER_NONE;
    }
}

/* A mnemonic ends in the type of its operands, as add.s does. If the result has another type, that
 * comes just before, as in cvt.d.s. A comparison has none. */
static struct signature signature_of(const struct insn_info *info)
{
    const char *first = strchr(info->mnemonic, '.'), *last = strrchr(info->mnemonic, '.');
    if (!last || info->flags & (CONDITIONAL | NOT_IN_MARS))
        return (struct signature){NUMBER_NONE};
    enum number_type takes = type_of_letter(last[1]), gives = type_of_letter(first[1]);
    if (gives == NUMBER_SINGLE)
        return (struct signature){takes, {SINGLE_TAG}};
    if (gives == NUMBER_DOUBLE)
        return (struct signature){takes, {DOUBLE_LOW_TAG, DOUBLE_HIGH_TAG}};
    return (struct signature){takes, {PLAIN_TAG}};
}

/* Zero is the same in every type, so it is left without one. */
static void tag_declared(struct checks *checks, uint32_t address, enum datum_type type)
{
    uint64_t bits = 0;
    machine_peek(checks->machine, address, &bits, type == DATUM_DOUBLE ? 8 : 4);
    if (bits == 0 || address % 4 != 0)
        return;
    if (type == DATUM_DOUBLE) {
        shadow_set(&checks->shadow, address, DOUBLE_LOW_TAG);
        shadow_set(&checks->shadow, address + 4, DOUBLE_HIGH_TAG);
    } else {
        shadow_set(&checks->shadow, address, SINGLE_TAG);
    }
}

void formats_start(struct checks *checks)
{
    if (checks->program->compiled)
        return; /* a compiler knows its types */
    for (size_t insn = 0; insn < INSN_COUNT; insn++)
        checks->signatures[insn] = signature_of(&isa_insns[insn]);
    VEC_EACH(const struct datum, datum, &checks->program->data) {
        if (datum->type != DATUM_FLOAT && datum->type != DATUM_DOUBLE)
            continue;
        uint32_t size = datum->type == DATUM_DOUBLE ? 8 : 4;
        for (uint32_t offset = 0; offset < datum->size; offset += size)
            tag_declared(checks, datum->address + offset, datum->type);
    }
}

/* The type that `reg` is known to hold. Zero, and bits that could be anything, have none. */
static enum number_type type_held(const struct checks *checks, unsigned reg)
{
    const uint32_t *tag = checks->known.tag, *value = checks->machine->reg;
    switch (tag_format(tag[reg])) {
    case FORMAT_UNKNOWN:
        return is_plainly_integer(value[reg]) ? NUMBER_WORD : NUMBER_NONE;
    case FORMAT_SINGLE:
        return value[reg] != 0 ? NUMBER_SINGLE : NUMBER_NONE;
    case FORMAT_DOUBLE_LOW:
        if (value[reg] == 0 && tag[reg + 1] == DOUBLE_HIGH_TAG && value[reg + 1] == 0)
            return NUMBER_NONE;
        return NUMBER_DOUBLE;
    default:
        return value[reg] != 0 ? NUMBER_DOUBLE : NUMBER_NONE;
    }
}

static const struct {
    const char *phrase;
    char letter;
    const char *printer;
} types[] = {
    [NUMBER_WORD] = {"an integer", 'w', "print_int (syscall 1)"},
    [NUMBER_SINGLE] = {"a single", 's', "print_float (syscall 2)"},
    [NUMBER_DOUBLE] = {"a double", 'd', "print_double (syscall 3)"},
};

static void advise_on_conversion(struct checks *checks, struct message *message, unsigned reg,
                                 enum number_type held, enum number_type wanted)
{
    char from = types[held].letter, to = types[wanted].letter;
    if (reg < REG_F0)
        message_help(message,
                     "mfc1 and lw copy bits unchanged: convert it with cvt.w.%c while it is in an "
                     "$f register",
                     from);
    else if (wanted == NUMBER_WORD)
        message_help(message,
                     "a conversion names the new type first, so it is cvt.w.%c that makes an "
                     "integer of it; or it may need none",
                     from);
    else if (held == NUMBER_WORD)
        message_help(message,
                     "mtc1 and loads copy bits unchanged: convert it first, with cvt.%c.w %s, %s",
                     to, reg_name(reg), reg_name(reg));
    else
        message_help(message, "convert it first with cvt.%c.%c, or use .%c instructions throughout",
                     to, from, from);
    if (running_service(checks))
        message_help(message, "%s is printed by %s", types[held].phrase, types[held].printer);
}

static void report_mismatch(struct checks *checks, unsigned reg, enum number_type held,
                            enum number_type wanted)
{
    struct message message;
    if (!checks_report_begin(checks, CHECK_MISSING_CONVERSION, &message))
        return;
    const struct syscall_info *service = running_service(checks);
    const char *user = service ? service->name : "this", *name = reg_name(reg);
    if (held == NUMBER_WORD)
        message_say(&message, "%s takes %s for %s, but it holds the integer %" PRId32, user, name,
                    types[wanted].phrase, (int32_t)checks->machine->reg[reg]);
    else
        message_say(&message, "%s takes %s for %s, but it holds the bits of %s", user, name,
                    types[wanted].phrase, types[held].phrase);
    message_note_at(&message, checks->known.writer[reg], "%s got its value here", name);
    stores_note(checks, &message, reg);
    advise_on_conversion(checks, &message, reg, held, wanted);
    checks_report_end(checks, &message);
}

/* The low half of a double that was put together by hand can be any number at all. */
static bool may_be_built_by_hand(const struct checks *checks, unsigned low)
{
    uint32_t high = checks->machine->reg[low + 1];
    return tag_format(checks->known.tag[low + 1]) == FORMAT_UNKNOWN && high != 0 &&
           !is_plainly_integer(high);
}

void formats_check_float(struct checks *checks, unsigned reg, enum number_type wanted)
{
    uint32_t *tag = checks->known.tag;
    enum number_type held = type_held(checks, reg);
    if (held == wanted || held == NUMBER_NONE || tag_is_bad(tag[reg]) || checks->program->compiled)
        return;
    if (wanted == NUMBER_DOUBLE && (tag_is_bad(tag[reg + 1]) || may_be_built_by_hand(checks, reg)))
        return;
    report_mismatch(checks, reg, held, wanted);

    /* From here on it is what the program takes it for, so that one mistake is one finding. */
    static const uint32_t tags[] = {
        [NUMBER_WORD] = PLAIN_TAG, [NUMBER_SINGLE] = SINGLE_TAG, [NUMBER_DOUBLE] = DOUBLE_LOW_TAG};
    tag[reg] = tags[wanted];
}

void formats_check_integer(struct checks *checks, unsigned reg)
{
    if (tag_format(checks->known.tag[reg]) != FORMAT_UNKNOWN)
        formats_check_float(checks, reg, NUMBER_WORD);
}

static bool is_power_of_two(uint32_t number)
{
    return (number & (number - 1)) == 0;
}

static bool steps_exponent(uint32_t addend)
{
    return addend != 0 && addend % EXPONENT_STEP == 0 && llabs((int32_t)addend) <= MOST_INTEGER;
}

/* Whether an addition is a way to step the exponent, flip the sign, shift left or compare. */
static bool adds_for_the_bits(const struct decoded *insn, uint32_t addend)
{
    struct operands o = insn->operands;
    /* ble with a constant first takes 1 from its register, into $at. */
    bool compares = o.d == REG_AT && addend == UINT32_MAX;
    return steps_exponent(addend) || addend == 1U << 31 || o.s == o.t || compares;
}

/* Whether `insn` makes sense only for a number, given its `other` operand. Masks and shifts, some
 * additions and a division that peels off bits all work on a float as it is. */
static bool needs_a_number(const struct decoded *insn, uint32_t other)
{
    switch (insn->insn) {
    case INSN_ADD:
    case INSN_ADDU:
    case INSN_ADDI:
    case INSN_ADDIU:
    case INSN_SUB:
    case INSN_SUBU:
        return !adds_for_the_bits(insn, other);
    case INSN_MUL:
    case INSN_MULT:
        return true;
    case INSN_DIV:
        return !is_power_of_two(other);
    case INSN_SLT:
    case INSN_SLTI:
    case INSN_BEQ:
    case INSN_BNE:
        return is_plainly_integer(other);
    default:
        return false;
    }
}

void formats_check_arithmetic(struct checks *checks, const struct decoded *insn, unsigned reg)
{
    struct operands o = insn->operands;
    uint32_t other = checks->machine->reg[reg == o.s ? o.t : o.s];
    if (insn->insn == INSN_ADDI || insn->insn == INSN_ADDIU || insn->insn == INSN_SLTI)
        other = o.imm;
    if (needs_a_number(insn, other))
        formats_check_integer(checks, reg);
}
