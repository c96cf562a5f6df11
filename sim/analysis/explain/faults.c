/* Explains a bad jump, an overflow, a trap or a syscall that failed. */
#include "analysis/explain/causes.h"

#include <inttypes.h>

enum {
    COMPILERS_DIVISION_CODE = 7 /* in the break or teq that follows a compiler's div */
};

static void explain_bad_return(struct message *message, const struct evidence *evidence)
{
    const struct call_stack *calls = &evidence->calls;
    if (calls->frames.count == 0 && evidence->reg[REG_RA] == 0 && !evidence->program->entry_link) {
        message_say(message, "jr $ra has nowhere to return to, since nothing called this code");
        if (message->diagnostic)
            message->diagnostic->main_not_called = !evidence->program->dialect->start_up.address;
        if (!origins_wrong_start(evidence->program, &evidence->calls, message->pc))
            message_help(message, "end the main program with li $v0, 10 and syscall, and enter a "
                                  "function only with jal");
        return;
    }
    message_say(message, "jr $ra returns to 0x%08" PRIx32 ", where there is no code",
                evidence->now.pc);
    origins_note(message, evidence, REG_RA);
    struct store store = evidence->origins[REG_RA].store;
    if (store.pc != NO_PC && evidence_insn_at(evidence, store.pc).operands.t != REG_RA)
        message_help(message, "that is not where $ra was saved, or else it was overwritten there: "
                              "check each offset, and that every function lowers $sp by enough");
    else
        message_help(message, "save $ra before any jal, and reload it from the same place: check "
                              "the offset, and that $sp is what it was");
}

static void explain_bad_jump(struct message *message, const struct evidence *evidence)
{
    struct decoded jump = evidence_insn_at(evidence, evidence->last_jump);
    uint32_t target = evidence->now.pc;
    message->code = CODE_BAD_JUMP;
    bool through_register = jump.insn == INSN_JR || jump.insn == INSN_JALR;
    if (jump.insn == INSN_JR && jump.operands.s == REG_RA) {
        explain_bad_return(message, evidence);
        return;
    }
    if (jump.insn == INSN_JR && jump.operands.s == REG_ZERO &&
        evidence->program->undefined.count > 0) { /* which is what the linker makes of it */
        message_say(message, "this instruction uses a label that is not defined");
        message_help(message, "check the label's spelling, or define it");
        return;
    }
    message_say(message, "jumped to %s, where there is no code", message_name(message, target));
    if (through_register)
        origins_note(message, evidence, jump.operands.s);
    if (program_datum_at(evidence->program, target))
        message_help(message, through_register
                                  ? "that is data; to jump through a table, load its entry with lw"
                                  : "that label is in .data; code belongs after a .text line");
    else if (through_register && target == 0 && evidence->calls.frames.count == 0)
        message_help(message, "if this is meant to end the program, use li $v0, 10 and syscall");
    else if (through_register)
        message_help(message, "the register must hold the address of an instruction, as from la");
}

static void explain_overflow(struct message *message, const struct evidence *evidence)
{
    const struct decoded *insn = &evidence->insn;
    struct operands o = insn->operands;
    bool subtracts = insn->insn == INSN_SUB;
    int64_t a = (int32_t)evidence->reg[o.s];
    int64_t b = (int32_t)(insn->insn == INSN_ADDI ? o.imm : evidence->reg[o.t]);
    message->code = CODE_OVERFLOW;
    message_say(message,
                "%" PRId64 " %c %" PRId64 " is %" PRId64 ", which does not fit in a signed word", a,
                subtracts ? '-' : '+', b, subtracts ? a - b : a + b);
    unsigned larger = insn->insn != INSN_ADDI && o.t != REG_AT && llabs(b) > llabs(a) ? o.t : o.s;
    if (larger == REG_SP) {
        message_help(message, "$sp has passed the top of the stack: more was popped than pushed");
        return;
    }
    uint32_t writer = evidence->origins[larger].writer;
    if (writer == insn->address)
        message_note(message, "this line has been changing %s again and again", reg_name(larger));
    else if (larger > REG_AT)
        message_note_at(message, writer, "%s got its value here", reg_name(larger));
    if (writer != insn->address && evidence->origins[larger].adjuster == NO_PC)
        origins_note_store(message, evidence, larger);
    message_help(message,
                 "a word holds -2147483648 to 2147483647; if the result is meant to wrap "
                 "around, use %s",
                 subtracts                 ? "subu"
                 : insn->insn == INSN_ADDI ? "addiu"
                                           : "addu");
}

static bool starts_with(const char *mnemonic, const char *prefix)
{
    return mnemonic && text_starts_with(text_of(mnemonic), prefix);
}

/* A pseudo-instruction, or a compiler, traps for an arithmetic mistake. */
static void explain_trap(struct message *message, const struct evidence *evidence,
                         const char *phrase)
{
    const struct statement *statement = program_statement_at(evidence->program, evidence->now.pc);
    const char *mnemonic = statement ? statement->mnemonic : NULL;
    uint32_t word = evidence->insn.word;
    uint32_t code = (evidence->insn.insn == INSN_BREAK ? word >> 16 : word >> 6) & 0x3ff;
    bool written_out = starts_with(mnemonic, "div") || starts_with(mnemonic, "rem");
    if (written_out || (evidence->program->compiled && code == COMPILERS_DIVISION_CODE)) {
        message->code = CODE_DIVIDE_BY_ZERO;
        message_say(message, "division by zero");
        if (written_out)
            origins_note(message, evidence,
                         evidence_insn_at(evidence, statement->address).operands.s);
        message_help(message, "test the divisor with beqz before dividing");
    } else if (starts_with(mnemonic, "mulo")) {
        message->code = CODE_OVERFLOW;
        message_say(message, "the product does not fit in a word");
        message_help(message, "use mult, and take the two halves with mfhi and mflo");
    } else if (evidence->insn.insn == INSN_BREAK) {
        message->code = CODE_TRAP;
        if (evidence->program->default_handler)
            message_say(message, "break raises an exception");
        else
            message_say(message, "break stops the program, which has no exception handler");
        message_help(message, "break does not leave a loop; for that, jump to a label after it");
    } else {
        message->code = CODE_TRAP;
        message_say(message, "%s", phrase);
        for (size_t i = 0; i < evidence->insn.use.read_count; i++)
            origins_note(message, evidence, evidence->insn.use.reads[i]);
    }
}

static void explain_failure(struct message *message, const struct evidence *evidence)
{
    static const enum code codes[] = {
        [FAILURE_UNKNOWN_SERVICE] = CODE_BAD_SYSCALL, [FAILURE_INPUT_ENDED] = CODE_INPUT_ENDED,
        [FAILURE_BAD_INPUT] = CODE_BAD_INPUT,         [FAILURE_BAD_ARGUMENT] = CODE_BAD_SYSCALL,
        [FAILURE_HEAP_FULL] = CODE_HEAP_FULL,
    };
    const struct dialect *dialect = evidence->program->dialect;
    message->code = codes[evidence->failure.kind];
    message_say(message, "%s", evidence->failure.text);
    switch (evidence->failure.kind) {
    case FAILURE_UNKNOWN_SERVICE:
        origins_note(message, evidence, REG_V0);
        if (syscall_find(evidence->reg[REG_V0]))
            message_help(message, "'phobos help --dialect %s syscalls' lists those that %s has",
                         dialect->name, dialect->title);
        else
            message_help(message,
                         "set $v0 before every syscall; 'phobos help syscalls' lists them");
        break;
    case FAILURE_INPUT_ENDED:
        message_help(message, "give the program more input, or check when it stops reading");
        break;
    case FAILURE_BAD_INPUT:
        message_help(
            message,
            "each number must be alone on its line; read_string (syscall 8) reads any text");
        break;
    case FAILURE_BAD_ARGUMENT:
        origins_note(message, evidence,
                     evidence->reg[REG_V0] == SYSCALL_random_range ? REG_A1 : REG_A0);
        break;
    case FAILURE_HEAP_FULL:
        origins_note(message, evidence, REG_A0);
        if (dialect->exact_sbrk)
            message_help(message, "$a0 is a size in bytes, and a negative one gives memory back");
        else
            message_help(message, "$a0 is a size in bytes, and the heap never gives memory back");
        break;
    }
}

void explain_fault(struct message *message, const struct evidence *evidence, const char *phrase)
{
    switch (evidence->now.fault.trap) {
    case TRAP_MISALIGNED:
    case TRAP_BAD_ADDRESS:
        explain_access(message, evidence);
        break;
    case TRAP_BAD_JUMP:
        explain_bad_jump(message, evidence);
        break;
    case TRAP_OVERFLOW:
        explain_overflow(message, evidence);
        break;
    case TRAP_BREAK:
    case TRAP_CONDITION:
        explain_trap(message, evidence, phrase);
        break;
    case TRAP_SYSCALL:
        explain_failure(message, evidence);
        break;
    case TRAP_UNDEFINED:
    case TRAP_ODD_REGISTER:
        message->code = CODE_BAD_INSTRUCTION;
        message_say(message, "%s", phrase);
        break;
    case TRAP_INTERRUPT:
        message->code = CODE_NO_HANDLER;
        message_say(message, "%s", phrase);
        message_help(message,
                     "put a handler at .ktext 0x%08" PRIx32 ", or leave the device's "
                     "interrupts off",
                     evidence->program->map.handler);
        break;
    }
}
