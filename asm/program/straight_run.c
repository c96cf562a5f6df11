#include "program/straight_run.h"

#include "isa/isa.h"

enum {
    EXIT_SERVICE = 10,
    EXIT_WITH_STATUS_SERVICE = 17
};

static bool loads_exit_service(uint32_t word)
{
    enum insn insn = isa_decode(word);
    uint32_t service = isa_field(OPERAND_UNSIGNED, word);
    return (insn == INSN_ADDIU || insn == INSN_ADDI || insn == INSN_ORI) &&
           isa_field(OPERAND_RS, word) == REG_ZERO &&
           (service == EXIT_SERVICE || service == EXIT_WITH_STATUS_SERVICE);
}

bool straight_run_leaves(uint32_t word)
{
    enum insn insn = isa_decode(word);
    bool zeros = isa_field(OPERAND_RS, word) == REG_ZERO;
    return (isa_insns[insn].flags & (JUMPS | LINKS)) == JUMPS || (insn == INSN_BGEZ && zeros) ||
           (insn == INSN_BEQ && zeros && isa_field(OPERAND_RT, word) == REG_ZERO);
}

bool straight_run_exits(uint32_t word, bool *exiting)
{
    struct reg_use use = isa_reg_use(word);
    if (use.write_count > 0 && use.writes[0] == REG_V0)
        *exiting = loads_exit_service(word);
    return *exiting && isa_decode(word) == INSN_SYSCALL;
}
