/* Carries tags through each instruction, just before it runs, and notices where a bad one is used.
 * The common instructions have a case of their own; the rest go by the registers that they use. */
#include "analysis/checks/results.h"

static uint32_t value_of(const struct checks *checks, unsigned reg)
{
    return checks->machine->reg[reg];
}

/* Whether the result is the same whatever the registers hold, as in xor $t0, $t0, $t0. */
static bool ignores_operands(const struct decoded *insn)
{
    struct operands o = insn->operands;
    switch (insn->insn) {
    case INSN_SUB:
    case INSN_SUBU:
    case INSN_XOR:
    case INSN_SLT:
    case INSN_SLTU:
    case INSN_BEQ:
    case INSN_BNE:
    case INSN_SUB_S:
    case INSN_SUB_D:
        return o.s == o.t;
    case INSN_AND:
    case INSN_MUL:
    case INSN_MULT:
        return o.s == REG_ZERO || o.t == REG_ZERO;
    case INSN_ANDI:
        return o.imm == 0;
    default:
        return false;
    }
}

static bool holds_argument_list(const struct checks *checks)
{
    for (unsigned reg = 0; reg < REG_F0; reg++) {
        if (checks->known.tag[reg] == tag_make(TAG_UNSET, REG_A1))
            return true;
    }
    return false;
}

/* $a0 starts as the count of the program's arguments. A program that reads their addresses too,
 * and has not put something else in their place, may test it. */
static bool tests_argument_count(const struct checks *checks, const struct decoded *insn,
                                 unsigned reg)
{
    bool tests = insn->flags & BRANCHES || insn->insn == INSN_SLT || insn->insn == INSN_SLTI ||
                 insn->operands.d == REG_AT;
    return tests && checks->known.tag[reg] == tag_make(TAG_UNSET, REG_A0) &&
           checks->reads_argument_list && holds_argument_list(checks);
}

/* A function that writes through an argument often leaves it at the end, for more to be added. To
 * load or print from there is a mistake all the same. */
static bool continues_output(const struct checks *checks, const struct decoded *insn, unsigned reg)
{
    return tag_kind(checks->known.tag[reg]) == TAG_STALE && checks->known.cursor[reg] &&
           !(insn->flags & LOADS);
}

/* A compiler sets a bit field by gathering the bytes around it, written or not, and masking. */
static bool may_set_bit_field(const struct checks *checks, const struct decoded *insn)
{
    bool gathers = insn->insn == INSN_OR || (insn->insn == INSN_SLL && insn->operands.imm % 8 == 0);
    bool masks = insn->insn == INSN_AND || insn->insn == INSN_ANDI || insn->insn == INSN_INS;
    return checks->program->compiled && (gathers || masks);
}

/* Of a word with some bad bytes, a mask or a shift may be picking the good ones. */
static bool may_drop_bad_bytes(const struct decoded *insn, uint32_t tag)
{
    bool shifts = insn->insn == INSN_SLL || insn->insn == INSN_SRL || insn->insn == INSN_SRA ||
                  insn->insn == INSN_SLLV || insn->insn == INSN_SRLV;
    return (tag & BAD_BYTES) != BAD_BYTES &&
           (shifts || insn->insn == INSN_AND || insn->insn == INSN_ANDI);
}

static NEVER_INLINE void use_bad(struct checks *checks, const struct decoded *insn, unsigned reg)
{
    if (ignores_operands(insn) || may_set_bit_field(checks, insn) ||
        may_drop_bad_bytes(insn, checks->known.tag[reg]))
        return;
    if (reg == REG_FLAGS && !(insn->flags & BRANCHES))
        return; /* a comparison reads the flags only to keep the other seven */
    if (!tests_argument_count(checks, insn, reg) && !continues_output(checks, insn, reg))
        checks_report_bad_register(checks, reg);
    checks->known.tag[reg] = PLAIN_TAG; /* one mistake, one finding */
}

static NEVER_INLINE void use_doubtful(struct checks *checks, const struct decoded *insn,
                                      unsigned reg)
{
    if (tag_is_bad(checks->known.tag[reg]))
        use_bad(checks, insn, reg);
    else if (!ignores_operands(insn))
        formats_check_arithmetic(checks, insn, reg);
}

/* The instruction relies on the value of `reg`, and not as a float. Returns its tag. */
static ALWAYS_INLINE uint32_t use(struct checks *checks, const struct decoded *insn, unsigned reg)
{
    uint32_t tag = checks->known.tag[reg];
    if (LIKELY(!tag_is_doubtful(tag)))
        return tag;
    use_doubtful(checks, insn, reg);
    return PLAIN_TAG;
}

/* The instruction moves the value of `reg` elsewhere. Returns its tag. Anything may be saved, but
 * only on the stack or by an exception handler is there a reason to keep what a call spoiled. */
static ALWAYS_INLINE uint32_t pass_on(struct checks *checks, const struct decoded *insn,
                                      unsigned reg)
{
    uint32_t tag = checks->known.tag[reg];
    if (LIKELY(tag_kind(tag) != TAG_STALE))
        return tag;
    return pushes(insn) || value_of(checks, REG_STATUS) & STATUS_IN_HANDLER
               ? tag
               : use(checks, insn, reg);
}

static ALWAYS_INLINE void give(struct checks *checks, const struct decoded *insn, uint32_t tag)
{
    write_register(checks, insn, insn->operands.d, tag);
}

static void compute(struct checks *checks, const struct decoded *insn)
{
    for (size_t i = 0; i < insn->use.read_count; i++)
        use(checks, insn, insn->use.reads[i]);
    for (size_t i = 0; i < insn->use.write_count; i++)
        write_register(checks, insn, insn->use.writes[i], PLAIN_TAG);
}

/* Whether `reg` is known to hold what an instruction `takes`, which spares it a closer look. */
static ALWAYS_INLINE bool has_type(const struct checks *checks, unsigned reg,
                                   enum number_type takes)
{
    const uint32_t *tag = checks->known.tag;
    if (takes == NUMBER_DOUBLE)
        return tag[reg] == DOUBLE_LOW_TAG && tag[reg + 1] == DOUBLE_HIGH_TAG;
    return takes == NUMBER_SINGLE && tag[reg] == SINGLE_TAG;
}

static NEVER_INLINE void use_floats(struct checks *checks, const struct decoded *insn,
                                    enum number_type takes)
{
    if (!ignores_operands(insn)) {
        formats_check_float(checks, insn->operands.s, takes);
        if (insn->operands.t != REG_ZERO)
            formats_check_float(checks, insn->operands.t, takes);
    }
    for (size_t i = 0; i < insn->use.read_count; i++) {
        if (tag_is_bad(checks->known.tag[insn->use.reads[i]]))
            use_bad(checks, insn, insn->use.reads[i]);
    }
}

static void compute_float(struct checks *checks, const struct decoded *insn)
{
    const struct signature *signature = &checks->signatures[insn->insn];
    struct operands o = insn->operands;
    if (!has_type(checks, o.s, signature->takes) ||
        (o.t != REG_ZERO && !has_type(checks, o.t, signature->takes)))
        use_floats(checks, insn, signature->takes);
    for (size_t i = 0; i < insn->use.write_count; i++)
        write_register(checks, insn, insn->use.writes[i], signature->result_tags[i]);
}

static void copy(struct checks *checks, const struct decoded *insn)
{
    for (size_t i = 0; i < insn->use.write_count; i++) {
        unsigned from = i < insn->use.read_count ? insn->use.reads[i] : REG_ZERO;
        write_register(checks, insn, insn->use.writes[i], pass_on(checks, insn, from));
    }
}

static ALWAYS_INLINE void add_registers(struct checks *checks, const struct decoded *insn)
{
    struct operands o = insn->operands;
    if (o.s == REG_ZERO || o.t == REG_ZERO) {
        give(checks, insn, pass_on(checks, insn, o.s | o.t));
        return;
    }
    uint32_t s = use(checks, insn, o.s), t = use(checks, insn, o.t);
    give(checks, insn, sum_tag(s, t));
}

static ALWAYS_INLINE void add_constant(struct checks *checks, const struct decoded *insn)
{
    struct operands o = insn->operands;
    if (o.s == REG_ZERO)
        give(checks, insn, objects_constant_tag(&checks->objects, insn->address));
    else if (o.imm == 0)
        give(checks, insn, pass_on(checks, insn, o.s));
    else
        give(checks, insn, pointer_or_number(use(checks, insn, o.s)));
}

static void subtract(struct checks *checks, const struct decoded *insn)
{
    uint32_t s = use(checks, insn, insn->operands.s), t = use(checks, insn, insn->operands.t);
    give(checks, insn, difference_tag(s, t, value_of(checks, insn->operands.t)));
}

static void move_if(struct checks *checks, const struct decoded *insn, bool if_zero)
{
    use(checks, insn, insn->operands.t);
    if ((value_of(checks, insn->operands.t) == 0) == if_zero)
        give(checks, insn, pass_on(checks, insn, insn->operands.s));
}

/* A compiler tests the divisor after dividing, and the three-operand div has a break before. */
static bool traps_on_zero(struct checks *checks, const struct decoded *divide)
{
    const struct decoded *before = machine_fetch(checks->machine, divide->address - 4);
    return checks->program->compiled || (before && before->insn == INSN_BREAK);
}

static void divide(struct checks *checks, const struct decoded *insn)
{
    unsigned divisor = insn->operands.t;
    if (UNLIKELY(value_of(checks, divisor) == 0) && !tag_is_bad(checks->known.tag[divisor]) &&
        !traps_on_zero(checks, insn))
        checks_report_zero_divisor(checks, divisor);
    compute(checks, insn);
}

/* Loads and stores */

uint32_t follow_load(struct checks *checks, uint32_t pc, uint32_t address, uint32_t size)
{
    return loaded_tag(checks, shadow_get(&checks->shadow, address), pc, address, size);
}

void follow_store(struct checks *checks, uint32_t address, uint32_t size, uint32_t tag)
{
    if (size < 4)
        tag = merged_tag(checks, shadow_get(&checks->shadow, address), address, size, tag);
    shadow_set(&checks->shadow, address, tag);
}

/* Checks the address of a load or store, and returns it. */
static ALWAYS_INLINE uint32_t reach(struct checks *checks, const struct decoded *insn,
                                    uint32_t size)
{
    unsigned base = insn->operands.s;
    uint32_t tag = use(checks, insn, base), address = value_of(checks, base) + insn->operands.imm;
    if (UNLIKELY(objects_overrun(&checks->objects, tag, address, size))) {
        checks_report_overrun(checks, tag,
                              &(struct access){address, size, .store = insn->flags & STORES});
        checks->known.tag[base] = PLAIN_TAG;
    }
    return address;
}

static ALWAYS_INLINE void load(struct checks *checks, const struct decoded *insn, uint32_t size)
{
    uint32_t address = reach(checks, insn, size);
    for (uint32_t word = 0; word * 4 < size; word++) {
        unsigned reg = insn->operands.d + word;
        uint32_t from = address + word * 4;
        write_register(checks, insn, reg,
                       follow_load(checks, insn->address, from, size < 4 ? size : 4));
        if (size >= 4)
            checks->known.loaded[reg] = (struct movement){insn->address, from};
    }
}

static ALWAYS_INLINE void store(struct checks *checks, const struct decoded *insn, uint32_t size)
{
    uint32_t address = reach(checks, insn, size);
    checks->known.stored_to[insn->operands.s] = address;
    for (uint32_t word = 0; word * 4 < size; word++) {
        unsigned reg = insn->operands.t + word;
        uint32_t to = address + word * 4;
        follow_store(checks, to, size < 4 ? size : 4, pass_on(checks, insn, reg));
        remember_store(checks, to, 0);
        if (size >= 4)
            checks->known.saved[reg] = (struct movement){insn->address, to};
    }
}

/* The rare loads and stores are trusted with their values, and a store fills whole words. */
static void access_otherwise(struct checks *checks, const struct decoded *insn)
{
    struct operands o = insn->operands;
    bool indexed = insn->insn == INSN_SWXC1 || insn->insn == INSN_SDXC1;
    uint32_t address = indexed                     ? value_of(checks, o.s) + value_of(checks, o.u)
                       : insn->flags & NOT_IN_MARS ? 0
                                                   : reach(checks, insn, 1);
    if (insn->flags & STORES) {
        follow_store(checks, address, 4, PLAIN_TAG);
        remember_store(checks, address, 0);
    }
    if (insn->insn == INSN_SDXC1) {
        follow_store(checks, address + 4, 4, PLAIN_TAG);
        remember_store(checks, address + 4, 0);
    }
    for (size_t i = 0; i < insn->use.write_count; i++)
        write_register(checks, insn, insn->use.writes[i], PLAIN_TAG);
}

/* Calls and returns */

static void expect(struct checks *checks, struct transfer transfer)
{
    checks->known.transfer = transfer;
    checks->observer.after = follow_after;
}

static void call(struct checks *checks, const struct decoded *insn, uint32_t target)
{
    give(checks, insn, tag_make(TAG_LINK, 0));
    expect(checks, (struct transfer){TRANSFER_CALL, insn->address, target});
}

static void call_if(struct checks *checks, const struct decoded *insn, bool if_negative)
{
    use(checks, insn, insn->operands.s);
    if (((int32_t)value_of(checks, insn->operands.s) < 0) == if_negative)
        call(checks, insn, insn->operands.imm);
}

/* A bad value here is a wrong return address or a fault, unless a call left it. */
static void jump_through_register(struct checks *checks, const struct decoded *insn)
{
    unsigned reg = insn->operands.s;
    uint32_t target = value_of(checks, reg);
    if (reg != REG_RA)
        pass_on(checks, insn, reg);
    if (insn->operands.d != REG_NONE)
        call(checks, insn, target);
    else
        expect(checks, (struct transfer){reg == REG_RA ? TRANSFER_RETURN : TRANSFER_JUMP,
                                         insn->address, target});
}

void follow_after(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    struct checks *checks = (struct checks *)self;
    if (insn->insn == INSN_SYSCALL)
        arguments_finish(checks);
    if (machine->now.in_delay_slot)
        return;
    self->after = NULL;
    self->access = NULL;
    finish_transfer(checks);
}

void follow_before(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    struct checks *checks = (struct checks *)self;
    struct knowledge *known = &checks->known;
    known->pc = insn->address;
    if (machine->reg[REG_SP] < known->lowest_sp)
        known->lowest_sp = machine->reg[REG_SP];

    // clang-format off
    switch (insn->insn) {
    case INSN_ADD: case INSN_ADDU: case INSN_OR:     add_registers(checks, insn); break;
    case INSN_ADDI: case INSN_ADDIU: case INSN_ORI:
    case INSN_LUI:                                   add_constant(checks, insn); break;
    case INSN_SUB: case INSN_SUBU:                   subtract(checks, insn); break;
    case INSN_DIV: case INSN_DIVU:                   divide(checks, insn); break;
    case INSN_MOVZ:                                  move_if(checks, insn, true); break;
    case INSN_MOVN:                                  move_if(checks, insn, false); break;
    case INSN_MOV_S: case INSN_MOV_D:
    case INSN_MFC1: case INSN_MTC1:
    case INSN_MFHI: case INSN_MFLO:
    case INSN_MTHI: case INSN_MTLO:                  copy(checks, insn); break;

    case INSN_LB: case INSN_LBU:                     load(checks, insn, 1); break;
    case INSN_LH: case INSN_LHU:                     load(checks, insn, 2); break;
    case INSN_LW: case INSN_LL: case INSN_LWC1:      load(checks, insn, 4); break;
    case INSN_LDC1:                                  load(checks, insn, 8); break;
    case INSN_SB:                                    store(checks, insn, 1); break;
    case INSN_SH:                                    store(checks, insn, 2); break;
    case INSN_SW: case INSN_SWC1:                    store(checks, insn, 4); break;
    case INSN_SDC1:                                  store(checks, insn, 8); break;
    case INSN_LWL: case INSN_LWR: case INSN_SWL:
    case INSN_SWR: case INSN_SC: case INSN_LWXC1:
    case INSN_LDXC1: case INSN_SWXC1:
    case INSN_SDXC1:                                 access_otherwise(checks, insn); break;

    case INSN_JAL:                                   call(checks, insn, insn->operands.imm); break;
    case INSN_BLTZAL: case INSN_BLTZALL:             call_if(checks, insn, true); break;
    case INSN_BGEZAL: case INSN_BGEZALL:             call_if(checks, insn, false); break;
    case INSN_JR_HB: case INSN_JALR_HB:
    case INSN_JR: case INSN_JALR:                    jump_through_register(checks, insn); break;
    case INSN_SYSCALL:                               arguments_check(checks, insn); break;
        // clang-format on

    case INSN_BEQ:
    case INSN_BNE:
        use(checks, insn, insn->operands.s);
        use(checks, insn, insn->operands.t);
        break;
    case INSN_AND:
    case INSN_ANDI:
    case INSN_XOR:
    case INSN_SLT:
    case INSN_SLTI:
    case INSN_SLL:
    case INSN_SRL:
    case INSN_SRA:
        use(checks, insn, insn->operands.s);
        use(checks, insn, insn->operands.t);
        give(checks, insn, PLAIN_TAG);
        break;
    default:
        if (checks->signatures[insn->insn].takes != NUMBER_NONE)
            compute_float(checks, insn);
        else
            compute(checks, insn);
    }
}
