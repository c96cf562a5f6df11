#include "analysis/measure/condition.h"

bool condition_holds(const struct machine *machine, const struct decoded *insn)
{
    int32_t s = (int32_t)machine->reg[insn->operands.s],
            t = (int32_t)machine->reg[insn->operands.t];
    bool flag = machine->reg[REG_FLAGS] & insn->operands.u;
    // clang-format off
    switch (insn->insn) {
    case INSN_BEQ:  case INSN_BEQL:                                       return s == t;
    case INSN_BNE:  case INSN_BNEL:                                       return s != t;
    case INSN_BLEZ: case INSN_BLEZL:                                      return s <= 0;
    case INSN_BGTZ: case INSN_BGTZL:                                      return s > 0;
    case INSN_BLTZ: case INSN_BLTZL: case INSN_BLTZAL: case INSN_BLTZALL: return s < 0;
    case INSN_BGEZ: case INSN_BGEZL: case INSN_BGEZAL: case INSN_BGEZALL: return s >= 0;
    case INSN_MOVZ: case INSN_MOVZ_S: case INSN_MOVZ_D:                   return t == 0;
    case INSN_MOVN: case INSN_MOVN_S: case INSN_MOVN_D:
    case INSN_DIV:  case INSN_DIVU:                                       return t != 0;
    case INSN_BC1T: case INSN_BC1TL:
    case INSN_MOVT: case INSN_MOVT_S: case INSN_MOVT_D:                   return flag;
    case INSN_BC1F: case INSN_BC1FL:
    case INSN_MOVF: case INSN_MOVF_S: case INSN_MOVF_D:                   return !flag;
    default:                                                              return true;
    }
    // clang-format on
}
