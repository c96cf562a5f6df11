/* Jumps, calls, and the ways between C and compiled code.
 *
 * A guest returns with its pc in RAX. Code that leaves returns too, with a negative `enum leaving`
 * there, and each caller passes that on. So every call is matched by a return, and the processor's
 * predictions of them stay right. */
#include "machine/jit/x86_64/encoding.h"

#define CALLS(field) x86_spot(MACHINE_FIELD(calls.frames.field))

/* A field of the last frame, if RDX is the end of the frames. */
#define LAST_FRAME(field) \
    x86_memory(RDX, (int32_t)offsetof(struct frame, field) - (int32_t)sizeof(struct frame))

void emit_jump(struct emitter *e, struct label label)
{
    x86_op_to_label(e, X86_JMP, label);
}

void emit_jump_if(struct emitter *e, struct comparison comparison, struct label label)
{
    x86_jump_if(e, x86_compare(e, comparison), label);
}

void emit_spend(struct emitter *e, int32_t steps)
{
    if (steps != 0)
        x86_alu_constant(e, WIDE | ALU_SUB, x86_direct(X86_STEPS), (uint32_t)steps);
}

void emit_spend_and_jump(struct emitter *e, int32_t steps, bool any_left, struct label label)
{
    x86_alu_constant(e, WIDE | ALU_SUB, x86_direct(X86_STEPS), (uint32_t)steps);
    x86_jump_if(e, any_left ? CC_G : CC_LE, label);
}

static void leave(struct emitter *e, enum leaving reason)
{
    x86_op(e, WIDE | X86_STORE_CONSTANT, 0, x86_direct(RAX));
    x86_constant(e, (uint32_t)reason, 4);
    x86_short_op(e, X86_RET, 0);
}

void emit_leave(struct emitter *e, struct spot pc, enum leaving reason)
{
    emit_move(e, MACHINE_FIELD(now.pc), pc);
    leave(e, reason);
}

/* Jumps to, or calls, the entry for the pc in RAX. */
static void dispatch(struct emitter *e, unsigned how)
{
    struct label pause = emit_aside(e);
    x86_put(e, MACHINE_FIELD(now.pc), RAX);
    leave(e, LEFT_TO_PAUSE);
    emit_back(e);

    x86_op(e, X86_LEA, RDX, x86_memory(RAX, (int32_t)-e->layout.first_word));
    x86_shift(e, SHIFT_ROR, RDX, 2); /* too large if misaligned */
    x86_alu_constant(e, ALU_CMP, x86_direct(RDX), e->layout.word_count);
    x86_jump_if(e, CC_AE, pause);
    x86_op(e, WIDE | X86_LOAD, RDX, x86_in_window(RDX, 3, e->layout.entries));
    x86_op(e, WIDE | X86_TEST, RDX, x86_direct(RDX));
    x86_jump_if(e, CC_E, pause);
    x86_op(e, X86_INDIRECT, how, x86_direct(RDX));
}

void emit_jump_to_guest(struct emitter *e, struct spot pc)
{
    x86_get(e, RAX, pc);
    dispatch(e, INDIRECT_JMP);
}

/* What follows a call that has not returned to its link. A piece of code has one of these. */
static struct label stray_return(struct emitter *e)
{
    if (e->stray_return.number)
        return e->stray_return;
    struct label pass_on = emit_aside(e);
    x86_short_op(e, X86_RET, 0);
    emit_back(e);
    e->stray_return = emit_aside(e);
    x86_op(e, WIDE | X86_TEST, RAX, x86_direct(RAX));
    x86_jump_if(e, CC_S, pass_on);
    dispatch(e, INDIRECT_JMP);
    emit_back(e);
    return e->stray_return;
}

void emit_call(struct emitter *e, struct label entry, struct spot pc, uint32_t link)
{
    if (entry.number) {
        x86_op_to_label(e, X86_CALL, entry);
    } else {
        x86_get(e, RAX, pc);
        dispatch(e, INDIRECT_CALL);
    }
    x86_alu_constant(e, ALU_CMP, x86_direct(RAX), link); /* no reason is a multiple of 4 */
    x86_jump_if(e, CC_NE, stray_return(e));
}

void emit_return(struct emitter *e, struct spot pc)
{
    x86_get(e, RAX, pc);
    x86_short_op(e, X86_RET, 0);
}

void emit_c_call(struct emitter *e, instruction_runner *run, enum insn insn,
                 struct operands operands)
{
    _Static_assert(sizeof operands == 8, "they are passed in one register");
    uint64_t bits;
    memcpy(&bits, &operands, sizeof bits);
    x86_op(e, WIDE | X86_LOAD, RDI, x86_direct(X86_MACHINE));
    x86_get(e, RSI, spot_constant(insn));
    x86_short_op(e, WIDE | X86_LOAD_CONSTANT, RDX);
    x86_constant(e, bits, 8);
    x86_short_op(e, WIDE | X86_LOAD_CONSTANT, RAX);
    x86_constant(e, (uintptr_t)run, 8);

    /* C wants the stack aligned, and keeps RBX. */
    x86_op(e, WIDE | X86_LOAD, RBX, x86_direct(RSP));
    x86_alu_constant(e, WIDE | ALU_AND, x86_direct(RSP), (uint32_t)-16);
    x86_op(e, X86_INDIRECT, INDIRECT_CALL, x86_direct(RAX));
    x86_op(e, WIDE | X86_LOAD, RSP, x86_direct(RBX));
    x86_alu_constant(e, ALU_AND, x86_direct(RAX), 1);
}

void emit_jump_if_failed(struct emitter *e, struct label label)
{
    x86_jump_if(e, CC_E, label);
}

/* Makes RDX the end of the frames, and jumps if there are none. */
static void find_last_frame(struct emitter *e, struct label if_none)
{
    x86_op(e, WIDE | X86_LOAD, RDX, CALLS(count));
    x86_op(e, WIDE | X86_IMUL_CONSTANT, RDX, x86_direct(RDX));
    x86_constant(e, sizeof(struct frame), 4);
    x86_op(e, WIDE | X86_ALU_FROM(ALU_ADD), RDX, CALLS(items));
    x86_op(e, WIDE | X86_ALU_FROM(ALU_CMP), RDX, CALLS(items));
    x86_jump_if(e, CC_E, if_none);
}

void emit_enter_frame(struct emitter *e, uint32_t site, struct spot callee, uint32_t link,
                      struct spot sp, struct label otherwise)
{
    struct label push = emit_new_label(e), done = emit_new_label(e), same_sp = emit_aside(e);
    x86_alu_constant(e, ALU_CMP, LAST_FRAME(site), site);
    x86_jump_if(e, CC_E, done);
    emit_jump(e, push);
    emit_back(e);

    find_last_frame(e, push);
    x86_op(e, X86_ALU_TO(ALU_CMP), x86_in_register(e, sp, RAX), LAST_FRAME(sp));
    x86_jump_if(e, CC_E, same_sp);

    emit_label(e, push);
    x86_op(e, WIDE | X86_LOAD, RAX, CALLS(count));
    x86_op(e, WIDE | X86_ALU_FROM(ALU_CMP), RAX, CALLS(capacity));
    x86_jump_if(e, CC_E, otherwise);
    x86_alu_constant(e, WIDE | ALU_ADD, CALLS(count), 1);
    x86_alu_constant(e, WIDE | ALU_ADD, x86_direct(RDX), sizeof(struct frame));
    x86_op(e, X86_STORE, x86_in_register(e, spot_constant(site), RAX), LAST_FRAME(site));
    x86_op(e, X86_STORE, x86_in_register(e, callee, RAX), LAST_FRAME(callee));
    x86_op(e, X86_STORE, x86_in_register(e, spot_constant(link), RAX), LAST_FRAME(return_address));
    x86_op(e, X86_STORE, x86_in_register(e, sp, RAX), LAST_FRAME(sp));
    emit_label(e, done);
}

void emit_leave_frame(struct emitter *e, struct spot target, struct label otherwise)
{
    find_last_frame(e, otherwise);
    x86_op(e, X86_ALU_TO(ALU_CMP), x86_in_register(e, target, RAX), LAST_FRAME(return_address));
    x86_jump_if(e, CC_NE, otherwise);
    x86_alu_constant(e, WIDE | ALU_SUB, CALLS(count), 1);
}

void emit_search_frames(struct emitter *e, struct spot target, struct label perhaps_found)
{
    enum {
        MOST_SEARCHED = 32
    };
    struct label next = emit_new_label(e), done = emit_new_label(e);
    x86_alu_constant(e, WIDE | ALU_CMP, CALLS(count), MOST_SEARCHED);
    x86_jump_if(e, CC_A, perhaps_found);
    find_last_frame(e, done);
    emit_label(e, next);
    x86_op(e, X86_ALU_TO(ALU_CMP), x86_in_register(e, target, RAX), LAST_FRAME(return_address));
    x86_jump_if(e, CC_E, perhaps_found);
    x86_alu_constant(e, WIDE | ALU_SUB, x86_direct(RDX), sizeof(struct frame));
    x86_op(e, WIDE | X86_ALU_FROM(ALU_CMP), RDX, CALLS(items));
    x86_jump_if(e, CC_NE, next);
    emit_label(e, done);
}

struct label emit_code_runner(struct emitter *e, const uint8_t held[HOST_REGISTERS])
{
    static const uint8_t kept[] = {RBX, RBP, R12, R13, R14, R15}; /* for C */
    struct label start = emit_new_label(e), again = emit_new_label(e);
    emit_label(e, start);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        x86_short_op(e, X86_PUSH, kept[i]);
    x86_op(e, WIDE | X86_LOAD, X86_MACHINE, x86_direct(RDI));
    x86_op(e, WIDE | X86_LOAD, X86_WINDOW, x86_direct(RSI));
    x86_op(e, WIDE | X86_LOAD, X86_STEPS, x86_direct(RDX));
    for (uint32_t i = 0; i < HOST_REGISTERS; i++)
        emit_move(e, (struct spot){SPOT_REGISTER, i}, spot_in_machine(held[i]));
    x86_get(e, RAX, MACHINE_FIELD(now.pc));

    /* The guest may return from calls that it made before this began. */
    emit_label(e, again);
    x86_op_to_label(e, X86_CALL, stray_return(e));
    x86_op(e, WIDE | X86_TEST, RAX, x86_direct(RAX));
    x86_jump_if(e, CC_NS, again);

    for (uint32_t i = 0; i < HOST_REGISTERS; i++)
        emit_move(e, spot_in_machine(held[i]), (struct spot){SPOT_REGISTER, i});
    x86_op(e, WIDE | X86_LOAD, RDX, x86_direct(RAX));
    x86_op(e, WIDE | X86_LOAD, RAX, x86_direct(X86_STEPS));
    for (size_t i = COUNT_OF(kept); i-- > 0;)
        x86_short_op(e, X86_POP, kept[i]);
    x86_short_op(e, X86_RET, 0);
    return start;
}
