#include "judge/similarity/operations.h"

#include "isa/isa.h"
#include "support/bytes.h"

struct translation {
    const struct program *program;
    struct operations *out;
    struct flow_operation blank; /* what the operations of the current statement have in common */
    struct flow_operation lost;  /* stands in for one when out of memory */

    /* The label in the code that `la` has put in each register since the last jump, or NULL. */
    const struct symbol *pointers[REG_RA];
};

static struct flow_operation *emit(struct translation *translation, enum opcode opcode,
                                   unsigned output, unsigned first, unsigned second)
{
    struct operations *out = translation->out;
    out->failed |= !VEC_PUSH(&out->list, translation->blank);
    struct flow_operation *operation = out->failed ? &translation->lost : VEC_LAST(&out->list);
    operation->opcode = (uint8_t)opcode;
    operation->output = (uint8_t)(output == REG_ZERO ? VARIABLE_NONE : output);
    operation->inputs[0] = (uint8_t)first;
    operation->inputs[1] = (uint8_t)second;
    operation->inputs[2] = VARIABLE_NONE;
    return operation;
}

/* What an instruction computes from its two source operands; DO_OTHER if it is not that simple. */
static enum opcode opcode_of(enum insn insn)
{
    // clang-format off
    switch (insn) {
    case INSN_ADD: case INSN_ADDU: case INSN_ADDI: case INSN_ADDIU: return DO_ADD;
    case INSN_SUB: case INSN_SUBU:                                  return DO_SUBTRACT;
    case INSN_MUL:                                                  return DO_MULTIPLY;
    case INSN_AND: case INSN_ANDI:                                  return DO_AND;
    case INSN_OR: case INSN_ORI:                                    return DO_OR;
    case INSN_XOR: case INSN_XORI:                                  return DO_XOR;
    case INSN_NOR:                                                  return DO_NOR;
    case INSN_SLL: case INSN_SLLV:                                  return DO_SHIFT_LEFT;
    case INSN_SRL: case INSN_SRLV: case INSN_SRA: case INSN_SRAV:   return DO_SHIFT_RIGHT;
    case INSN_SLT: case INSN_SLTI:                                  return DO_LESS;
    case INSN_SLTU: case INSN_SLTIU:                                return DO_BELOW;
    case INSN_MFHI: case INSN_MFLO: case INSN_MTHI: case INSN_MTLO:
    case INSN_MFC1: case INSN_MTC1: case INSN_MOV_S: case INSN_MOV_D: return DO_COPY;
    default:                                                        return DO_OTHER;
    }
    // clang-format on
}

static uint8_t width_of(enum insn insn)
{
    if (insn == INSN_LB || insn == INSN_LBU || insn == INSN_SB)
        return 1;
    if (insn == INSN_LH || insn == INSN_LHU || insn == INSN_SH)
        return 2;
    return 4;
}

/* As `move $t0, $t0`. Left in, it would make its routine seem to change the register. */
static bool does_nothing(const struct flow_operation *operation)
{
    enum opcode opcode = operation->opcode;
    bool either_way = opcode == DO_ADD || opcode == DO_OR || opcode == DO_XOR;
    unsigned other = operation->inputs[1];
    if (either_way && other == operation->output)
        other = operation->inputs[0];
    else if (operation->inputs[0] != operation->output)
        return false;
    if (other == operation->output)
        return opcode == DO_AND || opcode == DO_OR;
    bool is_zero = other == REG_ZERO || (other == VARIABLE_NUMBER && operation->number == 0);
    return is_zero && (either_way || opcode == DO_SUBTRACT || opcode == DO_SHIFT_LEFT ||
                       opcode == DO_SHIFT_RIGHT);
}

/* Takes what the word reads and writes from the table of instructions. A double is known by its
 * even register. */
static void translate_computation(struct translation *translation, enum insn insn, uint32_t word)
{
    const struct insn_info *info = &isa_insns[insn];
    struct flow_operation *operation =
        emit(translation, opcode_of(insn), VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE);
    size_t count = 0;
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        enum reg reg = isa_operand_reg(info->operands[i], word);
        unsigned use = isa_operands[info->operands[i]].use;
        if (use & WRITTEN && reg != REG_ZERO)
            operation->output = (uint8_t)reg;
        if (reg == REG_NONE)
            operation->number = isa_field(info->operands[i], word);
        if (count < MOST_INPUTS && (reg == REG_NONE || use & READ || info->flags & CONDITIONAL))
            operation->inputs[count++] = (uint8_t)(reg == REG_NONE ? VARIABLE_NUMBER : reg);
    }
    if (info->flags & (READS_HI | READS_LO) && count < MOST_INPUTS)
        operation->inputs[count] = info->flags & READS_LO ? REG_LO : REG_HI;
    if (info->flags & WRITES_HI_LO && operation->output == VARIABLE_NONE)
        operation->output = info->flags & WRITES_LO ? REG_LO : REG_HI;
    if (operation->opcode == DO_OTHER)
        operation->number = insn;
    if (does_nothing(operation) && !translation->out->failed)
        translation->out->list.count--;
}

static void translate_access(struct translation *translation, enum insn insn, uint32_t word)
{
    enum reg datum = isa_operand_reg(isa_insns[insn].operands[0], word);
    enum reg base = isa_operand_reg(OPERAND_BASE, word);
    struct flow_operation *operation =
        isa_insns[insn].flags & LOADS ? emit(translation, DO_LOAD, datum, base, VARIABLE_NONE)
                                      : emit(translation, DO_STORE, VARIABLE_NONE, base, datum);
    operation->number = isa_field(OPERAND_OFFSET, word);
    operation->width = width_of(insn);
}

/* Until all statements are translated, a target is an address. */
static void translate_branch(struct translation *translation, enum insn insn, uint32_t word,
                             uint32_t target)
{
    enum reg rs = isa_operand_reg(OPERAND_RS, word), rt = isa_operand_reg(OPERAND_RT, word);
    bool on_flag = insn == INSN_BC1F || insn == INSN_BC1T;
    bool on_equality = insn == INSN_BEQ || insn == INSN_BNE;
    if (!on_flag && rs == (on_equality ? rt : REG_ZERO)) {
        if (insn == INSN_BEQ || insn == INSN_BGEZ || insn == INSN_BLEZ)
            emit(translation, DO_JUMP, VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE)->target =
                target;
        return;
    }
    if (on_flag)
        emit(translation, DO_COPY, VARIABLE_CONDITION, REG_FLAGS, VARIABLE_NONE);
    else if (on_equality)
        emit(translation, DO_EQUAL, VARIABLE_CONDITION, rs, rt);
    else if (insn == INSN_BLTZ || insn == INSN_BGEZ)
        emit(translation, DO_LESS, VARIABLE_CONDITION, rs, REG_ZERO);
    else
        emit(translation, DO_LESS, VARIABLE_CONDITION, REG_ZERO, rs);
    emit(translation, DO_BRANCH, VARIABLE_NONE, VARIABLE_CONDITION, VARIABLE_NONE)->target = target;
}

/* Where a statement leads, if it jumps or branches by `word`; NO_INDEX if that is not known. */
static uint32_t target_of(const struct translation *translation, const struct statement *statement,
                          enum insn insn, uint32_t word)
{
    enum reg rs = isa_operand_reg(OPERAND_RS, word);
    const struct symbol *label = statement->label;
    if ((insn == INSN_JR || insn == INSN_JALR) && rs != REG_RA)
        label = translation->pointers[rs];
    return label ? label->address : NO_INDEX;
}

static bool ends_in_branch(const struct statement *statement, const uint8_t bytes[])
{
    uint32_t last = bytes_get(bytes + 4 * ((size_t)statement->words - 1), 4);
    return (isa_insns[isa_decode(last)].flags & BRANCHES) != 0;
}

static void translate_word(struct translation *translation, const struct statement *statement,
                           const uint8_t bytes[], size_t index)
{
    uint32_t word = bytes_get(bytes + 4 * index, 4);
    enum insn insn = isa_decode(word);
    unsigned flags = isa_insns[insn].flags;
    enum reg rs = isa_operand_reg(OPERAND_RS, word), rt = isa_operand_reg(OPERAND_RT, word);
    uint32_t target = target_of(translation, statement, insn, word);
    if (flags & LINKS) {
        emit(translation, DO_CALL, VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE)->target = target;
    } else if (flags & BRANCHES) {
        /* Any but the last is a pseudo-instruction's own check, as for division by zero. */
        if (index + 1 == statement->words)
            translate_branch(translation, insn, word, target);
    } else if (insn == INSN_J || (insn == INSN_JR && target != NO_INDEX)) {
        emit(translation, DO_JUMP, VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE)->target = target;
    } else if (flags & JUMPS) {
        emit(translation, DO_RETURN, VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE);
    } else if (flags & (LOADS | STORES)) {
        translate_access(translation, insn, word);
    } else if (insn == INSN_SYSCALL) {
        emit(translation, DO_SYSCALL, VARIABLE_NONE, VARIABLE_NONE, VARIABLE_NONE);
    } else if (insn == INSN_LUI) {
        struct flow_operation *load =
            emit(translation, DO_COPY, rt, VARIABLE_NUMBER, VARIABLE_NONE);
        load->number = isa_field(OPERAND_UNSIGNED, word) << 16;
        if (!ends_in_branch(statement, bytes)) /* whose label is not the number */
            load->anchor = statement->label;
    } else if (insn == INSN_MULT || insn == INSN_MULTU) {
        emit(translation, DO_MULTIPLY, REG_LO, rs, rt);
        emit(translation, DO_OTHER, REG_HI, rs, rt)->number = INSN_MULT;
    } else if (insn == INSN_DIV || insn == INSN_DIVU) {
        emit(translation, DO_DIVIDE, REG_LO, rs, rt);
        emit(translation, DO_REMAINDER, REG_HI, rs, rt);
    } else if (insn != INSN_NOP && insn != INSN_BREAK) {
        if (insn == INSN_MUL)
            emit(translation, DO_MULTIPLY, REG_LO, rs, rt);
        translate_computation(translation, insn, word);
    }
}

/* Brings `pointers` up to date with a statement, whose operations start at `first`. */
static void follow_pointers(struct translation *translation, const struct statement *statement,
                            size_t first)
{
    const struct symbol *label = statement->label;
    bool loads_pointer =
        label && label->code && statement->words <= 2 && strcmp(statement->mnemonic, "la") == 0;
    for (size_t i = first; i < translation->out->list.count; i++) {
        const struct flow_operation *operation = &translation->out->list.items[i];
        if (operation->opcode == DO_JUMP || operation->opcode == DO_RETURN)
            memset(translation->pointers, 0, sizeof translation->pointers);
        if (operation->output < REG_RA)
            translation->pointers[operation->output] = loads_pointer ? label : NULL;
    }
}

/* The bytes of a statement, or NULL. `*segment` is where to look first, and is kept up to date. */
static const uint8_t *bytes_of(const struct program *program, const struct statement *statement,
                               size_t *segment)
{
    for (size_t tried = 0; tried < program->segments.count; tried++) {
        const struct segment *candidate = &program->segments.items[*segment];
        uint64_t offset = statement->address - candidate->address;
        if (offset + 4 * (uint64_t)statement->words <= candidate->bytes.count)
            return candidate->bytes.items + offset;
        *segment = (*segment + 1) % program->segments.count;
    }
    return NULL;
}

/* Sets `starts` to the index of each statement's first operation. */
static void translate_statements(struct translation *translation, const struct sources *sources,
                                 uint32_t starts[])
{
    const struct program *program = translation->program;
    struct operations *out = translation->out;
    size_t segment = 0;
    bool stopped = false;
    VEC_EACH(const struct statement, statement, &program->statements) {
        *starts++ = (uint32_t)out->list.count;
        out->overflowed |= out->list.count >= MOST_OPERATIONS;
        if (stopped || out->overflowed || out->failed)
            continue;
        const uint8_t *bytes = bytes_of(program, statement, &segment);
        stopped = !bytes;
        translation->blank = (struct flow_operation){
            .target = NO_INDEX, .line = sources_line_of(sources, span_outermost(statement->span))};
        size_t first = out->list.count;
        for (size_t i = 0; bytes && i < statement->words; i++)
            translate_word(translation, statement, bytes, i);
        follow_pointers(translation, statement, first);
    }
}

static uint32_t index_at(const struct translation *translation, const uint32_t starts[],
                         uint32_t address)
{
    const struct statement *statement = program_statement_at(translation->program, address);
    if (!statement)
        return NO_INDEX;
    uint32_t index = starts[statement - translation->program->statements.items];
    return index < translation->out->list.count ? index : NO_INDEX;
}

static void resolve_labels(struct translation *translation, const uint32_t starts[])
{
    const struct program *program = translation->program;
    struct operations *out = translation->out;
    VEC_EACH(struct flow_operation, operation, &out->list) {
        if (operation->target != NO_INDEX)
            operation->target = index_at(translation, starts, operation->target);
    }
    VEC_EACH(struct symbol *const, symbol, &program->symbols) {
        uint32_t index = index_at(translation, starts, (*symbol)->address);
        if (index != NO_INDEX)
            out->list.items[index].labelled = true;
    }
    const struct source_file *file = NULL;
    VEC_EACH(const struct statement, statement, &program->statements) {
        uint32_t index = starts[statement - program->statements.items];
        if (span_outermost(statement->span).file != file && index < out->list.count)
            out->list.items[index].labelled = true;
        file = span_outermost(statement->span).file;
    }
    out->entry = index_at(translation, starts, program->entry);
}

struct operations operations_of(const struct program *program, const struct sources *sources)
{
    struct operations out = {.entry = NO_INDEX};
    struct translation translation = {program, &out};
    uint32_t *starts = calloc(program->statements.count + 1, sizeof *starts);
    out.failed = !starts;
    if (starts) {
        translate_statements(&translation, sources, starts);
        resolve_labels(&translation, starts);
    }
    free(starts);
    return out;
}

bool opcode_compute(enum opcode opcode, uint32_t a, uint32_t b, uint32_t *result)
{
    int64_t signed_a = (int32_t)a, signed_b = (int32_t)b;
    if ((opcode == DO_DIVIDE || opcode == DO_REMAINDER) && b == 0)
        return false;
    // clang-format off
    switch (opcode) {
    case DO_COPY:        *result = a; break;
    case DO_ADD:         *result = a + b; break;
    case DO_SUBTRACT:    *result = a - b; break;
    case DO_MULTIPLY:    *result = a * b; break;
    case DO_DIVIDE:      *result = (uint32_t)(signed_a / signed_b); break;
    case DO_REMAINDER:   *result = (uint32_t)(signed_a % signed_b); break;
    case DO_AND:         *result = a & b; break;
    case DO_OR:          *result = a | b; break;
    case DO_XOR:         *result = a ^ b; break;
    case DO_NOR:         *result = ~(a | b); break;
    case DO_SHIFT_LEFT:  *result = a << (b % 32); break;
    case DO_SHIFT_RIGHT: *result = a >> (b % 32); break;
    default:             return false;
    }
    // clang-format on
    return true;
}
